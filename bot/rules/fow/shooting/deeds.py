"""What a game remembers of a platoon's shooting, and what that means for its next volley."""

from collections.abc import Sequence
from typing import TypeVar

from bot.errors import Illegal
from bot.rules.core import Step
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.combat import Combat
from bot.rules.fow.command import is_leaderless
from bot.rules.fow.forces import Platoon, TeamType
from bot.rules.fow.movement import is_gone_to_ground
from bot.rules.fow.shooting.arsenal import has_several_guns
from bot.rules.fow.shooting.card_fire import fired_halted
from bot.rules.fow.shooting.hits import aim
from bot.rules.fow.shooting.options import VolleyOptions
from bot.rules.fow.shooting.sequence import Aim
from bot.rules.fow.shooting.volley import Shots, reaches
from bot.text import t

Options = TypeVar("Options", bound=VolleyOptions)
_MAIN_GUN = "fired a main gun"
_CARD_FACTS = {Deed.FAILED_BLITZ: "failed_blitz", Deed.TRIED_TO_DIG_IN: "digging"}
_CARD_BARS = {
    Deed.DASHED: (t("It dashed this turn."), "FOW4-21"),
    Deed.FOLLOWED: (t("It was given Follow Me this turn."), "FOW4-29"),
    Deed.CROSSED_HERE: (t("It was given Cross Here this turn."), "FOW4-31"),
}


class FiredAgain(Step):
    """It is flagged and not refused, since a special rule may allow it."""

    kind = "fow.shooting.again"

    platoon: str
    teams: tuple[str, ...] = ()
    """None if the whole platoon has fired, or it is not known which."""


class LeftFoxholes(Step):
    kind = "fow.shooting.left_foxholes"

    platoon: str
    teams: tuple[str, ...] = ()
    """Those that moved, if the rest are still dug in."""


class MovedUnled(Step):
    """It is flagged and not refused, since it may have lost its command team after it moved."""

    kind = "fow.shooting.moved_unled"

    platoon: str


class GroundRecorded(Step):
    """Players need not record their moves, so they are told when a score rests on there being none."""

    kind = "fow.shooting.ground_recorded"

    platoon: str


def _is_grounded(options: VolleyOptions, battle: Battle, target: Platoon) -> bool:
    """By the recorded turn, where the shooter has said nothing of it (FOW4-40)."""
    said = options.gone_to_ground is not None or any(f == "gone_to_ground" for _, f in options.all_facts())
    return not said and is_gone_to_ground(battle, target)


def ground_recorded(options: VolleyOptions, battle: Battle, target: Platoon) -> list[Step]:
    concealed = options.concealed or any(fact == "concealed" for _, fact in options.all_facts())
    matters = concealed and _is_grounded(options, battle, target)
    return [GroundRecorded(platoon=target.label, rules=("FOW4-40",))] if matters else []


def in_this_turn(options: Options, battle: Battle, shooter: Platoon, target: Platoon) -> Options:
    """With what the platoon has already done: tried to dig in (FOW-S35), or fired one main gun (FOW-S55)."""
    if _is_grounded(options, battle, target):
        options = options.but(gone_to_ground=True)
    if shooter.rules.has_cards:  # A passed Blitz is no move (FOW4-26).
        facts = (("", fact) for deed, fact in _CARD_FACTS.items() if battle.has(shooter.letter, deed))
        moved = options.moved or battle.has(shooter.letter, Deed.MOVED)
        return options.but(moved=moved, facts=(*options.facts, *facts))
    second = (
        (team.id, "second_gun")
        for team in shooter.standing
        if has_several_guns(team) and battle.has(team.id, _MAIN_GUN)
    )
    moved = options.moved or battle.has(shooter.letter, Deed.MOVED, Deed.TRIED_TO_DIG_IN)
    return options.but(moved=moved, facts=(*options.facts, *second))


def bar_to_shooting(battle: Battle, shooter: Platoon) -> Illegal | None:
    for deed, (reason, rule) in _CARD_BARS.items():
        if shooter.rules.has_cards and battle.has(shooter.letter, deed):
            cause = t("{who} cannot shoot. {reason}", who=shooter.title, reason=reason)
            return Illegal(cause, rules=[rule])
    return None


