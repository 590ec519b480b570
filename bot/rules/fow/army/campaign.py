"""A company between the battles of a campaign."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from string import ascii_uppercase

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.rules.campaigning import Campaigning, RosterUnit, places_of, require_undeployed
from bot.rules.core import Context, Side
from bot.rules.fow.army.files import SavedPlatoon
from bot.rules.fow.army.roster import Deploy, unused_name
from bot.rules.fow.army.strength import strength
from bot.rules.fow.battle import MAX_PLATOONS, Battle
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


def _working(platoons: Collection[Platoon]) -> set[str]:
    return {team.id for platoon in platoons for team in platoon.teams if not team.destroyed}


def _returning(battle: Battle, side: Side, company: Company) -> list[Platoon]:
    """The side's platoons, under the letters and names that they have in the company, or under new ones."""
    own = [platoon for platoon in battle.platoons if platoon.side == side]
    names = {platoon.letter: platoon.name for platoon in company.platoons}
    free = (letter * n for n in count(1) for letter in ascii_uppercase if letter * n not in names)
    letters = [each.roster_letter if each.roster_letter in names else next(free) for each in own]
    back: list[Platoon] = []
    for platoon in relettered([_rested(each, _working(own)) for each in own], letters):
        unused = unused_name(platoon.name, Battle(platoons=(*company.platoons, *back)))
        back.append(platoon.but(name=names.get(platoon.letter, unused), roster_letter=""))
    return back


def _take(battle: Battle, side: Side, company: Company) -> Company:
    platoons = {each.letter: each for each in (*company.platoons, *_returning(battle, side, company))}
    return Company(platoons=tuple(platoons.values()))


def _fielded(battle: Battle, side: Side, company: Company) -> list[str]:
    return [platoon.title for platoon in _returning(battle, side, company)]


def _put(battle: Battle, side: Side, company: Company) -> Battle:
    require_undeployed(side, has_units=any(platoon.side == side for platoon in battle.platoons))
    if battle.rules and any(platoon.rules is not battle.rules for platoon in company.platoons):
        raise Illegal(t("That company is of another edition than this game. Editions do not mix."))
    if len(battle.platoons) + len(company.platoons) > MAX_PLATOONS:
        raise Illegal(t("A game holds {most} platoons at most.", most=MAX_PLATOONS))
    marked = [platoon.but(roster_letter=platoon.letter) for platoon in company.platoons]
    for platoon in relettered(marked, battle.free_letters()):
        placed = platoon.but(side=side, name=unused_name(platoon.name, battle))
        battle = battle.but(platoons=(*battle.platoons, placed))
    return battle


def _withdraw(battle: Battle, side: Side) -> Battle:
    return battle.but(platoons=tuple(platoon for platoon in battle.platoons if platoon.side != side))


def _units(company: Company) -> tuple[RosterUnit, ...]:
    titles = {platoon.letter: platoon.title for platoon in company.platoons}
    return tuple(
        RosterUnit(
            platoon.title,
            len(platoon.teams),
            tuple(place for place, team in enumerate(platoon.teams) if team.destroyed),
            titles.get(platoon.belongs_to or ""),
        )
        for platoon in company.platoons
    )


def _only(company: Company, names: Collection[str]) -> Company:
    units = zip(company.platoons, _units(company), strict=True)
    return Company(platoons=tuple(each for each, unit in units if (unit.goes_with or unit.name) in names))


def _with_losses(company: Company, name: str, lost: Collection[int]) -> Company:
    def changed(platoon: Platoon) -> Platoon:
        teams = (team.but(destroyed=place in lost) for place, team in enumerate(platoon.teams))
        return platoon.but(teams=tuple(teams))

    platoons = [changed(each) if each.title == name else each for each in company.platoons]
    return Company(platoons=tuple(_rested(each, _working(platoons)) for each in platoons))


def _recruit(company: Company, saved: Record, context: Context) -> Company:
    """It is deployed on an empty table of the company's edition, and taken from there."""
    assert isinstance(saved, SavedPlatoon)
    table = Battle(edition=company.platoons[0].edition) if company.platoons else Battle()
    alone = replace(context, in_game=True, side=0, sides=(0,))
    return _take(Deploy(lines=(saved.line,)).resolve(table, alone, ScriptedDice(())).state, 0, company)


def _reinforce(company: Company, unit: str | None, most: int | None) -> tuple[Company, int]:
    platoons = company.platoons
    places = places_of(unit, [platoon.title for platoon in platoons])
    back = [team.id for place in places for team in platoons[place].teams if team.destroyed][:most]
    restored = (
        each.but(teams=tuple(team.but(destroyed=False) if team.id in back else team for team in each.teams))
        for each in platoons
    )
    return Company(platoons=tuple(restored)), len(back)


def _summary(company: Company) -> tuple[tuple[str, Words], ...]:
    return tuple((platoon.title, strength(platoon)) for platoon in company.platoons)


CAMPAIGNING = Campaigning(
    Company, _take, _put, _withdraw, _fielded, _units, _only, _with_losses, _reinforce, _summary, _recruit
)
