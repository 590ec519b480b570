"""A platoon or a train bombards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from bot.errors import Refusal
from bot.present.fow.bombard import template_words
from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.facts import pick_facts, pick_shells, pick_smoke
from bot.present.fow.panel.rehearsal import is_allowed, sixes, with_scores
from bot.present.fow.teams import ids
from bot.present.panel.moves import Move, Work
from bot.present.panel.picks import Picks
from bot.rules.fow.aircraft import observes
from bot.rules.fow.artillery.action import Bombard
from bot.rules.fow.artillery.bombardment import ATTEMPTS
from bot.rules.fow.artillery.fire_mission import artillery_lines, attempts_used, has_marker, spotters
from bot.rules.fow.artillery.options import MAX_TARGETS
from bot.rules.fow.battle import Deed
from bot.rules.fow.forces import Platoon, TeamType
from bot.rules.fow.railway.batteries import bombarding
from bot.rules.fow.special_rules import Note
from bot.rules.fow.train.fire import TrainBombards
from bot.text import Words, t

_FACTS = {"repeat": t("Repeat: no ranging in"), "senior_spotter": t("A company commander spots")}


def bombard_moves(now: Now) -> Iterator[Move]:
    def has_fired(platoon: Platoon) -> bool:
        """A train's weapons are counted one by one, so it is able only while some are left."""
        return not platoon.train and now.state.has(platoon.letter, Deed.FIRED, Deed.BOMBARDED)

    able = [each for each in asking.in_play(now, asking.own(now)) if _can_bombard(now, each)]
    titles = t("Bombard"), t("Bombard with any platoon")
    return asking.phase_moves(now, "shooting", "bombard", titles, _bombard, able, has_fired)


def _can_bombard(now: Now, platoon: Platoon) -> bool:
    """A gun with no weapon listed is asked for its figures."""
    is_artillery = any(
        any(weapon.bombards for weapon in team.weapons) or (team.type is TeamType.GUN and not team.weapons)
        for team in platoon.standing
    )
    if not is_artillery or not (targets := asking.enemies(now, platoon)):
        return False
    return is_allowed(now, Bombard(platoon=platoon.letter, target=targets[0].letter, under="all", check=True))


async def _bombard(now: Now, able: Sequence[Platoon], picks: Picks) -> Work:
    guns = asking.pick_platoon(now, picks, "unit", t("Who fires?"), able)
    enemies = asking.enemies(now, guns)
    target = asking.pick_platoon(now, picks, "target", t("Where is the aiming point?"), enemies)
    others = asking.platoon_options(each for each in enemies if each is not target)
    also = picks.many("also", t("Other platoons under it"), others, (), least=0, most=MAX_TARGETS - 1)
    teams = [team for each in enemies if each.letter in (target.letter, *also) for team in each.standing]
    under = asking.pick_some(now, picks, f"under {also}", t("Under the template"), teams)
    pair = f"{guns.letter} {target.letter}"
    options: dict[str, Any] = {
        "platoon": guns.letter,
        "target": "; ".join([target.letter, *also]),
        "under": " ".join(under),
    }
    if by_spotter := guns.rules.spotter_ranges_in:
        options |= _mission(now, picks, guns, target)
    else:
        options |= asking.pick_cover(now, picks, target)
        options |= picks.toggles(f"ranging {pair}", t("Ranging in"), _FACTS)
        options["facts"] = pick_smoke(now, picks, pair)
    weapons = (weapon for team in guns.standing for weapon in team.weapons)
    options["facts"] += pick_shells(picks, pair, weapons, Note.SMOKE_BOMBARDMENT)
    if asking.wants_more(picks, f"bombard {pair}"):
        options |= _batteries(now, picks, guns) if guns.train else _weapons(picks, guns)
        by_team = dict.fromkeys(("bulletproof",) if by_spotter else ("gone_to_ground", "bulletproof"), teams)
        options["facts"] += pick_facts(now, picks, f"bombard {pair}", by_team)
        options["modifier"] = asking.pick_modifier(picks, f"bombard {pair}", t("Added to the score to hit"))
        options["ranging_modifier"] = asking.pick_modifier(
            picks, f"ranging {pair}", t("Added to the score to range in")
        )
    action = (TrainBombards if guns.train else Bombard).model_validate(options)
    return with_scores(now, picks, action if by_spotter else _with_template(now, picks, action))


