"""A fourth edition battery in a game: whether it may fire, who spots for it, and what is remembered."""

from collections.abc import Iterator, Sequence

from bot.errors import Illegal, Invalid
from bot.questions import Choice
from bot.rules.core import Step
from bot.rules.fow.artillery.bombardment import ATTEMPTS, FIGURES_EXAMPLE
from bot.rules.fow.artillery.options import BombardOptions
from bot.rules.fow.artillery.shelling import Guns, Ranging, Shelled, range_in, shell
from bot.rules.fow.battle import MOVES, Battle, Deed
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, Weapon, letter_of
from bot.rules.fow.input.questions import Need
from bot.rules.fow.input.spotter import read_skill
from bot.rules.fow.input.test_takers import teams_named
from bot.rules.fow.input.volley.figures import figure_question
from bot.rules.fow.lookup import find_platoons
from bot.rules.fow.shooting.saves import Conditions, figures_called_for
from bot.rules.fow.smoke import lay_smoke
from bot.rules.fow.special_rules import Note, Special
from bot.text import t


class MissionChecked(Step):
    kind = "fow.bombard.mission-checked"

    planned: Shelled


def has_marker(battle: Battle, battery: Platoon) -> bool:
    return battery.has_marker and not battle.has(battery.letter, *MOVES)  # FOW4-94


def attempts_used(battle: Battle, team_id: str) -> int:
    return sum(battle.has(team_id, _attempt(number)) for number in range(ATTEMPTS))


def _attempt(number: int) -> str:
    return f"ranging attempt {number + 1}"


def artillery_lines(battery: Platoon) -> list[str]:
    """The names to choose from, where a team has several, such as bombs or rockets."""
    by_team = [[each.name for each in team.weapons if each.bombards] for team in battery.standing]
    names = dict.fromkeys(name for each in by_team for name in each)
    return list(names) if len(names) > 1 and any(len(each) > 1 for each in by_team) else []


def spotters(unit: Platoon) -> list[Team]:
    """The leader first."""
    return sorted((team for team in unit.standing if team.is_working), key=lambda team: team != unit.leader)


def plan_mission(
    order: BombardOptions, battle: Battle, combat: Combat, targets: Sequence[str]
) -> tuple[Shelled, Platoon | None]:
    """Everything short of rolling, with the spotter's unit. All refusals and questions come from here."""
    battery, conditions = next(iter(combat.platoons.values())), order.conditions(combat)
    for bar in _bars(order, battle, battery, conditions):
        combat.context.forbid(bar)
    with combat.doubts.together():
        guns = _guns(order, combat, battery, smoke=conditions.fire_smoke)
        under = [combat.team(team) for team in order.teams_under(combat, targets)]
        unit, spotter, ranging = _spotter(order, battle, combat, battery, guns)
        planned = Shelled(
            guns=guns,
            ranging=None if order.repeat else _with_penalties(ranging, order, conditions),
            unseen=order.unseen,
            smoke=conditions.fire_smoke,
            modifier=conditions.modifier,
            reroll_misses=conditions.reroll_misses,
            hit_on={team.id: combat.platoon_of(team.id).score(Rating.HIT_ON, team.id) for team in under},
            spotter=spotter,
        )
        if not planned.smoke:
            hit = planned.hit(under[0]).but(reach=tuple(planned.hit_on))
            for figure, cause in figures_called_for(combat, hit, conditions).items():
                given = combat.doubts.fact(
                    cause, figure_question(figure, "bombardment"), [FIGURES_EXAMPLE], 1
                )
                guns = guns.but(**{figure: given})
    return planned.but(guns=guns).citing(), unit


