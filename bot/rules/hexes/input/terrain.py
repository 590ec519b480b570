"""The terrain that a player names."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from bot.frozen import frozen
from bot.lexicon import typos
from bot.lexicon.names import MAX_OFFERED, matching
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain, spellings, words
from bot.questions import Choice
from bot.rules.hexes.maps import Terrain
from bot.text import Code, Words, join, t

LEAVE_OUT = "-"
"""An answer that no terrain can be called."""
MAX_UNKNOWN = 10
"""A file with more unknown terrains than this is refused, rather than asked about."""

_HILLS = Phrasebook("hexes.hills")
_book = cache(Phrasebook)


@frozen
class Described:
    """What some words say of a hex."""

    terrain: Terrain | None
    unknown: str = ""
    """Words that should name a terrain, and do not."""
    hill: bool = False


def _books(terrains: Sequence[Terrain], section: str) -> Iterator[Phrasebook]:
    return (_book(f"{game}.{section}") for game in dict.fromkeys(each.game for each in terrains) if game)


def find_terrain(typed: str, terrains: Sequence[Terrain], section: str = "terrain") -> Terrain | None:
    """A server's own name comes before a word for one of the game's. A final s does not matter."""
    singular = " ".join(words(typed)).removesuffix("s")
    forms = (typed, singular, f"{singular}s")
    for own in (each for each in reversed(terrains) if not each.game):
        spelt = {"".join(words(each)) for each in spellings(own.name)}
        if any("".join(words(form)) in spelt for form in forms):
            return own
    meant = [book.meaning(form) for form in forms for book in _books(terrains, section)]
    return next((each for name in meant for each in terrains if each.typed_name == name), None)


def terrain_meant(typed: str, terrains: Sequence[Terrain]) -> Terrain | None:
    return find_terrain(typed, terrains) or find_terrain(typed, terrains, "terrain_synonyms")


def describe(typed: str, terrains: Sequence[Terrain]) -> Described:
    """A hill is a level and no terrain, so `woods hill` is woods at some level."""
    if terrain := terrain_meant(typed, terrains):
        return Described(terrain)
    text = plain(typed)[:100]
    hill = next(_HILLS.scan(text), None)
    if hill is None:
        return Described(None, typed)
    rest = f"{text[: hill.start]} {text[hill.end :]}".strip(" ,-()")
    terrain = terrain_meant(rest, terrains)
    return Described(terrain, "" if terrain else rest, hill=True)


def terrains_matching(typed: str, terrains: Sequence[Terrain]) -> list[Terrain]:
    """For autocomplete: those whose name fits, and then those with a word that does."""
    meant = {name for book in _books(terrains, "terrain") for name in book.containing(typed)}
    named = matching(typed, terrains, lambda each: each.typed_name)
    return [*named, *(each for each in terrains if each.typed_name in meant and each not in named)]


def likely_terrains(typed: str, terrains: Sequence[Terrain]) -> list[Terrain]:
    """A slip is never mended unasked, since `train` is one slip from `grain`."""
    text = typed[:40]
    slips = max(1, typos.slips_allowed(text))
    near = {name for book in _books(terrains, "terrain") for name in book.nearest(text, slips)}
    mistyped = [each for each in terrains if each.typed_name in near]
    return [*mistyped, *(each for each in terrains_matching(text, terrains) if each not in mistyped)]


def terrain_question(typed: str, terrains: Sequence[Terrain], others: Mapping[str, Words]) -> Choice:
    """The answer is a terrain's `typed_name`, or one of `others`. The likeliest come first."""
    ordered = (*likely_terrains(typed, terrains), *terrains)
    options: dict[str, Words] = {each.typed_name: each.title for each in ordered}
    if others:  # With another way out, the rarest terrains make room, so that one menu holds the question.
        options = dict(islice(options.items(), MAX_OFFERED - len(others)))
    title = t("What is {name}?", name=typed[:24]) if typed else t("The target's terrain")
    return Choice(f"terrain {typed[:100]}", title, {**options, **others})


def picked_terrain(answer: str, terrains: Sequence[Terrain]) -> Terrain | None:
    return next((each for each in terrains if each.typed_name == answer), None)


def not_a_terrain(typed: str, terrains: Sequence[Terrain]) -> Words:
    known = join(", ", (each.title for each in terrains))
    return t("{name} is not a terrain. This game has: {known}.", name=Code(typed[:40]), known=known)


def unknown_terrains(lines: Mapping[str, int], terrains: Sequence[Terrain]) -> Words:
    """`lines` has the number of the line in which each word first stands."""
    (typed, number), *others = lines.items()
    if not others:
        return t("Line {number}: {cause}", number=number, cause=not_a_terrain(typed, terrains))
    named = (t("line {number}, {text}", number=line, text=Code(word[:40])) for word, line in lines.items())
    return t("These are not terrains in this game: {words}.", words=join("; ", named))


def target_cause(described: Described, terrains: Sequence[Terrain]) -> Words:
    """Why the words for a target's terrain need a question."""
    unknown = [not_a_terrain(described.unknown, terrains)] if described.unknown else []
    hill = [t("A hill is a level, and may have any terrain on it.")] if described.hill else []
    return join("\n", [*unknown, *hill])
