"""The commands that hand an action, or the answer to a decision, to a game's rules."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.play.engine.approvals import Approval
from bot.play.engine.caller import Caller, Person, Scope
from bot.play.engine.journal import Gist
from bot.play.engine.table import SIDES, Game, Pending, Seat, Table
from bot.play.engine.transaction import Command, Transaction
from bot.play.game.consent import ConsentRequest, HeldBack
from bot.play.game.fair_play import Attempt, NeedsConsent, Rule, is_secret, resolve_fairly
from bot.play.game.overrule_grant import spend_overrule, with_overrule
from bot.play.game.score import change_score
from bot.rules.core import Action, Answer, Context, Decision, Outcome, State, Step
from bot.rules.records import Stored
from bot.rules.ruleset import rulesets
from bot.rules.runs import Acting, Deciding, conducted
from bot.text import join, t


class RulesCommand(Command):
    """A command that runs a game's rules."""

    undoable = True

    rolled: tuple[int, ...] = ()
    """Faces of real dice, to use in place of the bot's."""
    answers: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 (pydantic copies defaults)
    """What the caller was asked on the way, kept so that it can be done again."""

    async def settled(self, transaction: Transaction) -> Command:
        return self.but(answers={**self.answers, **transaction.caller.answers})


class Act(RulesCommand):
    kind = "act"

    action: Stored[Action[Any]]
    private: bool = False
    opponent: Person | None = None
    """Outside a game, who makes the other side's decisions; by default the caller does."""

    def scopes(self, caller: Caller) -> Collection[Scope]:
        game = self.action.game()
        keeps_tables = game is not None and rulesets()[game].reference is not None
        return [*([caller.user] if self.private else []), *([caller.home] if keeps_tables else [])]

    def journal(self, caller: Caller, table: Table) -> Scope:
        # Anybody may reveal the seed of a channel with no game, which would give the roll away.
        return caller.user if self.private and table.game is None else caller.channel

    def is_private(self) -> bool:
        return self.private

    async def settled(self, transaction: Transaction) -> Command:
        action = self.action.settled(await self._context(transaction))
        if action is self.action and not transaction.caller.answers:
            return self
        return self.but(action=action, answers={**self.answers, **transaction.caller.answers})

    async def _context(self, transaction: Transaction) -> Context:
        context = await transaction.context(self.action.game())
        return replace(context, answers={**self.answers, **context.answers}) if self.answers else context

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        action = self.action
        context, me = await self._context(transaction), transaction.caller.person
        game = (await transaction.table()).game
        keeps_tables = context.is_manager and context.reference is not None
        if game and game.is_spectator(me.id) and not keeps_tables:
            cause = t("Only this game's players can act here. Use another channel or a thread.")
            raise Illegal(cause, ["/game join"])
        if self.opponent and not context.in_game:
            context = replace(context, sides=SIDES[:1])
        context = await with_overrule(transaction, context)
        rule = conducted(action.game(), Acting(action=action))
        try:
            outcome = await apply_rule(
                transaction, action.game(), rule, context, self.rolled, action.is_heavy(), action
            )
        except NeedsConsent as needed:
            return await self._ask_consent(transaction, needed.foreseen)
        if outcome.decision:
            seats = (Seat(player=me, side=0), Seat(player=self.opponent or me, side=1))
            await transaction.ask(outcome.decision, () if context.in_game else seats)
        steps = [*await spend_overrule(transaction, context), *_out_of_sequence(game, action), *outcome.steps]
        if outcome.scored:
            steps.append(await change_score(transaction, *outcome.scored, add=True))
        return steps

    async def _ask_consent(self, transaction: Transaction, foreseen: Sequence[Step]) -> Sequence[Step]:
        caller, side = transaction.caller, await transaction.require_side()
        request = ConsentRequest(
            asker=caller.person,
            approver=1 - side,
            entry=transaction.number,
            action=self.action.kind,
            foreseen=Gist.of(caller.person, foreseen),
            rolled=self.rolled,
            by_manager=caller.is_manager,
        )
        transaction.real_dice = False
        return [HeldBack(audience=(side,)), *await request.request(transaction)]


class OutOfSequence(Step):
    kind = "out-of-sequence"

    ruleset: str
    phase: str


