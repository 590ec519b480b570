"""Abilities on the panel: marks, calls, the toggles of an attack, and a player's own word on one."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.present.panel.moves import Move, Place, Work, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.present.w40k.abilities import is_unread, standing
from bot.present.w40k.panel.units import Here, key_of, living, pick_unit, ref_to
from bot.rules.w40k.abilities.actions import (
    CallAbility,
    MarkUnit,
    ResetAbility,
    abilities_of,
    is_call_due,
    is_due,
    lasting_calls,
    reset,
    selectable,
    selecting,
)
from bot.rules.w40k.abilities.holders import Held
from bot.rules.w40k.combat.declare import Declared
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.options import MAX_TEXT
from bot.text import Words, join, t

MAX_BUTTONS = 3
_HELPS: dict[str, Words] = {
    "unit": t("Its whole unit"),
    "model": t("Only the model that has it"),
    "friends": t("Friendly units, when ticked"),
}
_WHEN: dict[str, Words] = {"always": t("Always"), "ticked": t("Only when I tick it")}


def ability_moves(here: Here) -> Iterator[Move]:
    own = [held for side in here.context.sides for held in abilities_of(here.state, side)]
    usable = [held for held in own if not held.ability.is_off and (selecting(held) or lasting_calls(held))]
    now = here.context.phase, here.active_side
    due = (held for held in usable if is_due(held, here.state, *now) or is_call_due(held, *now))
    for held in list(due)[:MAX_BUTTONS]:
        # A call has nothing to pick, and a stray tap must not spend it.
        button = None if selecting(held) else t("Use it")
        yield Move(f"use {_key(held)}", held.name, partial(_use, here, [held]), button=button)
    yield Move(
        "use ability", t("Use an ability"), partial(_use, here, usable), Place.MORE, t("Use an ability")
    )
    yield Move("amend ability", t("Correct an ability"), partial(_amend, here, own), Place.MORE, t("Save"))


def _key(held: Held) -> str:
    return f"{held.unit.side + 1}/{held.owner or ''}/{held.name}"


def _pick(picks: Picks, abilities: Iterable[Held], notes: dict[str, Words] | None = None) -> Held:
    known = {_key(held): held for held in abilities}
    holders: dict[str, Words] = {key: held.owner or t("The whole army") for key, held in known.items()}
    names = {key: held.name for key, held in known.items()}
    return known[picks.one("ability", t("Which ability?"), names, notes or holders)]


async def _use(here: Here, abilities: list[Held], picks: Picks) -> Work:
    held = _pick(picks, abilities)
    if effects := selecting(held):
        picks.preview(lambda: (each.selection.words for each in effects[:1] if each.selection))
        marked = pick_unit(here, picks, "marked", t("Which unit?"), selectable(held, here.state))
        return MarkUnit(unit=ref_to(held.unit), ability=held.name, marked=ref_to(marked))
    calls = lasting_calls(held)
    options = {str(at): each.words for at, each in enumerate(calls)}
    call = calls[0 if len(calls) == 1 else int(picks.one("option", t("Which one?"), options))]
    picks.preview(lambda: [call.words])
    return CallAbility(unit=ref_to(held.unit), ability=held.name, words=call.words)


async def _amend(here: Here, abilities: list[Held], picks: Picks) -> Work:
    """The unit comes first, since an army has more abilities than a menu holds."""
    bearing = [held for held in abilities if held.effects or is_unread(held)]

    def of(unit: Unit) -> list[Held]:
        return [held for held in bearing if held.unit.side == unit.side and held.owner in (None, unit.name)]

    units = filter(of, living(here, here.context.sides, anywhere=True))
    own = of(pick_unit(here, picks, "unit", t("Which unit?"), units))
    held = _pick(picks, own, {_key(each): standing(each) for each in own})
    options: dict[str, Words] = {"give": t("Give it an effect")}
    if held.effects:
        options["switch"] = t("Switch it on") if held.ability.is_off else t("Switch it off")
    if any(reset(each, held) != each for each in here.state.units):
        options["reset"] = t("End it, and give back its uses")
    command = partial(run, "w40k ability", unit=key_of(held.unit), ability=held.name)
    match picks.one("how", t("What now?"), options):
        case "reset":
            return ResetAbility(unit=ref_to(held.unit), ability=held.name)
        case "switch":
            return command(on=held.ability.is_off)
    (changes,) = picks.form(
        "changes", held.name, Field(t("Changes"), hint=t("Such as +1 to hit, S+1"), limit=MAX_TEXT)
    )
    helps = picks.choice("helps", t("Whom does it help?"), _HELPS, "unit")
    when = picks.choice("when", t("When?"), _WHEN, "always")
    return command(changes=changes, helps=helps, always=when == "always")


def ticked_abilities(picks: Picks, declared: Declared) -> tuple[str, ...]:
    """They are not remembered, since a use may be limited and a fact of the table may have passed."""
    toggles = {each.key: each for each in declared.toggles if not each.situation}
    if not toggles:
        return ()
    names = {key: each.ability for key, each in toggles.items()}
    words = {key: each.words for key, each in toggles.items() if each.words}
    label = t("Abilities: tick those that hold")
    return picks.many("abilities", label, names, (), least=0, notes=words)


def without(declared: Declared) -> dict[str, Words]:
    """To switch off what would be applied, by its name."""
    return {name: join(" ", ["✗", name]) for name in declared.declaration.applied}
