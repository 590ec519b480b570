"""An owner putting a platoon right, in words such as `A2 destroyed, A3 working, pinned`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.army import card_corrections, rule_corrections, train_corrections
from bot.rules.fow.army.roster import deployed, require_game, require_teams
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Car, Platoon, Status, Team, Trait, is_with_train, letter_of
from bot.rules.fow.input.corrections import Named, Rated, correction_words
from bot.rules.fow.input.grammar.teams import suits, team_fields
from bot.rules.fow.input.grammar.writing import write_flags, write_heading, write_team
from bot.rules.fow.input.words.fields import PLATOON_FLAGS, TEAM_FLAGS, platoon_fields, quoted
from bot.rules.fow.input.words.meanings import Meaning, Shape, Small, Token, Word
from bot.rules.fow.input.words.tokens import spelling
from bot.rules.fow.lookup import require_free, require_owner
from bot.rules.records import Value
from bot.text import t

MAX_CHANGE = 400
_EXAMPLES = ["A2 destroyed", "A1-A3 bailed, A4 working", "A pinned", "A4 aboard B1"]
_SET_DOWN = {"aboard": None, "riding": False}
_RECOVERIES: dict[Meaning, dict[str, Any]] = {
    Status.WORKING: {"destroyed": False, "bailed": False, "bogged": False},
    Word.REMOUNTED: {"bailed": False},
    Word.FREED: {"bogged": False},
    Word.DISMOUNTS: _SET_DOWN,
}
_SETTLES: dict[Meaning, dict[str, Any]] = {
    Shape.ARMOUR: {"armoured": None},
    Word.UNARMOURED: {"armour": None},
    Word.TANK_ASSAULT: {"tank_assault_known": True},
}


class Change(Value):
    """Both states are as a player would type them."""

    teams: tuple[str, ...] = ()
    platoon: str = ""
    before: str
    after: str


class Corrected(Step):
    kind = "fow.corrected"

    changes: tuple[Change, ...]
    platoons: tuple[str, ...] = ()


class Correct(Action[Battle]):
    kind = "fow.correct"
    ruleset = "fow"

    change: str
    platoon: str = ""
    teams: tuple[str, ...] = ()
    """Picked from a list, as if the change began by naming them."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        require_game(context)
        if len(self.change) > MAX_CHANGE:
            raise Invalid(t("A correction takes {most} characters at most.", most=MAX_CHANGE), _EXAMPLES)
        correction = _Correction(state, Combat(state.platoons, context, dice), self.platoon)
        own_first = sorted(state.platoons, key=lambda platoon: platoon.side != context.side)
        picked = [Named(team, letter_of(team), (team,)) for team in self.teams]
        correction.apply(chain(picked, correction_words(self.change, own_first, context.answers)))
        now = correction.combat.platoons
        require_free((each for each in state.platoons if each != now.get(each.letter)), context)
        changes = [change for each in state.platoons for change in _changes(each, now.get(each.letter))]
        if not changes:
            raise Invalid(t("That would change nothing."), ["/fow army"])
        changed = tuple(each.label for each in state.platoons if any(_changes(each, now.get(each.letter))))
        orders = {letter: orders for letter, orders in state.orders.items() if letter in now}
        done = tuple((who, deed) for who, deed in state.done if letter_of(who) in now)
        return Outcome(
            state.but(platoons=tuple(now.values()), orders=orders, done=done),
            (Corrected(changes=tuple(changes), platoons=changed),),
        )


