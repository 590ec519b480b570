"""Mortal wounds, and the Hazardous tests that cause them."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.abilities.mortals import pain_rolls
from bot.rules.w40k.battle.state import Battle, UnitRef, edition_of, require_free
from bot.rules.w40k.combat.declaration import Declaration, WeaponGroup
from bot.rules.w40k.combat.losses import Losses, losses_of
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EDITIONS, Edition, Hazard
from bot.rules.w40k.input.grammar import read_amount
from bot.rules.w40k.input.names import has_keyword
from bot.rules.w40k.sequence.allocation import Allocation
from bot.text import Code, t

MAX_MORTAL_WOUNDS = 100


class PainRolled(Step):
    kind = "w40k.pain_rolled"
    need: int
    faces: tuple[int, ...]


class MortalsCounted(Step):
    kind = "w40k.mortals_counted"
    amount: Amount
    faces: tuple[int, ...]
    wounds: int


class MortalsSuffered(Step):
    kind = "w40k.mortals_suffered"
    edition: int
    toll: Losses
    side: Side | None = None
    """Given if the enemy has a unit of the same name."""
    recorded: bool = True
    in_passing: bool = False
    """Whether it is one part of a larger result."""


class HazardsTested(Step):
    kind = "w40k.hazards_tested"
    need: int
    faces: tuple[int, ...]
    wounds: int
    """Mortal wounds in all."""


def suffer(
    allocation: Allocation, queue: Sequence[int], needs: Sequence[int], wounds: int, dice: Dice
) -> tuple[list[PainRolled], int]:
    """One at a time, spilling along `queue`. Also gives the wounds left over when all of it has fallen."""
    faces: dict[int, list[int]] = {}
    for place in queue:
        need = needs[place]
        while wounds and allocation.left(place):
            wounds -= 1
            if need < IMPOSSIBLE:
                faces.setdefault(need, []).append(dice.d6())
            if need == IMPOSSIBLE or faces[need][-1] < need:
                allocation.hurt(place, 1)
    steps = [PainRolled(need=need, faces=tuple(each), rules=("W40-FNP",)) for need, each in faces.items()]
    return steps, wounds


def roll_hazards(declaration: Declaration, battle: Battle, dice: Dice) -> tuple[Unit, list[Step]]:
    """The attacker after one test for each Hazardous weapon that it used."""
    unit, edition = declaration.attacker, EDITIONS[declaration.edition]
    groups = (group for declared in declaration.barrages for group in declared.salvos)
    risky = [group for group in groups if group.weapon.has(Key.HAZARDOUS)]
    if not risky or edition.hazard is Hazard.PLAYERS:
        return unit, []
    need, each = _hazard(unit, edition)
    faces = dice.pool(sum(group.weapon.models for group in risky))
    failed = sum(face < need for face in faces)
    steps: list[Step] = [
        HazardsTested(need=need, faces=tuple(faces), wounds=failed * each, rules=("W40-HAZARDOUS",))
    ]
    allocation, bearers = Allocation(unit.models, edition), _bearers(unit, risky)
    needs, noted = pain_rolls(unit, battle)
    for _ in range(failed):
        queue = allocation.queue(mortal=True)
        if edition.hazard is Hazard.BEARER:
            armed = (place for place in queue if place in bearers)
            queue = sorted(armed, key=lambda place: not allocation.models[place].lost)[:1]
        steps += suffer(allocation, queue, needs, each, dice)[0]
    return unit.with_models(allocation.models), steps + (noted if failed else [])


def _hazard(unit: Unit, edition: Edition) -> tuple[int, int]:
    """What a test needs, and the mortal wounds for failing it."""
    if edition.hazard is Hazard.BEARER:
        return 2, 3
    return 3, 3 if has_keyword(unit, "Monster", "Vehicle") and not has_keyword(unit, "Infantry") else 1


def _bearers(unit: Unit, groups: Sequence[WeaponGroup]) -> set[int]:
    """Every model is one if the weapon was typed for this attack."""
    titles = {title for group in groups for title in (group.title, *group.title.split(" + "))}
    used = {profile.weapon for profile in unit.profiles if profile.title in titles}
    places = {place for place, model in enumerate(unit.models) if used.intersection(model.weapons)}
    return places or set(range(len(unit.models)))


def inflict(
    battle: Battle,
    unit: Unit,
    amount: Amount | int,
    edition: Edition,
    context: Context,
    dice: Dice,
    *,
    in_passing: bool = True,
) -> Outcome[Battle]:
    """A bare number is one that an earlier step has shown."""
    require_free([unit], context)
    if not unit.alive:
        raise Illegal(t("{unit} has no models left.", unit=unit.name), ["/w40k army"])
    steps: list[Step] = []
    if isinstance(amount, Amount):
        faces: list[int] = []
        wounds = amount.roll(dice, faces)
        steps.append(MortalsCounted(amount=amount, faces=tuple(faces), wounds=wounds, rules=("W40-MORTAL",)))
    else:
        wounds = amount
    allocation = Allocation(unit.models, edition, phase=phase_of(context))
    needs, noted = pain_rolls(unit, battle)
    pain, unneeded = suffer(allocation, allocation.queue(mortal=True), needs, wounds, dice)
    after = unit.with_models(allocation.models)
    suffered = MortalsSuffered(
        edition=edition.number,
        toll=losses_of(unit, after).but(unneeded=unneeded),
        side=battle.side_to_name(unit),
        recorded=unit.deployed or not context.in_game,
        in_passing=in_passing,
    )
    return Outcome(battle.after([after]), (*steps, *pain, *noted, suffered))


def hazard_per_model(battle: Battle, unit: Unit, context: Context, dice: Dice) -> Outcome[Battle]:
    """W40-E42."""
    edition = battle.edition(unit.side, context)
    need, each = _hazard(unit, edition)
    faces = tuple(dice.pool(len(unit.alive)))
    tested = HazardsTested(need=need, faces=faces, wounds=each * sum(face < need for face in faces))
    if not tested.wounds:
        return Outcome(battle, (tested,))
    hurt = inflict(battle, unit, tested.wounds, edition, context, dice)
    return Outcome(hurt.state, (tested, *hurt.steps))


class InflictMortals(Action[Battle]):
    kind = "w40k.mortal"
    ruleset = "w40k"

    unit: UnitRef
    wounds: str
    edition: int | None = None

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        amount = self._amount()
        unit = state.unit(self.unit, 1 - (context.side or 0))
        edition = EDITIONS[edition_of(self.edition, unit, context)]
        return inflict(state, unit, amount, edition, context, dice, in_passing=False)

    def _amount(self) -> Amount:
        try:
            amount = read_amount(self.wounds)
        except ValueError:
            amount = Amount()
        if amount.least < 1 or amount.most > MAX_MORTAL_WOUNDS:
            cause = t(
                "Mortal wounds are a number, or D3s or D6s, from 1 to {most}, not {given}.",
                most=MAX_MORTAL_WOUNDS,
                given=Code(self.wounds[:40]),
            )
            raise Invalid(cause, ["wounds:3", "wounds:D3"])
        return amount


def phase_of(context: Context) -> str:
    """A name for this phase, if it is known. A unit is attacked in both Fight phases of a turn."""
    return "" if context.phase in (None, "fight") else f"{context.turn} {context.phase}"