def _bars(order: BombardOptions, battle: Battle, unit: Platoon, conditions: Conditions) -> Iterator[Illegal]:
    """A move by Blitz alone is no bar, as it is none to halted ROF (FOW4-26)."""
    letter, name = unit.letter, unit.title
    if not unit.is_flight and (order.moved or battle.has(letter, Deed.MOVED, Deed.DASHED)):
        yield Illegal(t("Artillery cannot bombard after moving."), rules=["FOW4-77"])
    if battle.has(letter, Deed.FOLLOWED, Deed.CROSSED_HERE):
        cause = t("{platoon} cannot bombard after that movement order.", platoon=name)
        yield Illegal(cause, rules=["FOW4-29", "FOW4-31"])
    if battle.has(letter, Deed.TRIED_TO_DIG_IN):
        yield Illegal(t("{platoon} tried to dig in, so it cannot bombard.", platoon=name), rules=["FOW4-33"])
    if unit.pinned:
        cause = t("{platoon} is pinned, and must rally before it can bombard.", platoon=name)
        yield Illegal(cause, rules=["FOW4-72"])
    if order.repeat and (unit.is_flight or (unit.deployed and not has_marker(battle, unit))):
        cause = t("{platoon} has no ranged-in marker to repeat on.", platoon=name)
        yield Illegal(cause, ["repeat:False"], rules=["FOW4-90"])
    if conditions.fire_smoke and unit.fired_smoke:
        cause = t("{platoon} has fired its one smoke bombardment.", platoon=name)
        yield Illegal(cause, rules=["FOW4-75"])


def _guns(order: BombardOptions, combat: Combat, battery: Platoon, *, smoke: bool) -> Guns:
    """Mixed weapons fire with the worst anti-tank and firepower among them."""
    teams, listed = spotters(battery), _weapons(order, combat, battery)
    if not teams or (not listed and any(each.bombards for team in battery.teams for each in team.weapons)):
        cause = t("{platoon} has no weapon left that is able to bombard.", platoon=battery.title)
        raise Illegal(cause, rules=["FOW4-83"])
    if smoke and listed:
        if not (smoky := [pair for pair in listed if Note.SMOKE_BOMBARDMENT in pair[1].notes]):
            combat.context.forbid(
                Illegal(t("None of those weapons is listed with smoke."), rules=["FOW4-75"])
            )
        listed = smoky or listed
    weapons = [weapon for _, weapon in listed]
    count = order.weapons or len(weapons)
    if battery.is_flight:
        count = min(count, len(teams))  # Anti-aircraft fire may have come between the order and this.
    if not count:
        cause = t("{platoon} has no listed weapon that bombards. Say what it fires.", platoon=battery.title)
        question = figure_question("weapons", "bombardment")
        count = combat.doubts.fact(cause, question, [f"weapons:4 {FIGURES_EXAMPLE}"], 1)
    worst_anti_tank = min((weapon.anti_tank for weapon in weapons), default=None)
    return Guns(
        weapons=count,
        anti_tank=worst_anti_tank if order.anti_tank is None else order.anti_tank,
        firepower=order.firepower or max((weapon.firepower for weapon in weapons), default=None),
        notes=tuple(note for note in Note if weapons and all(note in each.notes for each in weapons)),
        skill=max(battery.score(Rating.RANGING, team.id) for team in [team for team, _ in listed] or teams),
        airborne=battery.is_flight,
        time_on_target=Special.TIME_ON_TARGET in battery.special,
    )


def _weapons(order: BombardOptions, combat: Combat, battery: Platoon) -> list[tuple[Team, Weapon]]:
    """One for each team that can fire."""
    name, lines = order.weapon, artillery_lines(battery)
    if lines and name not in lines:
        cause = t("{platoon} can bombard with more than one weapon.", platoon=battery.title)
        question = Choice("bombards with", t("What fires"), {each: each for each in lines})
        name = combat.doubts.fact(cause, question, [f"weapon:{each}" for each in lines], lines[0])
    by_team = (
        (team, [each for each in team.weapons if each.bombards and (not lines or each.name == name)])
        for team in spotters(battery)
    )
    return [(team, weapons[0]) for team, weapons in by_team if weapons]


