"""What a side does to its own army in a game: deploying, amending, orders and command points."""

from collections.abc import Iterable

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import Choice, ask
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.army.amendments import Amended, Amendment, require_valid_army
from bot.rules.w40k.battle.demises import without_the_revived
from bot.rules.w40k.battle.state import Battle, require_free
from bot.rules.w40k.battle.upkeep import edition_in_play
from bot.rules.w40k.datasheets.units import Army, ArmyRules, Unit
from bot.rules.w40k.editions import EDITION
from bot.text import t


def acting_side(context: Context, *, enemy: bool = False) -> Side:
    if not context.in_game:
        raise Illegal(t("This channel has no game of Warhammer 40,000."), ["/game start ruleset:w40k"])
    if context.side is None:
        raise Illegal(t("Only this game's players can do that."), ["/game join"])
    side = 1 - context.side if enemy else context.side
    if not context.commands(side):
        raise Illegal(t("The other side's army is not yours to command."))
    return side


def with_army(battle: Battle, side: Side, units: Iterable[Unit]) -> Battle:
    own = (unit.but(side=side, deployed=True) for unit in units)
    after = battle.but(units=tuple(sorted([*own, *battle.army(1 - side)], key=lambda unit: unit.side)))
    return without_the_revived(_with_whereabouts(after, battle))


def _with_whereabouts(battle: Battle, before: Battle) -> Battle:
    """A leader who leaves his unit is where it is. The passengers of a removed transport are on the table."""
    places = (
        place.but(unit=name)
        for unit in before.units
        if (place := before.whereabouts(unit))
        for name in (unit.name, *(part.name for part in unit.parts[1:]))
    )
    kept = (
        each
        for each in places
        if all(battle.named(name, each.side) for name in (each.unit, each.transport or each.unit))
    )
    return battle.but(away=tuple(kept))


def with_rules(battle: Battle, side: Side, rules: ArmyRules) -> Battle:
    first, second = battle.army_rules
    return battle.but(army_rules=(first, rules) if side else (rules, second))


def _joined(rules: ArmyRules, more: ArmyRules) -> ArmyRules:
    """A second army on one side adds to the first's rules."""
    return ArmyRules(
        faction=rules.faction or more.faction,
        detachments=tuple(dict.fromkeys(rules.detachments + more.detachments)),
        points_limit=rules.points_limit or more.points_limit,
        abilities=tuple({each.name: each for each in more.abilities + rules.abilities}.values()),
        stratagems=tuple(dict.fromkeys(rules.stratagems + more.stratagems)),
    )


def in_edition(units: Iterable[Unit], edition: int | None) -> tuple[Unit, ...]:
    return tuple(unit.but(edition=unit.edition or edition) for unit in units)


class Deployed(Step):
    kind = "w40k.deployed"

    army: Army
    edition: int
    enemy_edition: int | None = None
    """Given if it differs."""
    side: Side | None = None


class Deploy(Action[Battle]):
    """The game takes copies, so a saved army never carries losses away."""

    kind = "w40k.deploy"
    ruleset = "w40k"

    army: Army
    enemy: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context, enemy=self.enemy)
        arriving = (unit.but(slain_this_turn=0) for unit in self.army.units)
        units = state.army(side) + in_edition(arriving, self.army.edition)
        require_valid_army(units)
        edition = self.army.edition or EDITION.of(context)
        theirs = (unit.edition or EDITION.of(context) for unit in state.army(1 - side))
        other = next((each for each in theirs if each != edition), None)
        step = Deployed(army=self.army, edition=edition, enemy_edition=other, side=side)
        standing = state.army_rules[side] if state.army(side) else ArmyRules()
        state = with_rules(state, side, _joined(standing, self.army.rules))
        return Outcome(with_army(state, side, units), (step,))


class Withdraw(Action[Battle]):
    kind = "w40k.withdraw"
    ruleset = "w40k"

    enemy: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context, enemy=self.enemy)
        require_free(state.army(side), context)
        step = Amended.between(state.army(side), (), EDITION.of(context))
        return Outcome(with_rules(with_army(state, side, ()), side, ArmyRules()), (step,))


class Amend(Action[Battle]):
    kind = "w40k.amend"
    ruleset = "w40k"

    name: str
    side: Side
    amendment: Amendment

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context, enemy=self.side != context.side)
        before = state.army(side)
        after = self.amendment.applied(before, self.name, context.answers)
        edition = next((unit.edition for unit in before if unit.edition), None)
        battle = with_army(
            state,
            side,
            (unit if unit.deployed else unit.but(edition=edition or unit.edition) for unit in after),
        )
        step = Amended.between(before, battle.army(side), EDITION.of(context))
        require_free(step.before, context)
        return Outcome(battle, (step,))


class OrdersGiven(Step):
    kind = "w40k.orders_given"

    edition: int
    allocates: bool


class GiveOrders(Action[Battle]):
    kind = "w40k.give_orders"
    ruleset = "w40k"

    allocates: bool

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context)
        sides = {*state.allocates_by_orders, side} - (set() if self.allocates else {side})
        step = OrdersGiven(
            edition=edition_in_play(state, context), allocates=self.allocates, audience=(side,)
        )
        return Outcome(state.but(allocates_by_orders=tuple(sorted(sides))), (step,))


class PointsChanged(Step):
    kind = "w40k.points_changed"

    edition: int
    side: Side
    before: int
    points: tuple[int, int]


class ChangePoints(Action[Battle]):
    kind = "w40k.change_points"
    ruleset = "w40k"

    change: int
    enemy: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context, enemy=self.enemy)
        battle = self._changed(state, side, context)
        step = PointsChanged(
            edition=edition_in_play(state, context),
            side=side,
            before=state.command_points[side],
            points=battle.command_points,
        )
        return Outcome(battle, (step,))

    def _changed(self, battle: Battle, side: Side, context: Context) -> Battle:
        """Gains are limited (W40-E33). Only the player can tell one from a refund or a correction."""
        most = battle.edition(side, context).most_extra_points
        if most is None or context.phase is None or self.change < 0:
            return battle.with_points(side, self.change, context)
        allowed = min(self.change, most - battle.extra_points[side])
        if allowed < self.change:
            cause = t(
                "Besides those of the Command phases, a side gains at most {most} CP a battle round.",
                most=most,
            )
            options = {"limit": t("Gain {n} CP", n=allowed), "all": t("It is a correction, or exempt")}
            if ask(context.answers, cause, Choice("extra points", t("What now?"), options)) == "all":
                return battle.with_points(side, self.change, context)
        extra = tuple(count + allowed * (place == side) for place, count in enumerate(battle.extra_points))
        return battle.with_points(side, allowed, context).but(extra_points=extra)
