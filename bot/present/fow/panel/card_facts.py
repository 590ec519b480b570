"""The facts of a fourth edition volley, each offered only where it could matter."""

from collections.abc import Iterable

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.facts import Facts
from bot.present.panel.picks import Picks
from bot.rules.fow.forces import Platoon, Trait, Weapon
from bot.rules.fow.shooting.mistaken_target import TOO_CLOSE, surely_seen
from bot.rules.fow.which_teams import as_target
from bot.text import Words, t

_ANY = "-"


def _is_mixed(now: Now, target: Platoon) -> bool:
    combat = asking.on_paper(now)
    return len({as_target(combat, team.but(role=None, bailed=False)) for team in target.standing}) > 1


def near_bands(now: Now, weapons: Iterable[Weapon], target: Platoon) -> set[int]:
    """The ranges up to which a weapon is too close, or Mistaken Target is barred."""
    least = {weapon.least_range - 1 for weapon in weapons if weapon.least_range}
    return least | ({TOO_CLOSE, surely_seen(target.standing)} if _is_mixed(now, target) else set())


def pick_card_facts(now: Now, picks: Picks, pair: str, target: Platoon, *, moved: bool, more: bool) -> Facts:
    options: dict[str, Words] = {"out_of_command": t("Out of command")} if moved else {}
    if not target.dug_in and any(Trait.GUN_SHIELD in team.traits for team in target.standing):
        options["target_dashed"] = t("Target dashed")
    ticked = picks.toggles(f"this turn {now.context.turn} {pair}", t("Target"), options) if options else {}
    if more or picks.is_ticked("at night"):
        ticked |= picks.toggles("at night", t("At night"), {"night": t("At night")})
    facts = tuple(("", fact) for fact, is_so in ticked.items() if is_so)
    if len(target.standing) == 1 or not (more or _is_mixed(now, target)):
        return facts
    teams = asking.team_options(asking.on_paper(now), target.standing)
    named = picks.choice(f"named {pair}", t("Target team"), {_ANY: t("Best target"), **teams}, _ANY)
    return facts if named == _ANY else (*facts, (named, "named"))
