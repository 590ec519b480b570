"""Putting a platoon right, and giving it standing orders."""

from collections.abc import Iterator
from functools import partial

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.rehearsal import checked, is_allowed, rehearsed
from bot.present.fow.teams import ids
from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Options, Picks
from bot.present.passages import passage
from bot.present.reply import Field
from bot.rules.fow.army.corrections import MAX_CHANGE, Correct
from bot.rules.fow.army.orders import GiveOrders
from bot.rules.fow.battle import Orders
from bot.rules.fow.command import may_be_offered_reroll
from bot.rules.fow.forces import Platoon, Status
from bot.rules.fow.team_names import STATUSES, team_name
from bot.text import Words, join, t

_ALL, _TEAMS, _OTHER, _ABOARD, _REMOVE = "all", "teams", "other", "aboard", "remove"
# Each key is the word that a player would type.
_OF_TEAMS: Options = {
    **{status.value: STATUSES[status] for status in reversed(Status)},
    "dismounts": t("dismounted"),
}
_OF_A_PLATOON: Options = {
    "pinned": t("pinned"),
    "not pinned": t("not pinned"),
    "dug in": t("dug in"),
    "not dug in": t("not dug in"),
    "commander": t("with a commander"),
    "not commander": t("without a commander"),
    _REMOVE: t("taken out of the game"),
}
_ASK: Options = {"ask": t("ask me")}
_ORDERS: dict[str, tuple[Words, Options]] = {
    "fire": (
        t("Defensive fire"),
        {"no aa": t("all but AA MGs"), "all": t("every weapon"), "hold": t("Hold fire")},
    ),
    "allocate": (t("Hits taken"), {"suggested": t("as Umpire suggests")}),
    "counterattack": (t("Counterattack"), {"always": t("always"), "never": t("never")}),
}
_REROLL: dict[str, tuple[Words, Options]] = {
    "reroll": (t("Re-roll"), {"always": t("always"), "never": t("never")})
}
_MOST_LOSSES = 12


def correction_moves(now: Now) -> Iterator[Move]:
    yield Move("correct", t("Correct a platoon"), partial(_correct, now), Place.MORE, t("Confirm"))
    yield Move("orders", t("Standing orders"), partial(_orders, now), Place.MORE, t("Confirm"))


async def _correct(now: Now, picks: Picks) -> Work:
    platoon = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), asking.own(now))
    whole = Correct(change="", platoon=platoon.letter)
    possible = {_REMOVE: _OF_A_PLATOON[_REMOVE]} if platoon.is_destroyed else _OF_A_PLATOON
    changes = {
        _TEAMS: t("Some of its teams"),
        **_allowed(now, whole, possible),
        _OTHER: t("Something else"),
    }
    change = picks.one("change", t("What is so?"), changes)
    if change == _TEAMS:
        return checked(now, picks, _of_teams(now, picks, platoon))
    if change == _OTHER:
        typed = Field(t("What is so?"), hint=t("Such as A2 destroyed, A3 working"), limit=MAX_CHANGE)
        (change,) = picks.form("typed", t("Correct a platoon"), typed)
    return checked(now, picks, whole.but(change=change))


def _allowed(now: Now, action: Correct, changes: Options) -> dict[str, Words]:
    return {change: name for change, name in changes.items() if is_allowed(now, action.but(change=change))}


def _of_teams(now: Now, picks: Picks, platoon: Platoon) -> Correct:
    teams = picks.many("teams", t("Teams"), asking.team_options(asking.on_paper(now), platoon.teams), ())
    action = Correct(change="", teams=teams)
    changes = _allowed(now, action, _OF_TEAMS)
    friends = (team for each in asking.own(now) if each.side == platoon.side for team in each.standing)
    seats = {f"{_ABOARD} {team.id}": team_name(team) for team in friends if team.is_vehicle}
    if not any(team.is_vehicle for team in platoon.teams if team.id in teams) and seats:
        changes[_ABOARD] = t("aboard a vehicle")
    change = picks.one("state", join(": ", [ids(teams), t("What is so?")]), changes)
    if change == _ABOARD:
        change = picks.one("vehicle", t("In which vehicle?"), _allowed(now, action, seats))
    return action.but(change=change)


async def _orders(now: Now, picks: Picks) -> Work:
    platoons = asking.platoon_options(each for each in asking.own(now) if not each.is_destroyed)
    has_several = sum(each.side == now.context.side for each in now.state.platoons) > 1
    who = picks.one(
        "unit", t("Which platoon?"), {_ALL: t("All of them")} | platoons if has_several else platoons
    )
    usual = now.state.orders.get(who, Orders().or_defaults())
    covered = (each for each in asking.own(now) if who in (_ALL, each.letter))
    questions = _ORDERS | _REROLL if any(map(may_be_offered_reroll, covered)) else _ORDERS
    stated = {
        name: picks.choice(f"orders {name} {who}", question, {**options, **_ASK}, getattr(usual, name))
        for name, (question, options) in questions.items()
    }
    limit = 0
    if stated["counterattack"] == "always":
        counts: Options = {"0": t("none"), **{str(n): str(n) for n in range(1, _MOST_LOSSES + 1)}}
        given = str(usual.until_lost or 0)
        question = t("Loss limit")
        limit = int(picks.choice(f"orders losses {who}", question, {given: given, **counts}, given))
    orders = GiveOrders.model_validate(
        stated | {"platoon": None if who == _ALL else who, "until_lost": limit or None}
    )
    # A phone cuts a menu's label short.
    picks.preview(lambda: passage(rehearsed(now, orders)[-1]).working)
    return orders
