"""Which model of a mixed unit takes the next wound. Models are known by their places in the unit."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.dice.sources import Dice
from bot.frozen import frozen
from bot.rules.records import Value
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.units import Model
from bot.rules.w40k.editions import Edition, Toughness
from bot.rules.w40k.sequence.damage import UnsavedWound, inflict_damage
from bot.rules.w40k.sequence.plan import DamageRoll, SaveRoll

Places = tuple[int, ...]
"""Places, from the model that the defender would lose first."""


class ModelGroup(Value):
    """Models between which there is nothing to choose."""

    name: str
    weapons: tuple[str, ...]
    """Those that tell it from others of its name."""
    places: Places


def toughnesses(models: Sequence[Model], edition: Edition) -> Counter[int]:
    """Of the models that have a say in the unit's Toughness."""
    alive = [model for model in models if model.is_alive]
    if edition.toughness is Toughness.BODYGUARDS:
        alive = [model for model in alive if model.leader is None] or alive
    return Counter(model.toughness for model in alive)


def toughness_of(models: Sequence[Model], edition: Edition) -> int:
    """Where the defender may pick, as in a tie, the highest is taken."""
    counts = toughnesses(models, edition)
    if edition.toughness is Toughness.MAJORITY:
        return max(counts, key=lambda toughness: (counts[toughness], toughness))
    return max(counts)


def model_groups(models: Sequence[Model]) -> list[ModelGroup]:
    """In the suggested order: the rank and file, then specialists and sergeants, then characters."""
    alike: dict[Model, list[int]] = {}
    for place, model in enumerate(models):
        fresh = model.but(lost=0, picked_in="", weapons=tuple(sorted(model.weapons)))
        alike.setdefault(fresh, []).append(place)

    def worth(model: Model) -> tuple[bool, bool, int, int]:
        return model.character, model.leader is not None, model.wounds, -len(alike[model])

    def telling(model: Model) -> tuple[str, ...]:
        namesakes = [other for other in alike if other.name == model.name]
        own = dict.fromkeys(model.weapons)
        return tuple(weapon for weapon in own if any(weapon not in other.weapons for other in namesakes))

    return [
        ModelGroup(name=model.name, weapons=telling(model), places=tuple(alike[model]))
        for model in sorted(alike, key=worth)
    ]


def order_of(groups: Sequence[ModelGroup]) -> Places:
    return tuple(dict.fromkeys(place for group in groups for place in group.places))


class Allocation:
    """A unit's models as they stand, and the edition's rules on which is hit next."""

    def __init__(
        self, models: Sequence[Model], edition: Edition, order: Places = (), phase: str = ""
    ) -> None:
        self.models = list(models)
        self.edition = edition
        self.order = order or order_of(model_groups(models))
        self.phase = phase

    def is_shielded(self, place: int) -> bool:
        """Whether it is a character that takes no wound while another model can."""
        model = self.models[place]
        if not self.edition.shields_characters:
            return False
        if model.character:
            return model.leader is not None or self.edition.saves_in_groups
        # A typed leader may not say which of its models is the character.
        comrades = (other for other in self.models if other.leader == model.leader)
        return model.leader is not None and not any(other.character for other in comrades)

    def is_bound(self, place: int) -> bool:
        """Whether it must be taken before its fellows (W40-12, W40-13)."""
        model = self.models[place]
        picked = self.edition.keeps_picked_model and model.picked_in == self.phase != ""
        return model.lost > 0 or picked

    def queue(self, *, precision: bool = False, mortal: bool = False) -> list[int]:
        """The living, in the order in which they are hit. Each takes every wound until it falls.

        Shielded characters come last. Before them come the wounded, then a model that was already given
        an attack, then the rest in the defender's order. Precision puts the characters first instead.
        """
        queue = [place for place in self.order if self.models[place].is_alive]
        queue.sort(key=lambda at: (self.is_shielded(at), not self.models[at].lost, not self.is_bound(at)))
        if self.edition.saves_in_groups and not mortal:
            # In 11th, models with the same Wounds and saves are all taken before the next such group.
            groups = list(dict.fromkeys(map(self._group, queue)))
            queue.sort(key=lambda place: groups.index(self._group(place)))
        if precision:
            queue.sort(key=lambda place: not self.is_shielded(place))
        return queue

    def _group(self, place: int) -> tuple[int, ...]:
        model = self.models[place]
        return (place,) if self.is_shielded(place) else (model.wounds, model.save, model.invuln)

    def left(self, place: int) -> int:
        return self.models[place].wounds - self.models[place].lost

    def hurt(self, place: int, wounds: int) -> None:
        self.models[place] = self.models[place].but(lost=self.models[place].lost + wounds)

    def pick(self, place: int) -> None:
        if self.edition.keeps_picked_model and self.models[place].picked_in != self.phase:
            self.models[place] = self.models[place].but(picked_in=self.phase)


