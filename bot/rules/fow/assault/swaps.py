"""Losing other teams in place of like ones that Umpire picked without asking (FOW-A19)."""

from collections.abc import Collection, Iterable

from bot.errors import Invalid
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.progress import Swap
from bot.rules.fow.assault.steps import Event, StandIns
from bot.rules.fow.combat import Combat
from bot.text import t

SWAP = "swap"


def on_offer(combat: Combat, steps: Iterable[object]) -> tuple[Swap, ...]:
    """Only for plain losses: a vehicle has saves and passengers, and a leader his successor."""
    swaps = (Swap(hit=step.hit, others=step.others) for step in steps if isinstance(step, StandIns))
    return tuple(
        swap
        for swap in swaps
        if all(team.destroyed and not (team.is_vehicle or team.role) for team in map(combat.team, swap.hit))
    )


def swap(combat: AssaultCombat, place: int, chosen: Collection[str]) -> None:
    """The `chosen` are lost instead of as many of that swap's teams, the first of them first."""
    swaps = list(combat.assault.swaps)
    was = swaps[place]
    lost = [team for team in was.others if team in chosen and not combat.team(team).destroyed]
    if not 0 < len(lost) <= len(was.hit):
        raise Invalid(t("Pick no more teams than were lost, from those that are left."))
    spared = was.hit[: len(lost)]
    for team in spared:
        combat.change(team, destroyed=False)
    combat.tell(Event.SPARED, spared)
    combat.lose(Event.LOST_INSTEAD, lost)
    others = (*(team for team in was.others if team not in lost), *spared)
    swaps[place] = Swap(hit=(*was.hit[len(lost) :], *lost), others=others)
    combat.note(swaps=tuple(swaps))
