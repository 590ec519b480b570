"""The options of an attack. Each is read leniently and kept as the short text that a player would type."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from bot.errors import Invalid
from bot.lexicon.spelling import comparable
from bot.questions import Answers, Unclear
from bot.rules.records import Value
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE, MAX_STRENGTH, Circumstances, Reroll, Target, Weapon
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.abilities import (
    clarified_abilities,
    clarified_situation,
    is_nothing,
    read_abilities,
    read_situation,
)
from bot.rules.w40k.input.grammar import form, read_amount
from bot.text import Code, t

MAX_ATTACKS = 2000
MAX_MODELS = 1000
MAX_DAMAGE = 100
MAX_WOUNDS = 200
MAX_MODIFIER = 10
MAX_TEXT = 300
MAX_NAME = 60

AUTOMATIC = "N/A"
_REROLLS: tuple[Reroll, ...] = get_args(Reroll)


def _typed(read: Callable[[str, str], object]) -> BeforeValidator:
    """A validator that gives `read` the `comparable` text and the option's name."""

    @lru_cache(64)  # Players type the same few figures.
    def read_typed(typed: str, name: str) -> object:
        return read(comparable(typed), name)

    def validate(given: object, info: ValidationInfo) -> object:
        if isinstance(given, float) and given.is_integer():
            given = int(given)
        return None if given is None else read_typed(str(given), info.field_name or "")

    return BeforeValidator(validate, json_schema_input_type=int | str | None)


def _quote(text: str) -> Code:
    return Code(text[:40])


def _whole(least: int, most: int, example: int, prefix: str = "") -> BeforeValidator:
    def read(text: str, name: str) -> int:
        if text.isascii() and text.isdecimal() and len(text) < 6 and least <= int(text) <= most:
            return int(text)
        match = form(f"(?:{prefix})? ?([+-]?) ?([0-9]{{1,6}})").fullmatch("0" if is_nothing(text) else text)
        if match and least <= (number := int(match[1] + match[2])) <= most:
            return number
        cause = t(
            "{name} must be a whole number from {least} to {most}, not {given}.",
            name=Code(name),
            least=least,
            most=most,
            given=_quote(text),
        )
        raise Invalid(cause, [f"{name}:{example}"])

    return _typed(read)


def _amount(most: int) -> BeforeValidator:
    def read(text: str, name: str) -> str:
        examples = [f"{name}:2", f"{name}:D6+1"]
        try:
            amount = read_amount(text)
        except ValueError:
            cause = t(
                "{name} must be a number, or D3s or D6s, not {given}.", name=Code(name), given=_quote(text)
            )
            raise Invalid(cause, examples) from None
        if amount.least < 1 or amount.most > most:
            raise Invalid(
                t("{name} must come to between 1 and {most}.", name=Code(name), most=most), examples
            )
        return str(amount)

    return _typed(read)


def _needed(text: str, name: str, best: int = 2) -> str:
    match = form(r"(?:@weapon_skill|@ballistic_skill|@save)? ?([0-9]) ?(?:\+{0,3}|s)").fullmatch(text)
    if match and best <= int(match[1]) <= 6:
        return f"{match[1]}+"
    cause = t(
        "{name} must be a roll from {best}+ to 6+, not {given}.",
        name=Code(name),
        best=best,
        given=_quote(text),
    )
    raise Invalid(cause, [f"{name}:4+"])


def _skill(text: str, name: str) -> str:
    return AUTOMATIC if is_nothing(text) or form("@automatic").fullmatch(text) else _needed(text, name)


def _save(text: str, name: str) -> str | None:
    if is_nothing(text) or text.rstrip("+ ") == str(IMPOSSIBLE):
        return None
    return _needed(text, name, best=1 if name == "save" else 2)


def _saves_apart(given: dict[str, Any]) -> dict[str, Any]:
    """`save:3+/4++` is two saves."""
    text = comparable(str(given.get("save", "")))
    if "++" not in text or not re.fullmatch(r"(?:[0-9] ?\+{1,3}[ ,/]*){2,3}", text):
        return given
    apart = {name: value for name, value in given.items() if name != "save"}
    for face, marks in re.findall(r"([0-9]) ?(\++)", text):
        name = ("save", "invuln", "fnp")[len(marks) - 1]
        if _save(comparable(str(apart.setdefault(name, face))), name) != _save(face, name):
            raise Invalid(t("{text} gives one figure twice.", text=_quote(f"{text} {name}")), ["save:3+/4++"])
    return apart


def _ap(text: str, name: str) -> int:
    match = form("@ap? ?-? ?([0-9])").fullmatch("0" if is_nothing(text) else text)
    if not match:
        raise Invalid(
            t("{name} must be from 0 to -9, not {given}.", name=Code(name), given=_quote(text)), ["ap:-1"]
        )
    return -int(match[1])


def _edition(text: str, name: str) -> int:
    match = form(r"([0-9]{1,2})\.? ?@edition?").fullmatch(text)
    if not match or int(match[1]) not in EDITIONS:
        raise Invalid(t("I know editions 8, 9, 10 and 11, not {given}.", given=_quote(text)), [f"{name}:10"])
    return int(match[1])


