"""One side's units, working through what they owe for as long as the figures are known."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from bot.dice.sources import Dice
from bot.rules.asl.morale import Fate, Heat, Roll, Special
from bot.rules.asl.nations import Nation
from bot.rules.asl.pieces import Counter, LostLeader, Owed
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.suffering import harm
from bot.rules.asl.suffering.elr import demoted, exceeds, is_subject_to_elr
from bot.rules.asl.suffering.harm import Harmed, can_lead, defender, morale_level
from bot.rules.asl.suffering.heat import feels_heat, heat_drm, heated
from bot.rules.asl.suffering.needs import is_ready, is_void, own_needs, turn_of, with_help
from bot.rules.core import Context, Side
from bot.rules.hexes.board import MAX_NAME

_SEQUELS = ("ELR", "HoB", "quality")


class Suffered(NamedTuple):
    state: Scenario
    fates: tuple[Fate, ...]
    rolls: tuple[Roll, ...]
    """The original DR of each morale or task check, any of which may wake a sniper."""


def friends_with(state: Scenario, unit: Counter) -> list[Counter]:
    """The infantry of its side in its location, itself included."""
    place = (unit.side, unit.hex, unit.floor)
    return [each for each in state.units if (each.side, each.hex, each.floor) == place and each.is_infantry]


def order_of_checking(unit: Counter) -> int:
    """Leaders first, from the highest morale down (ASL-I39)."""
    return -(morale_level(unit) or 0) if unit.type == "leader" else 1


@dataclass
class Ordeal:
    state: Scenario
    side: Side
    context: Context
    dice: Dice
    names: list[str] = field(default_factory=list)
    """The units that it has touched."""
    fates: list[Fate] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)

    def new_attack(self, stack: Iterable[Counter]) -> Owed:
        """What the checks of one attack on `stack` have in common."""
        owed = (debt.attack for unit in self.state.units if unit.side == self.side for debt in unit.debts)
        return Owed(check="", attack=max(owed, default=0) + 1, stack=tuple(unit.name for unit in stack))

    def unit(self, name: str) -> Counter | None:
        return self.state.unit(self.side, name)

    def put(self, unit: Counter) -> None:
        """Its weapons are no better concealed than it is."""
        units = []
        for each in self.state.units:
            if (each.side, each.name) == (unit.side, unit.name):
                units.append(unit)
            else:
                units.append(
                    each.but(concealed=False) if _carries(unit, each) and not unit.concealed else each
                )
        self.state = self.state.but(units=tuple(units))

    def note(self, unit: Counter, /, *, is_new: bool = False, **facts: object) -> Fate:
        """Adds to the unit's latest fate, or begins another."""
        own = [place for place, fate in enumerate(self.fates) if fate.unit.name == unit.name]
        if is_new or not own:
            own.append(len(self.fates))
            self.fates.append(Fate(unit=defender(unit), special=self._special(unit)))
        self.fates[own[-1]] = self.fates[own[-1]].but(**facts)
        return self.fates[own[-1]]

    def _special(self, unit: Counter) -> Special | None:
        if self.state.armies[self.side].nation == Nation.JAPANESE:
            return "japanese"
        if unit.berserk or "fanatic" in unit.distinctions:
            return "raised morale"
        has_commissar = any("commissar" in each.distinctions for each in friends_with(self.state, unit))
        return "commissar" if has_commissar else None

    def owe(self, name: str, debt: Owed) -> None:
        """What follows from a check comes before any other."""
        if unit := self.unit(name):
            debts = (
                (debt, *unit.debts) if debt.check in _SEQUELS else sorted((*unit.debts, debt), key=turn_of)
            )
            self.put(unit.but(owes=tuple(debts)))
            self.names += [] if name in self.names else [name]

    def befall(self, before: Counter, harmed: Harmed, cause: Owed) -> None:
        unit, fate = harmed.unit, self.note(before)
        shown = defender(unit).but(morale=fate.unit.morale) if fate.dice else defender(unit)
        mishaps, severities = fate.mishaps + harmed.mishaps, fate.severities + harmed.severities
        self.note(unit, unit=shown, mishaps=mishaps, severities=severities)
        self.put(unit)
        if harmed.is_eliminated:
            self._remove(unit)
        if harmed.offspring:
            self._add(harmed.offspring)
        if unit.is_mmc and unit.quality is None and {"replaced", "hardened"} & set(harmed.mishaps):
            self.owe(unit.name, cause.but(check="quality", lost=None, leaders=()))
        if before.type == "leader" and harmed.is_eliminated:
            self._lose(before, "LLMC", cause)
        elif before.type == "leader" and unit.broken and not before.broken:
            self._lose(unit, "LLTC", cause)

    def _remove(self, unit: Counter) -> None:
        units = (
            each.but(weapon=each.weapon.but(carrier=None)) if each.weapon and _carries(unit, each) else each
            for each in self.state.without(unit).units
        )
        self.state = self.state.but(units=tuple(units))

    def _add(self, unit: Counter) -> None:
        numbered = (f"{unit.name[: MAX_NAME - 4]} {number}" for number in count(2))
        name = next(each for each in numbered if not self.unit(each)) if self.unit(unit.name) else unit.name
        self.state = self.state.but(units=(*self.state.units, unit.but(name=name)))
        self.names.append(name)

    def _lose(self, leader: Counter, check: str, cause: Owed) -> None:
        """ASL-I42, ASL-I43. Who has the lower morale is seen once the attack is over."""
        lost = LostLeader(name=leader.name, morale=morale_level(leader), leadership=leader.leadership)
        for name in cause.stack:
            if name != leader.name:
                self.owe(name, Owed(check=check, attack=cause.attack, stack=cause.stack, lost=lost))

    def finish(self) -> Suffered:
        while unit := self._next():
            debt = unit.debts[0]
            self.put(unit := unit.but(owes=unit.owes[1:]))
            if any(own_needs(self.state, unit, debt)):
                self.note(unit, owes=(*self.note(unit).owes, debt.check), is_left=True)
            elif debt.check == "ELR":
                self._test_elr(unit, debt)
            elif debt.check == "HoB":
                self._roll_heat(unit, debt)
            elif debt.check != "quality" and not is_void(unit, debt):
                self._check(unit, debt)
        for unit in self._debtors():
            self._leave_owing(unit)
        return Suffered(self.state, tuple(self.fates), tuple(self.rolls))

    def _debtors(self) -> list[Counter]:
        return [unit for name in self.names if (unit := self.unit(name)) and unit.owes]

    def _next(self) -> Counter | None:
        for unit in self._debtors():
            # Nothing that is owed can rally a unit, heat of battle apart.
            stays_broken = unit.broken and unit.debts[0].check != "HoB"
            debts = (debt for debt in unit.debts if not (stays_broken and debt.check == "LLTC"))
            self.put(unit.but(owes=tuple(with_help(self.state, unit, debt) for debt in debts)))
        return min(
            (unit for unit in self._debtors() if is_ready(self.state, unit) or self._is_left(unit)),
            key=lambda unit: (
                turn_of(unit.debts[0]),
                unit.debts[0].check not in _SEQUELS,
                order_of_checking(unit),
            ),
            default=None,
        )

    def _is_left(self, unit: Counter) -> bool:
        """Outside a game nobody will give an ELR or a nation, so the other checks do not wait for one."""
        return not self.context.in_game and unit.debts[0].check in _SEQUELS

    def _leave_owing(self, unit: Counter) -> None:
        owes = tuple(debt.check for debt in unit.debts)
        fate = self.note(unit, owes=(*self.note(unit).owes, *owes), is_left=not self.context.in_game)
        if not (fate.dice or set(owes) <= set(_SEQUELS)):
            self.note(unit, mishaps=(*fate.mishaps, "unchecked"))
        if not self.context.in_game:  # Only a game has a panel on which to finish it.
            self.put(unit.but(owes=()))

    def _check(self, unit: Counter, debt: Owed) -> None:
        morale, drm = morale_level(unit) or 0, _drm(unit, debt)
        rolled = debt.dice or (self.dice.d6(), self.dice.d6())
        self.rolls += [] if debt.dice else [rolled]
        is_new = debt.lost is not None or self.note(unit).dice is not None
        self.note(unit, is_new=is_new, unit=defender(unit), dice=rolled, drm=drm, check=debt.check)
        margin, is_morale_check = sum(rolled) + drm - morale, debt.check.endswith("MC")
        if is_morale_check and (margin > 0 or rolled == (6, 6)):
            harmed = harm.failed_check(unit, self.dice, is_twelve=rolled == (6, 6))
        elif margin > 0 or (margin == 0 and is_morale_check and not debt.lost):  # ASL-I32
            harmed = harm.pinned(unit, self.dice)
        else:
            harmed = Harmed(unit)
        self.befall(unit, harmed, debt)
        sequel = Owed(check="", attack=debt.attack, stack=debt.stack)
        if is_morale_check and rolled == (1, 1) and feels_heat(unit):
            self.owe(unit.name, sequel.but(check="HoB", was_broken=harmed.unit.broken))
        if is_morale_check and margin > 0 and is_subject_to_elr(unit):
            self.owe(unit.name, sequel.but(check="ELR", margin=margin))

    def _test_elr(self, unit: Counter, debt: Owed) -> None:
        army = self.state.armies[self.side]
        if exceeds(debt.margin, army.elr):
            self.befall(unit, demoted(unit, army.nation), debt)

    def _roll_heat(self, unit: Counter, debt: Owed) -> None:
        own, enemy = self.state.armies[self.side], self.state.armies[1 - self.side]
        is_led = any(can_lead(each.but(pinned=False)) for each in friends_with(self.state, unit))
        drm = heat_drm(unit, own.nation, was_broken=debt.was_broken, is_led=is_led)
        heat = Heat(dice=(self.dice.d6(), self.dice.d6()), drm=drm)
        self.note(unit, heat=heat)
        self.befall(
            unit, heated(unit, sum(heat.dice) + drm, own, enemy, lambda: self._sees_enemy(unit)), debt
        )

    def _sees_enemy(self, unit: Counter) -> bool:
        sees = self.state.sees(self.context)
        return any(is_known_enemy(each, unit) and sees(unit, each) for each in self.state.units)


def is_known_enemy(other: Counter, unit: Counter) -> bool:
    """Line of sight apart."""
    return other.side != unit.side and not other.concealed and other.type not in ("weapon", "dummy")


def _carries(unit: Counter, other: Counter) -> bool:
    return other.side == unit.side and other.weapon is not None and other.weapon.carrier == unit.name


def _drm(unit: Counter, debt: Owed) -> int:
    """A lost leader's negative modifier is reversed, and no other leader helps (ASL-I42)."""
    if debt.lost:
        return max(-(debt.lost.leadership or 0), 0)
    penalty = int(debt.check[0]) if debt.check[0].isdigit() else 0
    return penalty if unit.berserk else penalty + (debt.help or 0)
