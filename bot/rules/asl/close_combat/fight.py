"""The close combat in one location: who is in it, what they have declared, and what comes of it."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.rules.asl.close_combat.attack import Attack, plan_attack
from bot.rules.asl.close_combat.losses import Struck, strike
from bot.rules.asl.darkness.defence import Attack as AttackKind
from bot.rules.asl.darkness.defence import after_attack
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Flash, Scenario
from bot.rules.core import Context, Side, Step
from bot.rules.hexes.grid import Hex
from bot.rules.records import Value


class Declared(Value):
    side: Side
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    drm: int = 0


class Fight(Value):
    hex: Hex
    floor: int = 0
    attacker: Side
    """The side whose Player Turn it is."""
    hand_to_hand: bool = False
    ambush_drm: tuple[int, int] = (0, 0)
    """By side, for what Umpire cannot see, such as cavalry or a pillbox."""
    ambusher: Side | None = None
    declared: tuple[Declared, ...] = ()
    """Attacks that are still to be rolled."""
    withdrawing: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())

    @property
    def first(self) -> Side:
        return self.attacker if self.ambusher is None else self.ambusher

    def present(self, state: Scenario, side: Side) -> list[Counter]:
        return [
            unit
            for unit in state.units
            if (unit.side, unit.hex, unit.floor) == (side, self.hex, self.floor) and unit.type != "weapon"
        ]

    def infantry(self, state: Scenario, side: Side) -> list[Counter]:
        return [unit for unit in self.present(state, side) if unit.is_infantry]

    def staying(self, state: Scenario, side: Side) -> list[Counter]:
        return [unit for unit in self.infantry(state, side) if unit.name not in self.withdrawing[side]]

    def free_attackers(self, state: Scenario, side: Side) -> list[Counter]:
        """A unit attacks once, and not if it is broken or withdraws (ASL-CC-UNITS)."""
        busy = {name for each in self.declared if each.side == side for name in each.attackers}
        return [unit for unit in self.staying(state, side) if not unit.broken and unit.name not in busy]

    def free_targets(self, state: Scenario, side: Side) -> list[Counter]:
        """Those that `side` has not yet declared an attack on."""
        taken = {name for each in self.declared if each.side == side for name in each.targets}
        return [unit for unit in self.infantry(state, 1 - side) if unit.name not in taken]

    def plan(self, state: Scenario, declared: Declared) -> Attack | None:
        """None if the players have since taken its units away."""
        side, enemy = declared.side, 1 - declared.side
        attackers = [unit for unit in self.infantry(state, side) if unit.name in declared.attackers]
        targets = [unit for unit in self.infantry(state, enemy) if unit.name in declared.targets]
        if not (attackers and targets):
            return None
        return plan_attack(
            attackers,
            targets,
            ambusher=self.ambusher,
            withdrawing=self.withdrawing[enemy],
            staying=len(self.staying(state, enemy)),
            hand_to_hand=self.hand_to_hand,
            drm=declared.drm,
        )


class FightEnded(Step):
    kind = "asl.close-combat-ended"

    hex: str
    left: tuple[tuple[str, ...], tuple[str, ...]]
    """By side, the infantry that is still there."""
    withdrawn: tuple[str, ...] = ()
    melee: bool = False
    flash: bool = False
    vehicles: bool = False


def roll_attacks(
    state: Scenario, fight: Fight, context: Context, dice: Dice
) -> tuple[Scenario, list[Struck]]:
    """All are planned before any is rolled, since they are simultaneous (ASL-I03)."""
    for each in fight.declared:
        if each.side != fight.ambusher:
            state = _revealed(state, each)
    plans = [(each, attack) for each in fight.declared if (attack := fight.plan(state, each))]
    steps = []
    for declared, attack in plans:
        state, struck = strike(state, declared.side, attack, context, dice)
        if any(state.unit(1 - declared.side, name) for name in declared.targets):
            state = _revealed(state, declared)
        kind: AttackKind = "ambush" if declared.side == fight.ambusher else "close combat"
        state = after_attack(state, declared.side, declared.attackers, fight.hex, kind)
        steps.append(struck)
    return state, steps


def _revealed(state: Scenario, declared: Declared) -> Scenario:
    """Only an ambusher that kills all its targets can attack and stay concealed (ASL-CC-UNITS)."""
    for name in declared.attackers:
        if (unit := state.unit(declared.side, name)) and unit.concealed:
            state = state.with_unit(unit.but(concealed=False))
    return state


def end_fight(state: Scenario, fight: Fight, context: Context) -> tuple[Scenario, FightEnded]:
    """Survivors on both sides are held in melee, which flashes at night (ASL-52)."""
    left = [fight.staying(state, side) for side in (0, 1)]
    held = [[unit for unit in units if not unit.concealed] for units in left]
    melee, infantry = all(held), [*fight.infantry(state, 0), *fight.infantry(state, 1)]
    fought_in = state.player_turns if context.phase == "close-combat" else None
    for unit in infantry:
        state = state.with_unit(unit.but(in_melee=melee and unit in held[unit.side], fought_in=fought_in))
    flash = melee and state.night is not None
    if flash and not any(each.melee and each.hex == fight.hex for each in state.flashes):
        state = state.with_flashes(Flash(hex=fight.hex, melee=True, side=fight.attacker))
    return state, FightEnded(
        hex=state.map.layout.name(fight.hex),
        left=(names(left[0]), names(left[1])),
        withdrawn=names([unit for unit in infantry if unit.name in fight.withdrawing[unit.side]]),
        melee=melee,
        flash=flash,
        vehicles=any(unit.vehicle for side in (0, 1) for unit in fight.present(state, side)),
        rules=("ASL-CC-UNITS", "ASL-52") if flash else ("ASL-CC-UNITS",),
    )


def names(units: Sequence[Counter]) -> tuple[str, ...]:
    return tuple(sorted(unit.name for unit in units))
