"""What several moves ask for: platoons, teams and the facts of the table."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from bot.dice.sources import ScriptedDice
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Options, Picks
from bot.rules.fow.army.strength import acted, strength
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.lookup import is_on_table
from bot.rules.fow.movement import is_gone_to_ground
from bot.rules.fow.platoon_tests import Going
from bot.rules.fow.team_names import labels, listed_name
from bot.rules.fow.which_teams import Count, as_target
from bot.text import Markup, Words, join, t

Now: TypeAlias = Situation[Battle]

COVER: Options = {
    "concealed": t("Target concealed"),
    "gone_to_ground": t("Gone to ground"),
    "bulletproof": t("Bulletproof cover"),
}
GOINGS: Options = {
    Going.SLOW.value: t("No bogging checks"),
    Going.DIFFICULT.value: t("Difficult Going"),
    Going.VERY_DIFFICULT.value: t("Very Difficult Going"),
}


def own(now: Now) -> list[Platoon]:
    return [platoon for platoon in now.state.platoons if now.context.commands(platoon.side)]


def in_play(now: Now, platoons: Iterable[Platoon]) -> list[Platoon]:
    return [platoon for platoon in platoons if platoon.standing and is_on_table(platoon, now.state)]


def enemies(now: Now, platoon: Platoon) -> list[Platoon]:
    return in_play(now, (each for each in now.state.platoons if each.side != platoon.side))


def platoon_options(platoons: Iterable[Platoon]) -> dict[str, Words]:
    return {platoon.letter: listed_name(platoon) for platoon in platoons}


def pick_platoon(now: Now, picks: Picks, key: str, question: Words, platoons: Sequence[Platoon]) -> Platoon:
    def note(platoon: Platoon) -> Words:
        deeds = acted(now.state, platoon)
        return join(" · ✓ ", [strength(platoon), deeds]) if deeds else strength(platoon)

    letter = picks.one(
        key, question, platoon_options(platoons), {each.letter: note(each) for each in platoons}
    )
    return next(platoon for platoon in platoons if platoon.letter == letter)


def on_paper(now: Now) -> Combat:
    """For looking things up. It has no dice."""
    return Combat(now.state.platoons, now.context, ScriptedDice(()))


def team_options(combat: Combat, teams: Sequence[Team]) -> dict[str, Words]:
    sorts = Count("", "", 0, teams, partial(as_target, combat)).sorts()
    return labels(combat, teams, sorts, lambda team: "")


def pick_some(
    now: Now, picks: Picks, key: str, question: Words, teams: Sequence[Team], but: Sequence[str] = ()
) -> tuple[str, ...]:
    """All `but` some are ticked at first. A lone team is not asked about."""
    ids = tuple(team.id for team in teams)
    return (
        ids
        if len(ids) == 1
        else picks.many(key, question, team_options(on_paper(now), teams), {*ids} - {*but})
    )


def pick_cover(now: Now, picks: Picks, target: Platoon) -> dict[str, bool | None]:
    """What foxholes give is ticked at first, and then goes only to the teams that are in them."""
    foxholes = ("bulletproof", "concealed") if target.rules.foxholes_conceal else ("bulletproof",)
    given, lasting = foxholes if target.dug_in else (), dict(COVER)
    is_recorded = target.rules.has_orders and now.context.phase is not None
    ground = {"gone_to_ground": lasting.pop("gone_to_ground")} if is_recorded else {}
    ticked = picks.toggles(f"{'foxholes' if given else 'cover'} {target.letter}", t("Target"), lasting, given)
    if ground:  # It starts each turn as the target's own last turn left it (FOW4-40).
        on = ground if is_gone_to_ground(now.state, target) else ()
        ticked |= picks.toggles(
            f"ground {target.letter} {now.context.turn} {bool(on)}", t("Target"), ground, on
        )
    return {fact: None if holds and fact in given else holds for fact, holds in ticked.items()}


def wants_more(picks: Picks, key: str) -> bool:
    """What is seldom needed stays off the screen, and has no effect, until this is ticked."""
    return picks.toggles(f"more {key}", t("More options"), {"more": t("More options")})["more"]


def pick_modifier(picks: Picks, key: str, question: Words) -> int:
    options = {str(each): Markup(f"{each:+}" if each else "0") for each in range(-3, 4)}
    return int(picks.choice(f"modifier {key}", question, options, "0"))


def phase_moves(
    now: Now,
    phase: str,
    name: str,
    titles: tuple[Words, Words],
    build: Callable[[Now, Sequence[Platoon], Picks], Awaitable[Work]],
    able: Sequence[Platoon],
    has_acted: Callable[[Platoon], bool],
) -> Iterator[Move]:
    """In its phase a move lists those yet to act, and one under the second title reaches the others."""
    if not now.is_now(phase):
        yield Move(name, titles[0], partial(build, now, able), Place.MORE)
        return
    fresh = [platoon for platoon in able if platoon.side == now.own_side and not has_acted(platoon)]
    yield Move(name, titles[0], partial(build, now, fresh))
    if len(fresh) < len(able):
        yield Move(f"{name} any", titles[1], partial(build, now, able), Place.MORE)