def _reroll(text: str, name: str) -> Reroll | None:
    reroll = next((each for each in _REROLLS if form(f"@{each}").fullmatch(text)), None)
    if reroll is None and not is_nothing(text):
        cause = t(
            "{name} must be {choices}, not {given}.",
            name=Code(name),
            choices=Code(" / ".join(_REROLLS)),
            given=_quote(text),
        )
        raise Invalid(cause, [f"{name}:{reroll}" for reroll in _REROLLS])
    return reroll


def _face(needed: str | None) -> int:
    return int(needed[0]) if needed else IMPOSSIBLE


def check_attacks(most: int, examples: Sequence[str] = ("models:20 attacks:3",)) -> None:
    if most > MAX_ATTACKS:
        cause = t(
            "That is up to {most} attacks, and the limit is {limit}. Split the volley.",
            most=most,
            limit=MAX_ATTACKS,
        )
        raise Invalid(cause, examples)


def check_movement(keywords: Iterable[Keyword]) -> None:
    keys = {keyword.key for keyword in keywords}
    if Key.STATIONARY in keys and keys & {Key.MOVED, Key.ADVANCED}:
        raise Invalid(t("A unit that moved was not stationary."), ["situation:stationary", "situation:moved"])


_Modifier = Annotated[int, _whole(-MAX_MODIFIER, MAX_MODIFIER, -1)]
_Save = Annotated[str | None, _typed(_save)]
_Reroll = Annotated[Reroll | None, _typed(_reroll)]


class _WeaponOptions(Value):
    edition: Annotated[int | None, _typed(_edition)] = None
    models: Annotated[int, _whole(1, MAX_MODELS, 5)] = 1
    attacks: Annotated[str, _amount(MAX_ATTACKS)]
    skill: Annotated[str, _typed(_skill)]
    strength: Annotated[int, _whole(1, MAX_STRENGTH, 4, "@strength")]
    ap: Annotated[int, _typed(_ap)] = 0
    damage: Annotated[str, _amount(MAX_DAMAGE)] = "1"
    abilities: str = Field(default="", max_length=MAX_TEXT)
    hit_mod: _Modifier = 0
    wound_mod: _Modifier = 0
    reroll_hits: _Reroll = None
    reroll_wounds: _Reroll = None


class TargetOptions(Value):
    toughness: Annotated[int, _whole(1, MAX_STRENGTH, 4, "@toughness")]
    save: _Save = None
    invuln: _Save = None
    fnp: _Save = None
    wounds: Annotated[int, _whole(1, MAX_WOUNDS, 2, "@wounds")] = 1
    targets: Annotated[int | None, _whole(1, MAX_MODELS, 10)] = None
    wounded: Annotated[int, _whole(0, MAX_WOUNDS, 1)] = 0
    situation: str = Field(default="", max_length=MAX_TEXT)
    target: str | None = Field(default=None, max_length=MAX_NAME)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_not_given(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        stripped = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
        return _saves_apart({name: value for name, value in stripped.items() if value not in ("", None)})

    @model_validator(mode="after")
    def _is_alive(self) -> Self:
        if self.wounded >= self.wounds:
            cause = t(
                "A model with Wounds {wounds} that has lost {wounded} is already slain.",
                wounds=self.wounds,
                wounded=self.wounded,
            )
            raise Invalid(cause, [f"wounds:{self.wounded + 1} wounded:{self.wounded}"])
        return self

    def defender(self) -> Target:
        return Target(
            toughness=self.toughness,
            save=_face(self.save),
            invuln=_face(self.invuln),
            fnp=_face(self.fnp),
            wounds=self.wounds,
            models=self.targets,
            wounded=self.wounded,
            name=self.target,
        )


class AttackOptions(TargetOptions, _WeaponOptions):
    hit_bonus: Annotated[int, _whole(0, MAX_TEXT, 1)] = 0
    wound_bonus: Annotated[int, _whole(0, MAX_TEXT, 1)] = 0
    """Where a modifier sums bonuses and penalties, the bonuses alone, for an attack that ignores the rest."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        check_attacks(self.models * read_amount(self.attacks).most)
        with suppress(Unclear):  # A validator has no answers, so this is asked when the attack is planned.
            self.clarified({})
        return self

    def clarified(self, answers: Answers) -> Self:
        """With any misspelt keyword as it was meant."""
        if not (self.abilities or self.situation):
            return self
        clear = self.but(
            abilities=clarified_abilities(self.abilities, answers),
            situation=clarified_situation(self.situation, answers),
        )
        check_movement(clear.weapon().abilities + clear.circumstances().situation)
        return clear

    def weapon(self) -> Weapon:
        abilities, unknown = read_abilities(self.abilities)
        return Weapon(
            models=self.models,
            attacks=read_amount(self.attacks),
            skill=None if self.skill == AUTOMATIC else _face(self.skill),
            strength=self.strength,
            ap=self.ap,
            damage=read_amount(self.damage),
            abilities=abilities,
            unknown_abilities=unknown,
        )

    def circumstances(self) -> Circumstances:
        return Circumstances(
            situation=read_situation(self.situation),
            hit_mod=self.hit_mod,
            wound_mod=self.wound_mod,
            hit_bonus=self.hit_bonus,
            wound_bonus=self.wound_bonus,
            reroll_hits=self.reroll_hits,
            reroll_wounds=self.reroll_wounds,
        )
