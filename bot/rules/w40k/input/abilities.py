"""Weapon abilities and situations. A misspelt one is asked about, so that no weapon loses an ability."""

import re
from collections.abc import Collection
from functools import cache, lru_cache, partial

from bot.errors import Invalid
from bot.lexicon import typos
from bot.lexicon.spelling import comparable
from bot.lexicon.words import ENGLISH, languages
from bot.questions import Answers, Choice, Typed, ask
from bot.rules.w40k.datasheets.keywords import ABILITIES, RULES, SITUATIONS, Key, Keyword
from bot.rules.w40k.input.grammar import (
    AMOUNT,
    WORDS,
    form,
    known_unit_keywords,
    leading,
    read_amount,
    unit_keyword,
)
from bot.text import Code, Words, join, t

MAX_VALUE = 12
MAX_SUSTAINED_HITS = 6
SAMPLE_VALUES = {
    Key.ANTI: 4,
    Key.CLEAVE: 1,
    Key.MELTA: 2,
    Key.RAPID_FIRE: 1,
    Key.SUSTAINED_HITS: 1,
    Key.LESS_DAMAGE: 1,
    Key.CRITICAL_HITS: 5,
    Key.CRITICAL_WOUNDS: 5,
    Key.OVERWATCH_HITS: 5,
    Key.CRITICAL_AP: 1,
}
"""For examples. These are the keywords that need a number."""

_DICE = f"(?P<value>{AMOUNT})"
_NUMBER = "(?P<value>[0-9]{1,6})"
_SHOTS = f"(?: {_DICE})?"
# Any other keyword is just its phrase. A space here stands for a space, a hyphen or neither.
_FORMS = {
    Key.ANTI: rf"@anti (?P<target>[a-z/]+(?: [a-z/]+(?= [0-9]\+))?)? {_NUMBER}\+?",
    Key.ASSAULT: f"@assault{_SHOTS}",
    Key.BLAST: f"@blast(?: {_NUMBER})?",
    Key.CLEAVE: f"@cleave {_NUMBER}",
    Key.HEAVY: f"@heavy{_SHOTS}",
    Key.MELTA: f"@melta {_DICE}",
    Key.PISTOL: f"@pistol{_SHOTS}",
    Key.RAPID_FIRE: f"@rapid_fire {_DICE}",
    Key.SUSTAINED_HITS: f"@sustained_hits {_DICE}",
    Key.LESS_DAMAGE: f"(?:-|@minus) {_NUMBER} (?:@to )?@damage",
    Key.CRITICAL_HITS: rf"@critical_hits (?:@on )?{_NUMBER}\+?",
    Key.CRITICAL_WOUNDS: rf"@critical_wounds (?:@on )?{_NUMBER}\+?",
    Key.OVERWATCH_HITS: rf"@overwatch_hits (?:@on )?{_NUMBER}\+?",
    Key.CRITICAL_AP: rf"\+{_NUMBER} @ap @critical_ap",
}
SHORTEST_ENGLISH = 5
SHORTEST_FOREIGN = 11
"""A shorter foreign name is too like some English word for a near miss to be a typo."""
LETTERS_TO_A_TYPO = 4
_ANTI = r"([a-z]{4})[ -]?([a-z/]*(?:[ -][a-z/]+)?)[ :(-]*(?:([2-6]) ?\+?\)?)?"
_OTHER = ""


@cache
def _form(key: Key) -> str:
    return re.sub(r" \??", "[ -]?", _FORMS.get(key, f"@{key.name.lower()}"))


def sample(key: Key) -> str:
    """The keyword as it could be typed."""
    return key.format(SAMPLE_VALUES.get(key, ""), target="Infantry").strip()


@lru_cache(maxsize=1024)
def read_abilities(typed: str) -> tuple[tuple[Keyword, ...], tuple[str, ...]]:
    """The known keywords, and the words that are none. Datasheets print some situations as abilities."""
    found = [(phrase, keywords_in(phrase)) for phrase in phrases_of(typed)]
    known = tuple(keyword for _, keywords in found for keyword in keywords)
    return known, tuple(phrase for phrase, keywords in found if not keywords)


