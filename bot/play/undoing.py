"""Taking back the latest action. The undo is an entry of its own, and the undone one stays."""

from bot.rules.core import Step


class Undone(Step):
    kind = "undone"

    entry: int
