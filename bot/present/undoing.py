"""Words for undoing."""

from bot.play.undoing import Undone
from bot.present.passages import Passage, passage
from bot.text import t


@passage.register
def _undone(step: Undone) -> Passage:
    return Passage(t("**Entry {number} is undone**", number=step.entry))