def read_situation(typed: str) -> tuple[Keyword, ...]:
    known: list[Keyword] = []
    for phrase in phrases_of(typed):
        if not (found := keywords_in(phrase, SITUATIONS)):
            cause = t(
                "{phrase} is not a situation that I know. These are: {known}.",
                phrase=Code(phrase),
                known=join(", ", (Code(sample(key)) for key in SITUATIONS)),
            )
            if keywords_in(phrase, ABILITIES):
                cause = t("{phrase} is a weapon ability, and not a situation.", phrase=Code(phrase))
            raise Invalid(cause, ["situation:cover, half range"])
        known += found
    return tuple(known)


def phrases_of(typed: str) -> list[str]:
    if not typed:
        return []
    phrases = (phrase.strip(" \t\r.") for phrase in form(r"(?i)[,;\n\[\]&]|\b%and\b").split(typed))
    return [phrase for phrase in phrases if not is_nothing(comparable(phrase) or "-")]


def is_nothing(text: str) -> bool:
    return bool(form("-|n/a|@nothing").fullmatch(text))


def keywords_in(phrase: str, keys: Collection[Key] = RULES) -> list[Keyword]:
    """The keywords that make up the whole of `phrase`, or none. Commas are a chore on a phone."""
    matches = []
    text = comparable(phrase)
    if limited := _limited_to_targets(text, keys):
        return limited
    while text := form("^@and ").sub("", text):
        found = [(key, match) for key in keys if (match := leading(_form(key), text))]
        if not found:
            return []
        matches.append(max(found, key=lambda pair: pair[1].end()))
        text = text[matches[-1][1].end() :].lstrip()
    return [_keyword(key, match) for key, match in matches]


def _limited_to_targets(text: str, keys: Collection[Key]) -> list[Keyword]:
    """`Lethal Hits: non-MONSTER/VEHICLE`. Hunter's keywords need no colon."""
    match = form("(.*@hunter(?=[ -])|[^:]+(?=:))[ :-]+(@non[ -])?([^:]+)").fullmatch(text)
    against = known_unit_keywords(match[3]) if match else ()
    if not (match and against and (found := keywords_in(match[1], keys)) and found[-1].key in ABILITIES):
        return []
    name = f"{found[-1].name}: {'non-' if match[2] else ''}{'/'.join(against).title()}"
    return [*found[:-1], found[-1].but(name=name, against=against, excluding=bool(match[2]))]


def _keyword(key: Key, match: re.Match[str]) -> Keyword:
    parts = match.groupdict()
    if "{}" not in key or not parts["value"]:
        return Keyword(key=key, name=sample(key))
    value = read_amount(parts["value"].replace("-", ""))
    least, most = 1, MAX_SUSTAINED_HITS if key is Key.SUSTAINED_HITS else MAX_VALUE
    if key.endswith("+"):
        least, most = 2, 6
    name = key.format(value, target=unit_keyword(parts.get("target") or "X").title())
    if value.least < least or value.most > most:
        cause = t(
            "The number in {name} must be from {least} to {most}.", name=Code(name), least=least, most=most
        )
        raise Invalid(cause, [sample(key)])
    return Keyword(key=key, name=name, value=value)


def anti_targets(keyword: Keyword) -> tuple[list[str], bool]:
    """The unit keywords in `Anti-Monster/Vehicle 4+`, and whether a `non-` stands before them.

    Any other ability has none, and nor has `Anti-X 4+`.
    """
    match = re.match(r"Anti-(Non[- ])?(.+) \d\+", keyword.name)
    if not match or match[2] == "X":
        return [], False
    return match[2].replace("-", " ").split("/"), bool(match[1])


def is_grenade(ability: str) -> bool:
    return bool(form("@grenade").match(comparable(ability)))


def clarified_abilities(typed: str, answers: Answers) -> str:
    """With each near miss as the player says that it was meant. A real name that is unknown stays."""
    return _clarified(typed, answers, RULES, may_be_unknown=True)


def clarified_situation(typed: str, answers: Answers) -> str:
    return _clarified(typed, answers, SITUATIONS, may_be_unknown=False)


