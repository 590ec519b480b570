"""Words for the geometry of one round of an assault."""

from collections.abc import Iterator

from bot.present.fow.teams import ids
from bot.present.passages import Passage, passage
from bot.rules.fow.assault.geometry_report import Declared
from bot.rules.fow.editions import Edition
from bot.rules.fow.forces import TeamType
from bot.rules.fow.geometry.contact import Bar
from bot.text import Words, t

GEOMETRY_HINT = t("4 strike, 3 in reach · A1 reaches B2 B3 · priority tanks · B1-B3 inside, A1 at door")
CONTACT_HINT = t("4 strike, 3 in reach · A1 reaches B2 B3")

_PRIORITIES = {TeamType.INFANTRY: t("infantry"), TeamType.GUN: t("guns"), TeamType.TANK: t("tanks")}
_IDLE = {
    Bar.DISABLED: t("bogged or bailed out"),
    Bar.TRANSPORT: t("transport"),
    Bar.PASSENGER: t("passenger"),
    Bar.OUT_OF_REACH: t("nobody in reach"),
    Bar.TANK: t("tanks cannot hit tanks"),
    Bar.NOT_FULLY_ARMOURED: t("not fully armoured"),
    Bar.NO_OPENING: t("not at an opening"),
    Bar.OPENING_FULL: t("the opening is full"),
    Bar.STRIKING_IN: t("nobody inside in reach"),
    Bar.STRIKING_OUT: t("nobody outside in reach"),
}


def geometry_hint(edition: Edition) -> Words:
    return CONTACT_HINT if edition.assaults_by_card else GEOMETRY_HINT


@passage.register
def _declared(step: Declared) -> Passage:
    return Passage(working=(*_buildings(step), *_reach(step), *_caveats(step)))


def _buildings(step: Declared) -> Iterator[Words]:
    for building, teams in step.inside.items():
        if building:
            yield t("**Inside {building}** {teams}", building=building, teams=ids(teams))
        else:
            yield t("**Inside** {teams}", teams=ids(teams))
    for opening in step.openings:
        if opening.carried:
            yield t("**At an opening** {teams} (assumed)", teams=ids(opening.teams))
        else:
            yield t("**At an opening** {teams}", teams=ids(opening.teams))


def _reach(step: Declared) -> Iterator[Words]:
    if step.striking:
        yield t("**Striking** {teams}", teams=ids(step.striking))
    if step.in_reach:
        yield t("**In reach** {teams}", teams=ids(step.in_reach))
    for teams, targets in step.reaches:
        yield t("**Reach** {teams} → {targets}", teams=ids(teams), targets=ids(targets))
    for wanted, teams in step.priorities.items():
        yield t("**Priority** {teams} → {targets}", teams=ids(teams), targets=_PRIORITIES[wanted])
    for guns, field in step.side_armour:
        yield t("**Side armour** {teams} → {targets}", teams=ids(guns), targets=ids(field))


def _caveats(step: Declared) -> Iterator[Words]:
    for bar, teams in step.idle.items():
        reason = t("bailed out") if step.by_card and bar is Bar.DISABLED else _IDLE[bar]
        yield t("**No die** {teams}: {reason}", teams=ids(teams), reason=reason)
    if step.guns:
        yield t('**Guns** {teams}: only if already within 2"', teams=ids(step.guns))