def _mission(now: Now, picks: Picks, guns: Platoon, target: Platoon) -> dict[str, Any]:
    """Fourth edition's facts. A repeat is offered while the battery has a marker."""
    pair = f"{guns.letter} {target.letter}"
    options: dict[str, Any] = {"facts": ()}
    if lines := artillery_lines(guns):
        options["weapon"] = picks.choice(
            f"line {guns.letter}", t("What fires"), {n: n for n in lines}, lines[0]
        )
    if has_marker(now.state, guns):
        options |= picks.toggles(f"repeat {pair}", t("Ranging in"), {"repeat": _FACTS["repeat"]})
    if options.get("repeat"):
        options |= picks.toggles(f"unseen {pair}", t("Spotter"), {"unseen": t("Spotter cannot see it")})
    else:
        options |= picks.toggles(f"terrain {pair}", t("Template"), {"terrain": t("Touches terrain or smoke")})
        if picks.toggles("at night", t("At night"), {"night": t("At night")})["night"]:
            options["facts"] = (("", "night"),)
    if not (guns.is_flight or options.get("unseen")):
        options["spotter"] = _spotter(now, picks, guns)
    cover = {"bulletproof": asking.COVER["bulletproof"]}
    shelter = picks.toggles(f"shelter {target.letter}", t("Target"), cover)
    return options | {"bulletproof": shelter["bulletproof"] or None}  # Unticked, foxholes still count.


def _spotter(now: Now, picks: Picks, guns: Platoon) -> str:
    friends = asking.in_play(now, (each for each in now.state.platoons if each.side == guns.side))
    units = {
        each.letter: each for each in friends if spotters(each) and (not each.is_flight or observes(each))
    }
    if len(units) < 2 or guns.letter not in units:
        return ""
    listed = asking.platoon_options(units.values())
    unit = units[picks.choice(f"spotter {guns.letter}", t("Spotter"), listed, guns.letter)]
    teams = spotters(unit)
    if unit is guns or len(teams) == 1:
        return unit.letter
    first = next((team for team in teams if attempts_used(now.state, team.id) < ATTEMPTS), teams[0])
    names = asking.team_options(asking.on_paper(now), teams)
    return picks.choice(f"spotting team {unit.letter}", t("Spotting team"), names, first.id)


def _weapons(picks: Picks, guns: Platoon) -> dict[str, Any]:
    listed = sum(weapon.bombards for team in guns.standing if team.is_working for weapon in team.weapons)
    counts: dict[str, Words] = {"": t("All of them"), **{str(n): str(n) for n in range(listed - 1, 0, -1)}}
    count = picks.choice(f"weapons {guns.letter}", t("Weapons firing"), counts, "") if listed > 1 else ""
    return {"weapons": int(count)} if count else {}


def _batteries(now: Now, picks: Picks, train: Platoon) -> dict[str, Any]:
    cars = {gun.car.id: gun.car.battery for gun in bombarding(train, "", None, now.context)}
    batteries = {
        str(number): ids(car for car in cars if cars[car] == number) for number in cars.values() if number
    }
    if len(batteries) < 2:
        return {}
    return {"batteries": " ".join(picks.many("batteries", t("Batteries"), batteries, batteries))}


def _with_template(now: Now, picks: Picks, action: Bombard) -> Bombard:
    with suppress(Refusal):  # The preview gives the cause.
        planned = action.planned(*action.table(now.state, now.context, sixes()))
        if planned.other_template:
            sizes: dict[str, Words] = {
                each.size: template_words(each) for each in (planned.template, planned.other_template)
            }
            size = picks.choice(f"template {action.platoon}", t("Template"), sizes, planned.template.size)
            return action.but(template=size)
    return action
