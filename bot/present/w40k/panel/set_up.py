"""Putting an army on the table, and a side's command points and standing orders."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.errors import Invalid
from bot.play.saved.units import MAX_NAME
from bot.present.panel.moves import Move, Place, Work, one_tap, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.present.saved.units import summary
from bot.present.w40k.armies import LIST_FILES, PASTE_BOXES, PASTE_FORM, saved_armies
from bot.present.w40k.panel.by_name import BY_NAME, add_by_name
from bot.present.w40k.panel.units import Here, living, pick_side, pick_unit
from bot.rules.core import Side
from bot.rules.w40k.army.amendments import Amendment, require_valid_army
from bot.rules.w40k.army.samples import samples
from bot.rules.w40k.battle.army_actions import Amend, ChangePoints, Deploy, GiveOrders, Withdraw
from bot.rules.w40k.datasheets.units import Army, Unit
from bot.text import t

PROFILE = Field(t("Models and weapons"), hint=t("Such as 10x T4 3+ W2; Rifle A2 3+ S4 AP-1 D1"), long=True)
_POINTS = (1, 2, 3, 6, 12, -1, -2, -3)


def set_up_moves(here: Here) -> Iterator[Move]:
    context = here.context
    empty = [side for side in context.sides if not here.state.army(side)]
    place = Place.NOW if empty else Place.MORE
    yield Move(
        "deploy", t("Deploy an army"), partial(_deploy, here, empty or context.sides), place, button=None
    )
    yield import_move(place)
    yield Move("named", BY_NAME, partial(add_by_name, here), place, button=None)
    yield Move("type", t("Type a unit"), partial(_type, here), place, button=None)
    yield Move(
        "attach",
        t("Attach a leader"),
        partial(_attach, here),
        Place.MORE if context.phase else Place.NOW,
        t("Attach"),
    )
    yield Move("detach", t("Detach a leader"), partial(_detach, here), Place.MORE, t("Detach"))
    place = Place.NOW if context.phase == "command" else Place.MORE
    yield Move("points", t("Command points"), partial(_points, here), place, button=None)
    if context.side in here.state.allocates_by_orders:
        yield one_tap("ask", t("Standing order: ask me who is hit"), GiveOrders(allocates=False), Place.MORE)
    else:
        yield one_tap(
            "allocate", t("Standing order: allocate for me"), GiveOrders(allocates=True), Place.MORE
        )
    yield Move(
        "withdraw", t("Withdraw the army"), partial(_withdraw, here), Place.MORE, t("Withdraw the army")
    )


def import_move(place: Place) -> Move:
    async def build(picks: Picks) -> Work:
        return run("w40k import", file=picks.file(PASTE_FORM.label, LIST_FILES, PASTE_BOXES))

    return Move("import", PASTE_FORM.label, build, place, button=None)


async def armies_at_hand(here: Here) -> dict[str, Army]:
    """A saved army hides a sample of its name."""
    saved = {army.name: army for army in await saved_armies(here.documents) if army.units}
    return saved | {army.name: army for army in samples() if army.name not in saved}


async def _deploy(here: Here, sides: Sequence[Side], picks: Picks) -> Work:
    side = pick_side(picks, sides)
    armies = {
        name: army
        for name, army in (await armies_at_hand(here)).items()
        if _fits(army, here.state.army(side))
    }
    notes = {name: summary(army).brief for name, army in armies.items()}
    # A lone option would be deployed unseen.
    if len(armies) == 1:
        name = picks.many("armies", t("Which army?"), {name: name for name in armies}, ())[0]
    else:
        name = picks.one("army", t("Which army?"), {name: name for name in armies}, notes)
    return Deploy(army=armies[name], enemy=side != here.context.side)


def _fits(army: Army, deployed: Sequence[Unit]) -> bool:
    try:
        require_valid_army([*deployed, *army.units])
    except Invalid:
        return False
    return True


async def _type(here: Here, picks: Picks) -> Work:
    side = pick_side(picks, here.context.sides)
    name, profile = picks.form("unit", t("Type a unit"), Field(t("Name"), limit=MAX_NAME), PROFILE)
    name = " ".join(name.split())
    return Amend(name=name, side=side, amendment=Amendment(typed=f"{name} = {profile}"))


def _is_leader(unit: Unit) -> bool:
    return not unit.parts and any(model.character for model in unit.models)


async def _attach(here: Here, picks: Picks) -> Work:
    own = living(here, here.context.sides, anywhere=True)
    squads = [unit for unit in own if len(unit.models) > 1 and not _is_leader(unit)]
    leaders = [unit for unit in own if _is_leader(unit) and any(each.side == unit.side for each in squads)]
    leader = pick_unit(here, picks, "leader", t("Which leader?"), leaders)
    unit = pick_unit(
        here, picks, "unit", t("Which unit?"), (each for each in squads if each.side == leader.side)
    )
    return Amend(name=unit.name, side=unit.side, amendment=Amendment(attach=leader.name))


async def _detach(here: Here, picks: Picks) -> Work:
    led = (unit for unit in living(here, here.context.sides, anywhere=True) if unit.parts)
    unit = pick_unit(here, picks, "unit", t("Which unit?"), led)
    leader = picks.one("leader", t("Which leader?"), {part.name: part.name for part in unit.parts[1:]})
    return Amend(name=unit.name, side=unit.side, amendment=Amendment(detach=leader))


async def _points(here: Here, picks: Picks) -> Work:
    side = pick_side(picks, here.context.sides)
    held = here.state.command_points[side]
    changes = {str(each): f"{each:+}" for each in _POINTS if held + each >= 0}
    change = picks.one("change", t("You have {n} CP. Gain or spend how many?", n=held), changes)
    return ChangePoints(change=int(change), enemy=side != here.context.side)


async def _withdraw(here: Here, picks: Picks) -> Work:
    side = pick_side(picks, (side for side in here.context.sides if here.state.army(side)))
    return Withdraw(enemy=side != here.context.side)
