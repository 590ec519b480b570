"""What a mistyped word was meant to be."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process, utils
from rapidfuzz.distance import OSA


def slips_allowed(word: str) -> int:
    """A short word is one slip from too many others."""
    return 0 if len(word) < 5 else 1 if len(word) < 9 else 2


def nearest(word: str, known: Iterable[str], slips: int | None = None) -> list[str]:
    """Those of `known` that are fewest slips away. A slip is a letter added, lost, changed or swapped."""
    most = slips_allowed(word) if slips is None else slips
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=most, limit=None)
    return [each for each, distance, _ in near if distance == near[0][1]]


def most_alike(name: str, known: Iterable[str], most: int = 8) -> list[str]:
    """To offer when none is near enough to be a slip, the likest first."""
    alike = process.extract(
        name, sorted(set(known)), scorer=fuzz.WRatio, processor=utils.default_process, limit=most
    )
    return [each for each, _, _ in alike]
