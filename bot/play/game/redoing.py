"""Working out the latest result again, with a die changed. The first result stays in the journal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.play.engine import history
from bot.play.engine.caller import Person
from bot.play.engine.journal import Entry
from bot.play.engine.transaction import Transaction, documents_before
from bot.play.game.actions import Act, Decide, RulesCommand
from bot.rules.core import Result, Revision, Side, Step
from bot.rules.records import Stored
from bot.rules.ruleset import rulesets
from bot.text import t

LOOK_BACK = 20


class Redo(RulesCommand):
    kind = "redo"

    revision: Stored[Revision[Any]]

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        ruleset, caller = rulesets()[self.revision.ruleset], transaction.caller
        context = await transaction.context(ruleset.name)
        if context.in_game:
            await transaction.require_side()
        now = await transaction.load(ruleset.state, caller.channel)
        latest, original = await self._rewind(transaction)
        command = original.deed.command
        assert isinstance(command, Act | Decide)
        first = original
        if isinstance(command, Decide):
            first = await history.entry(transaction.store, caller.channel, command.pending)
        if first.blanked:
            raise history.erased(first.number)
        if context.in_game:
            began_by = (await transaction.table()).side_of(first.deed.by.id)
        else:
            began_by, context = 0, replace(context, sides=_sides_in(first, caller.person))

        if self.rolled:
            transaction.dice, transaction.real_dice = ScriptedDice(self.rolled), True
        before = await transaction.load(ruleset.state, caller.channel)
        result = Result(latest.deed.steps, latest.deed.handfuls)
        revised = self.revision.revise(result, began_by, before, now, context, transaction.dice)
        await transaction.save(revised.state, caller.channel)
        # It is still the first player's action, whoever asked for the re-roll.
        transaction.caller = replace(caller, person=original.deed.by)
        transaction.dice.tray.stand(revised.standing)
        steps = await command.but(rolled=(), answers=command.answers | self.answers).run(transaction)
        transaction.caller = caller
        return [revised.step, *steps]

    async def _rewind(self, transaction: Transaction) -> tuple[Entry, Entry]:
        """Undo the latest result and any re-rolls of it. Gives the newest of those entries and the oldest."""
        channel, number = transaction.caller.channel, transaction.number
        rows = await transaction.store.entries(channel, number - LOOK_BACK, number)
        latest: Entry | None = None
        for row, seed in reversed(rows):
            history.require_intact(row)
            entry = Entry.of(row, seed_revealed=seed is not None)
            if self.revision.applies_to(entry.deed.steps) and not entry.deed.is_secret:
                latest = latest or entry
                await transaction.put_back(documents_before(row.undo))
                if not isinstance(entry.deed.command, Redo):
                    return latest, entry
            elif (row.undo or self._is_of_the_game(entry)) and not self.revision.overlooks(entry.deed.steps):
                raise Illegal(t("Too late: the game has moved on, in entry {number}.", number=entry.number))
        raise Illegal(t("There is no recent roll here to re-roll."))

    def _is_of_the_game(self, entry: Entry) -> bool:
        command = entry.deed.command
        return isinstance(command, Act) and command.action.game() == self.revision.ruleset


def _sides_in(first: Entry, person: Person) -> tuple[Side, ...]:
    """Outside a game, a roll belongs to whoever began it, and to any opponent whom they named."""
    command, began = first.deed.command, first.deed.by
    opponent = command.opponent if isinstance(command, Act) else None
    sides = tuple(side for side, player in enumerate((began, opponent or began)) if player.id == person.id)
    if not sides:
        raise Illegal(t("The latest roll here is {name}'s. You can re-roll only your own.", name=began.name))
    return sides