def _clarified(typed: str, answers: Answers, keys: Collection[Key], *, may_be_unknown: bool) -> str:
    phrases = phrases_of(typed)
    meant = [keyword_meant(phrase, answers, keys, may_be_unknown=may_be_unknown) for phrase in phrases]
    return typed if meant == phrases else ", ".join(meant)


def near_misses(phrase: str) -> list[Key]:
    """The keywords that a phrase, which is none of them, may be a typo for."""
    text = comparable(phrase)
    anti = re.fullmatch(_ANTI, text)
    if form("@anti").match(text) or (anti and anti[3] and typos.nearest(anti[1], WORDS.phrases("anti"), 1)):
        return [Key.ANTI]
    letters = _letters(_name_and_value(text)[0])
    if letters in _names():
        return [_names()[letters][0]]
    long_enough = (name for name, (_, shortest) in _names().items() if len(name) >= shortest)
    near = typos.nearest(letters, long_enough, len(letters) // LETTERS_TO_A_TYPO)
    return list(dict.fromkeys(_names()[name][0] for name in near))


def keyword_meant(
    phrase: str, answers: Answers, keys: Collection[Key] = RULES, *, may_be_unknown: bool = False
) -> str:
    """The name of the keyword that the player meant, or `phrase` itself if it is no near miss."""
    near = [] if keywords_in(phrase) else [key for key in near_misses(phrase) if key in keys]
    if not near:
        return phrase
    text = comparable(phrase)
    name, value = _name_and_value(text)
    if near != [Key.ANTI] and near[0] in SAMPLE_VALUES and not value and _letters(name) in _names():
        return _with_number(near[0], answers)
    offered = _antis(text) if near == [Key.ANTI] else {_spelt(key, value): key for key in near}
    options: dict[str, Words] = {each: each for each in offered}
    if may_be_unknown:
        options[_OTHER] = t("Something else: do not apply it")
    cause = t("I cannot read the ability {phrase}. Is this what you meant?", phrase=Code(phrase[:60]))
    examples = [each if keywords_in(each) else sample(key) for each, key in offered.items()]
    chosen = ask(answers, cause, Choice(f"ability {text}", t("Which one?"), options), examples)
    if chosen == _OTHER:
        return phrase
    return chosen if keywords_in(chosen) else _with_number(offered[chosen], answers)


def _spelt(key: Key, value: str) -> str:
    with_value = key.format(value.upper()).strip()
    if value and keywords_in(with_value):
        return with_value
    return key.format("X" if key in SAMPLE_VALUES else "").strip()


def _antis(text: str) -> dict[str, Key]:
    match = re.fullmatch(_ANTI, text)
    if not match or WORDS.at(match[2].partition(" ")[2], 0):
        cause = t("I cannot read {phrase}. Put a comma after each ability.", phrase=Code(text[:60]))
        raise Invalid(cause, ["Anti-Infantry 4+, Lethal Hits"])
    target, needs = match[2].strip(" -").title(), match[3] or "23456"
    return {Key.ANTI.format(need, target=target or "X"): Key.ANTI for need in needs}


def _with_number(key: Key, answers: Answers) -> str:
    name = _spelt(key, "")
    question = Typed(f"number {key.name}", name, partial(_numbered, key))
    return ask(answers, t("{name} needs its number.", name=Code(name)), question, [sample(key)])


def _numbered(key: Key, typed: str) -> str:
    for spelt in (key.format(typed.rstrip("+")), typed):
        if [each.key for each in keywords_in(spelt)] == [key]:
            return keywords_in(spelt)[0].name
    raise Invalid(t("Give a number, such as {number}.", number=SAMPLE_VALUES[key]))


def _name_and_value(text: str) -> tuple[str, str]:
    match = form(rf"(?:(?<![a-z])|(?=[0-9]))({AMOUNT})\+?\W*$").search(text)
    return (text[: match.start()], match[1]) if match else (text, "")


@cache
def _names() -> dict[str, tuple[Key, int]]:
    """By its letters, each name's keyword and how long it must be to have near misses."""
    return {
        _letters(comparable(phrase)): (key, SHORTEST_ENGLISH if language == ENGLISH else SHORTEST_FOREIGN)
        for language in reversed(languages())
        for key in RULES
        for phrase in WORDS.phrases(key.name.lower(), language)
    }


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))
