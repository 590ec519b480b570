"""Reading a map, from text such as `woods: 609 610; level 1: 308`, or from a table."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.left_out import LeftOut
from bot.lexicon.tables import on_line
from bot.questions import Answers, Choice, ask_all
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.map.clauses import Clause
from bot.rules.hexes.input.map.hex_lists import first_hexes, hexes_listed
from bot.rules.hexes.input.map.settings import ask_boards, laid_out, map_name
from bot.rules.hexes.input.map.statements import Statements, statements
from bot.rules.hexes.input.places import same_hexes
from bot.rules.hexes.input.terrain import (
    LEAVE_OUT,
    MAX_UNKNOWN,
    Described,
    describe,
    likely_terrains,
    not_a_terrain,
    picked_terrain,
    terrain_question,
    unknown_terrains,
)
from bot.rules.hexes.layout import Layout, Lettered
from bot.rules.hexes.maps import OPEN, HexMap, Terrain, grouped
from bot.rules.hexes.real_boards import NO_BOARDS, BoardsAtHand, typed_over
from bot.text import Code, Words, join, t

MAX_FILE_BYTES = 1_000_000
LOWEST, HIGHEST = -9, 20
_HILL_LEVELS = range(1, 5)

K = TypeVar("K", str, int)


@frozen
class MapReading:
    map: HexMap
    left_out: tuple[LeftOut, ...]
    read_as: dict[str, str]
    """For each word that was asked about, the answer in a map's own notation."""


def read_map(
    text: str, layout: Layout, terrains: Sequence[Terrain], answers: Answers | None = None
) -> HexMap:
    """`layout` holds unless the text states its own."""
    return read_changes(HexMap(layout=layout), text, terrains, answers or {}).map


def read_changes(
    old: HexMap, text: str, terrains: Sequence[Terrain], answers: Answers, at_hand: BoardsAtHand = NO_BOARDS
) -> MapReading:
    """`old` with what `text` says written over it."""
    said = statements(text, terrains)
    name, layout = old.name, old.layout
    for setting in said.settings:
        with on_line(setting.line):
            if setting.key == "name":
                name = map_name(setting.value)
            else:
                layout = laid_out(layout, setting)
    if isinstance(layout, Lettered) and (boards := layout.unplaced_boards(*first_hexes(said.clauses))):
        layout = ask_boards(boards, answers)
    printed = at_hand.map_of(layout) if _uses_artwork(old, said, at_hand.can_make(layout)) else None
    if isinstance(layout, Lettered):
        layout = layout.but(is_real=printed is not None)
    reader = _Reader(layout, terrains)
    for clause, places in zip(said.clauses, hexes_listed(said.clauses, layout, answers), strict=True):
        with on_line(clause.line):
            reader.read(clause, places)
    reader.settle_doubts(answers)
    kept_terrain, kept_levels = old.as_typed() if printed else (old.terrain, old.levels)
    terrain = _carried(kept_terrain, old.layout, layout, answers) | reader.terrain
    levels = _carried(kept_levels, old.layout, layout, answers) | reader.levels
    if printed:
        hex_map = typed_over(printed, name, terrain, levels)
    else:
        hex_map = HexMap(name=name, layout=layout, terrain=grouped(terrain, OPEN), levels=grouped(levels, 0))
    return MapReading(hex_map, (*said.left_out, *reader.left_out), reader.read_as)


def _uses_artwork(old: HexMap, said: Statements, is_at_hand: bool) -> bool:
    """Unless told, only boards with nothing typed on them take it up, so that a typed map stays as typed."""
    stated = {setting.key: setting.value for setting in said.settings}
    if "artwork" in stated:
        return stated["artwork"] == "yes"
    is_bare = old.is_blank and not any(clause.hexes for clause in said.clauses)
    return bool(old.artwork) or ("boards" in stated and is_bare and is_at_hand)


@frozen
class _Doubt:
    line: int
    words: str
    places: Sequence[Hex]


