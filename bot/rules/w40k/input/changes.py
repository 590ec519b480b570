"""Changes to characteristics as they are typed: `melee: +1 to hit, S+1; 5++`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.spelling import comparable
from bot.questions import Answers, Choice, ask
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.changes import OF_MODELS, PROTECTIONS, Change
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Reroll
from bot.rules.w40k.input.abilities import keyword_meant, keywords_in, near_misses
from bot.rules.w40k.input.grammar import AMOUNT, WORDS, form, leading, read_amount
from bot.rules.w40k.input.names import abbreviates, named
from bot.rules.w40k.input.options import MAX_DAMAGE, MAX_TEXT
from bot.text import Code, t, tc

EXAMPLES = ("+1 to hit, S+1, AP 1 better", "melee: reroll hits; T+1, 5++, -1 to be hit")
ANY_WEAPON = ("", "melee", "ranged")
"""The limits that are not a weapon's name."""
LONGEST_CHANGE = 9
LONGEST_NAME = 3
"""In words, as is the longest change."""

_BETWEEN = r",|&|\b%and\b"
_BY = "(?P<add>[+-] ?[0-9]{1,2})"
_NUMBER = "(?P<set>[1-9][0-9]?)"
_NEEDED = r"(?P<set>[2-6]) ?\+"
_SET_TO = {
    "strength": _NUMBER,
    "toughness": _NUMBER,
    "attacks": f"(?P<set>{AMOUNT})",
    "damage": f"(?P<set>{AMOUNT})",
    "ballistic_skill": f"{_NEEDED}?",
    "weapon_skill": f"{_NEEDED}?",
    "save": f"{_NEEDED}?",
}
_FNP = f"@fnp ?{_NEEDED}?"
_BETTER = "(?:@by )?-?(?P<add>[1-9])"
_WORSE = "(?:@by )?-?(?P<less>[1-9])"
_AP = f"@ap ?{_BETTER} @better", f"@improve @ap {_BETTER}", f"@ap ?{_WORSE} @worse", f"@worsen @ap {_WORSE}"

# What changes, whether it counts for the defender, and how it is typed.
_FORMS: list[tuple[str, bool, str]] = [
    ("hit_mod", False, f"{_BY} @to_hit"),
    ("wound_mod", False, f"{_BY} @to_wound"),
    ("hit_mod", True, f"{_BY} @to_be_hit"),
    ("wound_mod", True, f"{_BY} @to_be_wounded"),
    *(("ap", False, each) for each in _AP),
    *(("ap", True, f"@incoming {each}") for each in _AP),
    ("ap", False, r"@ap ?\+ ?(?P<add>[1-9])"),
    ("ap", False, r"\+(?P<add>[1-9]) ?@ap"),
    ("ap", False, "@ap ?(?:= ?-?|(?=0))(?P<set>[0-9])"),
    ("damage", True, "@damage ?- ?(?P<less>[1-9])"),
    *((what, what in OF_MODELS, f"@{what} ?{_BY}") for what in _SET_TO),
    *((what, what in OF_MODELS, f"{_BY} ?@{what}") for what in _SET_TO),
    *((what, what in OF_MODELS, f"@{what} ?=? ?{value}") for what, value in _SET_TO.items()),
    ("strength", False, "@strength ?[x*] ?(?P<times>[2-4])"),
    ("invuln", True, rf"{_NEEDED}(?:\+| @invuln)"),
    ("invuln", True, f"@invuln ?{_NEEDED}{{0,2}}"),
    ("fnp", True, _FNP),
    ("fnp", True, rf"{_NEEDED}(?:\+\+| @fnp)"),
    ("fnp_against_mortals", True, f"{_FNP} @versus @mortals"),
    ("fnp_against_psychic", True, f"{_FNP} @versus @psychic(?: @attacks)?"),
]
# ROLL is `hit` or `wound`.
_REROLL_FORMS: dict[Reroll, str] = {
    "ones": "(?:@reroll @ones|@reroll_ones) @to_ROLL|@reroll_ones_to_ROLL"
    "|(?:@reroll @ROLL_rolls|@reroll_ROLLs) (?:@of )?@ones",
    "failed": "@reroll (?:@failed )?@ROLL_rolls|@reroll_ROLLs",
    "fish": "@fish (?:@for )?@ROLL_rolls",
}
_REROLLS = [
    (f"reroll_{roll}s", reroll, each.replace("ROLL", roll))
    for roll in ("hit", "wound")
    for reroll, each in _REROLL_FORMS.items()
]
_BARE_AP = "@ap ?-? ?([1-9])|-([1-9]) ?@ap"
BARE_DIE = "%damage([36])"


