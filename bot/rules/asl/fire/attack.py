"""A fire attack, from the shot to the morale checks, the markers and the gunflash."""

from collections.abc import Iterator
from dataclasses import replace

from bot.dice.sources import Dice
from bot.rules.asl.darkness.defence import Attack, after_attack
from bot.rules.asl.fire.aftermath import after_firing
from bot.rules.asl.fire.aim import Aim, settle_close_line, take_aim
from bot.rules.asl.fire.checks import TakeFire
from bot.rules.asl.fire.effects import Effects, shaken, strike
from bot.rules.asl.fire.line_of_fire import LineOfFire
from bot.rules.asl.fire.modifiers import ShotModifiers
from bot.rules.asl.fire.residual import residual_left, with_residual
from bot.rules.asl.fire.targets import under_fire
from bot.rules.asl.fire_order import FireOrder
from bot.rules.asl.ift import IftResult, read_table
from bot.rules.asl.morale import Fate, witnessed
from bot.rules.asl.scenario import Flash, Scenario, ScenarioAction
from bot.rules.asl.sniper_cue import mistaken_fire, sniper_cue
from bot.rules.asl.suffering.citations import citations
from bot.rules.asl.suffering.results import apply_result, check_on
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
    residual: int | None = None


class ProtectiveCheck(Step):
    """What final protective fire did to those who fired it."""

    kind = "asl.protective-check"

    fates: tuple[Fate, ...] | None
    """None if it is left to the players, who rolled the dice."""


class FriendlyFire(Step):
    """What a shot into a melee did to the firer's own side."""

    kind = "asl.friendly-fire"

    fates: tuple[Fate, ...]


class UnderFire(Step):
    """All that the other side is told of a shot in double-blind play."""

    kind = "asl.under-fire"

    hex: str | None
    result: str | None
    residual: int | None = None


class Preview(Query):
    kind = "asl.fire-preview"
    ruleset = "asl"

    order: FireOrder
    view: Scenario

    def answer(self, context: Context) -> ShotPreviewed:
        shot = take_aim(self.order, self.view, self.view, context).shot
        return ShotPreviewed(aim=shot, rules=shot.rules)


