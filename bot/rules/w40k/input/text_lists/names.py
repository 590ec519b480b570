"""Comparing the names in a list with those on a datasheet."""

import re

from bot.frozen import frozen
from bot.rules.w40k.input.catalogue.spelling import key, stems

_LOADOUT = re.compile(r"(?i) (?:w/|with |\().*")


def without_loadout(name: str) -> str:
    return _LOADOUT.sub("", name)


def without_note(name: str) -> str:
    """`Final Howl (Aura)` is Final Howl."""
    return re.sub(r"(?: ?\([^()]*\))+$", "", name) or name


@frozen
class Vocabulary:
    """What a unit's datasheet calls things. With no datasheet, all that is known is the unit's name."""

    models: tuple[str, ...]
    gear: frozenset[str] = frozenset()
    """As `key` gives them."""
    is_single: bool | None = None

    def is_gear(self, name: str) -> bool:
        return key(name) in self.gear or key(without_note(name)) in self.gear

    def names_model(self, name: str) -> bool:
        if key(name) in map(key, self.models):
            return True
        own = set(stems(without_loadout(name)))
        return not self.is_gear(name) and any(own <= set(stems(each)) for each in self.models)

    def suggests_model(self, name: str) -> bool:
        own = set(stems(without_loadout(name)))
        return not self.is_gear(name) and any(own & set(stems(without_loadout(each))) for each in self.models)
