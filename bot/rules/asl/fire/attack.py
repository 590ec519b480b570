"""A fire attack, from the shot to the morale checks and the gunflash."""

from collections.abc import Iterator
from dataclasses import replace

from bot.dice.sources import Dice
from bot.rules.asl.fire.checks import TakeFire
from bot.rules.asl.fire.line_of_fire import LineOfFire, line_of_fire
from bot.rules.asl.fire.modifiers import ShotModifiers, shot_modifiers
from bot.rules.asl.fire_order import FireOrder
from bot.rules.asl.ift import IftResult, read_table
from bot.rules.asl.morale import Fate
from bot.rules.asl.scenario import Flash, Scenario, ScenarioAction
from bot.rules.asl.suffering.citations import citations
from bot.rules.asl.suffering.results import apply_result, suffer_apart
from bot.rules.core import Context, Outcome, Query, Step
from bot.text import t


class ShotPreviewed(Step):
    kind = "asl.aimed"

    aim: ShotModifiers


class Shot(Step):
    kind = "asl.shot"

    aim: ShotModifiers
    reading: IftResult
    flash: str | None = None


class Effects(Step):
    """What became of the units under fire, as far as its audience may know."""

    kind = "asl.fire-effects"

    fates: tuple[Fate, ...] = ()
    concealed: IftResult | None = None
    """Where concealed units were attacked on a lower column than the rest."""
    vehicles: bool = False
    left_to_players: bool = False


class UnderFire(Step):
    """All that the other side is told of a shot in double-blind play."""

    kind = "asl.under-fire"

    hex: str | None
    result: str | None


class Preview(Query):
    kind = "asl.fire-preview"
    ruleset = "asl"

    order: FireOrder
    view: Scenario

    def answer(self, context: Context) -> ShotPreviewed:
        aim = shot_modifiers(self.order, line_of_fire(self.order, self.view, context), context)
        return ShotPreviewed(aim=aim, rules=aim.rules)


class Fire(ScenarioAction):
    kind = "asl.fire"
    proposal = t("A fire attack")

    order: FireOrder
    checks: bool = True
    """Whether to go on from the result to the units that suffer it."""
    double_blind: bool = False
    """Then every line of sight is traced again afterwards, which is slow."""

    def is_heavy(self) -> bool:
        return self.double_blind

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        line = line_of_fire(self.order, state.view(context.side), context)
        modifiers = shot_modifiers(self.order, line, context)
        reading = read_table(modifiers.firepower, modifiers.drm, (dice.d6(), dice.d6()), modifiers.cowering)
        after, effects = self._apply(state, line, modifiers, reading, context, dice)
        if line.firer and context.phase and (firer := after.unit(line.side, line.firer.name)):
            after = after.with_unit(firer.but(fired=True))
        after, flash = self._gunflash(after, line)

        shot = Shot(aim=modifiers, reading=reading, flash=flash, audience=state.audience(line.side))
        told = self._told_apart(state, after, line, reading, effects) if state.double_blind else [effects]
        outcome = after.outcome_since(state, context, shot.but(rules=tuple(_citations(shot))), *told)
        # It waits whether or not anybody is in the hex, or the wait would give them away.
        is_unseen = state.double_blind and not context.commands(1 - line.side)
        if is_unseen and line.goal and reading.result and not reading.result.endswith("KIA"):
            return replace(
                outcome, decision=TakeFire(side=1 - line.side, hex=line.goal.hex, result=reading.result)
            )
        return outcome

    def _gunflash(self, state: Scenario, line: LineOfFire) -> tuple[Scenario, str | None]:
        """Artillery flashes where it lands (ASL-54), and other indirect attacks by `/asl flash`."""
        artillery = "artillery" in self.order.situation
        source = line.goal if artillery else None if self.order.is_indirect else line.origin
        if not (state.night and line.night and source):
            return state, None
        return state.with_flashes(Flash(hex=source.hex, side=line.side)), state.map.layout.name(source.hex)

    def _told_apart(
        self, before: Scenario, after: Scenario, line: LineOfFire, reading: IftResult, effects: Effects
    ) -> list[Step]:
        """What each side learns in double-blind play."""
        own, enemy = before.audience(line.side), before.audience(1 - line.side)
        seen = {unit.name for unit in before.units if unit.side != line.side and unit.seen}
        seen -= {unit.name for unit in after.units if unit.side != line.side and unit.concealed}
        witnessed = effects if self.order.morale else _as_seen(effects, seen)
        place = before.map.layout.name(line.goal.hex) if line.goal else None
        return [
            witnessed.but(audience=own, revealed=True),
            UnderFire(hex=place, result=reading.result, audience=enemy),
            effects.but(audience=enemy),
        ]

    def _apply(
        self,
        state: Scenario,
        line: LineOfFire,
        shot: ShotModifiers,
        reading: IftResult,
        context: Context,
        dice: Dice,
    ) -> tuple[Scenario, Effects]:
        """The result falls on the units that the order lists, or else on those in the target's hex."""
        if not reading.result:
            return state, Effects()
        effects = Effects(left_to_players=not self.checks, rules=("ASL-MORALE",))
        if not self.checks:
            return state, effects
        if self.order.morale:
            fates = apply_result(reading.result, self.order.morale, dice)
            return state, effects.but(fates=fates, rules=citations(fates))
        place = line.goal.hex if line.goal else None
        present = [unit for unit in state.units if unit.hex == place and unit.side != line.side]
        infantry = [unit for unit in present if not unit.vehicle]
        # Concealed units are attacked on a lower column, by the same DR.
        halved = read_table(shot.at_concealed().firepower, shot.drm, reading.dice, shot.cowering)
        apart = halved.result != reading.result and self.order.concealed is None
        hidden = [unit for unit in infantry if unit.concealed and apart and not self.order.is_indirect]
        known = [unit for unit in infantry if unit not in hidden]
        after, fates, _ = suffer_apart(
            state, [(known, reading.result), (hidden, halved.result)], context, dice
        )
        effects = effects.but(fates=fates, concealed=halved if hidden else None, vehicles=infantry != present)
        return after, effects


def _citations(shot: Shot) -> Iterator[str]:
    yield from shot.aim.rules
    if shot.reading.dice[0] == shot.reading.dice[1]:
        yield "ASL-80"
    if shot.flash:
        yield "ASL-16"


def _as_seen(effects: Effects, seen: set[str]) -> Effects:
    """Only what befell units in sight, and no dice: a selection die would betray a second unit."""
    fates = (Fate(unit=fate.unit, mishaps=fate.mishaps) for fate in effects.fates if fate.unit.name in seen)
    return Effects(fates=tuple(fates), left_to_players=effects.left_to_players, rules=effects.rules)
