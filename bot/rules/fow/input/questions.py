"""All that one command has to ask about its platoons, gathered so that it is asked in one go."""

import hashlib
from dataclasses import dataclass, field, replace
from enum import Flag, StrEnum, auto
from typing import Any, TypeVar

from bot.questions import Answers, Question, Typed, Unclear
from bot.rules.core import Context
from bot.rules.fow.editions import THIRD, Edition
from bot.rules.library import NO_LIBRARY, Library
from bot.text import Markup, join, t

T = TypeVar("T")
FIELDS_IN_A_FORM = 5


class Fact(StrEnum):
    """What can be asked. `fow.read` gives these names."""

    COUNT = auto()
    TYPE = auto()
    COMMANDER = auto()
    END = auto()
    MOTIVATION = auto()
    SKILL = auto()
    ARMOUR = auto()
    TANK_ASSAULT = auto()
    WEAPONS = auto()
    HIT_ON = auto()
    SAVE = auto()
    CROSS = auto()
    CARD = auto()


class Need(Flag):
    NOTHING = 0
    MOTIVATION = auto()
    SKILL = auto()
    ARMOUR = auto()
    """On a card, also Is Hit On and the save."""
    TANK_ASSAULT = auto()
    ABLE_TO_FIRE = auto()
    """Nothing, unless it is pinned: armour then decides its rate of fire."""
    SCORE_ONLY = auto()
    """Skill is wanted just for the score to hit, which a card gives with its protection."""
    WEAPONS = auto()
    """It is about to shoot, with no figures but its own."""
    WEAPONS_IF_HANDY = auto()
    """It may shoot, and can be told its dice then."""
    CROSS = auto()


@dataclass
class Inquiry:
    answers: Answers = field(default_factory=dict)
    can_ask: bool = False
    about: str = ""
    """The line or the platoon being read, which tells its questions from those about another."""
    open: dict[str, tuple[Fact, Question[Any]]] = field(default_factory=dict)
    welcome: list[Question[Any]] = field(default_factory=list)
    """Worth a field if there is a form anyway, but not worth a form."""
    answered: list[Fact] = field(default_factory=list)
    edition: Edition = THIRD
    """Of a line that does not show its own."""
    library: Library = NO_LIBRARY

    @classmethod
    def of(cls, context: Context) -> "Inquiry":
        return cls(context.answers, context.can_ask, library=context.library)

    def into(self, about: str) -> "Inquiry":
        """The same inquiry, turned to another platoon."""
        return replace(self, about=about)

    def settle(self, fact: Fact, question: Question[T], *, needed: bool = True) -> T | None:
        """The answer, or None until there is one."""
        digest = hashlib.sha256(f"{self.about}\n{question.key}".encode(errors="replace")).hexdigest()
        question = replace(question, key=f"{fact} {digest[:12]}")
        if question.key not in self.answers and not needed:
            self.welcome.append(question)
            return None
        found = question.put(self.answers)
        if isinstance(found, Question):
            self.open[question.key] = fact, found
            return None
        self.answered.append(fact)
        return found

    @property
    def missing(self) -> list[Fact]:
        return list(dict.fromkeys(fact for fact, _ in self.open.values()))

    def close(self) -> None:
        """Raises `Unclear` if anything is still to be asked."""
        if not (questions := [question for _, question in self.open.values()]):
            return
        listed = (join("", [Markup("- "), question.label]) for question in questions[: 2 * FIELDS_IN_A_FORM])
        cause = join("\n", [t("**Umpire needs to know**"), *listed])
        if any(isinstance(question, Typed) for question in questions):
            questions += self.welcome[: max(0, FIELDS_IN_A_FORM - len(questions))]
        raise Unclear(cause, (), questions)
