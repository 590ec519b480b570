"""Company morale, a new command team, and claiming a re-roll."""

from collections.abc import Iterator
from functools import partial

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.rehearsal import checked, rehearsed, told
from bot.present.panel.moves import Move, Place, Work, one_tap
from bot.present.panel.picks import Picks
from bot.rules.fow import command
from bot.rules.fow.army.company import (
    COMPANY_MORALE,
    Appoint,
    ClaimReroll,
    CompanyMorale,
    below_half,
    company_of,
)
from bot.rules.fow.forces import Platoon
from bot.rules.fow.special_rules import Special
from bot.rules.fow.team_names import team_name
from bot.text import t

MAX_OPTIONS = 25


def company_moves(now: Now) -> Iterator[Move]:
    company = company_of(now.state, now.own_side)
    if below_half(now.state, now.own_side) and not now.state.has(company[0].letter, COMPANY_MORALE):
        who = "" if now.own_side == now.context.side else company[0].letter
        place = Place.OWED if now.is_now("starting") else Place.MORE
        yield one_tap(COMPANY_MORALE, t("Company morale"), CompanyMorale(who=who), place)
    own = [each for each in asking.own(now) if not each.is_destroyed]
    if unled := [each for each in own if command.is_leaderless(each) and command.successors(each)]:
        place = Place.NOW if now.is_now("movement") else Place.MORE
        yield Move("appoint", t("Appoint a command team"), partial(_appoint, now, unled), place, t("Confirm"))
    if own:
        yield Move("claim", t("Claim a re-roll"), partial(_claim, now, own), Place.MORE, t("Confirm"))


async def _appoint(now: Now, platoons: list[Platoon], picks: Picks) -> Work:
    platoon = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), platoons)
    teams = {team.id: team_name(team) for team in command.successors(platoon)[:MAX_OPTIONS]}
    question = t("Which team, in command distance of the company commander or 2iC?")
    return checked(now, picks, Appoint(team=picks.one("team", question, teams)))


async def _claim(now: Now, platoons: list[Platoon], picks: Picks) -> Work:
    platoon = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), platoons)
    claim = ClaimReroll(platoon=platoon.letter, claimed=Special.CLAIMS_REROLL not in platoon.special)
    picks.preview(lambda: told(rehearsed(now, claim)[-1]))
    return claim