def _spotter(
    order: BombardOptions, battle: Battle, combat: Combat, battery: Platoon, guns: Guns
) -> tuple[Platoon | None, str, Ranging]:
    """With none named, the battery spots for itself."""
    context, skill = combat.context, read_skill(order.spotter)
    unit, team_id = (None, "") if skill else _spotting_team(order.spotter, battle, combat, battery)
    if (guns.airborne or guns.is_ordnance) and unit is not battery:
        context.forbid(Illegal(t("Only the aircraft can spot for their own attack."), rules=["FOW4-130"]))
    if unit is None:
        return None, "", Ranging(skill=max(guns.skill, skill or 0))
    spent = attempts_used(battle, team_id) if unit.deployed else 0
    if spent >= ATTEMPTS and not order.repeat:
        others = [
            f"spotter:{team.id}" for team in spotters(unit) if attempts_used(battle, team.id) < ATTEMPTS
        ]
        cause = t("{team} has used its three attempts to range in.", team=team_id)
        context.forbid(Illegal(cause, others[:3], ["FOW4-79"]))
        spent = 0
    skill = max(guns.skill, unit.score(Rating.RANGING, team_id))
    return unit, team_id if unit.deployed or unit is battery else "", Ranging(skill=skill, spent=spent)


def _spotting_team(typed: str, battle: Battle, combat: Combat, battery: Platoon) -> tuple[Platoon, str]:
    """A unit that is named spots with its leader."""
    named = [] if battle.named(typed) else teams_named(typed)
    if len(named) > 1:
        raise Invalid(t("One team spots."), [f"spotter:{named[0]}"])
    name, unit = letter_of(named[0]) if named else typed.strip(), battery
    if name and name != battery.letter:
        if named and not battle.named(name):
            raise Invalid(t("{team} cannot spot for this battery.", team=named[0]), ["spotter:4+"])
        unit, *_ = find_platoons(battle, combat.context, [name], needs=(Need.SKILL, Need.NOTHING))
        unit = battery if unit.deployed and unit.letter == battery.letter else unit
    able = [team.id for team in spotters(unit) if unit.side == battery.side or not unit.deployed]
    if not able or (named and named[0] not in able):
        cause = t("{team} cannot spot for this battery.", team=named[0] if named else unit.title)
        raise Illegal(cause, [f"spotter:{team}" for team in able[:3]], ["FOW4-78"])
    return unit, (named or able)[0]


def _with_penalties(ranging: Ranging, order: BombardOptions, conditions: Conditions) -> Ranging:
    """Terrain and smoke together are still only 1 (FOW4-80)."""
    facts = {"terrain": order.terrain or conditions.through_smoke, "night": conditions.night}
    penalties = tuple(penalty for penalty, is_so in facts.items() if is_so)
    return ranging.but(penalties=penalties, modifier=order.ranging_modifier)


def fire_mission(
    battle: Battle,
    combat: Combat,
    planned: Shelled,
    conditions: Conditions,
    targets: Sequence[str],
    *,
    more_to_come: bool = False,
) -> Battle:
    context, battery = combat.context, next(iter(combat.platoons.values()))
    ranged = range_in(planned, combat.dice)
    combat.change_platoon(battery.letter, has_marker=ranged.ranged_in and not battery.is_flight)
    if ranged.smoke:
        battle, laid = lay_smoke(battle, battery, ranged.hit_on if ranged.ranged_in else (), screen=True)
        combat.change_platoon(battery.letter, fired_smoke=battery.fired_smoke or ranged.ranged_in)
        combat.steps += [ranged, laid.but(rules=())]
    else:
        shell(combat, ranged, conditions, targets, more_to_come=more_to_come)
    for number in range(ranged.ranging.used if ranged.ranging else 0):
        battle = battle.having(context, _attempt(number), ranged.spotter)
    # A repeat that nobody watches needs nothing of a spotter.
    battle = battle if ranged.unseen else battle.having(context, Deed.SPOTTED, ranged.spotter)
    return battle.having(context, Deed.BOMBARDED, battery.letter)
