"""From the effects in force to changes: for the models that use each weapon, and for each model attacked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.lexicon.spelling import comparable
from bot.rules.w40k.abilities.conditions import Exchange
from bot.rules.w40k.abilities.reckoning import Notes, Reckoning, Source
from bot.rules.w40k.datasheets.changes import CONCEALMENT, OF_MODELS, Change, changed_weapon
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.units import Model, Profile, Unit, changed_model
from bot.rules.w40k.editions import Edition
from bot.rules.w40k.sequence.allocation import toughness_of

Grant = tuple[str, Change]
"""A change, with the name of the ability that gives it."""

_REDUCTIONS = (Key.LESS_DAMAGE, Key.HALF_DAMAGE)
_OF_THE_HIT_ROLL = ("hit_mod", "reroll_hits", "ballistic_skill", "weapon_skill")


def _key(change: Change) -> Key | None:
    return change.keyword.key if change.keyword else None


def _changes(sources: Iterable[Source], *, defending: bool = True) -> list[tuple[Source, Change]]:
    return [
        (each, change)
        for each in sources
        if each.effect.defending == defending
        for change in each.effect.changes
    ]


def _once(grants: Iterable[tuple[Source, Change]]) -> list[Grant]:
    """Two copies of an ability count once (W40-E17)."""
    unique = {(comparable(source.name), source.place, change): source.name for source, change in grants}
    return [(name, change) for (_, _, change), name in unique.items()]


def _everyone(unit: Unit) -> frozenset[int]:
    return frozenset(at for at, model in enumerate(unit.models) if model.is_alive)


class Grants:
    """Ask `for_weapon` of each weapon in turn, and then `defenders`."""

    def __init__(self, reckoning: Reckoning, edition: Edition, notes: Notes) -> None:
        self._reckoning, self._edition, self._notes = reckoning, edition, notes
        self._target = reckoning.target
        self._in_force: dict[Exchange, list[Source]] = {}

    def for_weapon(self, given: Exchange, users: Sequence[int]) -> list[tuple[int, list[Grant]]]:
        """How many of the weapon's `users` get each set of changes. `given` has only the typed ones."""
        shares: list[tuple[int, list[Grant]]] = []
        for sources, count in Counter(map(self._reckoning.reaching, users)).items():
            # A condition may rest on a Strength, Toughness or weapon ability that another effect changes.
            first = self._reckoning.in_force(sources, given, Notes())
            changes = [change for _, change in _once(_changes(first, defending=False))]
            exchange = replace(
                given,
                weapon=changed_weapon(given.weapon, changes, melee=given.profile.melee),
                toughness=given.toughness + self._extra_toughness(first),
            )
            self._in_force[exchange] = self._reckoning.in_force(sources, exchange, self._notes)
            shares.append((count, self._for_rolls(exchange)))
        return shares

    def _extra_toughness(self, sources: Sequence[Source]) -> int:
        changed, edition = self._changed(_changes(sources)), self._edition
        return toughness_of(changed, edition) - toughness_of(self._target.models, edition)

    def _for_rolls(self, exchange: Exchange) -> list[Grant]:
        sources = self._in_force[exchange]
        theirs = (
            (source, change)
            for source, change in _changes(sources)
            if change.what not in OF_MODELS and self._covers_all(change, sources)
        )
        grants = _once([*_changes(sources, defending=False), *theirs])
        return [(name, change) for name, change in grants if not _is_moot(change, exchange)]

    def _covers_all(self, change: Change, sources: Sequence[Source]) -> bool:
        """Whether every model has it, from one ability or several, as Stealth needs (W40-E14)."""
        reached = (each.reaches(self._target) for each, given in _changes(sources) if given == change)
        return frozenset[int]().union(*reached) >= _everyone(self._target)

    def defenders(self) -> tuple[Model, ...]:
        """The target's models, with what they have against all of this attack."""
        grants = list(self._against_mortals())
        for source, change in dict.fromkeys(
            each for sources in self._in_force.values() for each in _changes(sources)
        ):
            against = [exchange for exchange, sources in self._in_force.items() if source in sources]
            if change.what not in OF_MODELS and all(
                self._covers_all(change, self._in_force[each]) for each in against
            ):
                continue
            if placed := self._placed(change, against):
                grants.append((source, placed))
            elif _is_allocated(change) and not all(_is_moot(change, each) for each in against):
                self._notes.left_out.setdefault(source.name, "")
        self._notes.applied += (source.name for source, _ in grants)
        return self._changed(grants)

    def _placed(self, change: Change, against: Sequence[Exchange]) -> Change | None:
        """A model has one set of figures for the whole attack, and Feel No Pain against Psychic besides."""
        if len(against) == len(self._in_force):
            return change if change.what in OF_MODELS or _key(change) in _REDUCTIONS else None
        psychic = [each for each in self._in_force if each.weapon.has(Key.PSYCHIC)]
        return (
            replace(change, what="fnp_against_psychic")
            if change.what == "fnp" and against == psychic
            else None
        )

    def _against_mortals(self) -> Iterator[tuple[Source, Change]]:
        for exchange, usual in self._in_force.items():
            if exchange.weapon.has(Key.DEVASTATING_WOUNDS):
                rest = [
                    each for each in self._reckoning.sources if each.effect.defending and each not in usual
                ]
                sources = self._reckoning.in_force(rest, replace(exchange, mortal=True), self._notes)
                for source, change in _changes(sources):
                    if change.what == "fnp":
                        yield source, replace(change, what="fnp_against_mortals")

    def _changed(self, grants: Sequence[tuple[Source, Change]]) -> tuple[Model, ...]:
        reach = {source: source.reaches(self._target) for source, _ in grants}
        return tuple(
            _protected(
                model, [change for _, change in _once(each for each in grants if at in reach[each[0]])]
            )
            for at, model in enumerate(self._target.models)
        )


def _protected(model: Model, changes: Sequence[Change]) -> Model:
    if not changes:
        return model
    less = (each.keyword.value.plus for each in changes if each.keyword and _key(each) is Key.LESS_DAMAGE)
    halves = any(_key(each) is Key.HALF_DAMAGE for each in changes)
    return changed_model(model, changes).but(less_damage=max(less, default=0), halves_damage=halves)


def _is_allocated(change: Change) -> bool:
    """Hits and wounds are rolled against a unit, so what one model has against them is idle (W40-E27)."""
    return change.what not in ("hit_mod", "wound_mod") and _key(change) is not Key.STEALTH


def _is_moot(change: Change, exchange: Exchange) -> bool:
    weapon = exchange.weapon
    if change.what in _OF_THE_HIT_ROLL:
        return weapon.skill is None or weapon.has(Key.TORRENT)
    return exchange.profile.melee and _key(change) in CONCEALMENT


def users_of(unit: Unit, profile: Profile) -> Iterator[int]:
    """A place for each one carried. Those with the least else to use come first."""
    kind = {each.weapon for each in unit.profiles if each.melee == profile.melee}
    places = sorted(_everyone(unit), key=lambda at: (len(kind.intersection(unit.models[at].weapons)), at))
    return (at for at in places for name in unit.models[at].weapons if name == profile.weapon)
