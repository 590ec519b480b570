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
from bot.rules.w40k.combat.declaration import Declaration, DeclaredTarget, WeaponGroup, plan_group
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
from bot.rules.w40k.sequence.plan import Plan, SaveRoll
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
    attacker, hazards = roll_hazards(declaration, dice)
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
    saves: dict[int, SaveRoll]
    allocation: Allocation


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
        # Models with the same saves share a plan, which is that of the first of them to be hit.
        kinds = {(models[at].save, models[at].invuln): models[at] for at in reversed(queue)}
        plans = {kind: self._plan(group, model) for kind, model in kinds.items()}
        by_place = {at: plans[models[at].save, models[at].invuln] for at in queue}
        precision = group.weapon.has(Key.PRECISION)
        saves = {at: by_place[at].save for at in allocation.queue(precision=precision)}
        return _GroupAttack(group.title, precision, by_place[queue[0]], saves, allocation)

    def _plan(self, group: WeaponGroup, model: Model) -> Plan:
        plan = plan_group(self.declared, group, model, self.edition)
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
        return self._pause_after("hits", hits.pool.first, self.declaration.attacker)

    def _roll_to_wound(self, attack: _GroupAttack) -> RollOn | None:
        if self.now.wounds:
            return None
        assert self.now.hits
        wounds = roll_wounds(attack.plan.wound, self.now.hits, self.dice)
        self.steps.append(wounds)
        self._note(wounds=wounds)
        return self._pause_after("wounds", wounds.pool.first, self.declaration.attacker)

    def _ask_who_is_hit(self, attack: _GroupAttack) -> Allocate | None:
        """The defender is asked once for each target, and only if the answer could matter."""
        target, wounds, waiting = self.declared.target, self._wounds.wounds, self.now.devastation
        if not wounds or self.now.saves is not None or self.now.order or target.side in self.unasked:
            return None
        harm = attack.plan.harm
        damages = [harm.normal, harm.devastating, *(each.harm.devastating for each in waiting)]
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
        count = self._wounds.wounds - self._wounds.devastating
        if saves_differ(attack.saves):
            best = min(save.need for save in attack.saves.values())
            self.dice.tray.begin("save", best)
            faces = tuple(self.dice.pool(count))
            shown = tuple(sorted(faces)) if self.edition.saves_in_groups else faces
            if faces:
                self.steps.append(SaveDiceRolled(faces=shown, best=best, judged=not self.now.step_by_step))
        else:
            rolled = roll_saves(next(iter(attack.saves.values())), self._wounds, self.dice)
            self.steps.append(rolled)
            faces = rolled.pool.first
        self._note(saves=faces or (NO_DIE,) * count)
        return self._pause_after("saves", faces, self.declared.target)

    def _inflict_damage(self, attack: _GroupAttack) -> None:
        """Devastating wounds are set aside until every weapon has attacked this target."""
        plan, precision = attack.plan, attack.precision
        self._take(attack.allocation, Wounds(self.now.saves or (), attack.saves, plan.harm, precision))
        if count := self._wounds.devastating:
            waiting = DevastatingWounds(title=attack.title, wounds=count, harm=plan.harm, precision=precision)
            self._note(devastation=(*self.now.devastation, waiting))
        if plan.unapplied:
            self.steps.append(left_out(plan))

    def _inflict_devastating_wounds(self) -> None:
        for each in self.now.devastation:
            self.dice.tray.turn_to(len(self.now.finished), "devastating", each.title)
            self.steps.append(DevastatingWoundsBegun(title=each.title, wounds=each.wounds))
            self._take(self._allocation(), Wounds((NO_DIE,) * each.wounds, None, each.harm, each.precision))

    def _finish_target(self) -> None:
        now, target = self.now, self._target()
        losses = losses_of(self.declared.target, target).but(wasted=now.wasted, unneeded=now.unneeded)
        self.now = Progress(
            declaration=self.declaration,
            step_by_step=now.step_by_step,
            phase=now.phase,
            engagement=now.engagement,
            finished=(*now.finished, target),
            tolls=(*now.tolls, losses),
        )

    def _take(self, allocation: Allocation, wounds: Wounds) -> None:
        before = Allocation(allocation.models, self.edition, allocation.order, allocation.phase)
        taken = take_wounds(allocation, wounds, self.dice)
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
