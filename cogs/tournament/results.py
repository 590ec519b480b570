"""/tournament report and rule, the buttons under a report, and its timer."""

from typing import Literal

import discord
from discord import app_commands

from bot.errors import Illegal
from bot.lexicon.names import Fit
from bot.play.tournament.event import event_scope
from bot.play.tournament.reports import ReportDue
from bot.play.tournament.results import AnswerReport, LetStand, ReportResult, RuleResult
from bot.play.tournament.terms import read_score
from bot.rules.pairing.results import Outcome
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.sending.outbox import Messenger, run_task
from cogs.tournament.group import TOURNAMENT, WHICH, entrant_names, entrant_to_keep, event_names, the_event


class Results(UmpireCog):
    @TOURNAMENT.command(name="report", description="Report your match's result")
    @app_commands.describe(
        result="Yours; forfeit concedes",
        score="Yours first: 20-15",
        opponent="If several matches are open",
        event=WHICH,
    )
    @app_commands.autocomplete(opponent=entrant_names, event=event_names)
    async def report_result(
        self,
        interaction: discord.Interaction,
        result: Literal["won", "lost", "drawn", "forfeit"],
        score: str | None = None,
        opponent: str | None = None,
        event: str | None = None,
    ) -> None:
        found = await the_event(self, interaction, event)
        opponent = opponent and entrant_to_keep(interaction, found, opponent)
        report = ReportResult(
            event=found.key, outcome=result, score=read_score(score) if score else None, opponent=opponent
        )
        await self.command(interaction, report)

    @TOURNAMENT.command(name="rule", description="Enter or correct a result")
    @app_commands.describe(
        player="Either player",
        result="For that player",
        score="That player's first: 20-15",
        number="By default the current one",
        opponent="Instead of the round",
        reason="Shown to all",
        event=WHICH,
    )
    @app_commands.autocomplete(player=entrant_names, opponent=entrant_names, event=event_names)
    @app_commands.rename(number="round")
    async def rule_result(
        self,
        interaction: discord.Interaction,
        player: str,
        result: Outcome,
        score: str | None = None,
        number: app_commands.Range[int, 1, 999] | None = None,
        opponent: str | None = None,
        reason: app_commands.Range[str, 1, 200] | None = None,
        event: str | None = None,
    ) -> None:
        found = await the_event(self, interaction, event, Fit.WHOLE)
        ruling = RuleResult(
            event=found.key,
            player=entrant_to_keep(interaction, found, player, Fit.WHOLE),
            outcome=result,
            score=read_score(score) if score else None,
            round=number,
            opponent=opponent and entrant_to_keep(interaction, found, opponent, Fit.WHOLE),
            reason=reason or "",
        )
        await self.command(interaction, ruling)

    @on_click("match-result")
    async def answer_report(self, interaction: discord.Interaction, click: Click) -> None:
        choice, number, match, revision = click.arguments
        answer = AnswerReport(
            event=event_scope(number), match=int(match), revision=int(revision), confirm=choice == "confirm"
        )
        await self.command(interaction, answer)


@run_task.register
async def _let_stand(task: ReportDue, messenger: Messenger) -> None:
    caller = messenger.caller(task.server, task.channel, f"report:{task.revision}")
    try:
        result = await messenger.referee.act(
            caller, LetStand(event=task.event, match=task.match, revision=task.revision)
        )
    except Illegal:
        return  # The match was settled, or the event ended, in some other way.
    # A task of its own, since this one would not get so far again if the post failed.
    await messenger.referee.tell_later(caller, result)
