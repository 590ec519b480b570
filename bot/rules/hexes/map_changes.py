"""Loading, changing and looking at a channel's map, in any game whose state is a `Board`."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.questions import Answers
from bot.rules.core import Context, Outcome, Step
from bot.rules.hexes.board import Board, BoardAction
from bot.rules.hexes.input.map.hex_lists import first_hexes
from bot.rules.hexes.input.map.settings import OF_BOARDS, ask_boards, with_heading
from bot.rules.hexes.input.map.statements import statements
from bot.rules.hexes.input.map.text import MapReading, read_changes
from bot.rules.hexes.input.places import same_hexes
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.map_export import write_map
from bot.rules.hexes.maps import HexMap
from bot.rules.hexes.real_boards import NO_BOARDS, BoardsAtHand, BoardsUsed, boards_used, in_library, pins_of
from bot.rules.library import Pin
from bot.rules.ruleset import rulesets
from bot.text import Code, t

_MAX_ECHO = 200
_HEXES_TO_TELL_BY = 20


@cache
def blank_boards() -> Mapping[str, Board[Any]]:
    """For each game that is played on hexes."""
    return {
        name: each.state.model_validate({})
        for name, each in rulesets().items()
        if issubclass(each.state, Board)
    }


def sample_text(game: str) -> str:
    return (files("data") / "maps" / f"{game}.txt").read_text("utf-8")


def game_of(text: str) -> str | None:
    """The game that names its hexes as `text` does, if only one does."""
    boards = blank_boards()
    said = statements(
        with_heading(text), [each for board in boards.values() for each in board.terrains(Context())]
    )
    names = first_hexes(said.clauses)[:_HEXES_TO_TELL_BY]
    keys = [setting.key for setting in said.settings if setting.key != "name"]
    scores = {
        game: sum(map(board.map.layout.is_hex_name, names))
        + sum((key in OF_BOARDS) == isinstance(board.map.layout, Lettered) for key in keys)
        for game, board in boards.items()
    }
    best = [game for game, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def boards_at_hand(board: Board[Any], context: Context, first: Mapping[str, Pin] = {}) -> BoardsAtHand:
    """`first`, then the library's, then those of the map that is there."""
    pins = {**pins_of(board.map), **in_library(board.board_format(), context.library), **first}
    return BoardsAtHand(board.board_format(), context.library, pins)


def with_boards(text: str, numbers: Sequence[str], game: str, context: Context) -> str:
    """What was typed beside some boards' own files, as a whole map."""
    said = statements(text, blank_boards()[game].terrains(context))
    if any(setting.key == "boards" for setting in said.settings):
        return f"artwork: yes\n{text}"
    layout = ask_boards(numbers, context.answers).written if numbers[1:] else numbers[0]
    return f"boards: {layout}\nartwork: yes\n{text}"


def tidied(
    text: str, game: str, context: Context, at_hand: BoardsAtHand = NO_BOARDS
) -> tuple[str, MapReading]:
    """A whole map as briefly as it can be written, since the journal keeps it."""
    board = blank_boards()[game]
    terrains = board.terrains(context)
    text = with_heading(text) if isinstance(board.map.layout, Lettered) else text
    reading = read_changes(board.map, text, terrains, context.answers, at_hand)
    if reading.map == board.map:
        said = statements(text, terrains)
        if not said.settings and not any(clause.hexes for clause in said.clauses):
            example = f"/map load terrain:{terrains[1].name}: {board.map.layout.example}"
            raise Invalid(t("That names no hexes."), [example])
    return write_map(reading.map), reading


class MapLoaded(Step):
    kind = "hexes.map-loaded"

    name: str
    terrain: int
    levels: int
    """How many hexes have each."""
    boards: BoardsUsed | None = None
    read_as: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)


class MapChanged(Step):
    kind = "hexes.map-changed"

    typed: str
    boards: BoardsUsed | None = None
    """Only if they changed."""
    read_as: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)


