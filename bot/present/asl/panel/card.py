"""Filling in the scenario card."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.present.asl.card import CARD, MONTHS, NO_QUARTER
from bot.present.asl.panel.corrections import pick_value
from bot.present.hexes.panel.places import numbers
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.rules.asl.card import YEARS, SetCard
from bot.rules.asl.nations import NATIONS, Nation
from bot.rules.asl.scenario import Scenario
from bot.text import Words, t

_DATE = "date"


def card_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    is_due = situation.context.phase is None and not all(army.nation for army in situation.state.armies)
    yield Move("card", CARD, partial(_card, situation.state), Place.NOW if is_due else Place.MORE, t("Save"))


async def _card(view: Scenario, picks: Picks) -> Work:
    parts: dict[str, Words] = {str(side): t("Side {n}", n=side + 1) for side in (0, 1)}
    part = picks.one("part", t("Which one?"), parts | {_DATE: t("Date")})
    if part == _DATE:
        month = _number(picks, "month", t("Month"), {str(n): name for n, name in MONTHS.items()}, view.month)
        year = _number(picks, "year", t("Year"), numbers(YEARS), view.year)
        return SetCard(month=None if month == view.month else month, year=year)
    army = view.armies[int(part)]
    nations: dict[str, Words] = {each.value: words for each, words in NATIONS.items()}
    nation = pick_value(picks, "nation", t("Nationality"), nations, army.nation and army.nation.value)
    elr = _number(picks, "elr", "ELR", _named("ELR", range(6)), army.elr)
    san = _number(picks, "san", "SAN", _named("SAN", (0, *range(2, 8))), army.san)
    quarter: dict[str, Words] = {"no": t("Takes prisoners"), "yes": NO_QUARTER}
    (no_quarter,) = picks.many("quarter", NO_QUARTER, quarter, ["yes" if army.no_quarter else "no"], most=1)
    army = army.but(
        nation=Nation(nation) if nation else None, elr=elr, san=san, no_quarter=no_quarter == "yes"
    )
    return SetCard(side=int(part), army=army)


def _named(name: str, values: Iterable[int]) -> dict[str, Words]:
    """A menu shows only its chosen option, so that must say what it is about."""
    return {str(value): f"{name} {value}" for value in values}


def _number(picks: Picks, key: str, label: Words, options: dict[str, Words], now: int | None) -> int | None:
    picked = pick_value(picks, key, label, options, None if now is None else str(now))
    return None if picked is None else int(picked)
