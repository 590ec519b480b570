"""The odds of a whole volley: exact against models with like defences, and simulated against others."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from pydantic import Field

from bot.dice.sources import VerifiableDice
from bot.errors import Invalid
from bot.rules.core import Context, Query, Step
from bot.rules.records import Value
from bot.rules.simulation import STANDARD_ERRORS, margin_of_mean, trials
from bot.rules.w40k.abilities.said import Said
from bot.rules.w40k.battle.state import NO_BATTLE, Battle, edition_of
from bot.rules.w40k.combat.declaration import Declaration, DeclaredTarget, plan_group, shared_plans
from bot.rules.w40k.combat.declare import declare, usable
from bot.rules.w40k.combat.losses import Losses
from bot.rules.w40k.combat.progress import UNTRACKED_PHASE
from bot.rules.w40k.combat.volley import unattended
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Reroll
from bot.rules.w40k.datasheets.sources import Sourced, sources_of
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.abilities import read_situation
from bot.rules.w40k.input.options import MAX_MODIFIER, MAX_TEXT, TargetOptions
from bot.rules.w40k.sequence.allocation import Allocation
from bot.rules.w40k.sequence.plan import Plan, Unapplied

LEAST_TRIALS = 50
BUDGET = 150_000
"""The work allowed, counted in dice. A large volley gets fewer trials, and so a wider margin."""
QUICK_BUDGET = 25_000
GROUP_COST = 100
TYPED_MODELS = 10
REROLLS = {"ones": "re-roll 1s to {}", "failed": "re-roll {}s", "fish": "fish for {}s"}


class Simulation(Value):
    trials: int
    slain_margin: float
    """Of the mean number slain."""

    @property
    def chance_margin(self) -> float:
        """The widest that any one chance has."""
        return STANDARD_ERRORS * 0.5 / math.sqrt(self.trials)


class TargetOdds(Value):
    """What may happen to one target."""

    name: str
    salvos: tuple[tuple[int, str], ...]
    """How many of which weapon."""
    slain: tuple[float, ...]
    """The chance of each number of models slain, from none to all."""
    wounds_lost: tuple[float, ...]
    mean_wasted: float = 0
    simulation: Simulation | None = None
    unapplied: tuple[Unapplied, ...]


class VolleyOddsWorkedOut(Step):
    kind = "w40k.volley_odds_worked_out"
    edition: int
    prospects: tuple[TargetOdds, ...]
    applied: tuple[str, ...]
    not_applied: tuple[str, ...]
    attacker: str | None = None
    sources: tuple[Sourced, ...] = ()


class VolleyOdds(Query):
    kind = "w40k.volley_odds"
    declaration: Declaration
    quick: bool = False
    """Fewer trials of a simulation, for odds that are worked out at every tap."""

    def answer(self, context: Context) -> VolleyOddsWorkedOut:
        declaration, budget = self.declaration, QUICK_BUDGET if self.quick else BUDGET
        plans = (plan for declared in declaration.barrages for plan in _plans(declared, declaration.edition))
        cited = dict.fromkeys(rule for plan in plans for stage in plan.stages for rule in stage.rules)
        return VolleyOddsWorkedOut(
            edition=declaration.edition,
            prospects=_prospects(declaration, context, budget),
            attacker=declaration.attacker.name,
            sources=sources_of(declaration.units),
            applied=declaration.applied,
            not_applied=declaration.not_applied,
            rules=("W40-DECLARE", *cited),
        )


class UnitOdds(Query):
    """A volley that has yet to be declared."""

    kind = "w40k.unit_odds"
    attacker: Unit
    target: Unit
    edition: int | None = None
    weapons: str = ""
    abilities: str = ""
    situation: str = Field(default="", max_length=MAX_TEXT)
    hit_mod: int = Field(default=0, ge=-MAX_MODIFIER, le=MAX_MODIFIER)
    wound_mod: int = Field(default=0, ge=-MAX_MODIFIER, le=MAX_MODIFIER)
    reroll_hits: Reroll | None = None
    reroll_wounds: Reroll | None = None
    battle: Battle = NO_BATTLE

    def _changes(self) -> str:
        """The options of a typed attack, in the words of a unit's."""
        changes = [self.abilities]
        for roll, modifier, reroll in (
            ("hit", self.hit_mod, self.reroll_hits),
            ("wound", self.wound_mod, self.reroll_wounds),
        ):
            changes += [f"{modifier:+} to {roll}"] if modifier else []
            changes += [REROLLS[reroll].format(roll)] if reroll else []
        return "; ".join(filter(None, changes))

    def answer(self, context: Context) -> VolleyOddsWorkedOut:
        said = Said.read("", self.situation, self.attacker, [self.target], self.battle, context.answers)
        in_melee = any(keyword.key is Key.MELEE for keyword in read_situation(said.situation))
        declared = declare(
            self.attacker,
            [self.target],
            melee=in_melee or not usable(self.attacker, melee=False),
            edition=edition_of(self.edition, self.attacker, context),
            weapons=self.weapons,
            changes=self._changes(),
            situation=self.situation,
            answers=context.answers,
            battle=self.battle,
        )
        return VolleyOdds(declaration=declared.declaration).answer(context)