class _Correction:
    """Each word applies to the teams or the platoon named last before it."""

    def __init__(self, battle: Battle, combat: Combat, platoon: str) -> None:
        self.battle, self.combat = battle, combat
        own = [each.letter for each in battle.platoons if each.side == combat.context.side]
        self.letters = (
            [deployed(battle, platoon, combat.context).letter] if platoon else own if len(own) == 1 else []
        )
        self.teams: list[str] = []
        self.naming = False
        """Whether the last word named something, so that another name adds to it."""

    def apply(self, words: Iterator[Token | Named | Rated]) -> None:
        for word in words:
            if isinstance(word, Named):
                self._name(word)
                continue
            self.naming = False
            if isinstance(word, Rated):
                card_corrections.rate(self.combat, word, self._platoons(), self.teams)
                continue
            card_corrections.require_on_a_card(word, self.battle)
            train_corrections.require_kept(word, self.battle, self.letters, self.teams)
            if word.meaning is Word.NOT:
                denied = next(words, word)
                self._clear(denied if isinstance(denied, Token) else word)
            elif word.meaning in (Word.ABOARD, Word.RIDING):
                self._board(word, next(words, word))
            else:
                self._set(word)
        if self.naming:
            raise Invalid(
                t("Say what has become of {teams}.", teams=" ".join(self.teams or self.letters)), _EXAMPLES
            )

    def _name(self, named: Named) -> None:
        if not self.naming:
            self.letters, self.teams, self.naming = [], [], True
        self.teams += require_teams(self.battle, named.teams)
        self.letters.append(named.letter)

    def _platoons(self) -> list[Platoon]:
        if not self.letters:
            raise Invalid(t("Name the platoon or its teams first."), _EXAMPLES)
        platoons = [self._platoon(letter) for letter in dict.fromkeys(self.letters)]
        for platoon in platoons:
            require_owner(platoon, self.combat.context)
        return platoons

    def _platoon(self, letter: str) -> Platoon:
        if letter not in self.combat.platoons:
            raise Invalid(t("{platoon} has been removed.", platoon=letter))
        return self.combat.platoons[letter]

    def _teams(self, word: Token) -> list[Team]:
        """Those named, or with only a platoon named, all of its teams that the word can apply to."""
        teams = [team for platoon in self._platoons() for team in platoon.teams]
        if self.teams:
            teams = [team for team in teams if team.id in self.teams]
        elif word.meaning is not Status.WORKING:
            teams = [team for team in teams if not team.destroyed and _suits(word, team)]
        for team in teams:
            if not _suits(word, team):
                raise Illegal(t("{word} does not suit {team}.", word=quoted([word]), team=team.id), _EXAMPLES)
        return teams

    def _set(self, word: Token) -> None:
        meaning = word.meaning
        if word.rule and not platoon_fields(word):
            rule_corrections.give(self.combat, word, self._platoons(), self._teams(word))
        elif fields := {"pinned": False} if meaning is Word.RALLIED else platoon_fields(word):
            for platoon in self._platoons():
                self.combat.change_platoon(platoon.letter, **fields)
        elif meaning is Word.REMOVE:
            self._remove()
        elif isinstance(meaning, Trait):
            rule_corrections.require_in_edition(word, meaning, self._platoons())
            for team in self._teams(word):
                self.combat.change(
                    team.id, traits=tuple(each for each in Trait if each in (*team.traits, meaning))
                )
        elif fields := _RECOVERIES.get(meaning) or team_fields(word):
            # A wreck that is said to be bailed or bogged is no wreck.
            revived = {"destroyed": False} if meaning in (Status.BAILED, Status.BOGGED) else {}
            for team in self._teams(word):
                self._change(team, _SETTLES.get(meaning, {}) | fields | revived)
        elif word.is_count or word.is_noun or meaning is Small.VAGUE:
            teams = [team for platoon in self._platoons() for team in platoon.teams]
            first = next((team for team in teams if not team.destroyed), None)
            cause = t("Name the teams by letter and number. `/fow army` lists them.")
            raise Invalid(cause, [f"{first.id} destroyed" if first else f"{teams[0].id} working"])
        else:
            raise Invalid(t("{word} is not understood there.", word=quoted([word])), _EXAMPLES)

    def _clear(self, word: Token) -> None:
        meaning = word.meaning
        if meaning in PLATOON_FLAGS:
            for platoon in self._platoons():
                self.combat.change_platoon(platoon.letter, **{PLATOON_FLAGS[meaning]: False})
        elif word.rule:
            rule_corrections.take_away(self.combat, word.rule, self._platoons(), self._teams(word))
        elif meaning in TEAM_FLAGS or isinstance(meaning, Trait):
            for team in self._teams(word):
                traits = tuple(trait for trait in team.traits if trait is not meaning)
                self._change(
                    team, {TEAM_FLAGS[meaning]: False} if meaning in TEAM_FLAGS else {"traits": traits}
                )
        else:
            raise Invalid(t("{word} is not understood there.", word=quoted([word])), ["A not dug in"])

    def _change(self, team: Team, fields: dict[str, Any]) -> None:
        """A team that dies or comes back leaves its vehicle, and a wreck's passengers are set down."""
        if fields.get("destroyed", team.destroyed) != team.destroyed:
            fields = _SET_DOWN | fields
            self._unload(team)
        self.combat.change(team.id, **fields)

    def _unload(self, vehicle: Team) -> None:
        for passenger in self.combat.passengers(vehicle.id):
            self.combat.change(passenger.id, **_SET_DOWN)

    def _board(self, word: Token, named: Token | Named | Rated) -> None:
        if not (isinstance(named, Named) and named.teams) or word.numbers:
            raise Invalid(t("Name the vehicle by its letter and number."), ["A4 aboard B1", "A4 riding B1"])
        vehicles = require_teams(self.battle, named.teams)
        for place, team in enumerate(self._teams(word)):
            vehicle_id = vehicles[place % len(vehicles)]
            require_owner(self._platoon(letter_of(vehicle_id)), self.combat.context)
            vehicle = self.combat.team(vehicle_id)
            same_side = self.combat.platoon_of(vehicle_id).side == self.combat.platoon_of(team.id).side
            if not vehicle.is_vehicle or vehicle.destroyed or team.destroyed or not same_side:
                raise Illegal(t("{vehicle} cannot carry {team}.", vehicle=vehicle.id, team=team.id))
            train_corrections.require_seat(self.combat, team, vehicle, riding=word.meaning is Word.RIDING)
            require_free([self.combat.platoon_of(vehicle_id)], self.combat.context)
            self.combat.change(team.id, aboard=vehicle.id, riding=word.meaning is Word.RIDING)

    def _remove(self) -> None:
        if self.teams:
            cause = t("Only a whole platoon can be removed.")
            raise Invalid(cause, [f"{self.teams[0]} destroyed", f"{self.letters[0]} remove"])
        named = self._platoons()
        letters = {platoon.letter for platoon in named}
        its_own = [
            each for each in self.combat.platoons.values() if each.belongs_to in letters and each not in named
        ]
        for platoon in its_own:
            self.combat.change_platoon(platoon.letter, belongs_to=None)
        for platoon in (*named, *filter(is_with_train, its_own)):
            for team in platoon.teams:
                self._unload(team)
            del self.combat.platoons[platoon.letter]


def _suits(word: Token, team: Team) -> bool:
    return team.car is Car.ARTILLERY if word.meaning is Word.BATTERY else suits(word.meaning, team.type)


def _state(team: Team) -> str:
    words = write_flags(team, TEAM_FLAGS)
    if team.aboard:
        words += [spelling(Word.RIDING if team.riding else Word.ABOARD), team.aboard]
    return " ".join(words) or spelling(Status.WORKING)


def _changes(before: Platoon, after: Platoon | None) -> Iterator[Change]:
    heading = write_heading(after) if after else spelling(Word.REMOVE)
    if heading != write_heading(before):
        yield Change(platoon=before.label, before=write_heading(before), after=heading)
    if after:
        yield from _team_changes(before.teams, after.teams)


def _team_changes(before: Sequence[Team], after: Sequence[Team]) -> Iterator[Change]:
    alike: dict[tuple[str, str], list[str]] = {}
    for old, new in zip(before, after, strict=True):
        for written in (_state, write_team):
            if written(old) != written(new):
                alike.setdefault((written(old), written(new)), []).append(old.id)
    return (Change(teams=tuple(teams), before=was, after=now) for (was, now), teams in alike.items())
