"""Outside a game: an attack between sample, saved, named or typed units, and a charge roll."""

from collections.abc import Iterator
from functools import partial

from bot.errors import Refusal
from bot.present.panel.moves import Move, Place, Work, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.present.w40k.combat.engagement import TITLES
from bot.present.w40k.panel.attacks import attack_between, is_armed
from bot.present.w40k.panel.by_name import BY_NAME, named_army
from bot.present.w40k.panel.checks import CHARGE, charge_roll
from bot.present.w40k.panel.set_up import PROFILE, armies_at_hand, import_move
from bot.present.w40k.panel.units import Here, pick_unit
from bot.rules.w40k.army.by_name import with_army_rules
from bot.rules.w40k.battle.army_actions import in_edition
from bot.rules.w40k.combat.progress import Manner
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.attack_line import EXAMPLE
from bot.rules.w40k.input.options import MAX_TEXT
from bot.rules.w40k.input.units import read_unit
from bot.text import Words, t

_NAMED, _TYPED = "named", "typed"


def quick_moves(here: Here) -> Iterator[Move]:
    yield Move("shoot", TITLES["shoot"], partial(_attack, here, "shoot"))
    yield Move("fight", TITLES["fight"], partial(_attack, here, "fight"))
    yield Move("charge", CHARGE, partial(_charge, here))
    yield Move("line", t("Type an attack"), _line, button=None)
    yield import_move(Place.MORE)


async def _charge(here: Here, picks: Picks) -> Work:
    return charge_roll(picks, "quick", EDITION.of(here.context))


async def _line(picks: Picks) -> Work:
    line = Field(t("The attack, on one line"), hint=EXAMPLE, limit=MAX_TEXT)
    return run("w40k quick", line=picks.form("line", t("Type an attack"), line)[0])


async def _attack(here: Here, manner: Manner, picks: Picks) -> Work:
    unit = await _unit(here, picks, "unit", t("Who attacks?"), manner)
    target = await _unit(here, picks, "target", t("Who is attacked?"), None)
    return attack_between(here, picks, manner, unit, target)


async def _unit(here: Here, picks: Picks, key: str, question: Words, manner: Manner | None) -> Unit:
    """`manner` is how it must be able to attack."""
    armies = await armies_at_hand(here)
    able = {
        f"army {name}": (name, units)
        for name, army in armies.items()
        if (
            units := [
                each
                for each in in_edition(army.units, army.edition)
                if each.alive and (not manner or is_armed(each, manner))
            ]
        )
    }
    options: dict[str, Words] = {value: name for value, (name, _) in able.items()}
    chosen = picks.one(f"{key} army", question, options | {_NAMED: BY_NAME, _TYPED: t("Type a unit")})
    if chosen in able:
        name, units = able[chosen]
        return with_army_rules(pick_unit(here, picks, key, question, units), armies[name])
    if chosen == _NAMED:
        army = await named_army(here, picks, f"{key} named", question)
        unit = with_army_rules(army.units[0], army)
    else:
        unit = _typed(picks, f"{key} typed", question)
    if manner and not is_armed(unit, manner):
        picks.refuse(t("That unit has no weapon for this."))
    return unit


def _typed(picks: Picks, key: str, question: Words) -> Unit:
    (typed,) = picks.form(key, question, PROFILE)
    try:
        return read_unit(typed)
    except Refusal as refusal:
        picks.refuse(refusal.cause)
