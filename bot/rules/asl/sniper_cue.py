"""Which original DRs activate the enemy sniper."""

from collections.abc import Iterable

from bot.rules.asl.scenario import Scenario
from bot.rules.core import Side, Step
from bot.rules.hexes.grid import Hex

PHASES = (None, "prep-fire", "movement", "defensive-fire", "advancing-fire")
"""None is for players who do not step through them."""
LEAST_SAN, MOST_SAN = 2, 7
NIGHT_RISE = 2


class SniperCue(Step):
    kind = "asl.sniper-cue"

    side: Side
    """The sniper's."""
    san: int | None = None
    activations: int = 0
    unmatched: tuple[int, ...] = ()
    """DRs that could be the SAN, which nobody has given."""
    drawn_to: str | None = None
    """The hex in which a captured MG fired."""


def san_of(state: Scenario, side: Side) -> int | None:
    """Night raises the printed number (ASL-49), and checks then take it no lower than that (ASL-N33)."""
    printed, lost = state.armies[side].san, state.snipers[side].san_lost
    if printed is None:
        return None
    if state.night:
        return max(printed, min(printed + NIGHT_RISE, MOST_SAN) - lost)
    return max(0, printed - lost)


def sniper_cue(
    state: Scenario, side: Side, phase: str | None, drs: Iterable[int]
) -> tuple[Scenario, list[Step]]:
    """`drs` are the totals of `side`'s original IFT, to-hit, MC and task DRs, but not artillery's (ASL-I20).

    In double-blind play there is always one step, for `side` alone, since a DR betrays the unit that made
    it. So call this whether or not anybody rolled.
    """
    enemy = 1 - side
    sniper, san = state.snipers[enemy], san_of(state, enemy)
    is_awake = phase in PHASES and sniper.pinned_in != state.player_turns
    rolled = [dr for dr in drs if is_awake and LEAST_SAN <= dr <= MOST_SAN]
    cue = SniperCue(side=enemy, audience=state.audience(side))
    if san is not None and san in rolled:
        rules = ("ASL-I20", "ASL-49") if state.night else ("ASL-I20",)
        cue = cue.but(san=san, activations=rolled.count(san), rules=rules)
        sniper = sniper.but(due=sniper.due + cue.activations)
    elif san is None and rolled and state.units and sniper.reminded_in != state.player_turns:
        cue = cue.but(unmatched=tuple(sorted(set(rolled))), rules=("ASL-I20",))
        sniper = sniper.but(reminded_in=state.player_turns)
    else:
        return state, [cue] if state.double_blind else []
    return state.with_sniper(enemy, sniper), [cue]


def mistaken_fire(state: Scenario, side: Side, place: Hex) -> tuple[Scenario, list[Step]]:
    """At night, a captured MG that `side` fires from `place` draws a sniper dr there (ASL-N33)."""
    if not state.night:
        return state, []
    sniper = state.snipers[1 - side]
    cue = SniperCue(
        side=1 - side,
        drawn_to=state.map.layout.name(place),
        rules=("ASL-N33",),
        audience=state.audience(side),
    )
    return state.with_sniper(1 - side, sniper.but(drawn_to=(*sniper.drawn_to, place))), [cue]
