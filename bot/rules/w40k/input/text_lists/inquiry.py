"""Asking what a list means by a name that no datasheet has."""

from collections.abc import Iterable, Mapping

from bot.questions import Answers, Choice
from bot.text import Words, t

_LEAVE_OUT = "-"


class Inquiry:
    """Gathers the questions, so that they can be asked together."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.open: dict[str, Choice] = {}

    def meant(self, key: str, name: str, hint: Words, options: Iterable[str]) -> str | None:
        """One of `options`. None is to leave it out, or that there is no answer yet."""
        labels: Mapping[str, Words] = {**{each: each for each in options}, _LEAVE_OUT: t("Leave it out")}
        answer = Choice(key, name, labels, hint).put(self._answers)
        if isinstance(answer, Choice):
            self.open[key] = answer
        return answer if isinstance(answer, str) and answer != _LEAVE_OUT else None
