"""Deadly Demise: the roll that a dead model owes, and the units that it catches."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.present.w40k.battle import DEADLY_DEMISE, WITHIN_SIX
from bot.present.w40k.names import of_side
from bot.present.w40k.panel.checks import MORTALS
from bot.present.w40k.panel.units import Here, living, pick_units, ref_to, rules_of
from bot.rules.w40k.battle.demises import Wreck, owed_demises, wrecks
from bot.rules.w40k.battle.state import Explosion
from bot.rules.w40k.combat.deadly_demise import Explode, RollDemise
from bot.rules.w40k.input.grammar import read_amount
from bot.text import t


def demise_moves(here: Here) -> Iterator[Move]:
    """A roll that was not made in its turn is no longer put forward, but stays in the menu."""
    state = here.state
    if state.explosions:
        yield Move("explode", WITHIN_SIX, partial(_explode, here, state.explosions[0]), Place.OWED)
    if owed := list(owed_demises(state, here.context)):
        ready = [each for each in owed if each.unit.alive or not state.passengers(each.unit)]
        yield Move(
            "demise", DEADLY_DEMISE, partial(_roll, here, ready or owed), Place.OWED if ready else Place.MORE
        )
    elif old := [each for each in wrecks(state) if rules_of(here, each.unit).has_deadly_demise]:
        yield Move("demise", DEADLY_DEMISE, partial(_roll, here, old), Place.MORE)


async def _roll(here: Here, offered: Iterable[Wreck], picks: Picks) -> Work:
    known = {str(each.key): each for each in offered}
    labels = {key: of_side(each.datasheet, here.state.side_to_name(each.unit)) for key, each in known.items()}
    wreck = known[picks.one("unit", t("Which unit?"), labels)]
    return RollDemise(side=wreck.unit.side, datasheet=wreck.datasheet)


async def _explode(here: Here, explosion: Explosion, picks: Picks) -> Work:
    wounds = explosion.wounds or read_amount(picks.one("wounds", t("How many?"), {n: n for n in MORTALS}))
    standing = living(here, (0, 1))
    units = pick_units(here, picks, WITHIN_SIX, standing, least=0) if standing else []
    picks.preview(
        lambda: [
            t(
                "{unit} explodes. Mortal wounds for each unit ticked: {wounds}.",
                unit=explosion.unit,
                wounds=str(wounds),
            )
        ]
    )
    return Explode(within_range=tuple(map(ref_to, units)), wounds=wounds)