class _Reader:
    def __init__(self, layout: Layout, terrains: Sequence[Terrain]) -> None:
        self.terrain: dict[Hex, str] = {}
        self.levels: dict[Hex, int] = {}
        self.left_out: list[LeftOut] = []
        self.read_as: dict[str, str] = {}
        self._layout, self._terrains = layout, terrains
        self._described: dict[str, Described] = {"": Described(None)}
        self._unknown: dict[str, list[_Doubt]] = {}
        self._hills: list[_Doubt] = []

    def read(self, clause: Clause, places: Sequence[Hex]) -> None:
        if not clause.has_label:
            raise Invalid(
                t("{hex} has no terrain or level.", hex=Code(clause.hexes[0][:20])),
                [f"{self._terrains[1].name}: {clause.hexes[0][:20]}"],
            )
        typed = " ".join(clause.words)
        if typed not in self._described:
            self._described[typed] = describe(typed, self._terrains)
        described = self._described[typed]
        if described.terrain:
            self._set_terrain(places, described.terrain)
        elif unknown := described.unknown:
            if not places:
                raise Invalid(not_a_terrain(unknown, self._terrains))
            self._unknown.setdefault(unknown.lower(), []).append(_Doubt(clause.line, unknown, places))
            if len(self._unknown) > MAX_UNKNOWN:
                raise Invalid(t("Too many words are not terrains, such as {name}.", name=Code(unknown[:40])))
        if described.hill:
            self._hills.append(_Doubt(clause.line, typed, places))
        self._set_levels(places, clause.levels)

    def _set_levels(self, places: Sequence[Hex], typed: Sequence[str]) -> None:
        for level in set(map(_level, typed)):
            for place in places:
                if self.levels.setdefault(place, level) != level:
                    raise Invalid(t("{hex} is given two levels.", hex=Code(self._layout.name(place))))

    def _set_terrain(self, places: Sequence[Hex], terrain: Terrain) -> None:
        for place in places:
            if (first := self.terrain.setdefault(place, terrain.name)) != terrain.name:
                raise Invalid(
                    t(
                        "{hex} is given two terrains, {first} and {second}. A hex takes one.",
                        hex=Code(self._layout.name(place)),
                        first=next(each.title for each in self._terrains if each.name == first),
                        second=terrain.title,
                    )
                )

    def settle_doubts(self, answers: Answers) -> None:
        """Ask what each unknown word counts as, and how high the hills are that have no level."""
        hills = [hill for hill in self._hills if not all(map(self.levels.get, hill.places))]
        firsts = [doubts[0] for doubts in self._unknown.values()]
        others = {LEAVE_OUT: t("Leave it out")}
        questions = [terrain_question(first.words, self._terrains, others) for first in firsts]
        causes = (
            [unknown_terrains({each.words: each.line for each in firsts}, self._terrains)] if firsts else []
        )
        examples = [
            each.typed_name for first in firsts[:1] for each in likely_terrains(first.words, self._terrains)
        ]
        if hills:
            levels: dict[str, Words] = {str(level): t("Level {level}", level=level) for level in _HILL_LEVELS}
            questions.append(Choice("hill", t("The level of the hills"), levels | others))
            cause = t(
                "{name} needs a level. Any hill without one takes the same.", name=Code(hills[0].words[:40])
            )
            causes.append(t("Line {number}: {cause}", number=hills[0].line, cause=cause))
            examples.append(f"level 1: {self._layout.name(hills[0].places[0])}")
        facts = ask_all(answers, join("\n", causes), questions, examples)
        for question, doubts in zip(questions, self._unknown.values(), strict=False):
            self._settle_terrain(doubts, picked_terrain(facts[question.key], self._terrains))
        if hills:
            self._settle_hills(hills, facts["hill"])

    def _settle_terrain(self, doubts: Sequence[_Doubt], terrain: Terrain | None) -> None:
        if terrain is None:
            self.left_out += (LeftOut("cells", doubt.words, doubt.line) for doubt in doubts)
            return
        self.read_as[doubts[0].words[:40]] = terrain.typed_name
        for doubt in doubts:
            with on_line(doubt.line):
                self._set_terrain(doubt.places, terrain)

    def _settle_hills(self, hills: Sequence[_Doubt], answer: str) -> None:
        if answer == LEAVE_OUT:
            self.left_out += (LeftOut("cells", hill.words, hill.line) for hill in hills)
            return
        self.read_as[hills[0].words[:40]] = f"level {answer}"
        for place in (place for hill in hills for place in hill.places):
            self.levels[place] = self.levels.get(place) or int(answer)


def _level(typed: str) -> int:
    if re.fullmatch(r"[-+]?\d{1,2}", typed) and LOWEST <= int(typed) <= HIGHEST:
        return int(typed)
    cause = t(
        "{level} is not a level. Give a whole number from {lowest} to {highest}.",
        level=Code(typed[:20]),
        lowest=LOWEST,
        highest=HIGHEST,
    )
    raise Invalid(cause)


def _carried(groups: Mapping[K, Sequence[Hex]], old: Layout, new: Layout, answers: Answers) -> dict[Hex, K]:
    return {place: key for key, places in groups.items() for place in same_hexes(places, old, new, answers)}