@frozen
class Wounds:
    """Wounds from one weapon group that are about to be allocated."""

    faces: Sequence[int]
    """A save die for each."""
    saves: Mapping[int, SaveRoll] | None
    """What the model in each place needs. None for devastating wounds, which allow no save."""
    damage: Mapping[int, DamageRoll]
    """What one does to the model in each place."""
    precision: bool


@frozen
class AllocatedWound:
    place: int
    face: int
    fnp: int
    unsaved: UnsavedWound | None


def take_wounds(allocation: Allocation, wounds: Wounds, dice: Dice, spent: set[Key]) -> list[AllocatedWound]:
    """Each model in turn saves and suffers until it falls (W40-11 to W40-13). Any wounds left are lost."""
    saves, taken = wounds.saves, list[AllocatedWound]()
    faces = sorted(wounds.faces) if allocation.edition.saves_in_groups else list(wounds.faces)
    for place in allocation.queue(precision=wounds.precision, mortal=saves is None):
        harm = wounds.damage[place]
        damage = harm.devastating if saves is None else harm.normal
        fnp = feel_no_pain(allocation.models[place], mortal=saves is None, psychic=harm.psychic)
        while faces and allocation.left(place):
            allocation.pick(place)
            face, unsaved = faces.pop(0), None
            if saves is None or face < saves[place].need:
                unsaved = inflict_damage(damage, fnp, allocation.left(place), dice, spent)
                allocation.hurt(place, unsaved.lost)
            taken.append(AllocatedWound(place, face, fnp, unsaved))
    return taken


def feel_no_pain(model: Model, *, mortal: bool, psychic: bool) -> int:
    """The best that covers the attack (W40-E18, W40-E30)."""
    usual = fnp_against_mortals(model) if mortal else model.fnp
    return min(usual, model.fnp_against_psychic) if psychic else usual


def fnp_against_mortals(model: Model) -> int:
    """Only one Feel No Pain may be used on a wound, so the better is."""
    return min(model.fnp, model.fnp_against_mortals)


def defenders_choices(
    allocation: Allocation, wounds: int, most_damage: int, *, precision: bool
) -> list[ModelGroup]:
    """The groups whose order could matter to so many wounds; none if the rules settle it all."""
    queue, groups = allocation.queue(precision=precision), model_groups(allocation.models)
    free = [place for place in queue if not allocation.is_bound(place)]
    open_to_choice, within_reach = set[int](), set[int]()
    for place in queue:
        if wounds <= 0:
            break
        within_reach.add(place)
        shielded = allocation.is_shielded(place)
        if place in free and not (precision and shielded):
            peers = {each for each in free if allocation.is_shielded(each) == shielded}
            if sum(not peers.isdisjoint(group.places) for group in groups) > 1:
                open_to_choice |= peers
        wounds -= math.ceil(allocation.left(place) / most_damage)  # The fewest that could slay it.
    narrowed = (
        group.but(places=tuple(sorted(open_to_choice.intersection(group.places)))) for group in groups
    )
    choices = [group for group in narrowed if group.places]
    return choices if _order_matters(choices, allocation.models, within_reach) else []


def _order_matters(groups: Sequence[ModelGroup], models: Sequence[Model], within_reach: set[int]) -> bool:
    """With one statline, the rank and file fall first: only a choice between others' wargear is left."""
    kinds = [models[group.places[0]].but(name="", leadership=None, picked_in="") for group in groups]
    if len({kind.but(weapons=(), wargear=()) for kind in kinds}) > 1:
        return True
    if len(groups) > 1 and len(groups[0].places) > len(groups[1].places):
        others = {place for group in groups[1:] for place in group.places}
        kinds = kinds[1:] if others & within_reach else []
    return len({(*sorted(kind.weapons), *kind.wargear) for kind in kinds}) > 1
