"""The odds of a whole volley: exact against like models, and simulated against a mixed unit."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pydantic import Field

from bot.dice.sources import VerifiableDice
from bot.errors import Invalid
from bot.rules.core import Context, Query, Step
from bot.rules.records import Value
from bot.rules.w40k.abilities.said import Said
from bot.rules.w40k.battle.state import NO_BATTLE, Battle, edition_of
from bot.rules.w40k.combat.declaration import Declaration, DeclaredTarget, exact_plans, plan_group
from bot.rules.w40k.combat.declare import declare, usable
from bot.rules.w40k.combat.losses import Losses
from bot.rules.w40k.combat.volley import unattended
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Reroll
from bot.rules.w40k.datasheets.sources import Sourced, sources_of
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.abilities import read_situation
from bot.rules.w40k.input.options import MAX_MODIFIER, MAX_TEXT, TargetOptions
from bot.rules.w40k.sequence.plan import Plan, Unapplied

MOST_TRIALS = 1000
LEAST_TRIALS = 50
BUDGET = 150_000
"""The work allowed, counted in dice. A large volley gets fewer trials, and so a wider margin."""
QUICK_BUDGET = 25_000
GROUP_COST = 100
STANDARD_ERRORS = 1.96
"""The width of a margin that holds 19 times in 20."""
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
            prospects=tuple(_target_odds(declaration, declared, budget) for declared in declaration.barrages),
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


def _target_odds(declaration: Declaration, declared: DeclaredTarget, budget: int) -> TargetOdds:
    from bot.rules.w40k.odds.distributions import losses

    unknown = TargetOdds(
        name=declared.target.name,
        salvos=tuple((group.weapon.models, group.title) for group in declared.salvos),
        slain=(),
        wounds_lost=(),
        unapplied=_unapplied(declared, declaration.edition),
    )
    if plans := exact_plans(declared, declaration.edition):
        with suppress(Invalid):  # Beyond the limits of exact odds, a simulation may still do.
            exact = losses(plans)
            return unknown.but(
                slain=tuple(exact.slain), wounds_lost=tuple(exact.wounds_lost), mean_wasted=exact.wasted
            )
    tolls = simulate(declaration.but(barrages=(declared,)), budget)
    slain_counts, lost_counts = [losses.slain for losses in tolls], [losses.wounds_lost for losses in tolls]
    margin = STANDARD_ERRORS * statistics.stdev(slain_counts) / math.sqrt(len(slain_counts))
    return unknown.but(
        slain=_shares(slain_counts, len(declared.target.alive)),
        wounds_lost=_shares(lost_counts, max(lost_counts)),
        mean_wasted=statistics.fmean(losses.wasted for losses in tolls),
        simulation=Simulation(trials=len(slain_counts), slain_margin=margin),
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


def simulate(declaration: Declaration, budget: float = BUDGET) -> list[Losses]:
    """What the first target loses in each trial. The seed is fixed."""
    trials: list[Losses] = []
    while len(trials) < LEAST_TRIALS or (len(trials) < MOST_TRIALS and budget > 0):
        dice = VerifiableDice(b"odds", len(trials), "")
        trials.append(unattended(declaration, dice).tolls[0])
        budget -= len(dice.drawn) + GROUP_COST * len(declaration.barrages[0].salvos)
    return trials


def _shares(counts: Sequence[int], most: int) -> tuple[float, ...]:
    seen = Counter(counts)
    return tuple(seen[count] / len(counts) for count in range(most + 1))
