"""A card's weapon lines (FOW4-12, FOW4-13)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.errors import Invalid
from bot.rules.fow.forces import Team, Weapon
from bot.rules.fow.input.cards.tokens import AUTO, RULES
from bot.rules.fow.special_rules import Note
from bot.text import Code, t

WEAPON_EXAMPLE = '75mm 28" 2 1 10 3+ Smoke, MGs 16" 4 4 2 6'
MACHINE_GUN = re.compile(r"(?i)(?<![a-z])(?:aa ?)?[hl]?mgs?(?![a-z])|machine.?gun")
_LIMITS = {
    "rof": (1, 20),
    "moving_rof": (0, 20),
    "pinned_rof": (0, 20),
    "anti_tank": (0, 30),
    "firepower": (1, 6),
    "range": (1, 400),
    "limited": (1, 40),
}


@dataclass
class Sketch:
    """A weapon that may still lack some figures."""

    name: str
    figures: dict[str, Any] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        rates = () if "bombards" in self.figures else ("rof", "moving_rof")
        return all(figure in self.figures for figure in (*rates, "anti_tank", "firepower"))

    @classmethod
    def of(cls, weapon: Weapon) -> "Sketch":
        figures = {each: getattr(weapon, each) for each in (*_LIMITS, "least_range")}
        figures["rof"] = weapon.rof or None
        figures["bombards"] = (
            ("salvo" if Note.SALVO in weapon.notes else "artillery") if weapon.bombards else None
        )
        known = {figure: value for figure, value in figures.items() if value is not None}
        return cls(weapon.name, known, [note for note in weapon.notes if note is not Note.SALVO])

    def __str__(self) -> str:
        figures = self.figures
        moving = figures.get("moving_rof")
        firepower = figures.get("firepower")
        parts = {
            "range": f'{figures["least_range"]}"-' * 1 + f'{figures.get("range")}"'
            if "least_range" in figures
            else f'{figures.get("range")}"',
            "bombards": str(figures.get("bombards")).upper(),
            "rof": f"ROF {figures.get('rof')}" + ("" if moving is None else f"/{moving}"),
            "anti_tank": f"AT {figures.get('anti_tank')}",
            "firepower": "FP AUTO" if firepower == AUTO else "FP 6" if firepower == 6 else f"FP {firepower}+",
            "pinned_rof": f"Pinned ROF {figures.get('pinned_rof')}",
            "limited": f"Limited {figures.get('limited')}",
        }
        given = (text for figure, text in parts.items() if figure in figures)
        notes = (phrase for note in self.notes for phrase in RULES.phrases(note)[:1])
        return " ".join([f"[{self.name}]", *given, *notes])


def armed(team: Team, sketches: Iterable[Sketch]) -> Team:
    """With these weapons in place of its unfinished ones."""
    sketches = list(sketches)
    for sketch in sketches:
        _require_in_range(sketch)
    return team.but(
        weapons=(*team.weapons, *(_weapon(each, team) for each in sketches if each.is_whole)),
        unfinished_weapons=tuple(str(each) for each in sketches if not each.is_whole),
    )


def _require_in_range(sketch: Sketch) -> None:
    for figure, (least, most) in _LIMITS.items():
        if not least <= sketch.figures.get(figure, least) <= most:
            word = Code(str(Sketch(sketch.name, {figure: sketch.figures[figure]})).removeprefix("[] "))
            cause = t("{word} needs a number from {least} to {most}.", word=word, least=least, most=most)
            raise Invalid(cause)


def _weapon(sketch: Sketch, team: Team) -> Weapon:
    figures = {"rof": 0} | sketch.figures
    mode = figures.pop("bombards", None)
    return Weapon(
        name=sketch.name,
        bombards=mode is not None,
        vehicle_mg=team.is_vehicle and bool(MACHINE_GUN.search(sketch.name)),
        notes=tuple(dict.fromkeys([*[Note.SALVO] * (mode == "salvo"), *sketch.notes])),
        **figures,
    )
