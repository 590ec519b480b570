"""A target for each weapon, as players type it: `A1 turret at Rifles; left MGs at Guns (concealed)`."""

import re
from typing import NamedTuple

from bot.errors import Invalid
from bot.rules.fow.shooting_options import read_range
from bot.text import Code, t

EXAMPLE = "fire:turrets at Rifles (20, concealed); left MGs at Guns"

# Before a number, `at` is a weapon's anti-tank.
_AT = re.compile(r"(?i)(?:^|\s)at\s+(?!:?\s*\d+(?![\w.]))")
_FACTS = {
    "concealed": "concealed",
    "gone_to_ground": "gone to ground|gtg",
    "bulletproof": "bulletproof(?: cover)?",
    "at_the_double": "at the double",
    "side_armour": "side armou?r",
    "turret_differs": "turret differs",
}


class FireOrder(NamedTuple):
    fire: str
    target: str
    """Empty if the part names none."""
    facts: str = ""
    """What stood in brackets after the target."""

    def __str__(self) -> str:
        aimed = f"{self.fire} at {self.target}".strip() if self.target else self.fire
        return f"{aimed} ({self.facts})" if self.facts else aimed

    def options(self) -> dict[str, object]:
        """The facts, as the options of a volley."""
        left = " ".join(self.facts.casefold().split())
        options: dict[str, object] = {}
        for option, phrase in _FACTS.items():
            left, found = re.subn(rf"\b(?:{phrase})\b", " ", left)
            options |= {option: True} if found else {}
        if distance := re.sub(r"\b(?:and|range)\b|,(?!\d)", " ", left).strip():
            try:
                read_range(distance)
            except Invalid:
                cause = t("I cannot read {word} in the brackets.", word=Code(distance[:40]))
                raise Invalid(cause, ["(20, concealed, gone to ground, bulletproof, side armour)"]) from None
            options["range"] = distance
        return options


def read_orders(typed: str) -> list[FireOrder]:
    """Text that names no target is one order, whatever its semicolons."""
    if not _AT.search(typed):
        return [FireOrder(typed.strip(), "")]
    return [_order(part.strip()) for part in typed.split(";") if part.strip()]


def _order(part: str) -> FireOrder:
    fire, *target = _AT.split(part, maxsplit=1)
    aimed = "".join(target)
    if aimed.endswith(")") and "(" in aimed:
        name, _, facts = aimed[:-1].rpartition("(")
        return FireOrder(fire.strip(), name.strip(), facts.strip())
    return FireOrder(fire.strip(), aimed)
