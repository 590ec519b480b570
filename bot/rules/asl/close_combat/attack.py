"""One close combat attack: its odds, its modifiers and what its DR does."""

from collections.abc import Collection, Sequence
from typing import Literal

from bot.rules.asl.close_combat.table import Column, column_for
from bot.rules.asl.pieces import Counter
from bot.rules.asl.suffering.harm import can_lead
from bot.rules.core import cited
from bot.rules.records import Value

Source = Literal[
    "leader", "ambush", "ambushed", "CX", "broken", "withdrawing", "covered", "target CX", "other"
]
Result = Literal["eliminated", "reduced"]


class Target(Value):
    name: str
    modifiers: dict[Source, int]

    @property
    def drm(self) -> int:
        return sum(self.modifiers.values())


class Attack(Value):
    attackers: tuple[str, ...]
    targets: tuple[Target, ...]
    firepower: float
    defence: float
    column: Column
    pinned: bool = False
    concealed: bool = False

    def result(self, target: Target, dr: int) -> Result | None:
        """Of those that are reduced, one is chosen at random (ASL-I02)."""
        final = dr + target.drm
        return "eliminated" if final < self.column.kill else "reduced" if final == self.column.kill else None

    @property
    def rules(self) -> tuple[str, ...]:
        sources = {source for target in self.targets for source in target.modifiers}
        applies = {
            "ASL-I04": sources & {"leader", "broken", "withdrawing"},
            "ASL-I05": self.concealed,
            "ASL-I08": sources & {"ambush", "ambushed"},
            "ASL-CC-ODDS": self.column.disputed or self.column.hand_to_hand,
            "ASL-CC-UNITS": self.pinned or sources & {"CX", "target CX"},
        }
        return ("ASL-I01", "ASL-I02", "ASL-I03", *cited(applies))


def strength(unit: Counter) -> int:
    """Support weapons and terrain count for nothing (ASL-I03)."""
    return 1 if unit.is_smc else unit.firepower or 0


def leadership(units: Sequence[Counter]) -> int | None:
    """Of the best leader who is fit to lead, unless he is alone (ASL-I04, ASL-I07)."""
    fit = list(filter(can_lead, units))
    return min(unit.leadership or 0 for unit in fit) if fit and len(units) > 1 else None


def plan_attack(
    attackers: Sequence[Counter],
    targets: Sequence[Counter],
    *,
    ambusher: int | None = None,
    withdrawing: Collection[str] = (),
    staying: int = 0,
    hand_to_hand: bool = False,
    drm: int = 0,
) -> Attack:
    """`withdrawing` names units of the targets' side, and `staying` counts their friends that cover them."""
    concealed = any(unit.concealed for unit in targets)
    firepower = sum(strength(unit) / (2 if unit.pinned else 1) for unit in attackers)
    firepower /= 2 if concealed else 1  # ASL-I05
    defence = sum(map(strength, targets))
    common: dict[Source, int] = {
        "leader": min(leadership(attackers) or 0, 0),  # A poor leader need not direct.
        "ambush": -(ambusher == attackers[0].side),  # ASL-I08
        "ambushed": int(ambusher == targets[0].side),
        "CX": int(any(unit.exhausted for unit in attackers)),
        "other": drm,
    }
    return Attack(
        attackers=tuple(unit.name for unit in attackers),
        targets=tuple(_target(unit, common, unit.name in withdrawing, staying) for unit in targets),
        firepower=firepower,
        defence=defence,
        column=column_for(firepower, defence, hand_to_hand=hand_to_hand),
        pinned=any(unit.pinned for unit in attackers),
        concealed=concealed,
    )


def _target(unit: Counter, common: dict[Source, int], withdraws: bool, staying: int) -> Target:
    own: dict[Source, int] = {  # ASL-I04
        "broken": -2 * unit.broken,
        "withdrawing": -2 * withdraws,
        "covered": staying * withdraws,
        "target CX": -unit.exhausted,
    }
    return Target(name=unit.name, modifiers={source: drm for source, drm in (common | own).items() if drm})
