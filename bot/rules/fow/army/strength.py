"""Each platoon's strength in a few words, for a game's status and a campaign's summary."""

from bot.rules.fow import last_stand
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.forces import Held, Platoon, Status, Whereabouts, is_with_train
from bot.rules.fow.team_names import listed_name
from bot.rules.ruleset import Force
from bot.text import Text, Words, join, t, tn

WHEREABOUTS = {
    Whereabouts.WAITING: t("waiting to enter"),
    Whereabouts.RESERVE: t("in reserve"),
    Whereabouts.ON_TABLE: t("on the table"),
    Whereabouts.LEFT: t("left the table"),
    Whereabouts.REMOVED: t("removed"),
}
_DEEDS = {
    Deed.FIRED: t("has fired"),
    Deed.BOMBARDED: t("has bombarded"),
    Deed.ASSAULTED: t("has assaulted"),
    Deed.MOVED: t("has moved"),
    Deed.DASHED: t("has dashed"),
    Deed.BLITZED: t("Blitz"),
    Deed.FAILED_BLITZ: t("failed Blitz"),
    Deed.FOLLOWED: t("Follow Me"),
    Deed.CROSSED_HERE: t("Cross Here"),
    Deed.SCOOTED: t("Shoot and Scoot"),
    Deed.STORMTROOPED: t("Stormtroopers"),
}
HELD: dict[Held, Words] = {
    "reserve": t("in reserve"),
    "delayed reserve": t("in delayed reserve"),
    "ambush": t("in ambush"),
}


def strength(platoon: Platoon) -> Words:
    if platoon.is_destroyed:
        return t("out of fuel and removed") if platoon.is_spent else t("destroyed")
    statuses = [team.status for team in platoon.teams]
    left = len(statuses) - statuses.count(Status.DESTROYED)
    parts: list[Words] = [tn("{left} of {n} team", "{left} of {n} teams", len(statuses), left=left)]
    if bailed := statuses.count(Status.BAILED):
        parts.append(tn("{n} bailed out", "{n} bailed out", bailed))
    if bogged := statuses.count(Status.BOGGED):
        parts.append(tn("{n} bogged", "{n} bogged", bogged))
    if platoon.rules.has_last_stand:
        parts += _spirits(platoon)
    parts += [t("dug in")] * platoon.dug_in + ([HELD[platoon.held]] if platoon.held else [])
    return join(", ", [*parts, *([t("pinned")] if platoon.pinned else []), *_with_train(platoon)])


def _spirits(unit: Platoon) -> list[Text]:
    facts = (
        (unit.leader.destroyed, t("no leader")),
        (last_stand.owes_last_stand(unit), t("not in Good Spirits")),
        (unit.commander, t("commander near")),
    )
    return [words for fact, words in facts if fact]


def _with_train(platoon: Platoon) -> list[Words]:
    if platoon.train:
        return [WHEREABOUTS[platoon.train.where]]
    if not is_with_train(platoon):
        return []
    if any(team.coupled for team in platoon.teams):
        return [t("attached to {train}", train=platoon.belongs_to or "")]
    train, afoot = platoon.belongs_to or "", len(platoon.standing)
    if not afoot:
        return [t("aboard {train}", train=train)]
    aboard = sum(not team.destroyed for team in platoon.teams) - afoot
    return [t("aboard {train}: {aboard}, dismounted: {afoot}", train=train, aboard=aboard, afoot=afoot)]


def acted(battle: Battle, platoon: Platoon) -> Words | None:
    deeds = [words for deed, words in _DEEDS.items() if battle.has(platoon.letter, deed)]
    return join(", ", deeds) if deeds else None


def forces(battle: Battle) -> tuple[Force, ...]:
    return tuple(
        Force(platoon.side, listed_name(platoon), strength(platoon), acted(battle, platoon))
        for platoon in battle.platoons
    )
