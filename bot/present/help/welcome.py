"""The welcome, and examples that work as printed."""

from collections.abc import Mapping, Sequence

from bot.frozen import frozen
from bot.present.credits import POWERED_BY
from bot.present.help.guide_pages import BY_TAPPING, OPEN_PANEL, as_typed, guide_menu
from bot.present.privacy import PRIVACY
from bot.present.reply import Button, Reply
from bot.present.results import small
from bot.text import Code, Text, join, t

_FURTHER = (
    "/game status",
    "/campaign create",
    "/tournament create",
    "/library list",
    "/settings show",
    "/data show",
)


@frozen
class Example:
    name: str
    """Stays the same once released, since old buttons carry it."""
    purpose: Text
    command: str
    options: Mapping[str, str | int]

    def __str__(self) -> str:
        return as_typed(self.command, self.options)


def help_reply(examples: Sequence[Example], *, private: bool) -> Reply:
    lines = (join("\n", [example.purpose, Code(str(example))]) for example in examples)
    trust = t("Every die can be checked afterwards: see {command}.", command=Code("/dice seed"))
    buttons = (Button(f"try:{example.name}", t("Try: {what}", what=example.purpose)) for example in examples)
    return Reply(
        verdict=t("Umpire rolls the dice and applies the rules"),
        subtitle=BY_TAPPING,
        opening=(OPEN_PANEL, guide_menu()),
        lines=(
            t("**Or type one of these**, or press its button."),
            *lines,
            t("**Also:** {commands}", commands=join(" · ", map(Code, _FURTHER))),
            t("To import a posted list, map or file, pick **Use in Umpire** among that message's apps."),
        ),
        closing=(small(trust), small(t("40k datasheets: {credit}", credit=POWERED_BY))),
        controls=(*buttons, PRIVACY),
        private=private,
    )
