"""Running a procedure among players: it stops at a `Pause`, and goes on from the owner's answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.dice.sources import Dice
from bot.rules.core import Answer, Context, Outcome, Run, Side, Step
from bot.rules.fow.battle import Battle, PlatoonDecision
from bot.rules.fow.command import bereft, commander_gone
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.pauses import Choice, Offer, Pause, Sitting
from bot.rules.records import Stored, Value
from bot.rules.runs import Deciding


class Circumstances(Value):
    """The part of a `Context` that could differ by the time of the answer."""

    side: Side | None
    sides: tuple[Side, ...]
    settings: dict[str, Any]
    overruled: bool
    answers: dict[str, tuple[str, ...]]
    can_ask: bool

    @classmethod
    def of(cls, context: Context) -> "Circumstances":
        return cls.model_validate({name: getattr(context, name) for name in cls.model_fields})


class Progress(Value):
    """All that it takes to bring a procedure back to where it stopped."""

    run: Stored[Run]
    before: Stored[Battle]
    seen: tuple[int, ...] = ()
    chosen: tuple[Choice, ...] = ()
    told: tuple[Stored[Step], ...] = ()


class Paused(PlatoonDecision):
    kind = "fow.paused"

    offer: Stored[Offer]
    progress: Progress
    circumstances: Circumstances

    def involved(self) -> tuple[str, ...]:
        return tuple(each.title for each in self.platoons if each.letter == self.offer.platoon)

    def is_heavy(self) -> bool:
        return True

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        then = self.circumstances.but(answers={**context.answers, **self.circumstances.answers})
        chosen = (*self.progress.chosen, Choice(dice=len(self.progress.seen), answer=answer))
        outcome = _play(
            self.progress.but(chosen=chosen), replace(context, open_decisions=(), **dict(then)), dice
        )
        held = {platoon.letter for platoon in self.platoons if platoon.deployed}
        return replace(outcome, state=_merged(self.progress.before, outcome.state, state, held))


def conduct(run: Run, battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    if isinstance(run, Deciding) and isinstance(run.decision, Paused):
        return _less_dead_commanders(run(battle, context, dice))
    return _less_dead_commanders(_play(Progress(run=run, before=battle), context, dice))


def _less_dead_commanders(outcome: Outcome[Battle]) -> Outcome[Battle]:
    """However he died, and wherever the platoon that he had joined. At a pause he may yet get out."""
    if isinstance(outcome.decision, Paused) or not (platoons := bereft(outcome.state.platoons)):
        return outcome
    state = outcome.state.after(each.but(commander=False) for each in platoons)
    return replace(outcome, state=state, steps=(*outcome.steps, *map(commander_gone, platoons)))


def _play(progress: Progress, context: Context, dice: Dice) -> Outcome[Battle]:
    sitting = Sitting(progress.before, dice, progress.seen, progress.chosen)
    try:
        outcome = progress.run(progress.before, context, sitting)
    except Pause as pause:
        paused = Paused(
            side=next(each.side for each in pause.platoons if each.letter == pause.offer.platoon),
            platoons=pause.platoons,
            offer=pause.offer,
            progress=progress.but(seen=tuple(face for _, face in sitting.drawn), told=pause.steps),
            circumstances=Circumstances.of(context),
        )
        # The losses so far are kept, in case the players stop the procedure here.
        so_far = progress.before.after(map(_regrouped, pause.platoons))
        outcome = Outcome(so_far, (*pause.steps, pause.offer), paused)
    sitting.require_caught_up()
    if sitting.promoted:
        outcome = replace(outcome, state=outcome.state.after(_with_teams(outcome.state, sitting.promoted)))
    return replace(outcome, steps=_untold(outcome.steps, progress.told))


def _with_teams(battle: Battle, teams: Mapping[str, Team]) -> list[Platoon]:
    return [
        each.but(teams=tuple(teams.get(team.id, team) for team in each.teams)) for each in battle.platoons
    ]


def _regrouped(platoon: Platoon) -> Platoon:
    return platoon.but(teams=tuple(team.but(withdrawn=False) for team in platoon.teams))


def _untold(steps: Iterable[Step], told: Sequence[Step]) -> tuple[Step, ...]:
    left = list(steps)
    for step in told:
        if step in left:
            left.remove(step)
    return tuple(left)


def _merged(before: Battle, after: Battle, now: Battle, held: set[str]) -> Battle:
    """What the procedure changed, laid over whatever else the players did while it waited."""
    was = {team.id: team for platoon in before.platoons for team in platoon.teams}
    teams = {team.id: team for each in after.platoons for team in each.teams if team != was.get(team.id)}
    changed = (*_with_teams(now, teams), *(each for each in after.platoons if each.letter in held))
    undone = set(before.done) - set(after.done)
    done = dict.fromkeys(deed for deed in (*now.done, *after.done) if deed not in undone)
    rest = {name: value for name, value in after if value != getattr(before, name)}
    return now.but(**rest | {"platoons": now.after(changed).platoons, "done": tuple(done)})
