"""Smoke, the tools for special rules, and what is so of only some teams."""

from collections.abc import Iterable, Mapping, Sequence

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.reasons import FACTS
from bot.present.fow.smoke import smoke_words
from bot.present.panel.picks import Picks
from bot.rules.fow.forces import Team, Weapon
from bot.rules.fow.special_rules import Note
from bot.text import t

Facts = tuple[tuple[str, str], ...]
_TOOLS = ("reroll_misses", "no_save", "reroll_saves")


def pick_smoke(now: Now, picks: Picks, key: str) -> Facts:
    """Asked only while there is smoke on the table."""
    if not now.state.smoke:
        return ()
    picks.preview(lambda: map(smoke_words, now.state.smoke))
    options = {"through_smoke": t("Through smoke")}
    ticked = picks.toggles(f"smoke {now.context.turn} {key}", t("Through smoke"), options)
    return tuple(("", fact) for fact, is_so in ticked.items() if is_so)


def pick_shells(picks: Picks, key: str, weapons: Iterable[Weapon], note: Note) -> Facts:
    """Smoke is seldom fired twice running, so it is not remembered."""
    if not any(note in weapon.notes for weapon in weapons):
        return ()
    ticked = picks.many(f"shells {key}", t("Fire smoke"), {"fire_smoke": t("Fire smoke")}, (), least=0)
    return tuple(("", fact) for fact in ticked)


def pick_stabiliser(picks: Picks, key: str, weapons: Iterable[Weapon]) -> Facts:
    if not any(Note.STABILISER in weapon.notes for weapon in weapons):
        return ()
    ticked = picks.toggles(f"stabiliser {key}", t("No stabiliser"), {"no_stabiliser": t("No stabiliser")})
    return tuple(("", fact) for fact, is_so in ticked.items() if is_so)


def pick_facts(now: Now, picks: Picks, key: str, by_team: Mapping[str, Sequence[Team]]) -> Facts:
    """`by_team` has each fact that may differ, and the teams that it may be so of."""
    by_team = {fact: teams for fact, teams in by_team.items() if len(teams) > 1}
    options = {fact: FACTS[fact] for fact in _TOOLS}
    options |= {fact: t("Some teams: {fact}", fact=FACTS[fact]) for fact in by_team}
    facts: list[tuple[str, str]] = []
    for fact in picks.many(f"special {key}", t("Special rules, and facts by team"), options, (), least=0):
        teams: Sequence[str] = [""]
        if fact in by_team:
            listed = asking.team_options(asking.on_paper(now), by_team[fact])
            teams = picks.many(f"{fact} {key}", options[fact], listed, ())
        facts += ((team, fact) for team in teams)
    return tuple(facts)
