"""A company between the battles of a campaign."""

from bot.errors import Illegal
from bot.rules.campaigning import Campaigning, places_of, require_undeployed
from bot.rules.core import Side
from bot.rules.fow.army.roster import unused_name
from bot.rules.fow.army.strength import strength
from bot.rules.fow.battle import LETTERS, MAX_PLATOONS, Battle
from bot.rules.fow.forces import Platoon, Train, Whereabouts
from bot.rules.fow.input.rosters.units import relettered
from bot.rules.records import Record
from bot.text import Words, t


class Company(Record):
    kind = "fow.company"

    platoons: tuple[Platoon, ...] = ()


def _rested(platoon: Platoon, vehicles: set[str]) -> Platoon:
    """Only destroyed teams outlast a battle. Passengers stay in any of `vehicles`."""
    teams = (
        team.but(bailed=False, bogged=False, aa_mg_fired=False, withdrawn=False).but(
            **({} if team.aboard in vehicles else {"aboard": None, "riding": False})
        )
        for team in platoon.teams
    )
    return platoon.but(
        teams=tuple(teams),
        train=platoon.train and Train(where=Whereabouts.WAITING),  # FOW-T36
        pinned=False,
        dug_in=False,
        commander=platoon.commander and not platoon.rules.has_cards,  # FOW4-17 goes by where he stands.
        held=None,
        away=False,
        has_marker=False,
        fired_smoke=False,
        hits_taken=0,
        shaken=False,
        laid_charges=(),
    )


def _take(battle: Battle, side: Side, brought: Company) -> Company:
    own = [platoon for platoon in battle.platoons if platoon.side == side]
    vehicles = {team.id for platoon in own for team in platoon.teams if not team.destroyed}
    rested = [_rested(platoon, vehicles) for platoon in own]
    return Company(platoons=relettered(rested, LETTERS)) if own else brought


def _put(battle: Battle, side: Side, company: Company) -> Battle:
    require_undeployed(side, has_units=any(platoon.side == side for platoon in battle.platoons))
    if battle.rules and any(platoon.rules is not battle.rules for platoon in company.platoons):
        raise Illegal(t("That company is of another edition than this game. Editions do not mix."))
    if len(battle.platoons) + len(company.platoons) > MAX_PLATOONS:
        raise Illegal(t("A game holds {most} platoons at most.", most=MAX_PLATOONS))
    for platoon in relettered(company.platoons, battle.free_letters()):
        placed = platoon.but(side=side, name=unused_name(platoon.name, battle))
        battle = battle.but(platoons=(*battle.platoons, placed))
    return battle


def _reinforce(company: Company, unit: str | None, count: int | None) -> tuple[Company, int]:
    platoons = company.platoons
    places = places_of(unit, [platoon.title for platoon in platoons])
    back = [team.id for place in places for team in platoons[place].teams if team.destroyed][:count]
    restored = (
        each.but(teams=tuple(team.but(destroyed=False) if team.id in back else team for team in each.teams))
        for each in platoons
    )
    return Company(platoons=tuple(restored)), len(back)


def _summary(company: Company) -> tuple[tuple[str, Words], ...]:
    return tuple((platoon.title, strength(platoon)) for platoon in company.platoons)


CAMPAIGNING = Campaigning(Company, _take, _put, _reinforce, _summary)
