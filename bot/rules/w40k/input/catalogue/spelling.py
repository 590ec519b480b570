"""Telling whether two sources, or a source and a player, name the same thing."""

import html
import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from bot.lexicon.spelling import words

TABLES_FILE = files("data") / "w40k-catalogue.toml"
TABLES: dict[str, Any] = tomllib.loads(TABLES_FILE.read_text("utf-8"))
_ENDINGS = (
    (r"men$", "man"),
    (r"ves$", "f"),
    (r"ies$", "y"),
    (r"(?<=..)(?<!s)[sz]$", ""),
    (r"(?<=...)e$", ""),
)


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    for ending, singular in _ENDINGS:
        word = re.sub(ending, singular, word)
    return word


_IDLE = frozenset(map(_stem, TABLES["idle_words"]))


def unmarked(text: str) -> str:
    """Without Markdown or tags."""
    return html.unescape(re.sub(r"\*|\^\^|</?[a-z]{1,8}>", "", re.sub("<br ?/?>", "\n", text)))


def stems(name: str) -> list[str]:
    return [_stem(word) for word in words(name)]


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """The same whatever its capitals, punctuation or number: `Twin Shootas` and `twin-shoota`."""
    return "".join(stems(name))


@lru_cache(maxsize=8192)
def gist(name: str) -> frozenset[str]:
    """The words that tell, in any order: `Assault Terminators` has those of Terminator Assault Squad."""
    return frozenset(stems(re.sub("['’]", "", name))) - _IDLE


def same(name: str, among: Sequence[str]) -> str | None:
    """A name that is spelt just so comes before its plural."""
    alike = [each for each in among if key(each) == key(name)]
    return min(alike, key=lambda each: words(each) != words(name), default=None)


def likest(name: str, among: Sequence[str]) -> int | None:
    """The place of the one name that has the greatest share of its words in common with this."""
    own = stems(name)

    def share(other: list[str]) -> tuple[float, bool]:
        return len({*own} & {*other}) / (len({*own, *other}) or 1), own[-1:] == other[-1:]

    shares = [share(stems(each)) for each in among]
    most = max(shares, default=(0, False))
    best = {key(each) for each, its in zip(among, shares, strict=True) if its == most}
    return shares.index(most) if most[0] and len(best) == 1 else None


_FACTIONS: dict[str, str] = {
    key(each): name for name, others in TABLES["factions"].items() for each in (name, *others)
}


def faction_name(name: str) -> str:
    return _FACTIONS.get(key(name), name)


def faction_names(name: str) -> list[str]:
    return [name, *TABLES["factions"].get(name, ())]
