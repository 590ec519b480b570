"""Launching an assault."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.present.fow.assault.geometry import GEOMETRY_HINT, geometry_hint
from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import GOINGS, Now
from bot.present.fow.panel.rehearsal import goes_through, sixes
from bot.present.panel.moves import Move, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.fow.assault import sequence
from bot.rules.fow.assault.actions import MAX_DEFENDERS, LaunchAssault
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.fourth.charge import why_no_charge
from bot.rules.fow.assault.odds import StrikeOdds
from bot.rules.fow.assault.stages import charge, trains
from bot.rules.fow.assault.to_hit import score_to_hit
from bot.rules.fow.battle import Deed
from bot.rules.fow.forces import Platoon, TeamType, is_with_train
from bot.rules.fow.geometry.contact import Contact, unfit
from bot.rules.fow.platoon_tests import Going
from bot.text import Words, t, tn

GEOMETRY = Field(t("Who strikes whom"), hint=GEOMETRY_HINT, long=True, required=False)
CHARGE = {"concealed": t("Chargers concealed"), "auto": t("Take every default for me")}


def assault_moves(now: Now) -> Iterator[Move]:
    able = [each for each in asking.in_play(now, asking.own(now)) if any(_targets(now, each))]
    titles = t("Launch an assault"), t("Assault with any platoon")
    return asking.phase_moves(
        now,
        "assault",
        "assault",
        titles,
        _assault,
        able,
        lambda each: now.state.has(each.letter, Deed.ASSAULTED),
    )


def _charged(now: Now, action: LaunchAssault) -> AssaultCombat:
    """As far as the first thing that could refuse it."""
    combat = action.combat(now.state, now.context, sixes())
    sequence.move_in(combat)
    return combat


def _targets(now: Now, attacker: Platoon) -> Iterator[Platoon]:
    for enemy in () if attacker.train else asking.enemies(now, attacker):
        if goes_through(
            partial(_charged, now, LaunchAssault(attacker=attacker.letter, defenders=enemy.letter))
        ):
            yield enemy


async def _assault(now: Now, able: Sequence[Platoon], picks: Picks) -> Work:
    attacker = asking.pick_platoon(now, picks, "unit", t("Who charges?"), able)
    target = asking.pick_platoon(now, picks, "target", t("Against whom?"), list(_targets(now, attacker)))
    grounded = (each for each in asking.enemies(now, attacker) if each.teams[0].type is not TeamType.AIRCRAFT)
    others = [each for each in grounded if each not in _with_trains(now, [target])]
    also = picks.many("also", t("Other defenders"), asking.platoon_options(others), (), 0, MAX_DEFENDERS - 1)
    defenders = _with_trains(now, [target, *(each for each in others if each.letter in also)])
    paper, pair = asking.on_paper(now), f"{attacker.letter} {target.letter}"
    fit = [
        team for team in attacker.standing if not unfit(paper, team) and (team.armour or not attacker.pinned)
    ]
    by_card = attacker.rules.assaults_by_card
    if by_card:
        fit = [team for team in fit if not why_no_charge(now.state, attacker, team)] or fit
    exposed = [team for platoon in defenders for team in platoon.standing]
    striking = asking.pick_some(now, picks, "striking", t("Teams that strike"), fit)
    in_reach = asking.pick_some(now, picks, f"in reach {also}", t("Enemies in reach"), exposed)
    options: dict[str, Any] = {
        "attacker": attacker.letter,
        "defenders": "; ".join([target.letter, *also]),
        "striking": striking if len(striking) < len(fit) else (),
        "in_reach": in_reach if len(in_reach) < len(exposed) else (),
    }
    may_bog = (team.is_vehicle and not (team.car or team.coupled) for team in (*attacker.standing, *exposed))
    if attacker.rules.has_bogging and any(may_bog):
        options["going"] = picks.choice(f"going {pair}", t("Terrain"), GOINGS, Going.SLOW.value)
    may_sneak = not any(team.is_vehicle for team in attacker.standing) and any(
        each.is_vehicle for each in exposed
    )
    facts = CHARGE | ({"sneaked": t("Sneaked up on tanks")} if may_sneak else {})
    options |= picks.toggles(f"charge {pair}", t("The charge"), facts)
    if asking.wants_more(picks, f"assault {pair}"):
        if not by_card:
            on_foot = asking.team_options(paper, [team for team in exposed if not team.is_vehicle])
            options["inside"] = picks.many("inside", t("Who is inside?"), on_foot, (), least=0)
        options["modifier"] = asking.pick_modifier(picks, f"assault {pair}", t("Added to the die"))
        field = replace(GEOMETRY, hint=geometry_hint(attacker.rules))
        (options["geometry"],) = picks.form("geometry", t("Declare geometry"), field)
    return with_strikes(now, picks, LaunchAssault.model_validate(options))


def _with_trains(now: Now, named: list[Platoon]) -> list[Platoon]:
    """To assault any part of a train is to assault it all."""
    letters = {
        each.letter if each.train else each.belongs_to for each in named if each.train or is_with_train(each)
    }
    parts = [each for each in now.state.platoons if letters & {each.letter, each.belongs_to}]
    return [*named, *trains.drawn_in(parts, named)]


def _cautions(now: Now, combat: AssaultCombat) -> Iterator[Words]:
    if charge.fired_halted(now.state, combat.attacker):
        yield t(
            "⚠ {who} shot at its halted ROF this turn: those teams may not charge", who=combat.attacker.title
        )
    if charge.facing_tank_terror(combat):
        yield t("The defenders first test for Tank terror, which the odds leave out.")


def with_strikes(now: Now, picks: Picks, action: LaunchAssault) -> LaunchAssault:
    """Shows its dice and, with everybody in reach, its odds, which know no geometry."""

    def strikes() -> Iterator[Words]:
        combat = _charged(now, action)
        assault = combat.assault
        dice = Contact(combat, assault.geometry, [assault.attacker], assault.defenders).strikes
        scores = Counter(score_to_hit(combat.attacker, action.modifier, die.team) for die in dice)
        for needed, count in scores.items():
            yield tn(
                "**{n} die, hitting on {needed}+**, before defensive fire",
                "**{n} dice, hitting on {needed}+**, before defensive fire",
                count,
                needed=needed,
            )
        if not combat.attacker.rules.assaults_by_card:
            yield from _cautions(now, combat)

    picks.preview(strikes)
    if not (action.striking or action.in_reach or action.inside or action.geometry):
        with suppress(Refusal):  # The preview gives the cause.
            combat = _charged(now, action)
            named = [combat.platoons[each] for each in (combat.assault.attacker, *combat.assault.defenders)]
            platoons = (*named, *(each for each in combat.platoons.values() if each not in named))
            picks.odds = StrikeOdds(platoons=platoons, defenders=len(named) - 1, modifier=action.modifier)
    return action
