"""Platoons kept as lines of text: saved ones, the samples, and a player's file of them."""

from dataclasses import asdict, replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.lexicon.left_out import LeftOut
from bot.rules.core import Context, Query, Step
from bot.rules.fow.editions import EDITION, EDITIONS, THIRD, Edition, EditionNumber
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.input.grammar.platoon import UNTYPED
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.input.questions import Fact, Inquiry
from bot.rules.fow.input.rosters.files import MAX_FILE_BYTES, Army, read_army, read_train_file, saved_line
from bot.rules.fow.input.rosters.missing import TO_BE_KEPT
from bot.rules.fow.input.rosters.units import Unit, filled_unit, read_unit, sketch_unit
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.rules.fow.input.words.meanings import Word
from bot.rules.fow.input.words.tokens import spelling
from bot.rules.records import Record, Value
from bot.rules.ruleset import Procedure


class SavedPlatoon(Record):
    kind = "fow.saved-platoon"

    line: str

    @classmethod
    def of(cls, platoon: Platoon, *its_own: Platoon) -> "SavedPlatoon":
        return cls(line=saved_line((platoon, *its_own)))

    def unit(self) -> Unit:
        """It keeps its figures. Pioneers that were saved with none have the usual Tank Assault."""
        unit = read_unit(self.line)
        if f"{spelling(Word.TANK_ASSAULT)}?" in self.line:
            return unit
        return tuple(
            each.but(teams=tuple(team.but(tank_assault_known=True) for team in each.teams)) for each in unit
        )


@cache
def samples(edition: Edition = THIRD) -> tuple[Unit, ...]:
    return read_army((files("data") / edition.samples).read_text("utf-8"), {}).units


def all_samples() -> tuple[Unit, ...]:
    return tuple(unit for edition in EDITIONS.values() for unit in samples(edition))


class ArmyRead(Step):
    kind = "fow.army-read"

    platoons: tuple[SavedPlatoon, ...]
    names: tuple[str, ...]
    left_out: tuple[LeftOut, ...] = ()


class ReadArmy(Query):
    """A long file takes too long to read in the event loop."""

    kind = "fow.read-army"
    ruleset = "fow"

    text: str
    edition: EditionNumber | None = None
    """That of the game in this channel, if it has one."""

    def answer(self, context: Context) -> ArmyRead:
        if self.edition:
            context = replace(context, settings={EDITION.name: self.edition})
        army = read_army(self.text, context.answers, can_ask=True, context=context)
        return ArmyRead(
            platoons=tuple(SavedPlatoon.of(*unit) for unit in army.units),
            names=tuple(unit[0].name for unit in army.units),
            left_out=army.left_out,
        )


class ArmyRequest(Value):
    text: Annotated[str, Field(max_length=MAX_FILE_BYTES)]


def _platoons(request: ArmyRequest, dice: Dice) -> dict[str, Any]:
    army = read_army(request.text, {})
    return {"platoons": [write_unit(unit) for unit in army.units], **_left_out(army)}


def _train(request: ArmyRequest, dice: Dice) -> dict[str, Any]:
    army = read_train_file(request.text, {})
    return {"platoons": write_unit(army.units[0], "\n").splitlines(), **_left_out(army)}


def _left_out(army: Army) -> dict[str, Any]:
    return {"left_out": [asdict(part) for part in dict.fromkeys(army.left_out)]} if army.left_out else {}


class LineRequest(Value):
    line: Annotated[str, Field(max_length=MAX_LINE)]


def _read(request: LineRequest, dice: Dice) -> dict[str, Any]:
    """What the slash commands make of a typed platoon, before they ask anything."""
    inquiry = Inquiry(can_ask=True)
    unit = filled_unit(sketch_unit(request.line, inquiry, may_be_empty=True), TO_BE_KEPT, inquiry)
    platoon, teams = unit[0], [team for each in unit for team in each.teams]
    unfinished = [Fact.WEAPONS] if any(team.unfinished_weapons for team in teams) else []
    unrated = ("motivation", "skill") if platoon.rules.has_cards else platoon.unrated
    is_counted = {Fact.COUNT, Fact.COMMANDER}.isdisjoint(inquiry.missing)
    return {
        "motivation": None if "motivation" in unrated else platoon.motivation,
        "skill": None if "skill" in unrated else platoon.skill,
        "teams": list(map(_team, teams)) if is_counted else [],
        "asks": [*inquiry.missing, *unfinished],
        "pinned": platoon.pinned,
        "dug_in": platoon.dug_in,
        "not_applied": [words for each in unit for words in each.not_applied],
    }


def _team(team: Team) -> dict[str, Any]:
    is_known, armour = team.model != UNTYPED, team.armour
    return {
        "type": team.type if is_known else None,
        "model": team.model if is_known else "",
        "armour": armour and [armour.front, armour.side, armour.top],
        "tank_assault": team.tank_assault if is_known and team.tank_assault_known else None,
        "status": team.status,
    }


PROCEDURES = (
    Procedure("fow.read", LineRequest, _read),
    Procedure("fow.platoons", ArmyRequest, _platoons),
    Procedure("train.make_up", ArmyRequest, _train),
)
