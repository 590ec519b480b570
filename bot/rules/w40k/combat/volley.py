"""Rolling a declared attack. `_Volley.roll` lists its steps, and `_resume` ends it with Hazardous tests.

A volley pauses where a player has something to do. It resumes by running the same list again from its
stored `Progress`: a step whose result is already there does nothing.
"""

from collections.abc import Collection
from typing import Literal

from bot.dice.sources import Dice
from bot.frozen import frozen
from bot.rules.core import Answer, Context, Outcome, Side, Step
from bot.rules.w40k.battle.state import Battle, PausedAttack
from bot.rules.w40k.combat.declaration import (
    Declaration,
    DeclaredTarget,
    WeaponGroup,
    check_targets,
    defence_of,
    plan_group,
)
from bot.rules.w40k.combat.losses import NO_DIE, losses_of, report_wounds, saves_differ, unneeded_wounds
from bot.rules.w40k.combat.luck import how_likely
from bot.rules.w40k.combat.mortal_wounds import phase_of, roll_hazards
from bot.rules.w40k.combat.progress import (
    UNTRACKED_PHASE,
    DevastatingWounds,
    DevastatingWoundsBegun,
    Engagement,
    Progress,
    SaveDiceRolled,
    VolleyEnded,
    WeaponGroupBegun,
)
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.orders import read_ranking
from bot.rules.w40k.sequence.allocation import (
    Allocation,
    ModelGroup,
    Wounds,
    defenders_choices,
    model_groups,
    order_of,
    take_wounds,
)
from bot.rules.w40k.sequence.plan import DamageRoll, Plan, SaveRoll
from bot.rules.w40k.sequence.rolling import (
    WoundsRolled,
    count_attacks,
    left_out,
    roll_hits,
    roll_saves,
    roll_wounds,
)

CONTINUE = "continue"
TYPED_ORDER = "order"

Rolled = Literal["hits", "wounds", "saves"]


class _Paused(PausedAttack):
    progress: Progress


class RollOn(_Paused):
    kind = "w40k.roll_on"
    rolled: Rolled

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        return _resume(state, self.progress, dice)


class Allocate(_Paused):
    """The answer is the number of the model group to take first, from 1, or several numbers in a form."""

    kind = "w40k.allocate"
    target: str
    wounds: int
    sorts: tuple[ModelGroup, ...]

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        typed = " ".join(answer.values) if answer.choice == TYPED_ORDER else answer.choice
        ranked = (self.sorts[number - 1] for number in read_ranking(typed, len(self.sorts)))
        order = order_of([*ranked, *model_groups(self.progress.models)])
        return _resume(state, self.progress.but(order=order), dice)


def begin(
    battle: Battle,
    declaration: Declaration,
    context: Context,
    dice: Dice,
    *,
    step_by_step: bool = False,
    engagement: Engagement | None = None,
) -> Outcome[Battle]:
    check_targets(declaration)
    phase = phase_of(context) or UNTRACKED_PHASE
    progress = Progress(
        declaration=declaration, step_by_step=step_by_step, phase=phase, engagement=engagement
    )
    return _resume(battle, progress, dice)


def unattended(declaration: Declaration, dice: Dice) -> Progress:
    """The volley at its end, with nobody asked anything."""
    volley = _Volley(Progress(declaration=declaration), dice, unasked=(0, 1))
    volley.roll()
    return volley.now


def _resume(battle: Battle, progress: Progress, dice: Dice) -> Outcome[Battle]:
    volley = _Volley(progress, dice, unasked=battle.allocates_by_orders)
    if pause := volley.roll():
        return Outcome(battle.after(pause.units), tuple(volley.steps), pause)
    declaration = progress.declaration
    dice.tray.turn_to("attacker")
    dice.tray.begin("hazard")
    attacker, hazards = roll_hazards(declaration, battle, dice)
    own_losses = losses_of(declaration.attacker, attacker)
    ended = VolleyEnded(
        edition=declaration.edition,
        tolls=volley.now.tolls,
        own_toll=own_losses if own_losses.wounds_lost else None,
        engagement=progress.engagement,
    )
    luck = how_likely(declaration, [losses.wounds_lost for losses in ended.tolls])
    steps = (*volley.steps, *filter(None, [luck]), *hazards, ended)
    return Outcome(battle.after([attacker, *volley.now.finished]), steps)


