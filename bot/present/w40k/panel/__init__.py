"""What a 40k player may do on the panel."""

from collections.abc import Iterator

from bot.present.panel.moves import Move, moves
from bot.present.w40k.panel.abilities import ability_moves
from bot.present.w40k.panel.attacks import attack_moves
from bot.present.w40k.panel.checks import check_moves
from bot.present.w40k.panel.corrections import correction_moves
from bot.present.w40k.panel.deadly_demise import demise_moves
from bot.present.w40k.panel.quick import quick_moves
from bot.present.w40k.panel.rerolls import reroll_move
from bot.present.w40k.panel.reserves import reserve_moves
from bot.present.w40k.panel.set_up import set_up_moves
from bot.present.w40k.panel.stratagems import stratagem_moves
from bot.present.w40k.panel.units import Here
from bot.present.w40k.panel.victory_points import score_moves
from bot.rules.w40k.battle.state import Battle


@moves.register
def _(state: Battle, here: Here) -> Iterator[Move]:
    if here.game is None:
        yield from quick_moves(here)
        return
    yield from attack_moves(here)
    yield from ability_moves(here)
    yield from check_moves(here)
    yield from reserve_moves(here)
    yield from demise_moves(here)
    yield reroll_move(here)
    yield from stratagem_moves(here)
    yield from score_moves(here)
    yield from set_up_moves(here)
    yield from correction_moves(here)