@frozen
class Reading:
    change: Change
    typed: str
    spelt: str
    """The same, or if it was asked about, what the player meant."""
    rest: str


def read_changes(text: str) -> tuple[Change, ...]:
    """A limit such as `melee:` holds until the next limit, semicolon or line."""
    return tuple(reading.change for reading in _readings(text, {}))


def clarified_changes(text: str, answers: Answers, weapons: Sequence[str] = ()) -> str:
    """Text that can be read without a question, and so can be kept. A limit may name one of `weapons`."""
    readings = list(_readings(text, answers))
    limits = {each.change.limit: _weapon_meant(each.change.limit, weapons, answers) for each in readings}
    if all(each.spelt == each.typed and limits[each.change.limit] == each.change.limit for each in readings):
        return text
    clear = "; ".join(
        (f"{limit}: " if limit else "") + ", ".join(each.spelt for each in run)
        for limit, run in groupby(readings, lambda each: limits[each.change.limit])
    )
    read_changes(clear)  # It may have grown too long.
    return clear


def _weapon_meant(limit: str, weapons: Sequence[str], answers: Answers) -> str:
    if limit in ANY_WEAPON or any(abbreviates(limit, each) for each in weapons):
        return limit
    return " ".join(form(f"{_BETWEEN}|[;:]").sub(" ", named(limit, weapons, answers) or limit).split())


def _readings(text: str, answers: Answers) -> Iterator[Reading]:
    if len(text) > MAX_TEXT:
        raise Invalid(t("Changes may have up to {limit} characters.", limit=MAX_TEXT), EXAMPLES)
    for clause in re.split("[;\n]", text):
        limit = ""
        for part in form(_BETWEEN).split(comparable(clause)):
            label, phrase = _labelled(part)
            limit = _limit(label) or limit
            while phrase := form("^@and(?: |$)").sub("", phrase):
                if not (reading := first_change(phrase, answers)):
                    raise Invalid(t("I cannot read the change {phrase}.", phrase=Code(phrase[:40])), EXAMPLES)
                if reading.change.what in OF_MODELS and limit not in ANY_WEAPON:
                    cause = t("A change to the target's models cannot be limited to one weapon.")
                    raise Invalid(cause, ["ranged: 5++", "S+1; T+1"])
                yield replace(reading, change=replace(reading.change, limit=limit))
                phrase = reading.rest


def _labelled(part: str) -> tuple[str, str]:
    """A limit and what follows it. The colon of `lethal hits: infantry` is the ability's own."""
    pieces = [" ".join(re.findall(r"[^][ ]+", piece)).strip(" .") for piece in part.split(":")]
    own = 2 if len(pieces) > 1 and keywords_in(": ".join(pieces[-2:])) else 1
    return ":".join(pieces[:-own]), ": ".join(pieces[-own:])


def _limit(label: str) -> str:
    if form("@melee|@fight").fullmatch(label):
        return "melee"
    return "ranged" if form("@ranged").fullmatch(label) else label


def first_change(phrase: str, answers: Answers) -> Reading | None:
    """The longest run of words that reads. Commas are a chore on a phone."""
    words = phrase.split()
    runs = [(" ".join(words[:end]), " ".join(words[end:])) for end in range(LONGEST_CHANGE, 0, -1)]
    runs = list(dict.fromkeys(runs))
    for run, rest in runs:
        spelt = _figure_meant(run, answers)
        if change := _read_one(spelt):
            # `lethal` reads, but in `lethal hitz` it is half of a misspelt name.
            is_half = change.keyword and re.match("[a-z]{3}", rest) and not WORDS.at(rest, 0)
            misspelt = (
                _misspelt([each for each in runs if len(each[0]) > len(run)], answers) if is_half else None
            )
            return misspelt or Reading(change, run, spelt, rest)
    return _misspelt(runs, answers)