@frozen
class _GroupAttack:
    """The weapon group that is being rolled, against the target as it now stands."""

    title: str
    precision: bool
    plan: Plan
    by_place: dict[int, Plan]
    """Against each living model, in the order in which they are hit."""
    allocation: Allocation

    @property
    def saves(self) -> dict[int, SaveRoll]:
        return {at: plan.save for at, plan in self.by_place.items()}

    @property
    def harms(self) -> dict[int, DamageRoll]:
        return {at: plan.harm for at, plan in self.by_place.items()}


class _Volley:
    def __init__(self, progress: Progress, dice: Dice, unasked: Collection[Side]) -> None:
        """`unasked` are the sides that take the suggested allocation."""
        self.now = progress
        self.declaration = progress.declaration
        self.edition = EDITIONS[self.declaration.edition]
        self.dice = dice
        self.unasked = unasked
        self.steps: list[Step] = []

    def roll(self) -> _Paused | None:
        """On to the next pause, or else to the end."""
        sequence = (
            self._roll_to_hit,
            self._roll_to_wound,
            self._ask_who_is_hit,
            self._roll_saves,
            self._inflict_damage,
            self._inflict_piercing_wounds,
            self._end_group,
        )
        while len(self.now.finished) < len(self.declaration.barrages):
            self._note(models=self.now.models or self.declared.changed.models)
            for group in self.declared.salvos[self.now.salvo :]:
                if attack := self._begin_group(group):
                    for step in sequence:
                        if pause := step(attack):
                            return pause
                self._note(salvo=self.now.salvo + 1, hits=None, wounds=None, saves=None)
            self._inflict_devastating_wounds()
            self._finish_target()
        return None

    def _begin_group(self, group: WeaponGroup) -> _GroupAttack | None:
        """None if the target is already destroyed."""
        self.dice.tray.turn_to(len(self.now.finished), self.now.salvo, group.title)
        allocation = self._allocation()
        models, queue = allocation.models, allocation.queue()
        self.steps.append(
            WeaponGroupBegun(
                edition=self.edition.number,
                title=group.title,
                count=group.weapon.models,
                target=self.declared.target.name if len(self.declaration.barrages) > 1 else None,
                unneeded=not queue,
                engagement=self.now.engagement,
            )
        )
        if not queue:
            return None
        # Models with the same defences share a plan, which is that of the first of them to be hit.
        kinds = {defence_of(models[at]): models[at] for at in reversed(queue)}
        plans = {kind: self._plan(group, model) for kind, model in kinds.items()}
        precision = group.weapon.has(Key.PRECISION)
        by_place = {at: plans[defence_of(models[at])] for at in allocation.queue(precision=precision)}
        return _GroupAttack(group.title, precision, by_place[queue[0]], by_place, allocation)

    def _plan(self, group: WeaponGroup, model: Model) -> Plan:
        given = group.circumstances
        left = tuple(each for each in given.situation if each.key not in self.now.spent)
        weapon = group.weapon.but(
            abilities=tuple(each for each in group.weapon.abilities if each.key not in self.now.spent)
        )
        unspent = group.but(weapon=weapon, circumstances=given.but(situation=left))
        plan = plan_group(self.declared, unspent if self.now.spent else group, model, self.edition)
        if self.now.engagement and self.now.engagement.facts_offered:
            # Nothing was typed, so a printed ability that does nothing here is no news.
            printed = {each.name for each in group.weapon.abilities}
            news = (
                idle
                for idle in plan.unapplied
                if not idle.needs and not (idle.reason == "no effect" and idle.name in printed)
            )
            plan = plan.but(unapplied=tuple(news))
        if self.now.engagement and sum(len(each.salvos) for each in self.declaration.barrages) > 1:
            hit, wound, save = (each.but(weapon=group.title) for each in (plan.hit, plan.wound, plan.save))
            plan = plan.but(hit=hit, wound=wound, save=save)
        return plan

    def _roll_to_hit(self, attack: _GroupAttack) -> RollOn | None:
        if self.now.hits:
            return None
        counted = count_attacks(attack.plan.count, self.dice)
        hits = roll_hits(attack.plan.hit, counted, self.dice)
        self.steps += [counted, hits]
        self._note(hits=hits)
        self._spend([Key.REROLL_ONE_HIT] if hits.pool.single else [])
        return self._pause_after("hits", hits.pool.first, self.declaration.attacker)

    def _roll_to_wound(self, attack: _GroupAttack) -> RollOn | None:
        if self.now.wounds:
            return None
        assert self.now.hits
        wounds = roll_wounds(attack.plan.wound, self.now.hits, self.dice)
        self.steps.append(wounds)
        self._note(wounds=wounds)
        self._spend([Key.REROLL_ONE_WOUND] if wounds.pool.single else [])
        return self._pause_after("wounds", wounds.pool.first, self.declaration.attacker)

    def _ask_who_is_hit(self, attack: _GroupAttack) -> Allocate | None:
        """The defender is asked once for each target, and only if the answer could matter."""
        target, wounds, waiting = self.declared.target, self._wounds.wounds, self.now.devastation
        if not wounds or self.now.saves is not None or self.now.order or target.side in self.unasked:
            return None
        damages = [each for harm in attack.harms.values() for each in (harm.normal, harm.devastating)]
        damages += [each.harm.devastating for each in waiting]
        groups = defenders_choices(
            attack.allocation,
            wounds + sum(each.wounds for each in waiting),
            max(damage.inflicted(damage.amount.most, damage.bonus.most) for damage in damages),
            precision=attack.precision and all(each.precision for each in waiting),
        )
        if not groups:
            return None
        return Allocate(
            side=target.side,
            units=self._units(),
            progress=self.now,
            target=target.name,
            wounds=wounds,
            sorts=tuple(groups),
        )

    def _roll_saves(self, attack: _GroupAttack) -> RollOn | None:
        """Dice rolled together and used in turn are as good as dice rolled in turn (W40-20)."""
        if self.now.saves is not None:
            return None
        count = self._wounds.plain
        faces = self._save_dice(attack.saves, count)
        self._note(saves=faces or (NO_DIE,) * count)
        return self._pause_after("saves", faces, self.declared.target)

    def _save_dice(self, saves: dict[int, SaveRoll], count: int) -> tuple[int, ...]:
        """None if no model could save."""
        if not saves_differ(saves):
            rolled = roll_saves(next(iter(saves.values())), count, self.dice)
            self.steps.append(rolled)
            return rolled.pool.first
        best = min(save.need for save in saves.values())
        self.dice.tray.begin("save", best)
        if faces := tuple(self.dice.pool(count)):
            shown = tuple(sorted(faces)) if self.edition.saves_in_groups else faces
            self.steps.append(SaveDiceRolled(faces=shown, best=best, judged=not self.now.step_by_step))
        return faces

    def _inflict_damage(self, attack: _GroupAttack) -> None:
        self._take(
            attack.allocation, Wounds(self.now.saves or (), attack.saves, attack.harms, attack.precision)
        )

    def _inflict_piercing_wounds(self, attack: _GroupAttack) -> None:
        """Critical wounds with a better AP are saved apart, after the rest."""
        if count := self._wounds.piercing:
            saves = {at: plan.critical_save or plan.save for at, plan in attack.by_place.items()}
            faces = self._save_dice(saves, count) or (NO_DIE,) * count
            self._take(attack.allocation, Wounds(faces, saves, attack.harms, attack.precision))

    def _end_group(self, attack: _GroupAttack) -> None:
        """Devastating wounds land now (W40-E07), or else when every weapon has attacked this target."""
        plan = attack.plan
        if count := self._wounds.devastating:
            waiting = DevastatingWounds(
                title=attack.title,
                wounds=count,
                harm=plan.harm,
                other_harms=tuple((at, harm) for at, harm in attack.harms.items() if harm != plan.harm),
                precision=attack.precision,
            )
            self._note(devastation=(*self.now.devastation, waiting))
        if plan.unapplied:
            self.steps.append(left_out(plan))
        if not self.edition.holds_devastating_wounds:
            self._inflict_devastating_wounds()

    def _inflict_devastating_wounds(self) -> None:
        for each in self.now.devastation:
            self.dice.tray.turn_to(len(self.now.finished), "devastating", each.title)
            self.steps.append(DevastatingWoundsBegun(title=each.title, wounds=each.wounds))
            harms = dict.fromkeys(range(len(self.now.models)), each.harm) | dict(each.other_harms)
            self._take(self._allocation(), Wounds((NO_DIE,) * each.wounds, None, harms, each.precision))
            self._note(devastation=self.now.devastation[1:])

    def _finish_target(self) -> None:
        now, target = self.now, self._target()
        losses = losses_of(self.declared.target, target).but(wasted=now.wasted, unneeded=now.unneeded)
        self.now = Progress(
            declaration=self.declaration,
            step_by_step=now.step_by_step,
            phase=now.phase,
            engagement=now.engagement,
            spent=tuple(key for key in now.spent if key is not Key.NO_DAMAGE_ONCE),  # One for each target.
            finished=(*now.finished, target),
            tolls=(*now.tolls, losses),
        )

    def _take(self, allocation: Allocation, wounds: Wounds) -> None:
        before = Allocation(allocation.models, self.edition, allocation.order, allocation.phase)
        spent = set(self.now.spent)
        taken = take_wounds(allocation, wounds, self.dice, spent)
        self._spend(spent)
        self.steps += report_wounds(before, wounds, taken)
        self._note(
            models=tuple(allocation.models),
            wasted=self.now.wasted + sum(wound.unsaved.wasted for wound in taken if wound.unsaved),
            unneeded=self.now.unneeded + unneeded_wounds(wounds, taken),
        )

    @property
    def declared(self) -> DeclaredTarget:
        return self.declaration.barrages[len(self.now.finished)]

    @property
    def _wounds(self) -> WoundsRolled:
        assert self.now.wounds
        return self.now.wounds

    def _spend(self, keys: Collection[Key]) -> None:
        if keys:
            self._note(spent=tuple(sorted({*self.now.spent, *keys})))

    def _note(self, **changes: object) -> None:
        self.now = self.now.but(**changes)

    def _allocation(self) -> Allocation:
        return Allocation(self.now.models, self.edition, self.now.order, self.now.phase)

    def _pause_after(self, rolled: Rolled, faces: tuple[int, ...], roller: Unit) -> RollOn | None:
        if not (self.now.step_by_step and faces):
            return None
        return RollOn(side=roller.side, units=self._units(), progress=self.now, rolled=rolled)

    def _target(self) -> Unit:
        """The unit under fire with its losses so far, and its own characteristics."""
        unit, models = self.declared.target, []
        mixed = len(model_groups(unit.models)) > 1
        for model, now in zip(unit.models, self.now.models, strict=True):
            # A pick matters only where it binds the defender to a model group that is still unhurt.
            picked_in = now.picked_in if mixed and not now.lost and now.picked_in != UNTRACKED_PHASE else ""
            models.append(model.but(lost=now.lost, picked_in=picked_in) if model.is_alive else model)
        return unit.with_models(models)

    def _units(self) -> tuple[Unit, ...]:
        waiting = (declared.target for declared in self.declaration.barrages[len(self.now.finished) + 1 :])
        return self.declaration.attacker, *self.now.finished, self._target(), *waiting
