"""Everything that differs between editions. No other module asks for an edition's number."""

from dataclasses import replace
from enum import Enum, auto
from typing import Literal

from bot.frozen import frozen
from bot.rules.ruleset import Setting
from bot.rules.w40k.datasheets.keywords import Key
from bot.text import t

EditionNumber = Literal[8, 9, 10, 11]


class Cover(Enum):
    SAVE = auto()
    SAVE_BUT_NOT_TO_TWO_UP = auto()
    """A save of 3+ or better gains nothing against AP 0."""
    SKILL = auto()


class Blast(Enum):
    LEAST_ATTACKS = auto()
    ONE_PER_FIVE = auto()
    X_PER_FIVE = auto()


class Morale(Enum):
    FLIGHT = auto()
    """One model flees for each point by which the test is failed."""
    ATTRITION = auto()
    BATTLE_SHOCK = auto()


class Toughness(Enum):
    """Whose Toughness a mixed unit has."""

    MAJORITY = auto()
    DEFENDER_PICKS = auto()
    BODYGUARDS = auto()


class Hazard(Enum):
    PLAYERS = auto()
    """Each weapon has its own wording."""
    BEARER = auto()
    UNIT = auto()


@frozen
class Edition:
    """The defaults are the 10th edition's."""

    number: int = 10
    lacks: frozenset[Key] = frozenset({Key.CLEAVE, Key.HEAVY_COVER, Key.DENSE_COVER, Key.NO_LETHAL_HITS})
    leaves_to_players: frozenset[Key] = frozenset({Key.PLUNGING_FIRE})
    """Rules whose wording in this edition is not confirmed."""
    caps_modifiers: bool = True
    six_succeeds: bool = True
    rerolls_before_modifiers: bool = False
    best_save: int = 2
    cover: Cover = Cover.SAVE_BUT_NOT_TO_TWO_UP
    stealth_is_cover: bool = False
    blast: Blast = Blast.ONE_PER_FIVE
    weapon_types: bool = False
    """Rapid Fire doubles the shots, and Heavy and Assault weapons suffer for moving."""
    only_infantry_mind_heavy: bool = False
    indirect_fire_needs_six: bool = False
    """Instead of -1 to hit; it allows no re-rolls either."""
    rerolls_overwatch: bool = True
    psychic_ignores_modifiers: bool = False
    halves_after_adding: bool = False
    reduces_devastating_wounds: bool = True
    holds_devastating_wounds: bool = True
    """Until every weapon has attacked the target, and not only their own (W40-E07)."""
    toughness: Toughness = Toughness.BODYGUARDS
    keeps_picked_model: bool = True
    """A model that was given an attack takes the rest of the phase's, even if it is unhurt."""
    shields_characters: bool = True
    saves_in_groups: bool = False
    hazard: Hazard = Hazard.BEARER
    modifies_extra_attacks: bool = False
    morale: Morale = Morale.BATTLE_SHOCK
    shock_lasts_until_passed: bool = False
    overwatch_phases: tuple[str, ...] = ("movement", "charge")
    """When the panel puts it forward."""
    tests_at_half_strength: bool = False
    """Not only below it. A leader who outlives his bodyguard is then still measured against the whole."""
    longest_charge: int | None = None
    command_phase_points: int = 0
    """What each side gains by itself in every Command phase."""
    most_extra_points: int | None = None
    """What a side may gain otherwise in a battle round."""
    has_core_stratagems: bool = False
    has_deadly_demise: bool = False
    has_reserves_and_transports: bool = False
    has_victory_points: bool = False
    """These four say whether Umpire knows the edition's rules for them. If not, players keep track."""


_SINCE_TENTH = frozenset(
    {
        Key.ANTI,
        Key.CLEAVE,
        Key.CRITICAL_AP,
        Key.CRITICAL_HITS,
        Key.CRITICAL_WOUNDS,
        Key.DEVASTATING_WOUNDS,
        Key.INDIRECT_FIRE,
        Key.LANCE,
        Key.LETHAL_HITS,
        Key.MELTA,
        Key.NO_LETHAL_HITS,
        Key.PLUNGING_FIRE,
        Key.PSYCHIC,
        Key.STEALTH,
        Key.SUSTAINED_HITS,
        Key.TORRENT,
        Key.TWIN_LINKED,
    }
)

_TENTH = Edition()
_NINTH = replace(
    _TENTH,
    number=9,
    toughness=Toughness.DEFENDER_PICKS,
    shields_characters=False,
    hazard=Hazard.PLAYERS,
    morale=Morale.ATTRITION,
    overwatch_phases=("charge",),
    lacks=_SINCE_TENTH,
    leaves_to_players=frozenset({Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET}),
    rerolls_before_modifiers=True,
    best_save=1,
    cover=Cover.SAVE,
    blast=Blast.LEAST_ATTACKS,
    weapon_types=True,
    only_infantry_mind_heavy=True,
)
_EIGHTH = replace(
    _NINTH,
    number=8,
    toughness=Toughness.MAJORITY,
    keeps_picked_model=False,
    morale=Morale.FLIGHT,
    lacks=_SINCE_TENTH | {Key.BLAST, Key.HEAVY_COVER, Key.DENSE_COVER},
    caps_modifiers=False,
    six_succeeds=False,
    only_infantry_mind_heavy=False,
)
_ELEVENTH = replace(
    _TENTH,
    number=11,
    keeps_picked_model=False,
    saves_in_groups=True,
    hazard=Hazard.UNIT,
    lacks=_TENTH.lacks - {Key.CLEAVE, Key.NO_LETHAL_HITS},
    leaves_to_players=frozenset(),
    rerolls_overwatch=False,
    holds_devastating_wounds=False,
    cover=Cover.SKILL,
    stealth_is_cover=True,
    blast=Blast.X_PER_FIVE,
    indirect_fire_needs_six=True,
    psychic_ignores_modifiers=True,
    halves_after_adding=True,
    reduces_devastating_wounds=False,
    modifies_extra_attacks=True,
    overwatch_phases=("movement",),
    tests_at_half_strength=True,
    longest_charge=12,
    command_phase_points=1,
    most_extra_points=1,
    has_core_stratagems=True,
    has_deadly_demise=True,
    has_reserves_and_transports=True,
    has_victory_points=True,
    shock_lasts_until_passed=True,
)
EDITIONS = {edition.number: edition for edition in (_EIGHTH, _NINTH, _TENTH, _ELEVENTH)}

EDITION = Setting[int](
    name="edition",
    title=t("40k edition"),
    choices={8: t("8th edition"), 9: t("9th edition"), 10: t("10th edition"), 11: t("11th edition")},
    default=10,
)
