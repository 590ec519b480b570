"""What an ASL player may do on the panel."""

from collections.abc import Iterator

from bot.present.asl.panel.checks import check_moves
from bot.present.asl.panel.close_combat import close_combat_moves, sniper_moves
from bot.present.asl.panel.fire import fire_moves, quick_shot
from bot.present.asl.panel.night import night_moves
from bot.present.asl.panel.night_movement import night_movement_moves
from bot.present.asl.panel.recovery import recovery_moves
from bot.present.asl.panel.sight import quick_sight, sight_moves
from bot.present.asl.panel.smoke import smoke_moves
from bot.present.asl.panel.units import unit_moves
from bot.present.hexes.panel.set_up import set_up_moves
from bot.present.panel.moves import Move, Place, Situation, moves
from bot.rules.asl.counters import PlaceSample
from bot.rules.asl.scenario import Scenario


@moves.register
def _moves(state: Scenario, situation: Situation[Scenario]) -> Iterator[Move]:
    if situation.game:
        yield from check_moves(situation)
        yield from recovery_moves(situation)
        yield from close_combat_moves(situation)
        yield from fire_moves(situation)
        yield from sight_moves(situation)
        yield from set_up_moves(situation, "asl", lambda side: PlaceSample(side=side))
        yield from unit_moves(situation)
        yield from sniper_moves(situation)
        yield from smoke_moves(situation)
    place = Place.MORE if situation.game else Place.NOW
    yield quick_shot(situation, place)
    yield quick_sight(situation, place)
    yield from night_moves(situation)
    yield from night_movement_moves(situation)
