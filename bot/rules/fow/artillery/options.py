"""A bombardment's options, as `/fow bombard`, the panel and scripts all take them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.rules.core import Context
from bot.rules.fow.artillery.bombardment import Size
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import MAX_TEAMS, Platoon, letter_of
from bot.rules.fow.input.questions import Need
from bot.rules.fow.input.rosters.names import several
from bot.rules.fow.input.targets import COVER
from bot.rules.fow.lookup import UNDER_FIRE, echo, find_platoons
from bot.rules.fow.shooting import Conditions
from bot.rules.fow.shooting.options import CoverOptions, Modifier, teams_meant
from bot.text import Code, t

MAX_TARGETS = 6
_BY_TEAM = ("gone_to_ground", "bulletproof", "no_save", "reroll_saves")
_WHOLE = (*_BY_TEAM, "concealed", "through_smoke", "reroll_misses", "fire_smoke", "night")
_WITH_SPOTTERS = ("spotter", "terrain", "night", "unseen", "weapon")
_WITHOUT_SPOTTERS = ("concealed", "gone_to_ground", "template", "senior_spotter", "batteries")


class BombardOptions(CoverOptions):
    platoon: str
    target: str
    """Several are parted by semicolons. The aiming point is in the first."""
    under: str
    weapons: Annotated[int, Field(ge=1, le=MAX_TEAMS)] | None = None
    anti_tank: Annotated[int, Field(ge=0, le=30)] | None = None
    firepower: Annotated[int, Field(ge=1, le=6)] | None = None
    template: Size | None = None
    senior_spotter: bool = False
    ranging_modifier: Modifier = 0
    repeat: bool = False
    moved: bool = False
    batteries: str = ""
    """Those of a train that fire together."""
    spotter: str = ""
    """A team, a unit or only a Skill. By default the battery spots for itself."""
    terrain: bool = False
    """The template touches terrain or smoke."""
    unseen: bool = False
    """The spotter cannot see a repeat's aiming point."""
    weapon: str = ""
    """By name, for teams that can bombard with several."""

    def table(self, battle: Battle, context: Context, dice: Dice) -> tuple[Combat, list[str]]:
        """The platoons, with the battery first, and the letters of its targets."""
        named = several(self.target, battle.named)
        if not 1 <= len(named) <= MAX_TARGETS:
            raise Invalid(t("Name from 1 to {limit} target platoons.", limit=MAX_TARGETS))
        platoons = find_platoons(
            battle, context, [self.platoon], named, needs=(Need.SKILL | Need.ABLE_TO_FIRE, UNDER_FIRE)
        )
        self._require_meaning(platoons[0])
        combat = Combat(platoons, context, dice)
        combat.steps += echo(platoons, battle, context)
        return combat, [each.letter for each in platoons[1 : 1 + len(named)]]

    def _require_meaning(self, battery: Platoon) -> None:
        given = {name for name, value in self if value} | {fact for _, fact in self.all_facts()}
        for name in _WITHOUT_SPOTTERS if battery.rules.spotter_ranges_in else _WITH_SPOTTERS:
            if name in given:
                cause = t("In this edition {option} has no effect on a bombardment.", option=Code(name))
                raise Invalid(cause)
        if self.unseen and not self.repeat:
            raise Invalid(
                t("Only a repeat can be fired at a point that the spotter cannot see."), ["repeat:True"]
            )

    def teams_under(self, combat: Combat, targets: Sequence[str]) -> tuple[str, ...]:
        if under := teams_meant(self.under, combat, targets, t("Under the template")):
            return under
        raise Invalid(t("At least one team must be under the template."), ["under:all"])

    def conditions(self, combat: Combat) -> Conditions:
        for team, fact in self.all_facts():
            if fact not in (_BY_TEAM if team else _WHOLE) or letter_of(team) == next(iter(combat.platoons)):
                cause = t("A bombardment takes only re-rolls, no save, smoke, and cover for saves by team.")
                raise Invalid(cause, ["special:re-roll misses"])
        cover = {name: value for name, value in self if name in (*COVER, "modifier") and value}
        _, target, *_ = combat.platoons.values()
        return self.with_foxholes(self.with_facts(Conditions(**cover), combat), target)
