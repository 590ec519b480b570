"""Stepping a game through its turns and phases."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.errors import Illegal, Invalid
from bot.lexicon.names import best
from bot.play.engine.caller import Person
from bot.play.engine.table import SIDES, Game, Moment
from bot.play.engine.transaction import Command, Transaction
from bot.play.game.actions import apply_rule
from bot.rules.core import Side, Step
from bot.rules.ruleset import Phase, Ruleset, rulesets
from bot.rules.runs import Upkeep, conducted
from bot.text import Code, join, t


class PhaseBegan(Step):
    kind = "phase.began"

    ruleset: str
    moment: Moment
    note: str = ""
    photo: str | None = None
    """The SHA-256 of a photo of the table. The reply in the channel holds the photo itself."""


class SideFinished(Step):
    """Where both sides play a turn together, one is done with it and the other is not."""

    kind = "phase.side-finished"

    ruleset: str
    moment: Moment
    by: Person
    waiting: tuple[Person, ...]
    note: str = ""
    photo: str | None = None


class NextPhase(Command):
    """Whoever first steps on has the first player turn. A skipped phase still gets its upkeep."""

    kind = "game.next"
    undoable = True

    phase: str | None = None
    note: str = ""
    photo: str | None = None

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        table = await transaction.table()
        game = table.require_game()
        side, ruleset = game.require_side(transaction.caller.person.id), rulesets()[game.ruleset]
        if table.procedures():
            raise Illegal(t("A decision is still open. Finish or stop that first."), ["/game status"])
        wanted = _phase_named(ruleset, self.phase) if self.phase else None
        if not ruleset.player_turns and (finished := await self._finish_alone(transaction, game)):
            return [finished]
        steps: list[Step] = []
        while True:
            moment, phase = phase_after(ruleset, game.moment, side)
            game = game.but(moment=moment)
            await transaction.save_table(table.but(game=game))
            decision = None
            if phase.upkeep:
                context = replace(await transaction.context(ruleset.name), side=moment.side, sides=SIDES)
                rule = conducted(ruleset.name, Upkeep(ruleset=ruleset.name, phase=phase.name))
                outcome = await apply_rule(transaction, ruleset.name, rule, context, (), heavy=True)
                steps += outcome.steps
                decision = outcome.decision
            if decision:
                await transaction.ask(decision)
            if decision or wanted in (None, phase):
                return [
                    *steps,
                    PhaseBegan(ruleset=ruleset.name, moment=moment, note=self.note, photo=self.photo),
                ]

    async def _finish_alone(self, transaction: Transaction, game: Game) -> SideFinished | None:
        """None if that finishes it for everybody."""
        me, now = transaction.caller.person, game.moment
        if now is None:
            return None
        done = {*now.finished, *game.sides_of(me.id)}
        waiting = tuple(seat.player for seat in game.seats if seat.side not in done)
        if not waiting:
            return None
        if done == set(now.finished):
            names = join(", ", (player.name for player in waiting))
            raise Illegal(t("You have finished this turn. It ends when {names} has too.", names=names))
        now = now.but(finished=tuple(sorted(done)))
        await transaction.save_game(game.but(moment=now))
        return SideFinished(
            ruleset=game.ruleset, moment=now, by=me, waiting=waiting, note=self.note, photo=self.photo
        )


class LeavePhase(NextPhase):
    """From a button. It names the phase that it ends, so that two presses do not skip one."""

    kind = "game.leave-phase"

    turn: int
    side: Side
    leaving: str

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        now = (await transaction.require_game()).moment
        if now is None or (now.turn, now.side, now.phase) != (self.turn, self.side, self.leaving):
            raise Illegal(t("The game is no longer in that phase."), ["/game status", "/game next"])
        return await super().run(transaction)


def _phase_named(ruleset: Ruleset[Any], name: str) -> Phase[Any]:
    """A journal from version 0.1.0 may hold only the start of the name."""
    _, found = best(name, ruleset.phases, names=lambda phase: phase.name)
    if len(found) != 1:
        raise Invalid(t("{phase} does not name one phase of this game.", phase=Code(name[:40])))
    return found[0]


def phase_after(ruleset: Ruleset[Any], now: Moment | None, caller: Side) -> tuple[Moment, Phase[Any]]:
    first = ruleset.phases[0]
    if now is None:
        return Moment(turn=1, phase=first.name, side=caller, first_side=caller), first
    now = now.but(finished=())
    later = ruleset.phases[[phase.name for phase in ruleset.phases].index(now.phase) + 1 :]
    if later:
        return now.but(phase=later[0].name), later[0]
    if ruleset.player_turns and now.side == now.first_side:
        return now.but(phase=first.name, side=1 - now.side), first
    return now.but(phase=first.name, side=now.first_side, turn=now.turn + 1), first
