"""Words for the Movement DR, straying, jitter fire and a move at night."""

from collections.abc import Iterator, Sequence

from bot.present.hexes.units import NEXT_TO_MOVE
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Option, Select
from bot.rules.asl.darkness.moving import MovedAtNight
from bot.rules.asl.night.jitter import BY_DEFENDER, Jittered, PickJitter, jitters
from bot.rules.asl.night.straying import STRAYS_FROM, MovementRolled, Strayed
from bot.rules.asl.stealth import STEALTHS
from bot.text import Words, join, t

SHOWN_HEXES = 8
MOST_OPTIONS = 25
_SPARED = {
    "berserk": t("Berserk units never stray."),
    "landmark": t("It is on or next to a road, path, gully or stream."),
    "players": t("It is on or next to a trench, bunker or river bank."),
    "light": t("It is in or next to a lit hex."),
    "enemy": t("It sees a Known enemy."),
}
_STOPS = {
    "off the map": t("The next hex is off the map."),
    "impassable": t("The next hex is impassable."),
    "lit": t("The next hex is lit."),
    "nearer an enemy": t("The next hex is nearer a Known enemy."),
    "friend": t("Straying ends there, at a Good Order friend."),
    "enemy": t("An enemy counter is there: settle that between you."),
}
_NEAREST = {
    2: t("Doubles: the nearest defender jitter fires."),
    4: t("Doubles: the nearest defender jitter fires, unless Stealthy."),
    6: t("Doubles: the nearest defender jitter fires, if Lax."),
}


def _names(names: Sequence[str]) -> Words:
    return join(", ", names)


def _dice(name: Words, dice: Sequence[int]) -> Words:
    return t("**{roll}** coloured {coloured}, white {white}", roll=name, coloured=dice[0], white=dice[1])


@passage.register
def _rolled(step: MovementRolled) -> Passage:
    go_on = ("move", t("Move a unit"))
    if step.spared:
        return Passage(
            t("**No Movement DR is needed**"), (_SPARED[step.spared],), subtitle=step.hex, next_move=go_on
        )
    who = join(", ", (join(" ", filter(None, (each.name, STEALTHS[each.stealth]))) for each in step.movers))
    subtitle = join(" · ", filter(None, (step.hex, who)))
    working = [_dice(t("Movement DR"), step.dice)]
    why = tuple(
        t(
            "{stealth}: it strays on a coloured 6 with a white {n} or more.",
            stealth=STEALTHS[each],
            n=STRAYS_FROM[each],
        )
        for each in dict.fromkeys(mover.stealth for mover in step.movers)
    )
    if not step.straying:
        verdict = t("**No straying**")
        return Passage(
            verdict,
            tuple(working),
            subtitle=subtitle,
            tone="success",
            why=why,
            next_move=go_on if step.hex else None,
        )
    working += [_dice(t("Straying DR"), step.straying), *_jitter(step), *_course(step)]
    lost = [mover.name for mover in step.movers if mover.strays]
    verdict = t("**Strays in direction {n}**", n=step.straying[0])
    if step.halted:
        verdict = t("**Jitter fire stops the move**")
    elif step.hex and not step.course:
        verdict = t("**Strays, and stays in {hex}, TI**", hex=step.hex)
    if len(lost) < len(step.movers):
        working.append(t("Only these stray: {units}", units=_names(lost)))
    notes = [t("Direction 1 is the hexside with the hex's name.")]
    if step.course or not step.hex:
        notes.append(
            t(
                "It goes on until out of MF. It stops, TI, short of a hex that it cannot afford or enter, "
                "a known minefield, or HE or WP artillery."
            )
        )
    if not step.hex:
        notes.append(t("So too short of a lit hex, or one nearer a Known enemy."))
    return Passage(
        verdict,
        tuple(working),
        subtitle=subtitle,
        tone="failure",
        why=why,
        notes=tuple(notes),
        next_move=("stray", t("Say how far it strays")) if step.course else None,
    )


def _jitter(step: MovementRolled) -> Iterator[Words]:
    if step.jitter is None:
        return
    if step.jitter in BY_DEFENDER:
        yield _NEAREST[step.jitter]
    elif step.hex or not jitters(step.jitter, step.movers[0].stealth):
        return
    elif jitters(step.jitter, step.movers[0].stealth, cloaked=True):
        yield t("Doubles: the mover jitter fires, and stops.")
    else:
        yield t("Doubles: unless cloaked, the mover jitter fires, and stops.")
    if not step.hex:
        yield t("That is only once an attack on an enemy has made a gunflash.")


def _course(step: MovementRolled) -> Iterator[Words]:
    is_cut = len(step.course) > SHOWN_HEXES
    if step.course:
        yield join(" → ", [step.hex or "", *step.course[:SHOWN_HEXES], *(["…"] if is_cut else [])])
    if step.stop and not is_cut:
        yield _STOPS[step.stop]


@passage.register
def _strayed(step: Strayed) -> Passage:
    verdict = t("**Strays to {hex}**", hex=step.path[-1])
    if step.ti:
        verdict = t("**Strays to {hex}, TI**", hex=step.path[-1])
    subtitle = join(" · ", [_names(step.units), join(" → ", step.path)])
    return Passage(
        verdict, (_STOPS[step.stop],) if step.stop else (), subtitle=subtitle, next_move=NEXT_TO_MOVE
    )


@passage.register
def _jittered(step: Jittered) -> Passage:
    lines: list[Words] = []
    if step.firers:
        lines.append(t("**Jitter fire in {hex}:** {units}", hex=step.hex or "", units=_names(step.firers)))
        lines.append(_dice("DR", step.dice))
        lines.append(t("It hurts nobody. The firer is marked, flashes and loses concealment."))
    elif step.hex and not step.owing:
        lines.append(t("Nobody in {hex} jitter fires.", hex=step.hex))
    lines += (t("{weapon} malfunctions.", weapon=name) for name in step.malfunctioned)
    lines += (t("{weapon} is removed.", weapon=name) for name in step.removed)
    lines += (t("{weapon} keeps its ROF.", weapon=name) for name in step.keep_rof)
    lines += (
        t("{weapon} has fired if the coloured die is above its ROF.", weapon=name)
        for name in step.unknown_rof
    )
    if step.owing:
        lines.append(
            t(
                "Jitter fire by {units} turns on stealth. Their player settles it in `/play`.",
                units=_names(step.owing),
            )
        )
    return Passage(working=tuple(lines))


@prompt.register
def _tie(decision: PickJitter) -> Prompt:
    options = tuple(Option(name, name) for name in decision.hexes[:MOST_OPTIONS])
    return Prompt(
        t("These defenders are equally near. Pick one hex."), (Select("hex", t("Which hex?"), options),)
    )


@passage.register
def _moved(step: MovedAtNight) -> Passage:
    lines: list[Words] = []
    if step.revealed_units:
        lines.append(t("Concealment lost: {units}", units=_names(step.revealed_units)))
    if step.owed_in:
        lines.append(
            t("⚠ If that was a move, a Movement DR was due in {hex}: `/asl nightroll`", hex=step.owed_in)
        )
    if step.held:
        lines.append(t("⚠ Not free to move: {units}", units=_names(step.held)))
    return Passage(working=tuple(lines))
