"""Results from a real table: a player reports and an opponent confirms, or an organiser enters one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from bot.errors import Illegal, Invalid, Lapsed
from bot.lexicon.common import number_question
from bot.play.campaign.clashes import enter_result, for_clash
from bot.play.campaign.commands import CampaignCommand, member_picked, player_question
from bot.play.campaign.records import Battle, Campaign, Clash, Report, Verdict, ids
from bot.play.campaign.storage import battle_of, campaign_called, save_campaign
from bot.play.engine.caller import Caller, Person
from bot.play.engine.transaction import Transaction
from bot.play.saved.settings import is_organiser
from bot.questions import Answers, Choice, Question, Typed, ask, ask_all, confirm
from bot.rules.core import Step
from bot.text import Words, join, t, tc

MAX_SCORE = 9999


class ResultReported(Step):
    kind = "campaign.result-reported"

    campaign: str
    report: Report


class ReportDropped(Step):
    kind = "campaign.report-dropped"

    campaign: str
    report: Report
    by: Person
    organiser: Person


def _score_question(key: str, label: Words) -> Typed[int | str]:
    """An empty box gives empty text."""
    number = number_question(key, label, 0, MAX_SCORE)
    return Typed(key, label, lambda typed: typed and number.parse(typed), required=False)


def _outcome_questions(player: Person, opponent: Words) -> list[Question[Any]]:
    verdicts = (
        t("{name} won", name=player.name),
        tc("result", "A draw"),
        t("{name} won", name=opponent),
    )
    return [
        Choice("outcome", tc("of a game", "Result"), dict(zip(get_args(Verdict), verdicts, strict=True))),
        _score_question("score", t("Score of {name}", name=player.name)),
        _score_question("opponent score", t("Score of {name}", name=opponent)),
    ]


def _asked_outcome(
    answers: Answers, player: Person, opponent: Person
) -> tuple[Verdict, int | None, int | None]:
    cause = t("How did {first} against {second} end?", first=player.name, second=opponent.name)
    questions = _outcome_questions(player, opponent.name)
    keyed = [replace(each, key=f"{each.key} {player.id} {opponent.id}") for each in questions]
    verdict, *scores = ask_all(answers, cause, keyed).values()
    first, second = (None if each == "" else each for each in scores)
    return verdict, first, second


def _decided(
    battle: Battle, player: Person, outcome: tuple[Verdict, int | None, int | None], answers: Answers
) -> Battle:
    """With the outcome as `player` has it. A score that is None stays as it was."""
    side, (verdict, *given) = battle.side_of(player.id) or 0, outcome
    scores = list(battle.scores)
    for place, score in zip((side, 1 - side), given, strict=True):
        scores[place] = scores[place] if score is None else score
    winner = {"won": side, "drew": None, "lost": 1 - side}[verdict]
    conceded = battle.conceded and winner == battle.winner
    by_score = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    if any(scores) and by_score != winner and not conceded:
        said = (
            t("{name} won", name=battle.sides[winner][0].name)
            if winner is not None
            else tc("result", "A draw")
        )
        cause = t(
            "{result}, but the score is {own} for {first} and {other} for {second}. Is that right?",
            result=said,
            first=player.name,
            own=scores[side],
            second=battle.sides[1 - side][0].name,
            other=scores[1 - side],
        )
        confirm(answers, f"score {winner} {scores}", cause, t("Enter it anyway"))
    return battle.but(winner=winner, scores=tuple(scores), conceded=conceded)


def _new_battle(
    campaign: Campaign, caller: Caller, player: Person, opponent: Person, clash: Clash | None
) -> Battle:
    sides = clash.sides if clash else ((player,), (opponent,))
    battle = Battle(number=campaign.battles + 1, at=caller.at, sides=sides, winner=None)
    return for_clash(battle, campaign, clash)


def battle_for(clash: Clash) -> Words:
    return t("The battle for {places}", places=join(" / ", clash.places))


def _clash_meant(campaign: Campaign, player: Person, opponent: Person, answers: Answers) -> Clash | None:
    clash = campaign.clash_between(player, opponent)
    if clash is None:
        return None
    options = {"clash": battle_for(clash), "other": t("Another game")}
    which = Choice(f"clash {clash.places}", t("Which one?"), options)
    return clash if ask(answers, t("Which game was it?"), which) == "clash" else None


class EnterResult(CampaignCommand):
    kind = "campaign.result"

    player: Person
    verdict: Verdict
    opponent: Person | None = None
    score: int | None = None
    opponent_score: int | None = None
    corrects: int | None = None

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, answers = await self.require_organiser(transaction), transaction.caller.answers
        if self.corrects is None:
            battle = self._new(transaction.caller, campaign)
        else:
            battle = (await battle_of(transaction, campaign, self.corrects)).but(corrected=True)
        side = battle.side_of(self.player.id)
        if side is None or (self.opponent and battle.side_of(self.opponent.id) != 1 - side):
            cause = t("Result {number} was between other players.", number=battle.number)
            raise Invalid(cause, ["/campaign history"])
        battle = _decided(battle, self.player, (self.verdict, self.score, self.opponent_score), answers)
        return [await _enter(transaction, campaign, battle)]

    def _new(self, caller: Caller, campaign: Campaign) -> Battle:
        if self.opponent is None or self.opponent.id == self.player.id:
            cause = t("Name the other player, or the result to correct.")
            raise Invalid(cause, ["opponent:@name", "/campaign history"])
        clash = _clash_meant(campaign, self.player, self.opponent, caller.answers)
        for player in () if clash else (self.player, self.opponent):
            campaign.require_member(player)
        return _new_battle(campaign, caller, self.player, self.opponent, clash)


def _is_same_game(first: Battle, second: Battle) -> bool:
    parties = [{frozenset(ids(players)) for players in each.sides} for each in (first, second)]
    return parties[0] == parties[1] and first.clash == second.clash


async def _enter(transaction: Transaction, campaign: Campaign, battle: Battle) -> Step:
    """A new result takes the place of any report of the same game."""
    if not battle.corrected:
        reports = tuple(each for each in campaign.reports if not _is_same_game(each.battle, battle))
        campaign = campaign.but(reports=reports)
    return await enter_result(transaction, campaign, battle, from_a_table=not battle.corrected)


class RuleOnGame(CampaignCommand):
    """An organiser enters a result by buttons."""

    kind = "campaign.rule-on-game"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, caller = await self.require_organiser(transaction), transaction.caller
        clash = ask_clash(campaign, caller.answers, or_another=True)
        player, opponent = (each[0] for each in clash.sides) if clash else ask_pair(campaign, caller.answers)
        battle = _new_battle(campaign, caller, player, opponent, clash)
        battle = _decided(battle, player, _asked_outcome(caller.answers, player, opponent), caller.answers)
        return [await _enter(transaction, campaign, battle)]


def ask_clash(campaign: Campaign, answers: Answers, *, or_another: bool) -> Clash | None:
    turn = campaign.turn.number if campaign.turn else 0
    clashes = {f"{turn}.{clash.number}": clash for clash in campaign.open_clashes}
    if not clashes and not answers.get("battle"):
        return None
    options = {key: battle_for(clash) for key, clash in clashes.items()}
    options |= {"other": t("Another game")} if or_another or not clashes else {}
    return clashes.get(
        ask(answers, tc("one that is played", "Which game?"), Choice("battle", t("Which one?"), options))
    )


def ask_pair(campaign: Campaign, answers: Answers, *more: Question[Any]) -> tuple[Person, Person]:
    """`more` is asked in the same form."""
    first = player_question("first", t("Player"), campaign.active)
    second = player_question("second", t("Opponent"), campaign.active)
    picked = ask_all(answers, t("Who plays whom?"), [first, second, *more])
    if picked["first"] == picked["second"]:
        raise Invalid(t("Pick two different players."))
    return member_picked(campaign, picked["first"]).player, member_picked(campaign, picked["second"]).player


class CorrectResult(CampaignCommand):
    kind = "campaign.correct-result"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, answers = await self.require_organiser(transaction), transaction.caller.answers
        if not campaign.battles:
            raise Illegal(t("No game has been played yet."))
        numbers = range(campaign.battles, 0, -1)[:25]
        latest = {str(each): await battle_of(transaction, campaign, each) for each in numbers}
        labels = {
            key: join(" · ", [key, join(" – ", (s[0].name for s in it.sides))]) for key, it in latest.items()
        }
        hint = t("For an older one, use `/campaign result`.") if campaign.battles > len(latest) else None
        battle = latest[
            ask(
                answers,
                tc("one that is played", "Which game?"),
                Choice("result", t("Which one?"), labels, hint),
            )
        ]
        player, opponent = (players[0] for players in battle.sides)
        battle = _decided(battle, player, _asked_outcome(answers, player, opponent), answers)
        return [await _enter(transaction, campaign, battle.but(corrected=True))]


class ReportResult(CampaignCommand):
    """If the opponent has reported the same, that confirms it. Any other report of the game is replaced."""

    kind = "campaign.report"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, caller = await campaign_called(transaction, self.campaign), transaction.caller
        me = campaign.require_member(caller.person).player
        opponent, clash = _opponent(campaign, me, caller.answers)
        battle = _new_battle(campaign, caller, me, opponent, clash)
        battle = _decided(battle, me, _asked_outcome(caller.answers, me, opponent), caller.answers)
        earlier = next((each for each in campaign.reports if _is_same_game(each.battle, battle)), None)
        if (
            earlier
            and me.id in ids(earlier.opponents)
            and _seen_by(me, earlier.battle) == _seen_by(me, battle)
        ):
            return [await _enter(transaction, campaign, battle)]
        if earlier and clash is None:
            cause = t("A game between you is waiting to be confirmed. This report would replace it.")
            confirm(caller.answers, f"replace {earlier.id}", cause, t("Replace it"))
        report = Report(id=transaction.number, by=me, battle=battle)
        reports = (*(each for each in campaign.reports if each != earlier), report)
        await save_campaign(transaction, campaign.but(reports=reports))
        return [ResultReported(campaign=campaign.name, report=report)]


def _seen_by(player: Person, battle: Battle) -> tuple[bool, bool, int, int]:
    side = battle.side_of(player.id) or 0
    return battle.winner == side, battle.winner is None, battle.scores[side], battle.scores[1 - side]


def _opponent(campaign: Campaign, me: Person, answers: Answers) -> tuple[Person, Clash | None]:
    others = player_question("opponent", t("Opponent"), (m for m in campaign.active if m.player.id != me.id))
    clash = campaign.clash_of(me.id)
    key = f"clash {campaign.turn.number}.{clash.number}" if clash and campaign.turn else ""
    if clash:
        others = replace(others, options={key: battle_for(clash), **others.options})
    picked = ask(answers, t("Which battle, or against whom?") if clash else t("Whom did you play?"), others)
    if clash and picked == key:
        return clash.sides[me.id in ids(clash.sides[0])][0], clash
    opponent = member_picked(campaign, picked).player
    clash = _clash_meant(campaign, me, opponent, answers)
    return opponent, clash


class AnswerReport(CampaignCommand):
    kind = "campaign.answer-report"

    report: int
    agrees: bool

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, me = await campaign_called(transaction, self.campaign), transaction.caller.person
        report = next((each for each in campaign.reports if each.id == self.report), None)
        if report is None:
            raise Lapsed(t("That report has been settled or replaced."), ["/campaign status"])
        is_outsider = report.battle.side_of(me.id) is None
        may_answer = me.id in ids(report.opponents) or (
            is_outsider and await is_organiser(transaction, campaign.creator)
        )
        if not may_answer and (self.agrees or me.id != report.by.id):
            raise Illegal(t("Only an opponent, or an organiser who did not play, can answer that report."))
        if self.agrees:
            return [await _enter(transaction, campaign, report.battle.but(number=campaign.battles + 1))]
        await save_campaign(
            transaction, campaign.but(reports=tuple(r for r in campaign.reports if r != report))
        )
        return [ReportDropped(campaign=campaign.name, report=report, by=me, organiser=campaign.creator)]
