"""Units as a list gives them, and as a game leaves them."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.records import Record, Value
from bot.rules.w40k.datasheets.changes import Change, changed_number
from bot.rules.w40k.datasheets.effects import Ability, Mark, Use
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE, MAX_STRENGTH, Target

MAX_UNITS = 60
MAX_UNIT_MODELS = 100


class Profile(Value):
    """A weapon, or one firing mode of it. Text fields are as `/w40k attack` takes them."""

    weapon: str
    mode: str = ""
    """A model uses one mode of a weapon at a time."""
    melee: bool = False
    range: int | None = None
    attacks: str
    skill: str
    strength: int
    """In 8th and 9th these three are worked out from the bearer, so bearers may differ in profile."""
    ap: int = 0
    damage: str = "1"
    abilities: str = ""

    @property
    def title(self) -> str:
        return f"{self.weapon} ({self.mode})" if self.mode else self.weapon


class Model(Value):
    name: str
    toughness: int
    save: int = IMPOSSIBLE
    invuln: int = IMPOSSIBLE
    fnp: int = IMPOSSIBLE
    fnp_against_mortals: int = IMPOSSIBLE
    wounds: int = 1
    leadership: int | None = None
    character: bool = False
    leader: str | None = None
    """The name of its own unit, if it is attached to this one."""
    weapons: tuple[str, ...] = ()
    """`Profile.weapon` names, once for each that it carries."""
    lost: int = 0
    picked_in: str = ""
    """The phase in which it was last given an attack (W40-13)."""
    wargear: tuple[str, ...] = ()
    """The names of the wargear abilities and enhancements that it bears."""
    fnp_against_psychic: int = IMPOSSIBLE
    less_damage: int = 0
    halves_damage: bool = False
    """These two are for a model that differs in this from the rest of its unit."""

    @property
    def is_alive(self) -> bool:
        return self.lost < self.wounds

    def as_target(self, models: int, name: str | None = None) -> Target:
        return Target(
            toughness=self.toughness,
            save=self.save,
            invuln=self.invuln,
            fnp=self.fnp,
            wounds=self.wounds,
            models=models,
            wounded=self.lost,
            name=name,
        )


def changed_model(model: Model, changes: Sequence[Change]) -> Model:
    """A model that is granted an invulnerable save or Feel No Pain keeps its own if that is better."""

    def best(what: str, own: int) -> int:
        return min([own, *(change.amount.plus for change in changes if change.what == what)])

    return model.but(
        toughness=changed_number("toughness", model.toughness, changes, 1, MAX_STRENGTH),
        save=changed_number("save", model.save, changes, 1, IMPOSSIBLE, better=-1),
        invuln=best("invuln", model.invuln),
        fnp=best("fnp", model.fnp),
        fnp_against_mortals=best("fnp_against_mortals", model.fnp_against_mortals),
        fnp_against_psychic=best("fnp_against_psychic", model.fnp_against_psychic),
    )


class NamedEffect(Value):
    """An aura or a stratagem. `changes` is text that `read_changes` reads."""

    name: str
    changes: str
    lasts: Literal["phase", "turn", "game"]
    leader: str | None = None
    """The attached leader who brought it."""


class Part(Value):
    """What a bodyguard or a leader had of its own before they joined."""

    name: str
    keywords: tuple[str, ...]
    abilities: tuple[str, ...]
    doubts: tuple[str, ...]
    points: int | None = None
    source: str = ""
    may_join: bool = True
    """False for a leader whose datasheet does not list the bodyguard."""


class Unit(Value):
    name: str
    """Unique within its army."""
    models: tuple[Model, ...]
    """The slain stay in their places, so that they can be revived."""
    profiles: tuple[Profile, ...] = ()
    keywords: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    """Names of abilities. One that is not also in `printed` has no wording, and cannot be applied."""
    doubts: tuple[str, ...] = ()
    """What the import could not read, as the list had it."""

    side: int = 0
    deployed: bool = False
    edition: int | None = None
    """That of the list that it came from."""
    effects: tuple[NamedEffect, ...] = ()
    spent: tuple[str, ...] = ()
    """One Shot weapons that have been fired."""
    last_shooting: str = ""
    last_fight: str = ""
    """What was declared last time."""
    battle_shocked: bool = False
    slain_this_turn: int = 0
    parts: tuple[Part, ...] = ()
    """The bodyguard and then each leader, while any is attached."""
    printed: tuple[Ability, ...] = ()
    marks: tuple[Mark, ...] = ()
    uses: tuple[Use, ...] = ()
    source: str = ""
    """Where its figures came from, if not from the player."""
    points: int | None = None
    capacity: int | None = None
    """How many models it can transport."""

    @property
    def alive(self) -> tuple[Model, ...]:
        return tuple(model for model in self.models if model.is_alive)

    def with_models(self, models: Sequence[Model]) -> "Unit":
        """After losses, which are added to those of this turn."""
        slain = len(self.alive) - sum(model.is_alive for model in models)
        return self.but(models=tuple(models), slain_this_turn=self.slain_this_turn + slain)

    def places(self, name: str = "") -> list[int]:
        """Where the models of that name stand. No name means all of them."""
        return [place for place, model in enumerate(self.models) if name in ("", model.name)]


class Stratagem(Value):
    """A detachment's own, in the words of the player's file."""

    name: str
    cost: int
    phases: tuple[str, ...] = ()
    """None listed is any."""
    turn: Literal["own", "enemy", "either"] = "either"
    when: str = ""
    target: str = ""
    effect: str = ""
    restrictions: str = ""


class ArmyRules(Value):
    """What belongs to an army as a whole."""

    faction: str = ""
    detachments: tuple[str, ...] = ()
    points_limit: int | None = None
    abilities: tuple[Ability, ...] = ()
    """Its army and detachment rules."""
    stratagems: tuple[Stratagem, ...] = ()


class ListChecks(Value):
    """Where a text list and the reading of it disagree. Each pair is what it states, and what was read."""

    points: tuple[int, int] | None = None
    editions: tuple[int, int] | None = None
    skipped: tuple[str, ...] = ()
    """Lines that were not read."""


class Army(Record):
    kind = "w40k.army"

    name: str
    edition: int | None = None
    units: tuple[Unit, ...]
    unread: tuple[str, ...] = ()
    """Units of the list that have no statline that could be read."""
    rules: ArmyRules = ArmyRules()
    checks: ListChecks = ListChecks()


def is_below_starting_strength(unit: Unit) -> bool:
    return unit.models[0].lost > 0 if len(unit.models) == 1 else len(unit.alive) < len(unit.models)
