"""Taking one user out of stored JSON, whatever kind of record holds them."""

import json
import re
import zlib
from collections import defaultdict
from typing import Any

from bot.lexicon.spelling import folded
from bot.play.audit.seeds import SeedRevealed
from bot.play.ending import GameEnded
from bot.play.engine import chain
from bot.play.engine.caller import Person
from bot.play.engine.journal import Gist
from bot.play.game.phases import PhaseBegan
from bot.play.game.score import Scored
from bot.play.game.sealing import Opened, Secrets
from bot.play.game.starting import GameStarted
from bot.play.game.undoing import Undone
from bot.play.tournament.entries import AddEntrant
from bot.rules.core import Step
from bot.store.rows import Blanked, EntryRow

# Without these, the other players' log and report would show a wrong game.
_KEPT = {step.kind for step in (GameStarted, GameEnded, PhaseBegan, Scored, SeedRevealed, Undone)}
_ENTRANTS_BY_NAME = {"player", "opponent", "first", "second", "winners", "absent", "renamed"}
_NAMESAKES_NUMBER = re.compile(" #[0-9]+$")
_SECRET_FIELDS = {"number", "text", "salt"}
_OF_A_PLAYER: dict[str, Any] = {"faction": "–", "record": None, "records": []}
"""A campaign member's faction, and what was written about their units."""


class Erased(Step):
    """It stands for the command too."""

    kind = "erased"


class Blanker:
    """It must be shown entries oldest first, as it learns from them which notes and names are the user's."""

    def __init__(self, user: int, stand_in: Person) -> None:
        self.id = str(user)
        self.stand_in = stand_in
        self.written: dict[str, set[int]] = defaultdict(set)
        """The user's entries, by journal."""
        self.names: dict[str, set[str]] = defaultdict(set)
        """By tournament, whose steps often give a name with no id."""
        self._mention = re.compile(rf"(?<!\d){user}(?!\d)")

    @property
    def clues(self) -> tuple[str, ...]:
        """A deed with none of these in it needs no change."""
        return self.id, str(self.stand_in.id), f'"{Opened.kind}"', '"event":"tournament:'

    def learn_name(self, event: str, name: str) -> None:
        self.names[event].add(folded(name))

    def entry(self, row_id: int, row: EntryRow) -> Blanked | None:
        if row.user == self.stand_in.id:  # Blanked before a restart.
            self.written[row.journal].add(row.number)
            return None
        if row.deed and any(clue in row.deed for clue in self.clues):
            deed = json.loads(row.deed)
            blanked = self._deed(deed, row)
            if str(row.user) == self.id:
                self.written[row.journal].add(row.number)
                return Blanked(row_id, self.stand_in.id, chain.canonical(_emptied(blanked)))
            if blanked != deed:
                return Blanked(row_id, row.user, chain.canonical(blanked))
        return Blanked(row_id, row.user, None) if row.undo and self._is_in(row.undo, row.journal) else None

    def _deed(self, deed: Any, row: EntryRow) -> Any:
        command = deed["data"]["command"]
        if event := command["data"].get("event"):
            added = command["data"].get("user") if command["kind"] == AddEntrant.kind else None
            if added and added["id"] == self.id:
                self.learn_name(event, command["data"]["name"] or added["name"])
            elif str(row.user) == self.id:
                self.learn_name(event, deed["data"]["by"]["name"])
            for step in deed["data"]["steps"]:
                told = step["data"]
                for entrant in (told.get("before"), told.get("after"), *told.get("entered", ())):
                    if isinstance(entrant, dict) and entrant.get("user") == self.id:
                        self.learn_name(event, entrant["name"])
        blanked = self.json(deed, row.journal, event)
        steps = blanked["data"]["steps"]
        steps[:] = (step for step in steps if step["kind"] != Opened.kind or step["data"]["secrets"])
        if len(steps) < len(deed["data"]["steps"]):
            steps.append(Erased().stored())
        return blanked

    def _is_in(self, undo: bytes, journal: str) -> bool:
        text = zlib.decompress(undo).decode()
        if self.id in text:
            return True
        bodies = json.loads(text) if journal in self.written else ()
        notes = (json.loads(body) for _, name, body in bodies if body and name == Secrets.kind)
        return any(self.json(each, journal) != each for each in notes)

    def json(self, value: Any, scope: str, event: str | None = None) -> Any:
        """A copy with the stand-in for the user, and without the notes that they sealed in `scope`."""
        names, written = self.names.get(event or "", ()), self.written.get(scope, ())

        def is_own_note(item: Any) -> bool:
            return isinstance(item, dict) and item.keys() >= _SECRET_FIELDS and item["number"] in written

        def copy(item: Any, key: str = "") -> Any:
            if isinstance(item, dict):
                return {name: copy(inner, name) for name, inner in (item | self._disguise(item)).items()}
            if isinstance(item, list):
                return [copy(inner, key) for inner in item if not is_own_note(inner)]
            if not isinstance(item, str):
                return self.stand_in.id if str(item) == self.id else item
            if key in _ENTRANTS_BY_NAME and folded(_NAMESAKES_NUMBER.sub("", item)) in names:
                return self.stand_in.name
            return self._mention.sub(str(self.stand_in.id), item)

        return copy(value)

    def _disguise(self, fields: dict[str, Any]) -> dict[str, Any]:
        """What changes beside the id: in a person, a gist, an entrant, an order to add one, or a member."""
        name = {"name": self.stand_in.name}
        if self._is_user(fields):
            return name
        if fields.keys() == Gist.model_fields.keys() and self._is_user(fields["by"]):
            return {"steps": []}
        if fields.get("user") == self.id and "name" in fields:
            return name | {"user": None, "faction": "", "club": ""}
        if self._is_user(fields.get("user")):
            return name | {"details": {}}
        if self._is_user(fields.get("player")):
            return {key: blank for key, blank in _OF_A_PLAYER.items() if key in fields}
        return {}

    def _is_user(self, value: Any) -> bool:
        return isinstance(value, dict) and value.get("id") == self.id and "name" in value


def _emptied(deed: Any) -> Any:
    erased, kept = Erased().stored(), [step for step in deed["data"]["steps"] if step["kind"] in _KEPT]
    for step in kept:
        if step["kind"] == PhaseBegan.kind:
            step["data"] |= {"note": "", "photo": None}
    return deed | {"data": deed["data"] | {"command": erased, "steps": [*kept, erased], "real_dice": []}}
