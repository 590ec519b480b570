"""One DR, applied to the units under fire."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.rules.asl.fire.modifiers import ShotModifiers
from bot.rules.asl.ift import IftResult, read_table
from bot.rules.asl.morale import Fate
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.suffering.citations import citations
from bot.rules.asl.suffering.results import suffer_apart
from bot.rules.core import Context, Step, cited


class Effects(Step):
    """What became of the units under fire, as far as its audience may know."""

    kind = "asl.fire-effects"

    fates: tuple[Fate, ...] = ()
    concealed: IftResult | None = None
    """Where concealed units were attacked on a lower column than the rest."""
    entrenched: IftResult | None = None
    """Where entrenched units had a better TEM than the rest."""
    vehicles: bool = False
    left_to_players: bool = False


def shaken(state: Scenario, targets: Sequence[Counter], shot: ShotModifiers) -> Scenario:
    """Fire that misses still puts DM on the broken, if any DR could have given a morale check."""
    best = (read_table(shot.firepower, shot.drm, dice, shot.cowering).result for dice in ((1, 1), (1, 2)))
    if all(result in (None, "PTC") for result in best):
        return state
    units = (unit.but(desperate=True) if unit.broken and unit in targets else unit for unit in state.units)
    return state.but(units=tuple(units))


def strike(
    state: Scenario,
    targets: Sequence[Counter],
    shot: ShotModifiers,
    reading: IftResult,
    context: Context,
    dice: Dice,
    *,
    halves_concealed: bool,
) -> tuple[Scenario, Effects, list[int]]:
    """Also the totals of the targets' own DRs, which may wake a sniper."""

    def read_for(unit: Counter) -> IftResult:
        """The concealed have a lower column (ASL-I37), and the entrenched their own TEM."""
        own = shot.at_concealed() if unit.concealed and halves_concealed else shot
        drm = shot.entrenched_drm if unit.entrenched and shot.entrenched_drm is not None else shot.drm
        return read_table(own.firepower, drm, reading.dice, shot.cowering)

    infantry = [unit for unit in targets if not unit.vehicle]
    groups: dict[str | None, list[Counter]] = {reading.result: []}
    for unit in infantry:
        groups.setdefault(read_for(unit).result, []).append(unit)
    after, fates, rolls = suffer_apart(
        state, [(units, result) for result, units in groups.items()], context, dice
    )
    apart = [unit for unit in infantry if read_for(unit).result != reading.result]
    concealed = next((read_for(unit) for unit in apart if unit.concealed), None)
    effects = Effects(
        fates=fates,
        concealed=concealed,
        entrenched=next((read_for(unit) for unit in apart if not unit.concealed), None),
        vehicles=len(infantry) < len(targets),
        rules=(*(citations(fates) if fates else ()), *cited({"ASL-I37": concealed})),
    )
    return after, effects, list(map(sum, rolls))
