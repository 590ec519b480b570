"""Which effects one attack gets. Dice and odds both follow it, and it keeps count of what was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.errors import Illegal
from bot.lexicon.spelling import comparable
from bot.rules.core import Step
from bot.rules.w40k.abilities.calls import Called, is_in_force, may_call
from bot.rules.w40k.abilities.conditions import Exchange, Truth, holds, is_same
from bot.rules.w40k.abilities.holders import Held, held_by
from bot.rules.w40k.abilities.toggles import Switches, Toggle, toggles_for
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.effects import Beneficiary, Call, Condition, Effect, Fact
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.sources import Sourced
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.mentions import is_any_of, keywords_of, keywords_of_model, leaders_of
from bot.rules.w40k.input.prose import bears_on
from bot.rules.w40k.input.prose.named_units import units_named
from bot.text import t

MAX_WORDS = 60


@dataclass(eq=False)
class Source:
    """One effect of one ability."""

    held: Held
    place: int
    effect: Effect

    @property
    def name(self) -> str:
        return self.held.name

    def reaches(self, unit: Unit) -> frozenset[int]:
        """The places of the beneficiary's living models that it changes (W40-E26, W40-E27)."""
        if self.effect.beneficiary is Beneficiary.MODEL or self.held.ability.kind == "core":
            return self.held.bearers
        if self.effect.beneficiary is Beneficiary.LEADERS:
            names = [name for each in self.effect.conditions if each.fact is Fact.LED for name in each.names]
            others = leaders_of(unit, names) - {self.held.ability.leader}
            return frozenset(
                at for at, each in enumerate(unit.models) if each.leader in others and each.is_alive
            )
        wanted = [each.names for each in self.effect.conditions if each.is_of_model and unit.parts]
        alive = [at for at, model in enumerate(unit.models) if model.is_alive]
        for keywords in wanted:
            # If none has it, the condition itself fails or is asked about.
            alive = [
                at for at in alive if is_any_of(keywords, keywords_of_model(unit.models[at], unit))
            ] or alive
        return frozenset(alive[:1] if self.effect.selection and self.effect.selection.is_one_model else alive)


class EffectsNoted(Step):
    kind = "w40k.effects_noted"

    applied: tuple[str, ...]
    not_applied: tuple[str, ...]
    sources: tuple[Sourced, ...] = ()
    edition: int = 0


@dataclass
class Notes:
    """What a reply has to say of the abilities (W40-E23)."""

    applied: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Each ability, and the words of what it lacked."""
    toggles: list[Toggle] = field(default_factory=list)
    calls: dict[tuple[str, str], Called] = field(default_factory=dict)
    situations: set[Key] = field(default_factory=set)
    """Those that some condition asks about."""

    def not_applied(self) -> Iterator[str]:
        """An ability that was applied in part is told apart by the part that was not."""
        for name, words in self.left_out.items():
            cut = words if len(words) <= MAX_WORDS else f"{words[:MAX_WORDS].rpartition(' ')[0]}…"
            yield f"{name} ({cut or '…'})" if name in self.applied else name


def abilities_about(attacker: Unit, target: Unit, battle: Battle) -> list[Held]:
    """The two units' own, and in a game those of every other unit on the table."""
    in_game = attacker.deployed or target.deployed
    others = (each for each in battle.units if not is_same(each, attacker) and not is_same(each, target))
    units = [attacker, target, *(each for each in others if in_game)]
    overridden = {unit.name: {comparable(each.name) for each in unit.effects} for unit in units}
    return [
        held
        for unit in units
        for held in held_by(unit, battle)
        if comparable(held.name) not in overridden[unit.name]
        and (held.owner or unit is attacker or unit is target)
    ]