def _out_of_sequence(game: Game | None, action: Action[Any]) -> list[Step]:
    """It is flagged and not forbidden, since special rules break every sequence."""
    if game is None or game.moment is None:
        return []
    phases = rulesets()[game.ruleset].phases
    usual = [phase.name for phase in phases if action.activity() in phase.actions]
    if not usual or game.moment.phase in usual:
        return []
    return [OutOfSequence(ruleset=game.ruleset, phase=game.moment.phase)]


class Decide(RulesCommand):
    kind = "decide"

    pending: int
    revision: int
    answer: Answer

    async def require_entitled(self, transaction: Transaction, table: Table, pending: Pending) -> None:
        require_decider(table, pending, transaction.caller.person)

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        table = await transaction.table()
        pending = table.require_pending(self.pending, self.revision)
        await self.require_entitled(transaction, table, pending)
        await transaction.save_table(table.without(pending))
        decision = pending.question
        if isinstance(decision, Approval):
            return await decision.settle(transaction, approved=self.answer.choice == Approval.APPROVE)
        assert isinstance(decision, Decision)
        context = await transaction.context(decision.ruleset)
        context = replace(context, side=decision.side, in_game=not pending.seats, answers=self.answers)
        transaction.real_dice |= pending.real_dice
        transaction.dice.tray.stand(pending.standing)
        rule = conducted(decision.ruleset, Deciding(decision=decision, answer=self.answer))
        outcome = await apply_rule(
            transaction, decision.ruleset, rule, context, self.rolled, decision.is_heavy(), decision=decision
        )
        if outcome.decision:
            await transaction.ask(outcome.decision, pending.seats, pending.id)
        return outcome.steps


def deciders(table: Table, pending: Pending) -> tuple[Person, ...]:
    """Who may answer. A side on which nobody sits is played by the other."""
    question = pending.question
    if isinstance(question, Approval):
        game = table.require_game()
        return game.players(question.approver) or ((game.umpire.player,) if game.umpire else ())
    assert isinstance(question, Decision)
    seats = pending.seats or table.require_game().seats
    return tuple(seat.player for seat in [seat for seat in seats if seat.side == question.side] or seats)


def require_decider(table: Table, pending: Pending, person: Person) -> None:
    entitled = deciders(table, pending)
    if table.game and table.game.is_umpire(person.id) and not pending.seats:
        return
    if all(person.id != player.id for player in entitled):
        raise Illegal(t("That is for {names} to decide.", names=join(", ", (p.name for p in entitled))))


async def apply_rule(
    transaction: Transaction,
    ruleset: str | None,
    rule: Rule,
    context: Context,
    rolled: Sequence[int],
    heavy: bool,
    action: Action[Any] | None = None,
    decision: Decision[Any] | None = None,
) -> Outcome[Any]:
    channel = transaction.caller.channel
    state = await transaction.load(rulesets()[ruleset].state, channel) if ruleset else State()
    view = rulesets()[ruleset].view if ruleset else lambda state, side: state
    dice = ScriptedDice(rolled) if rolled else transaction.dice
    dice.tray = transaction.dice.tray
    transaction.real_dice |= bool(rolled)
    attempt = Attempt(rule, state, view, context, dice, heavy)
    try:
        outcome, transaction.dice = await resolve_fairly(transaction, attempt, action)
    except Illegal as refusal:
        refusal.in_game = context.in_game
        raise
    changed = outcome.state is not state and outcome.state != state
    if context.in_game and context.side is None and (changed or outcome.decision):
        raise Illegal(t("Only this game's players can do that."), ["/game join"])
    # Whether a secret action changed anything is secret too, so undo and overrule must take it that it did.
    changed |= context.side is not None and is_secret(outcome)
    transaction.changed_state |= changed or outcome.decision is not None
    if changed:
        await transaction.save(outcome.state, channel)
    if outcome.reference:
        await transaction.save(outcome.reference, transaction.caller.home)
    in_force = rulesets()[ruleset].in_force if ruleset else None
    if in_force and outcome.steps:
        small_print = in_force(outcome.state, context, action or decision)
        is_all_secret = all(step.audience is not None for step in outcome.steps)
        small_print = small_print.but(audience=outcome.steps[0].audience if is_all_secret else None)
        return replace(outcome, steps=(*outcome.steps, small_print))
    return outcome
