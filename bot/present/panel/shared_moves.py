"""The moves that every game has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.errors import Illegal
from bot.play.engine.table import SIDES, Game, Table
from bot.play.game.phases import LeavePhase, NextPhase
from bot.play.game.score import ChangeScore
from bot.play.game.sealing import MAX_TEXT, own_secrets
from bot.play.game.stopping import Stop
from bot.play.game.undoing import latest_move
from bot.play.reminders.waiting import open_questions
from bot.present.game.requests import fight, gist_line
from bot.present.game.status import next_phase_label
from bot.present.panel.moves import Move, Place, Situation, Work, one_tap, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.core import Decision
from bot.rules.ruleset import rulesets
from bot.text import Words, join, t

_OTHER = "other"
_DICE = ("D6", "2D6", "3D6", "D3")
_POINTS = (1, 2, 3, 4, 5, 10, 15, -1, -5)
_MAX_RULING = 300


def quick_moves(ruleset: str) -> Iterator[Move]:
    yield one_tap("start", t("Start a game"), run("game start", ruleset=ruleset))
    yield Move("dice", t("Roll dice"), _dice, Place.MORE, button=None)


def library_moves(situation: Situation[Any], ruleset: str) -> Iterator[Move]:
    """For whoever may change the library, in a game that reads it."""
    title, readers = t("Add files to the library"), rulesets()[ruleset].library

    async def build(picks: Picks) -> Work:
        return run("library add", file=picks.file(title, join(", ", (reader.title for reader in readers))))

    if readers and situation.context.is_manager:
        yield Move("library", title, build, Place.GAME if situation.game else Place.MORE, button=None)


def spectator_moves() -> Iterator[Move]:
    yield replace(one_tap("join", t("Join the game"), run("game join")), is_timeless=True)
    yield from _records()


def player_moves(situation: Situation[Any], table: Table) -> Iterator[Move]:
    for pending in open_questions(table):
        if isinstance(pending.question, Decision):
            stop = Stop(pending=pending.id, revision=pending.revision)
            title = t("Stop {fight}", fight=fight(pending.question.involved()))
            yield one_tap(f"stop {pending.id}", title, stop, Place.GAME)
    if not situation.context.open_decisions:
        yield from _phase_moves(situation, table.require_game())
    yield Move("score", t("Change the score"), partial(_score, situation), Place.GAME, button=None)
    yield Move("dice", t("Roll dice"), _dice, Place.GAME, button=None)
    yield Move("undo", t("Undo the latest action"), partial(_undo, situation), Place.GAME, t("Undo"))
    yield from _records()
    yield Move("seal", t("Seal a secret note"), _seal, Place.GAME, button=None)
    yield Move("reveal", t("Reveal a secret note"), partial(_reveal, situation), Place.GAME, t("Reveal"))
    yield Move("overrule", t("Overrule Umpire"), _overrule, Place.GAME, button=None)
    yield Move("end", t("End the game"), _end, Place.GAME, button=t("End the game"))


def _records() -> Iterator[Move]:
    yield one_tap("status", t("Post the status"), run("game status"), Place.GAME)
    yield one_tap("log", t("Read the log"), run("game log"), Place.GAME)


def _phase_moves(situation: Situation[Any], game: Game) -> Iterator[Move]:
    ruleset, now = rulesets()[game.ruleset], game.moment
    if now is None:
        begin = t("Take the first turn") if ruleset.player_turns else t("Begin the first turn")
        yield one_tap("next", begin, NextPhase())
        return
    if situation.own_side in now.finished and not situation.context.commands(1 - situation.own_side):
        return
    is_mine = not ruleset.player_turns or situation.active_side == situation.own_side
    leave = LeavePhase(turn=now.turn, side=now.side, leaving=now.phase)
    title = next_phase_label(game.ruleset, now)
    if not ruleset.player_turns and situation.context.sides != SIDES:
        title = t("Finish turn {turn}", turn=now.turn)
    yield one_tap("next", title, leave, Place.NOW if is_mine else Place.GAME)

    async def skip(picks: Picks) -> Work:
        return NextPhase(phase=picks.one("phase", t("To which phase?"), phases))

    phases: dict[str, Words] = {phase.name: phase.title for phase in ruleset.phases}
    if len(phases) > 1:
        yield Move("skip", t("Skip ahead to a phase"), skip, Place.GAME, button=None)


async def _score(situation: Situation[Any], picks: Picks) -> Work:
    sides = {str(side): t("Side {n}", n=side + 1) for side in SIDES if situation.context.commands(side)}
    side = int(picks.one("side", t("Which side scores?"), sides))
    usual: dict[str, Words] = {str(each): f"{each:+}" for each in _POINTS}
    points = picks.one("points", t("How many points?"), usual | {_OTHER: t("Others")})
    if points == _OTHER:
        (points,) = picks.form("typed points", t("Change the score"), Field(t("How many points?"), limit=6))
        if not re.fullmatch(r"\s*[-+]?\d+\s*", points):
            picks.refuse(t("Type a whole number, such as 7 or -2."))
    return ChangeScore(points=int(points), add=True, side=side)


async def _undo(situation: Situation[Any], picks: Picks) -> Work:
    """It names what would be taken back, since a menu is easily mistapped."""
    latest: dict[str, Words] = {}
    with suppress(Illegal):
        entry = (await latest_move(situation.documents)).entry
        latest[str(entry.number)] = gist_line(entry.gist())
    picks.one("entry", t("Which one?"), latest)
    return run("game undo")


async def _reveal(situation: Situation[Any], picks: Picks) -> Work:
    own = {str(each.number): each for each in await own_secrets(situation.documents)}
    labels = {number: f"#{number} {each.label or each.text}" for number, each in own.items()}
    return run("game reveal", secret=picks.one("secret", t("Which one?"), labels))


async def _dice(picks: Picks) -> Work:
    dice = picks.one("dice", t("Which dice?"), {**{each: each for each in _DICE}, _OTHER: t("Others")})
    if dice == _OTHER:
        (dice,) = picks.form("notation", t("Roll dice"), Field(t("Dice"), hint=t("Such as 2d6+1 or 10d6 4+")))
    return run("roll", dice=dice)


async def _seal(picks: Picks) -> Work:
    note = Field(t("Only your side sees it"), long=True, limit=MAX_TEXT)
    return run("game secret", text=picks.form("note", t("Seal a secret note"), note)[0])


async def _overrule(picks: Picks) -> Work:
    ruling = Field(t("What you rule, for the log"), limit=_MAX_RULING)
    return run("game overrule", ruling=picks.form("ruling", t("Overrule Umpire"), ruling)[0])


async def _end(picks: Picks) -> Work:
    how = picks.one("how", t("How does it end?"), {"agree": t("By agreement"), "concede": t("I concede")})
    return run("game end", concede=how == "concede")