class Reckoning:
    """One unit's attack on one target."""

    def __init__(self, attacker: Unit, target: Unit, battle: Battle, switches: Switches) -> None:
        self.attacker, self.target, self.battle, self.switches = attacker, target, battle, switches
        self.abilities = abilities_about(attacker, target, battle)
        self.sources = [
            Source(held, place, effect)
            for held in self.abilities
            for place, effect in enumerate(held.effects)
            if self._is_aimed_here(held, effect) and (self._is_present(held) or effect.selection)
        ]

    def _is_present(self, held: Held) -> bool:
        """A unit in reserve or in a transport helps nobody else, though its marks stay (W40-E25)."""
        is_here = held.unit is self.attacker or held.unit is self.target
        return bool(held.bearers) and (is_here or not self.battle.whereabouts(held.unit))

    def _is_aimed_here(self, held: Held, effect: Effect) -> bool:
        unit = self.target if effect.defending else self.attacker
        # A player's effect for an army's rule is for the units that its wording names.
        if held.ability.is_players and held.owner is None and not self._is_about(held, unit):
            return False
        match effect.beneficiary:
            case Beneficiary.FRIENDS:
                return held.unit.side == unit.side
            case Beneficiary.ENEMIES:
                return held.unit.side != unit.side
            case _:
                return held.unit is unit

    def reaching(self, user: int) -> tuple[Source, ...]:
        """The effects that might change the attacks of the model in that place."""
        return tuple(
            each for each in self.sources if each.effect.defending or user in each.reaches(self.attacker)
        )

    def in_force(self, sources: Sequence[Source], exchange: Exchange, notes: Notes) -> list[Source]:
        """Less those that another applies instead of. A second copy of an aura is not asked about."""
        met: list[Source] = []
        for source in sources:
            is_copy = any((each.name, each.effect) == (source.name, source.effect) for each in met)
            is_needless = (
                is_copy
                and source.effect.beneficiary is not Beneficiary.MODEL
                and source.held.ability.kind != "core"
            )
            if not is_needless and self._is_met(source, exchange, notes):
                met.append(source)
        _require_one_outcome(met)
        replaced = {(source.name, place) for source in met for place in source.effect.replaces}
        return [source for source in met if (source.name, source.place) not in replaced]

    def _is_met(self, source: Source, exchange: Exchange, notes: Notes) -> bool:
        held, effect, call = source.held, source.effect, source.effect.call
        truths = {each: self._holds(each, held, exchange) for each in effect.conditions}
        if failed := [each for each, truth in truths.items() if truth is False]:
            if all(self._awaits_mark(source, each) for each in failed):
                notes.left_out.setdefault(held.name, "")
            return False
        is_called_now = call is not None and not is_in_force(held, call)
        if call and is_called_now and not may_call(held, call):
            return False
        notes.situations.update(_situations(effect.conditions))
        toggles = list(toggles_for(held, effect, [each for each, truth in truths.items() if truth is None]))
        notes.toggles += toggles
        lacking = [each for each in toggles if not self.switches.has(each)]
        if lacking or held.ability.is_off or held.name in self.switches.off:
            notes.left_out.setdefault(held.name, ", ".join(each.situation or each.words for each in lacking))
            return False
        if call and is_called_now:
            _note_call(held, call, notes)
        return True

    def _holds(self, condition: Condition, held: Held, exchange: Exchange) -> Truth:
        """What rests on a rule that its army has yet to call follows that rule's own toggle."""
        truth = holds(condition, held, exchange, self.battle)
        if truth is not None or condition.fact is not Fact.CALLED:
            return truth
        names = set(map(comparable, condition.names))
        toggles = [
            Toggle(ability=rule.name, words=effect.call.words)
            for rule in held_by(held.unit, self.battle)
            if rule.owner is None and comparable(rule.name) in names
            for effect in rule.effects
            if effect.call
        ]
        return any(map(self.switches.has, toggles)) != condition.negated if toggles else None

    def _awaits_mark(self, source: Source, condition: Condition) -> bool:
        """A unit's own quarry, or its army's, has yet to be picked. That is easily forgotten."""
        held = source.held
        is_own = source.effect.beneficiary in (Beneficiary.MODEL, Beneficiary.UNIT) or held.owner is None
        names = set(map(comparable, condition.names or (held.name,)))
        marks = (mark for unit in self.battle.units for mark in unit.marks if mark.side == held.unit.side)
        is_picked = any(comparable(mark.ability) in names for mark in marks)
        return condition.fact is Fact.MARKED and is_own and not is_picked

    def unread(self, *, melee: bool) -> Iterator[str]:
        """The abilities with no effect on record that may change this attack."""
        pair = self.attacker, self.target
        for held in self.abilities:
            if held.effects or not self._is_present(held):
                continue
            bearing = bears_on(held.ability)
            is_own = bearing.attacking if held.unit.side == self.attacker.side else bearing.defending
            is_here = held.unit is self.attacker or held.unit is self.target
            is_its_own = is_here and held.owner is not None
            may_reach = (is_here or bearing.others) and (is_its_own or self._is_about(held, *pair))
            if bearing.melee in (None, melee) and is_own and may_reach:
                yield held.name

    def _is_about(self, held: Held, *units: Unit) -> bool:
        """A typed unit may have no keywords, and one that no unit has may be for a player to give."""
        names = units_named(held.ability.text)
        if not names or any(not unit.keywords or is_any_of(names, keywords_of(unit)) for unit in units):
            return True
        return not any(is_any_of(names, keywords_of(unit)) for unit in self.battle.units)


def _situations(conditions: Sequence[Condition]) -> Iterator[Key]:
    for each in conditions:
        yield from map(Key, each.names) if each.fact is Fact.SITUATION else _situations(each.either)


def _note_call(held: Held, call: Call, notes: Notes) -> None:
    others = (
        other
        for (name, words), (_, other) in notes.calls.items()
        if name == held.name and words != call.words
    )
    if call.is_option and any(other.is_option for other in others):
        raise _one_at_a_time(held.name)
    notes.calls[held.name, call.words] = held, call


def _require_one_outcome(met: Sequence[Source]) -> None:
    outcomes: dict[str, str] = {}
    for each in met:
        if each.effect.outcome and outcomes.setdefault(each.name, each.effect.outcome) != each.effect.outcome:
            raise _one_at_a_time(each.name)


def _one_at_a_time(ability: str) -> Illegal:
    cause = t("{ability} gives one of its options at a time. Tick just one.", ability=ability)
    return Illegal(cause, ["/play"], ["W40-E22"])