def _fired(aims: Sequence[Aim]) -> list[Shots]:
    return [
        shots
        for aim in aims
        for shots in aim.volley.shots
        if reaches(shots.range, aim.conditions.of(*shots.teams).range)
    ]


def _gun(shots: Shots) -> str:
    return f"fired {shots.weapon} {shots.anti_tank}"


def fired_again(battle: Battle, shooter: Platoon, aims: Sequence[Aim] = ()) -> list[Step]:
    """Teams may take turns, and so may a tank's main guns (FOW-S55). With no `aims`, it bombards."""
    if shooter.train or not battle.has(shooter.letter, Deed.FIRED, Deed.BOMBARDED):
        return []
    flag, fired = FiredAgain(platoon=shooter.label, rules=("FOW-ONE-VOLLEY",)), _fired(aims)
    is_known = any(battle.has(team.id, Deed.FIRED) for team in shooter.teams)
    if not (is_known and fired and all(shots.teams for shots in fired)):
        return [flag]

    def is_another_gun(team: str, shots: Shots) -> bool:
        return shots.main_gun and battle.has(team, _MAIN_GUN) and not battle.has(team, _gun(shots))

    again = dict.fromkeys(
        team
        for shots in fired
        for team in shots.teams
        if battle.has(team, Deed.FIRED) and not is_another_gun(team, shots)
    )
    return [flag.but(teams=tuple(again))] if again else []


def moved_unled(battle: Battle, shooter: Platoon, aims: Sequence[Aim]) -> list[Step]:
    """A recorded move has been checked already, and digging only counts as one."""
    if not (shooter.rules.has_chain_of_command and is_leaderless(shooter)):
        return []
    is_recorded = battle.has(shooter.letter, Deed.MOVED, Deed.TRIED_TO_DIG_IN)
    moved = not is_recorded and any(shots.moved for shots in _fired(aims))
    return [MovedUnled(platoon=shooter.label, rules=("FOW-S03",))] if moved else []


def record_fire(battle: Battle, combat: Combat, shooter: Platoon, aims: Sequence[Aim]) -> Battle:
    context = combat.context
    battle = battle.having(context, Deed.FIRED, shooter.letter)
    fired = [] if shooter.train else _fired(aims)
    if shooter.rules.has_cards:  # Which weapons fire is settled only as they are aimed.
        aimed = [aim(combat, each.volley, each.target, each.conditions) for each in aims]
        fired = [burst.shots for each in aimed for burst in each.bursts]
        halted = (team for shots in fired if fired_halted(shots) for team in shots.teams)
        battle = battle.having(context, Deed.FIRED_HALTED, *halted)
        if any(combat.team(each.named).type is TeamType.AIRCRAFT for each in aimed):
            battle = battle.having(context, Deed.SHOT_AT_AIRCRAFT, shooter.letter)
    for shots in fired:
        battle = battle.having(context, Deed.FIRED, *shots.teams)
        if shots.main_gun:
            battle = battle.having(context, _MAIN_GUN, *shots.teams).having(
                context, _gun(shots), *shots.teams
            )
        if shots.halted:
            battle = battle.having(context, Deed.FIRED_HALTED, shooter.letter, *shots.teams)
    return battle


def leave_foxholes(battle: Battle, combat: Combat, shooter: Platoon, aims: Sequence[Aim]) -> list[Step]:
    """Teams that moved are no longer dug in (FOW-S38), unless their move was to dig."""
    fired = [shots for aim in aims for shots in aim.volley.shots]
    moved = [shots for shots in fired if shots.moved]
    if not (shooter.dug_in and moved) or battle.has(shooter.letter, Deed.TRIED_TO_DIG_IN):
        return []
    if len(moved) < len(fired):
        teams = dict.fromkeys(team for shots in moved for team in shots.teams)
        return [LeftFoxholes(platoon=shooter.label, teams=tuple(teams))] if teams else []
    combat.change_platoon(shooter.letter, dug_in=False)
    return [LeftFoxholes(platoon=shooter.label)]