class WentDoubleBlind(Step):
    kind = "hexes.went-double-blind"


class LeftDoubleBlind(Step):
    kind = "hexes.left-double-blind"


class _MapAction(BoardAction[Board[Any]]):
    played: str

    def game(self) -> str:
        return self.played


class LoadMap(_MapAction):
    kind = "hexes.load-map"

    text: str
    read_as: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    """What the player said that some words of the original meant."""
    artwork: dict[str, Pin] = {}  # noqa: RUF012
    """The file of each real board, by its number."""

    def resolve(self, state: Board[Any], context: Context, dice: Dice) -> Outcome[Board[Any]]:
        chosen = BoardsAtHand(state.board_format(), context.library, self.artwork)
        blank = type(state).model_validate({}).map
        hex_map = read_changes(blank, self.text, state.terrains(context), {}, chosen).map
        loaded = MapLoaded(
            name=hex_map.name,
            terrain=sum(map(len, hex_map.terrain.values())),
            levels=sum(map(len, hex_map.levels.values())),
            boards=boards_used(hex_map, boards_at_hand(state, context)),
            read_as=self.read_as,
        )
        after, sightings = _on_map(state, hex_map, context.answers).with_sightings(state, context)
        return Outcome(after, (*sightings, loaded))


class SetMap(_MapAction):
    kind = "hexes.set-map"

    text: str = ""
    double_blind: bool = False

    def resolve(self, state: Board[Any], context: Context, dice: Dice) -> Outcome[Board[Any]]:
        after = state
        steps: list[Step] = []
        if self.text:
            at_hand = boards_at_hand(state, context, pins_of(state.map))
            reading = read_changes(state.map, self.text, state.terrains(context), context.answers, at_hand)
            after = _on_map(state, reading.map, context.answers)
            if after.map == state.map:
                raise Invalid(t("That would change nothing on the map."), ["/map show"])
            cut = "…" if len(self.text) > _MAX_ECHO else ""
            boards = boards_used(after.map, at_hand) if after.map.layout != state.map.layout else None
            steps.append(
                MapChanged(typed=self.text[:_MAX_ECHO] + cut, boards=boards, read_as=reading.read_as)
            )
        if self.double_blind:
            if not context.in_game:
                raise Illegal(
                    t("Double-blind play needs a game, so that each player has a side."), ["/game start"]
                )
            after = after.but(double_blind=True)
            steps.append(WentDoubleBlind())
        after, sightings = after.with_sightings(state, context)
        return Outcome(after, (*sightings, *steps))


class LeaveDoubleBlind(_MapAction):
    kind = "hexes.leave-double-blind"

    def resolve(self, state: Board[Any], context: Context, dice: Dice) -> Outcome[Board[Any]]:
        if not state.double_blind:
            raise Invalid(t("Double-blind play is already off."))
        if state.is_sealed:
            raise Illegal(t("Double-blind play lasts until the game ends."), ["/game end"])
        return Outcome(state.but(double_blind=False), (LeftDoubleBlind(),))


def _on_map(board: Board[Any], hex_map: HexMap, answers: Answers) -> Board[Any]:
    """Each unit stays in the hex of the same name."""
    old, new = board.map.layout, hex_map.layout
    if old == new:
        return board.but(map=hex_map)
    if board.is_sealed:
        # Refused wherever the units are, or the answer would tell where they are not.
        raise Illegal(t("The map's size and layout cannot change during double-blind play."), ["/game end"])
    units = []
    for unit in board.units:
        try:
            units.append(unit.but(hex=same_hexes([unit.hex], old, new, answers)[0]))
        except Invalid:
            cause = t(
                "{name} is in {hex}, and the new map has no hex of that name. Move or remove it first.",
                name=unit.name,
                hex=Code(old.name(unit.hex)),
            )
            raise Illegal(cause) from None
    return board.without_markers().but(map=hex_map, units=tuple(units))
