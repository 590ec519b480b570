"""Naming the Scenario Defender, and marking units No Move, hidden or cloaked."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.asl.darkness.defence import uncloaked, with_units
from bot.rules.asl.pieces import Counter, Stealth
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.core import Context, Outcome, Side, Step, cited
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.input.units import require_unit
from bot.text import t

Mark = Literal[
    "hidden", "cloaked", "concealed", "unhidden", "uncloaked", "no move", "free", "not ti", Stealth, "usual"
]
_RULES = {"hidden": "ASL-N01", "cloaked": "ASL-N11", "concealed": "ASL-N10", "uncloaked": "ASL-N13"}


def squad_equivalents(units: Iterable[Counter]) -> float:
    return sum(1 if unit.type == "squad" else 0.5 for unit in units if unit.is_mmc)


def may_hide(squads: float) -> int:
    return math.ceil(squads / 4)  # ASL-N01


def can_be_held(unit: Counter) -> bool:
    """A weapon moves only with its possessor."""
    return unit.type != "weapon"


class DefenderNamed(Step):
    kind = "asl.defender-named"

    side: Side | None


class Allowance(Step):
    """What a side's units, as placed so far, allow it at set-up."""

    kind = "asl.night-allowance"

    defends: bool
    squads: float
    hidden: float = 0
    dummies: int = 0


def _allowance(state: Scenario, side: Side) -> Allowance:
    own, defends = [unit for unit in state.units if unit.side == side], side == state.night_fight.defender
    return Allowance(
        defends=defends,
        squads=squad_equivalents(own),
        hidden=squad_equivalents(unit for unit in own if unit.hidden),
        dummies=sum(unit.type == "dummy" for unit in own),
        audience=state.audience(side),
        rules=("ASL-N01", "ASL-N02") if defends else ("ASL-N11",),
    )


class NameDefender(ScenarioAction):
    """None if the scenario has no Scenario Defender."""

    kind = "asl.name-defender"
    proposal = t("Name the Scenario Defender")

    side: Side | None

    def is_say_so(self) -> bool:
        return True

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        after = state.but(night_fight=state.night_fight.but(defender=self.side))
        if self.side != state.night_fight.defender:
            after = with_units(
                after, (u.but(no_move=u.side == self.side and can_be_held(u)) for u in state.units)
            )
        named = DefenderNamed(side=self.side, rules=("ASL-N04", "ASL-N07"))
        return Outcome(after, (named, *(_allowance(after, side) for side in (0, 1) if self.side is not None)))


class NightMarked(Step):
    kind = "asl.night-marked"

    units: tuple[str, ...]
    mark: Mark
    in_the_open: bool = False
    """The game is not double-blind, so the other side can read of it."""


class MarkAtNight(ScenarioAction):
    kind = "asl.night-mark"

    side: Side
    units: tuple[str, ...]
    mark: Mark

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        units = [require_unit(state, name, [side], context.answers) for name in self.units]
        names = tuple(unit.name for unit in units)
        after = with_units(state, map(self._marked, units))
        for refusal in self._refusals(after, units):
            context.forbid(refusal)
        step = NightMarked(
            units=names,
            mark=self.mark,
            in_the_open=not state.double_blind,
            audience=state.audience(side),
            rules=cited({rule: mark == self.mark for mark, rule in _RULES.items()}),
        )
        counts = [_allowance(after, side)] if self.mark in ("hidden", "cloaked") else []
        return after.outcome_since(state, context, step, *counts)

    def _marked(self, unit: Counter) -> Counter:
        if self.mark in (*get_args(Stealth), "usual"):
            return unit.but(stealth=None if self.mark == "usual" else self.mark)
        return {
            "hidden": unit.but(hidden=True, concealed=True),
            "cloaked": unit.but(cloaked=True, concealed=True),
            "concealed": unit.but(concealed=True),
            "unhidden": unit.but(hidden=False),
            "uncloaked": uncloaked(unit),
            "no move": unit.but(no_move=can_be_held(unit)),
            "free": unit.but(no_move=False),
            "not ti": unit.but(ti=False),
        }[self.mark]

    def _refusals(self, after: Scenario, units: Iterable[Counter]) -> Iterator[Illegal]:
        defender, own = after.night_fight.defender, [unit for unit in after.units if unit.side == self.side]
        if self.mark == "cloaked":
            if self.side == defender or any(unit.vehicle for unit in units):
                yield Illegal(t("Only the Scenario Attacker's infantry cloak."), rules=["ASL-N11"])
            if any(unit.was_cloaked for unit in units):
                yield Illegal(t("Cloaking, once lost, is lost for good."), rules=["ASL-N13"])
        if self.mark == "hidden":
            hidden, most = [unit for unit in own if unit.hidden], may_hide(squad_equivalents(own))
            places = {unit.hex for unit in hidden if unit.is_mmc}
            if defender not in (None, self.side):
                yield Illegal(t("Only the Scenario Defender hides units."), rules=["ASL-N01"])
            if squad_equivalents(hidden) > most:
                yield Illegal(t("Squad equivalents that may hide: {n}.", n=most), rules=["ASL-N01"])
            if any(unit.is_smc and unit.hex not in places for unit in units):
                yield Illegal(t("A leader or hero hides only with a hidden MMC."), rules=["ASL-N01"])
