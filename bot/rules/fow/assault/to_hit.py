"""Which strikes hit."""

import itertools
from collections.abc import Iterable, Sequence

from bot.rules.core import cited
from bot.rules.fow.assault.steps import Struck
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Trait
from bot.rules.fow.geometry.contact import Strike


def score_to_hit(platoon: Platoon, modifier: int, team_id: str = "") -> int:
    return platoon.score(Rating.ASSAULT, team_id) - modifier


def roll_strikes(combat: Combat, strikes: Sequence[Strike], *, modifier: int = 0) -> tuple[Strike, ...]:
    """The hits: each striker takes its own skill test, which nothing in the rules modifies (FOW-A17, A18)."""
    hits: list[Strike] = []
    for letter, group in itertools.groupby(strikes, key=lambda strike: combat.platoon_of(strike.team).letter):
        platoon = combat.platoons[letter]
        needed = score_to_hit(platoon, modifier)
        rolled = roll_each(combat, group, needed)
        hits += [strike for strike, face in rolled if face >= needed]
        blown_up = tuple(strike.team for strike, face in rolled if face == 1 and improvises(combat, strike))
        for team in blown_up:
            combat.destroy(team)
        faces = tuple(face for _, face in rolled)
        step = Struck(platoon=platoon.label, needed=needed, modifier=modifier, faces=faces, blown_up=blown_up)
        combat.steps.append(_with_rules(step, [strike for strike, _ in rolled]))
    return tuple(hits)


def roll_each(combat: Combat, strikes: Iterable[Strike], needed: int) -> list[tuple[Strike, int]]:
    """Each with its face. No die is rolled that cannot hit."""

    def likeness(strike: Strike) -> tuple[object, ...]:
        return strike.tank_assault, strike.priority, strike.reach, strike.side_shot

    rolled: list[tuple[Strike, int]] = []
    for _, group in itertools.groupby(strikes if needed <= 6 else (), likeness):
        alike = list(group)
        # It matters whose die is a 1 if that team may blow itself up.
        risky = any(improvises(combat, strike) for strike in alike)
        faces = combat.dice.pool(len(alike)) if risky else combat.dice.against(needed, len(alike))
        rolled += zip(alike, faces, strict=True)
    return rolled


def improvises(combat: Combat, strike: Strike) -> bool:
    """The dice of escorts and of passengers are not the vehicle's own."""
    return strike.id == strike.team and Trait.IMPROVISED in combat.team(strike.team).traits


def _with_rules(step: Struck, strikes: Sequence[Strike]) -> Struck:
    special = {"FOW-A27": any(strike.priority for strike in strikes), "FOW-IMPROVISED": step.blown_up}
    return step.but(rules=("FOW-A17", "FOW-A18", *cited(special)))
