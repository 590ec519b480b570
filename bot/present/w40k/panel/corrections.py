"""Looking at a unit, and putting right what the table shows otherwise."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.present.panel.moves import Move, Place, Work, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.present.w40k.armies import LASTS
from bot.present.w40k.names import called
from bot.present.w40k.panel.units import Here, key_of, living, pick_unit
from bot.rules.w40k.army.amendments import Amendment
from bot.rules.w40k.battle.army_actions import Amend
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.input.options import MAX_TEXT
from bot.text import Words, t

_MOST_AT_ONCE = 12
_WOUNDS: dict[str, tuple[Words, Callable[[Model], int]]] = {
    "damage": (t("Remove wounds"), lambda model: model.wounds - model.lost),
    "heal": (t("Heal wounds"), lambda model: model.lost * model.is_alive),
    "revive": (t("Revive models"), lambda model: not model.is_alive),
}
"""By the field of `Amendment`: the move's title, and how much of it one model can take."""


def correction_moves(here: Here) -> Iterator[Move]:
    yield Move("show", t("Look at a unit"), partial(_show, here), Place.MORE, button=None)
    for name, (title, _) in _WOUNDS.items():
        yield Move(name, title, partial(_wounds, here, name), Place.MORE, title)
    yield Move("effect", t("Add an effect"), partial(_effect, here), Place.MORE, button=None)
    yield Move("end effect", t("End an effect"), partial(_end_effect, here), Place.MORE, t("End an effect"))
    yield Move("remove", t("Remove a unit"), partial(_remove, here), Place.MORE, t("Remove a unit"))


def _own(here: Here) -> list[Unit]:
    return [unit for unit in here.state.units if here.context.commands(unit.side)]


def _amend(unit: Unit, **amendment: object) -> Amend:
    return Amend(name=unit.name, side=unit.side, amendment=Amendment.model_validate(amendment))


async def _show(here: Here, picks: Picks) -> Work:
    return run("w40k unit", unit=key_of(pick_unit(here, picks, "unit", t("Which unit?"), here.state.units)))


async def _wounds(here: Here, name: str, picks: Picks) -> Work:
    _, room = _WOUNDS[name]
    unit = pick_unit(
        here, picks, "unit", t("Which unit?"), (each for each in _own(here) if any(map(room, each.models)))
    )
    kinds = {each.name: called(each.name) for each in unit.models if room(each)}
    kind = picks.one("model", t("Which model?"), kinds) if len(unit.models) > 1 else unit.models[0].name
    most = min(sum(room(each) for each in unit.models if each.name == kind), _MOST_AT_ONCE)
    amount = picks.one("amount", t("How many?"), {str(n): str(n) for n in range(1, most + 1)})
    return _amend(unit, model=kind, **{name: int(amount)})


async def _effect(here: Here, picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), living(here, here.context.sides, anywhere=True))
    lasts = picks.one("lasts", t("For how long?"), LASTS)
    changes = Field(t("Changes"), hint=t("Such as +1 to hit, S+1"), limit=MAX_TEXT)
    name, typed = picks.form(
        "effect", t("Add an effect"), Field(t("Name"), required=False, limit=40), changes
    )
    return _amend(unit, effect=name.strip(), changes=typed, lasts=lasts)


async def _end_effect(here: Here, picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), (each for each in _own(here) if each.effects))
    name = picks.one("effect", t("Which effect?"), {each.name: each.name for each in unit.effects})
    return _amend(unit, effect=name)


async def _remove(here: Here, picks: Picks) -> Work:
    return _amend(pick_unit(here, picks, "unit", t("Which unit?"), _own(here)), change="remove")
