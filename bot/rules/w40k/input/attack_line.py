"""A whole attack on one line, such as `10x A2 3+ S4 AP-1 D2 vs T4 4+ W2`."""

import re
from collections.abc import Mapping
from typing import Any

from bot.errors import Invalid
from bot.lexicon.spelling import comparable
from bot.questions import Answers
from bot.rules.w40k.datasheets.changes import Change, circumstances_of
from bot.rules.w40k.datasheets.keywords import ABILITIES
from bot.rules.w40k.input.changes import (
    BARE_DIE,
    Reading,
    damage_meant,
    damage_question,
    first_change,
    has_two_readings,
)
from bot.rules.w40k.input.figures import UNUSED, false_friends
from bot.rules.w40k.input.grammar import AMOUNT, NOTATION, form, leading, value_of
from bot.rules.w40k.input.missing import missing_figures
from bot.text import Code, t

EXAMPLE = "10x A2 3+ S4 AP-1 D2 vs T4 4+ W2"

_COUNT = r"(\d+) ?(?:x|@models)|x ?(\d+)|(\d+)"
_SKILL = "(?:@ballistic_skill|@weapon_skill)"
_A_ROLL = "(?:@to|@to_hit|@to_wound|@to_be_hit|@to_be_wounded)"
_WEAPON = {
    # In `10 A 2`, the 10 is a count.
    "attacks": rf"@attacks ?=? ?({AMOUNT})|({AMOUNT}) ?(?!%attacks ?=? ?%die?\d+(?: |$))@attacks",
    "skill": rf"{_SKILL} ?(\d)\+?|(\d)\+(?: @to_hit)?|@hitting_on (\d)[+s]?|(?:{_SKILL} ?)?(n/a|%no_skill)",
    "strength": r"@strength ?(\d+)",
    "ap": r"@ap ?(-? ?\d|-)",
    "damage": rf"(@die[36] ?\+\d+(?! {_A_ROLL}\b)|\d+@die[36](?:\+\d+)?)|@damage ?=? ?({AMOUNT})",
    "models": _COUNT,
}
_TARGET = {
    "toughness": r"@toughness ?(\d+)",
    "fnp": r"@fnp ?(\d)\+*|(\d)\+\+\+|(\d)\+ ?@fnp(?! ?\d\+?(?: |$))",
    "invuln": r"@invuln ?(\d)\+*|(\d)\+\+|(\d)\+ ?@invuln(?! ?\d\+*(?: |$))",
    "save": r"@save ?(\d|-)\+?|(\d)\+(?: @save)?|@save_initial(\d)\+|@saving_on (\d)[+s]?",
    "wounds": r"@wounds ?(\d+)|(\d+)%wounds|(\d+) ?(?!%wounds\b)@wounds(?! ?\d+(?: |$))",
    "wounded": r"@wounded ?(\d+)",
    "targets": _COUNT,
}
_IDLE = rf'{UNUSED}|%leadership[0-9]{{1,2}}\+?|[0-9]{{1,3}}"'
"""Figures that come along from a datasheet, and that no attack roll uses."""
_OPTIONS = {"keyword", "hit_mod", "wound_mod", "reroll_hits", "reroll_wounds"}
_DOUBTFUL = "bare die"
"""Among the fields, the 3 of a `D3` that could be flat Damage or a die."""


def read_line(line: str, answers: Answers) -> dict[str, Any]:
    """The options of `/w40k attack` that it spells."""
    halves = form(r" (?:@versus|@into)\.? ").split(re.sub(r"(?<=\+)/", " ", comparable(line)))
    if len(halves) != 2:
        raise Invalid(t("Give the weapon, then {vs}, then the target.", vs=Code("vs")), [EXAMPLE])
    weapon, target = halves
    for letter, figure in false_friends(line).items():
        target = re.sub(f"(?<![a-z]){letter}(?= ?[0-9])", NOTATION.phrases(figure)[0], target)
    fields: dict[str, Any] = {}
    changes = [*_scan(weapon, _WEAPON, fields, answers), *_scan(target, _TARGET, fields, answers)]
    given = circumstances_of(changes)
    abilities = [each.keyword.name for each in changes if each.keyword and each.keyword.key in ABILITIES]
    if "Torrent" in abilities:
        fields.setdefault("skill", "N/A")
    sides = fields.pop(_DOUBTFUL, None)
    fields |= missing_figures(fields, answers, EXAMPLE, along_with=[damage_question(sides)] if sides else [])
    if sides:
        fields["damage"] = damage_meant(sides, answers)
    return {
        **fields,
        **given.model_dump(),
        "abilities": ", ".join(abilities),
        "situation": ", ".join(keyword.name for keyword in given.situation),
    }


def _scan(side: str, forms: Mapping[str, str], fields: dict[str, Any], answers: Answers) -> list[Change]:
    """Fill in `fields`, and give the abilities and modifiers."""
    changes = []
    # `Heavy D6` is a weapon type in old datasheets, but on this line the D6 is the Damage.
    side = form(r"\b(@heavy|@assault|@pistol) (?=%damage\d)").sub(r"\1, ", side)
    for phrase in form(r"[,;&\[\]]|\b@and\b").split(side):
        while phrase := form(f"^(?:(?:{_IDLE})(?: |$))+").sub("", phrase.strip()):
            found = ((name, leading(each, phrase)) for name, each in forms.items())
            name, match = next((pair for pair in found if pair[1]), ("", None))
            if match is None:
                reading = _modifier(phrase, answers)
                changes.append(reading.change)
                phrase = reading.rest
            elif name in fields or (name == "damage" and _DOUBTFUL in fields):
                raise Invalid(t("{part} repeats a value that the line has.", part=Code(match[0])), [EXAMPLE])
            else:
                fields[_DOUBTFUL if form(BARE_DIE).fullmatch(match[0]) else name] = value_of(match)
                phrase = phrase[match.end() :]
    return changes


def _modifier(phrase: str, answers: Answers) -> Reading:
    reading = None if has_two_readings(phrase) else first_change(phrase, answers)
    if reading is None or reading.change.what not in _OPTIONS:
        raise Invalid(t("I cannot read the line from {part}.", part=Code(phrase[:40])), [EXAMPLE])
    return reading