def _misspelt(runs: Sequence[tuple[str, str]], answers: Answers) -> Reading | None:
    name = rf"[a-z/-]+(?: [a-z/-]{{3,}}){{0,{LONGEST_NAME - 1}}}?(?: ?(?P<value>{AMOUNT})(?P<roll>\+)?)?"
    for run, rest in runs:
        match = form(name).fullmatch(run)
        if match and not _ends_in_keyword(run) and any(_takes(key, match) for key in near_misses(run)):
            spelt = keyword_meant(run, answers)
            return Reading(change, run, spelt, rest) if (change := _read_one(comparable(spelt))) else None
    return None


def _takes(key: Key, run: re.Match[str]) -> bool:
    """In `lethel hits 3+`, the 3+ is no part of the ability."""
    return not run["value"] or ("{}" in key and (key.endswith("+") or not run["roll"]))


def _ends_in_keyword(run: str) -> bool:
    """As `devastatng wounds cover` does, though it is few slips from one name."""
    words = run.split()
    return len(words) >= LONGEST_NAME and bool(keywords_in(words[-1]))


def has_two_readings(phrase: str) -> bool:
    """Whether it starts with a bare AP or Damage."""
    return bool(leading(f"{_BARE_AP}|{BARE_DIE}", phrase))


def _figure_meant(text: str, answers: Answers) -> str:
    if match := form(_BARE_AP).fullmatch(text):
        number = match[1] or match[2]
        readings = {
            f"AP=-{number}": t("AP becomes -{number}", number=number),
            f"AP {number} better": t("AP is {number} better", number=number),
            f"AP {number} worse": t("AP is {number} worse", number=number),
        }
        cause = t("{phrase} could set AP, improve it or worsen it.", phrase=Code(text))
        return ask(answers, cause, Choice(f"change {text}", t("Which one?"), readings), list(readings))
    if form("@reroll @ones|@reroll_ones").fullmatch(text):
        readings = {"reroll 1s to hit": t("Hit rolls"), "reroll 1s to wound": t("Wound rolls")}
        cause = t("{phrase} does not say which rolls.", phrase=Code(text))
        return ask(answers, cause, Choice(f"change {text}", t("Which one?"), readings), list(readings))
    if match := form(BARE_DIE).fullmatch(text):
        return f"D={damage_meant(match[1], answers)}"
    return text


def damage_question(sides: str) -> Choice:
    """About a bare `D3` or `D6`."""
    readings = {sides: t("Flat {damage}", damage=sides), f"D{sides}": t("Roll a D{sides}", sides=sides)}
    return Choice(f"damage D{sides}", tc("40k figure", "Damage"), readings)


def damage_meant(sides: str, answers: Answers) -> str:
    cause = t("Is D{sides} a Damage of {sides}, or a roll of a D{sides}?", sides=sides)
    return ask(answers, cause, damage_question(sides), [f"D={sides}", f"D=D{sides}"])


def _read_one(typed: str) -> Change | None:
    text = comparable(typed)
    if len(keywords := keywords_in(text.rstrip("."))) == 1:
        return Change("keyword", keyword=keywords[0], defending=keywords[0].key in PROTECTIONS)
    for what, reroll, each in _REROLLS:
        if form(each).fullmatch(text):
            return Change(what, reroll=reroll)
    for what, defending, each in _FORMS:
        if match := form(each).fullmatch(text):
            return _change(what, defending, *match.groupdict().popitem())
    return None


def _change(what: str, defending: bool, how: str, value: str) -> Change | None:
    if what == "damage" and how == "less":
        return _read_one(f"-{value} damage")
    if how == "set":
        amount = read_amount(value)
        fits = what == "ap" or (amount.least > 0 and amount.most <= MAX_DAMAGE)
        return Change(what, "set", amount, defending=defending) if fits else None
    number = int(value.replace(" ", "")) * (-1 if how == "less" else 1)
    return Change(what, "times" if how == "times" else "add", Amount(plus=number), defending=defending)
