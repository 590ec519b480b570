"""What a player of Flames of War may do by tapping."""

from collections.abc import Iterator

from bot.present.fow.panel.aircraft import aircraft_moves
from bot.present.fow.panel.assault import assault_moves
from bot.present.fow.panel.bombard import bombard_moves
from bot.present.fow.panel.card_checks import card_moves
from bot.present.fow.panel.checks import check_moves
from bot.present.fow.panel.company import company_moves
from bot.present.fow.panel.corrections import correction_moves
from bot.present.fow.panel.manoeuvres import manoeuvre_moves, reserve_moves
from bot.present.fow.panel.quick import quick_moves
from bot.present.fow.panel.running import train_moves
from bot.present.fow.panel.set_up import set_up_moves
from bot.present.fow.panel.shooting import shooting_moves
from bot.present.panel.moves import Move, Situation, moves
from bot.rules.fow.battle import Battle


@moves.register
def _moves(state: Battle, now: Situation[Battle]) -> Iterator[Move]:
    if now.game is None:
        yield from quick_moves(now)
        return
    yield from reserve_moves(now)
    for offer in (shooting_moves, bombard_moves, assault_moves, train_moves, check_moves, correction_moves):
        yield from offer(now)
    yield from card_moves(now)
    yield from manoeuvre_moves(now)
    yield from aircraft_moves(now)
    yield from company_moves(now)
    yield from set_up_moves(now)
