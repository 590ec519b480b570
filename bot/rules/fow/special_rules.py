"""Special rules as data, spelt as the books name them. A team's are its `Trait`s."""

from enum import StrEnum
from typing import TypeAlias


class Special(StrEnum):
    """A whole platoon's."""

    HEN_AND_CHICKS = "hen and chicks"
    STORMTROOPERS = "stormtroopers"
    MISSION_TACTICS = "mission tactics"
    BRITISH_BULLDOG = "british bulldog"
    CARRY_ON_SERGEANT = "carry on sergeant"
    SEMI_INDIRECT_FIRE = "semi-indirect fire"
    TIME_ON_TARGET = "time on target"
    URRAH = "urrah"
    CLAIMS_REROLL = "claims re-roll"
    """Its owner is asked after each failed test, for a rule that Umpire does not know."""
    HEADQUARTERS = "hq"
    SUPPORT = "support"
    """It belongs to no formation (FOW4-125)."""


class Note(StrEnum):
    """A weapon's."""

    NO_HE = "no he"
    AWKWARD_LAYOUT = "awkward layout"
    BREAKTHROUGH_GUN = "breakthrough gun"
    STABILISER = "stabiliser"
    SMOKE = "smoke"
    SMOKE_BOMBARDMENT = "smoke bombardment"
    FLAME_THROWER = "flame-thrower"
    PANZERFAUST = "panzerfaust"
    BRUTAL = "brutal"
    FORWARD_FIRING = "forward firing"
    SLOW_FIRING = "slow firing"
    HEAT = "heat"
    SELF_DEFENCE_AA = "self-defence aa"
    DEDICATED_AA = "dedicated aa"
    OVERWORKED = "overworked"
    ACCURATE = "accurate"
    GUIDED = "guided"
    SECONDARY_WEAPON = "secondary weapon"
    SALVO = "salvo"
    BOMBS = "bombs"
    ROCKETS = "rockets"


class Role(StrEnum):
    """A team's place in the chain of command."""

    COMMAND = "command"
    """The platoon command team, or in fourth edition the unit leader."""
    COMPANY_COMMANDER = "company commander"
    """In fourth edition, the formation commander."""
    SECOND_IN_COMMAND = "2ic"
    HIGHER_COMMANDER = "higher commander"
    COMMISSAR = "commissar"


Rule: TypeAlias = Special | Note | Role
COMMANDERS = (Role.COMPANY_COMMANDER, Role.HIGHER_COMMANDER)
