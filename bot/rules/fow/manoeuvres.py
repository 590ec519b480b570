"""Third edition's moves, digging in and Stormtroopers. Players move the teams; this is what follows."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Step, cited
from bot.rules.fow.army.roster import require_game
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.checks import MAX_MODIFIER
from bot.rules.fow.combat import Combat, Test
from bot.rules.fow.command import is_leaderless
from bot.rules.fow.forces import Platoon, Team, TeamType, Trait
from bot.rules.fow.input.rosters.missing import Need
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.rules.fow.lookup import find_platoons
from bot.rules.fow.special_rules import Special
from bot.text import Words, t


class Way(StrEnum):
    MOVE = "move"
    DOUBLE = "at the double"
    DIG_IN = "dig in"
    STORMTROOPERS = "stormtroopers"


_DEEDS = {
    Way.MOVE: (Deed.MOVED,),
    Way.DOUBLE: (Deed.MOVED, Deed.DASHED),
    Way.DIG_IN: (Deed.TRIED_TO_DIG_IN,),
    Way.STORMTROOPERS: (Deed.STORMTROOPED,),
}
_TESTED = {Way.DIG_IN: ("FOW-S34", "FOW-S35"), Way.STORMTROOPERS: ("FOW-S26", "FOW-S27")}


class Manoeuvred(Step):
    kind = "fow.manoeuvred"

    platoon: str
    way: Way
    passed: bool = True
    staying: tuple[str, ...] = ()
    """The teams that may not make a Stormtroopers move."""
    left_foxholes: bool = False


class Manoeuvre(Action[Battle]):
    kind = "fow.manoeuvre"
    ruleset = "fow"

    platoon: Annotated[str, Field(max_length=MAX_LINE)]
    way: Way
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        rules = _TESTED.get(self.way, ())
        if not rules:
            require_game(context)
        needs = Need.SKILL if rules else Need.NOTHING
        platoon = find_platoons(state, context, [self.platoon], needs=(needs, Need.NOTHING))[0]
        if platoon.rules.has_cards:
            raise Illegal(t("{platoon} is fourth edition, and moves by its orders.", platoon=platoon.title))
        for cause, rule in _bars(state, platoon, self.way):
            context.forbid(Illegal(cause, rules=[rule]))
        combat, needed = Combat([platoon], context, dice), platoon.skill.test - self.modifier
        passed = not rules or combat.test(Test.SKILL, platoon.label, needed, rules=rules)
        is_restricted = self.way is Way.STORMTROOPERS and not context.overruled
        staying = [team for team in platoon.standing if is_restricted and _stays(state, platoon, team)]
        # The platoon keeps its foxholes for as long as any team on foot has to stay in them.
        leaves = passed and self.way is not Way.DIG_IN and all(team.is_vehicle for team in staying)
        dug_in = (platoon.dug_in and not leaves) or (passed and self.way is Way.DIG_IN)
        combat.change_platoon(platoon.letter, dug_in=dug_in)
        for deed in _DEEDS[self.way]:
            state = state.having(context, deed, platoon.letter)
        step = Manoeuvred(
            platoon=platoon.label,
            way=self.way,
            passed=passed,
            staying=tuple(team.id for team in staying),
            left_foxholes=platoon.dug_in and not dug_in,
            rules=cited({"FOW-S28": staying, "FOW-S36": dug_in, "FOW-S38": platoon.dug_in or not rules}),
        )
        return combat.outcome(state, step)


def _bars(battle: Battle, platoon: Platoon, way: Way) -> Iterator[tuple[Words, str]]:
    """Each reason against it, with its rule."""
    if way is Way.DIG_IN:
        return _bars_to_digging(battle, platoon)
    return (
        _bars_to_storming(battle, platoon) if way is Way.STORMTROOPERS else _bars_to_moving(battle, platoon)
    )


def _bars_to_moving(battle: Battle, platoon: Platoon) -> Iterator[tuple[Words, str]]:
    name = platoon.title
    if battle.has(platoon.letter, Deed.TRIED_TO_DIG_IN):
        yield t("{platoon} has tried to dig in instead of moving.", platoon=name), "FOW-S34"
    if is_leaderless(platoon):
        yield t("{platoon} has no command team, so it cannot move.", platoon=name), "FOW-S03"
    if untowed := " ".join(team.id for team in platoon.standing if Trait.IMMOBILE in team.traits):
        cause = t("{guns}: immobile guns move only when towed. Put them aboard their tows.", guns=untowed)
        yield cause, "FOW-S63"


def _bars_to_digging(battle: Battle, platoon: Platoon) -> Iterator[tuple[Words, str]]:
    name = platoon.title
    if all(team.is_vehicle for team in platoon.standing):
        yield t("Only infantry and guns dig in."), "FOW-S34"
    if platoon.dug_in:
        yield t("{platoon} is already dug in.", platoon=name), "FOW-S34"
    if battle.has(platoon.letter, Deed.TRIED_TO_DIG_IN):
        yield t("{platoon} has already tried to dig in this turn.", platoon=name), "FOW-S34"
    if battle.has(platoon.letter, Deed.MOVED):
        yield t("{platoon} has already moved this turn.", platoon=name), "FOW-S34"
    if battle.has(platoon.letter, Deed.FIRED, Deed.BOMBARDED, Deed.ASSAULTED):
        yield t("{platoon} has fought this turn, so it is too late to dig in.", platoon=name), "FOW-S34"


def _bars_to_storming(battle: Battle, platoon: Platoon) -> Iterator[tuple[Words, str]]:
    name = platoon.title
    if platoon.deployed and Special.STORMTROOPERS not in platoon.special:
        yield t("{platoon} does not have the Stormtroopers rule.", platoon=name), "FOW-S26"
    if is_leaderless(platoon):
        yield t("{platoon} has no command team, so it cannot move.", platoon=name), "FOW-S26"
    if battle.has(platoon.letter, Deed.STORMTROOPED, Deed.ASSAULTED):
        yield t("{platoon} has used its Assault Step.", platoon=name), "FOW-S27"
    if battle.has(platoon.letter, Deed.DASHED):
        yield t("{platoon} has moved at the double.", platoon=name), "FOW-S28"
    if all(_stays(battle, platoon, team) for team in platoon.standing):
        yield t("No team of {platoon} may make a Stormtroopers move.", platoon=name), "FOW-S28"


def _stays(battle: Battle, platoon: Platoon, team: Team) -> bool:
    """FOW-S28. When a platoon has shot, its guns are taken to have."""
    has_shot = team.type is TeamType.GUN and battle.has(platoon.letter, Deed.FIRED)
    has_bombarded = battle.has(platoon.letter, Deed.BOMBARDED) and (
        team.type is TeamType.GUN or any(weapon.bombards for weapon in team.weapons)
    )
    is_pinned = platoon.pinned and team.armour is None
    return not team.is_working or Trait.IMMOBILE in team.traits or has_shot or has_bombarded or is_pinned