class Fire(ScenarioAction):
    kind = "asl.fire"
    proposal = t("A fire attack")

    order: FireOrder
    checks: bool = True
    """Whether to roll any dice beyond the shot's own two."""
    double_blind: bool = False
    """Then every line of sight is traced again afterwards, which is slow."""

    def is_heavy(self) -> bool:
        """A shot that names a place may need a real board's file."""
        return self.double_blind or bool(self.order.firer or self.order.units or self.order.target)

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        aim = take_aim(self.order, state, state.view(context.side), context)
        settle_close_line(aim.shot, context)
        line, side = aim.group.lines[0], aim.ends.side
        reading = read_table(aim.shot.firepower, aim.shot.drm, (dice.d6(), dice.d6()), aim.shot.cowering)

        after, aftermath = after_firing(aim.state, aim.group, reading, context, dice if self.checks else None)
        after, effects, their_drs = self._apply(after, aim, reading, context, dice)
        after, risked = self._protective_check(after, aim, reading, context, dice)
        after, friendly = self._friendly_fire(after, aim, reading, context, dice)
        after, flash = self._gunflash(after, aim)
        after = self._in_the_dark(after, aim)
        working = aim.shot.without((*aftermath.malfunctioned, *aftermath.removed))
        column = read_table(working.firepower, working.drm, reading.dice, working.cowering).column
        residual = residual_left(working, column)
        if residual and aftermath.kept_rof:
            aftermath = aftermath.but(must_choose=True, rules=(*aftermath.rules, "ASL-FIRE-LIMITS"))
        if residual and aim.ends.location and context.phase == "movement":
            after = with_residual(after, aim.ends.location, residual)
        after, cues = self._snipers(after, aim, reading, their_drs, context)

        shot = Shot(
            aim=aim.shot, reading=reading, flash=flash, residual=residual, audience=state.audience(side)
        )
        told = self._told_apart(state, after, line, shot, effects) if state.double_blind else [effects]
        own = (
            [aftermath, risked]
            if state.double_blind
            else [each for each in (aftermath, risked) if each.rules]
        )
        own = [each.but(audience=shot.audience) for each in (*own, *friendly)]
        outcome = after.outcome_since(
            state, context, shot.but(rules=tuple(_citations(shot))), *told, *own, *cues
        )
        # It waits whether or not anybody is in the hex, or the wait would give them away.
        is_unseen = state.double_blind and not context.commands(1 - side)
        if is_unseen and line.goal and reading.result and not reading.result.endswith("KIA"):
            return replace(
                outcome, decision=TakeFire(side=1 - side, hex=line.goal.hex, result=reading.result)
            )
        return outcome

    def _apply(
        self, state: Scenario, aim: Aim, reading: IftResult, context: Context, dice: Dice
    ) -> tuple[Scenario, Effects, list[int]]:
        """The result falls on the units that the order lists, or else on those in the target's location."""
        place = aim.ends.location
        targets = under_fire(state, 1 - aim.ends.side, place, context.phase) if place else ()
        if not reading.result:
            return shaken(state, targets, aim.shot), Effects(), []
        if not self.checks:
            return state, Effects(left_to_players=True, rules=("ASL-MORALE",)), []
        if self.order.morale:
            fates = apply_result(reading.result, self.order.morale, dice)
            drs = [sum(fate.dice) for fate in fates if fate.dice]
            return state, Effects(fates=fates, rules=citations(fates)), drs
        halves = self.order.concealed is None and not self.order.is_indirect
        return strike(state, targets, aim.shot, reading, context, dice, halves_concealed=halves)

    def _protective_check(
        self, state: Scenario, aim: Aim, reading: IftResult, context: Context, dice: Dice
    ) -> tuple[Scenario, ProtectiveCheck]:
        """The shot's original DR, plus leadership, is the firer's own MC (ASL-I55)."""
        units = [now for name in aim.shot.protective if (now := state.unit(aim.ends.side, name))]
        if not units:
            return state, ProtectiveCheck(fates=())
        if not self.checks:
            return state, ProtectiveCheck(fates=None, rules=("ASL-I55",))
        leadership = aim.shot.modifiers.get("leader", 0)
        after, fates, _ = check_on(state, units, reading.dice, leadership, context, dice)
        return after, ProtectiveCheck(fates=fates, rules=("ASL-I55", *citations(fates)))

    def _friendly_fire(
        self, state: Scenario, aim: Aim, reading: IftResult, context: Context, dice: Dice
    ) -> tuple[Scenario, list[FriendlyFire]]:
        friends = aim.group.lines[0].friends
        if not (friends and reading.result and self.checks):
            return state, []
        after, effects, _ = strike(state, friends, aim.shot, reading, context, dice, halves_concealed=False)
        return after, [FriendlyFire(fates=effects.fates, rules=effects.rules)]

    def _gunflash(self, state: Scenario, aim: Aim) -> tuple[Scenario, str | None]:
        """Artillery flashes where it lands (ASL-54), and other indirect attacks by `/asl flash`."""
        lines = aim.group.lines
        origins = [] if self.order.is_indirect else [line.origin for line in lines]
        sources = [aim.ends.goal] if "artillery" in self.order.situation else origins
        hexes = list(dict.fromkeys(each.hex for each in sources if each))
        if not (state.night and lines[0].night and hexes):
            return state, None
        flashes = (Flash(hex=place, side=aim.ends.side) for place in hexes)
        return state.with_flashes(*flashes), ", ".join(map(state.map.layout.name, hexes))

    def _in_the_dark(self, state: Scenario, aim: Aim) -> Scenario:
        """An attack at night frees its targets from No Move, and ends its firers' cloaking."""
        firers = [unit.name for unit in (*aim.group.firers, *aim.group.leaders)]
        attack: Attack = "artillery" if "artillery" in self.order.situation else "fire"
        return after_attack(
            state, aim.ends.side, firers, aim.ends.goal.hex if aim.ends.goal else None, attack
        )

    def _snipers(
        self, state: Scenario, aim: Aim, reading: IftResult, their_drs: list[int], context: Context
    ) -> tuple[Scenario, list[Step]]:
        side, steps = aim.ends.side, []
        own_drs = [] if "artillery" in self.order.situation else [sum(reading.dice)]
        for roller, drs in ((side, own_drs), (1 - side, their_drs)):
            state, cues = sniper_cue(state, roller, context.phase, drs)
            steps += cues
        for piece, _, _ in aim.group.members:
            if piece.weapon and piece.weapon.captured:
                state, cues = mistaken_fire(state, side, piece.hex)
                steps += cues
        return state, steps

    def _told_apart(
        self, before: Scenario, after: Scenario, line: LineOfFire, shot: Shot, effects: Effects
    ) -> list[Step]:
        """What each side learns in double-blind play."""
        own, enemy = before.audience(line.side), before.audience(1 - line.side)
        seen = {unit.name for unit in before.units if unit.side != line.side and unit.seen}
        seen -= {unit.name for unit in after.units if unit.side != line.side and unit.concealed}
        learnt = effects if self.order.morale else _as_seen(effects, seen)
        place = before.map.layout.name(line.goal.hex) if line.goal else None
        return [
            learnt.but(audience=own, revealed=True),
            UnderFire(hex=place, result=shot.reading.result, residual=shot.residual, audience=enemy),
            effects.but(audience=enemy),
        ]


def _citations(shot: Shot) -> Iterator[str]:
    yield from shot.aim.rules
    if shot.reading.dice[0] == shot.reading.dice[1]:
        yield "ASL-80"
    if shot.flash:
        yield "ASL-16"
    if shot.aim.residual_loss is not None:
        yield from ("ASL-I25", "ASL-I26")


def _as_seen(effects: Effects, seen: set[str]) -> Effects:
    fates = witnessed(effects.fates, seen)
    return Effects(
        fates=fates, left_to_players=effects.left_to_players, rules=citations(fates) if fates else ()
    )