def typed_target(options: TargetOptions) -> Unit:
    target = options.defender()
    count = target.models or TYPED_MODELS
    name = target.name or f"{count}× T{target.toughness} W{target.wounds}"
    model = Model(name=name, **target.model_dump(include={"toughness", "save", "invuln", "fnp", "wounds"}))
    return Unit(name=name, models=(model.but(lost=target.wounded), *[model] * (count - 1)))


def _prospects(declaration: Declaration, context: Context, budget: int) -> tuple[TargetOdds, ...]:
    exact = [_exact(declared, declaration.edition) for declared in declaration.barrages]
    others = tuple(declared for declared, odds in zip(declaration.barrages, exact, strict=True) if not odds)
    tolls = iter(simulate(declaration.but(barrages=others), context, budget))
    return tuple(
        odds or _estimated(declared, declaration.edition, next(tolls))
        for declared, odds in zip(declaration.barrages, exact, strict=True)
    )


def _blank(declared: DeclaredTarget, edition: int) -> TargetOdds:
    return TargetOdds(
        name=declared.target.name,
        salvos=tuple((group.weapon.models, group.title) for group in declared.salvos),
        slain=(),
        wounds_lost=(),
        unapplied=_unapplied(declared, edition),
    )


def _exact(declared: DeclaredTarget, edition: int) -> TargetOdds | None:
    from bot.rules.w40k.odds.distributions import losses

    if (plans := shared_plans(declared, edition)) and (queue := _fixed_queue(declared, edition)):
        with suppress(Invalid):  # Beyond the limits of exact odds, a simulation may still do.
            exact = losses(plans, queue)
            return _blank(declared, edition).but(
                slain=tuple(exact.slain), wounds_lost=tuple(exact.wounds_lost), mean_wasted=exact.wasted
            )
    return None


def _fixed_queue(declared: DeclaredTarget, edition: int) -> list[tuple[int, int]] | None:
    """Wounds left and how many models have them, as they fall. None if that depends on the kind of wound."""
    allocation = Allocation(declared.changed.models, EDITIONS[edition], phase=UNTRACKED_PHASE)
    precisions = {group.weapon.has(Key.PRECISION) for group in declared.salvos}
    queue, *others = (
        allocation.queue(precision=precision, mortal=mortal)
        for precision in precisions
        for mortal in (False, True)
    )
    if any(other != queue for other in others):
        return None
    return [(wounds, len(list(run))) for wounds, run in groupby(map(allocation.left, queue))]


def _estimated(declared: DeclaredTarget, edition: int, tolls: Sequence[Losses]) -> TargetOdds:
    slain, lost = [losses.slain for losses in tolls], [losses.wounds_lost for losses in tolls]
    return _blank(declared, edition).but(
        slain=_shares(slain, len(declared.target.alive)),
        wounds_lost=_shares(lost, max(lost)),
        mean_wasted=statistics.fmean(losses.wasted for losses in tolls),
        simulation=Simulation(trials=len(tolls), slain_margin=margin_of_mean(slain)),
    )


def _plans(declared: DeclaredTarget, edition: int) -> list[Plan]:
    model = declared.changed.alive[0]
    return [plan_group(declared, group, model, EDITIONS[edition]) for group in declared.salvos]


def _unapplied(declared: DeclaredTarget, edition: int) -> tuple[Unapplied, ...]:
    """Only what the bot cannot apply: over many weapons, what merely has no effect is noise."""
    plans = _plans(declared, edition)
    return tuple(
        dict.fromkeys(idle for plan in plans for idle in plan.unapplied if idle.reason != "no effect")
    )


def simulate(declaration: Declaration, context: Context, budget: float = BUDGET) -> list[list[Losses]]:
    """What each target loses in each trial. They take turns, and so share the time. The seed is fixed."""
    volleys = [declaration.but(barrages=(declared,)) for declared in declaration.barrages]
    tolls: list[list[Losses]] = [[] for _ in volleys]
    left = [budget] * len(volleys)
    for trial in trials(context):
        for place, volley in enumerate(volleys):
            if trial < LEAST_TRIALS or left[place] > 0:
                dice = VerifiableDice(b"odds", trial, "")
                tolls[place].append(unattended(volley, dice).tolls[0])
                left[place] -= len(dice.drawn) + GROUP_COST * len(volley.barrages[0].salvos)
    return tolls


def _shares(counts: Sequence[int], most: int) -> tuple[float, ...]:
    seen = Counter(counts)
    return tuple(seen[count] / len(counts) for count in range(most + 1))
