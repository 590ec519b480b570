"""Words for close combat and ambush."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.present.asl.fates import dice_of, notes_on, outcome_of
from bot.present.lookup.tables import rule_table
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button, Control, Field, Form, Option, Select
from bot.rules.asl.close_combat.ambush import AmbushRolled
from bot.rules.asl.close_combat.attack import Attack, Target
from bot.rules.asl.close_combat.fight import FightEnded
from bot.rules.asl.close_combat.losses import Struck
from bot.rules.asl.close_combat.quick import QuickFought
from bot.rules.asl.close_combat.sequence import (
    ALL,
    DONE,
    SPLIT,
    WITHDRAW,
    Declaration,
    Declare,
    FightBegun,
    GiveFigures,
)
from bot.rules.asl.close_combat.table import table
from bot.rules.asl.stealth import STEALTHS
from bot.rules.core import Side
from bot.text import Code, Figure, Markup, Words, bold, join, t, tc

_MAX_OPTIONS = 25
_SOURCES: dict[str, Words] = {
    "leader": t("leader"),
    "ambush": t("ambush"),
    "ambushed": t("ambushed"),
    "CX": Markup("CX"),
    "target CX": t("target is CX"),
    "broken": tc("ASL unit", "broken"),
    "withdrawing": t("withdrawing"),
    "covered": t("covered by friends"),
    "other": t("other modifiers"),
    "concealed": tc("ASL unit", "concealed"),
    "stealthy": STEALTHS["stealthy"],
    "lax": STEALTHS["lax"],
    "pinned": tc("ASL unit", "pinned"),
    "berserk": t("berserk"),
    "vehicle": t("vehicle"),
}
_UNROLLED = {
    "concealed": t("The concealed defenders hold back. To attack with them, leave that word out."),
    "reduced": t("The survivors may attack back at +1: roll it with their new figures and `drm:1`."),
}


def _side(side: Side) -> Words:
    return t("Side {n}", n=side + 1)


def _modifiers(modifiers: Mapping[Any, int]) -> Words:
    return join(", ", (join(" ", [_SOURCES[each], Markup(f"{drm:+}")]) for each, drm in modifiers.items()))


def _against(attackers: Sequence[str], targets: Sequence[str]) -> Words:
    return join(" → ", [join(", ", attackers), join(", ", targets)])


def _by_drm(attack: Attack) -> list[list[Target]]:
    groups: dict[tuple[Any, ...], list[Target]] = {}
    for target in attack.targets:
        groups.setdefault(tuple(target.modifiers.items()), []).append(target)
    return list(groups.values())


def _working(attack: Attack, dice: Sequence[int] = ()) -> Iterator[Words]:
    yield t(
        "**Odds** {attack}:{defence} → {odds}, kill number {kill}",
        attack=Figure(f"{attack.firepower:g}"),
        defence=Figure(f"{attack.defence:g}"),
        odds=attack.column.odds,
        kill=attack.column.kill,
    )
    halvings = [(attack.pinned, t("×½ for the pinned")), (attack.concealed, t("×½ concealed"))]
    if halved := [words for applies, words in halvings if applies]:
        yield join(", ", halved)
    groups = _by_drm(attack)
    for group in groups:
        target = group[0]
        if groups[1:]:
            yield t("Against {units}:", units=join(", ", (each.name for each in group)))
        if target.modifiers:
            yield join(
                ": ", [t("**DRM** {drm}", drm=Markup(f"{target.drm:+}")), _modifiers(target.modifiers)]
            )
        if dice:
            yield t("**DR** {dice} → final {final}", dice=join(" ", dice), final=sum(dice) + target.drm)


def _doubts(attack: Attack) -> tuple[Words, ...]:
    is_cx = any({"CX", "target CX"} & set(target.modifiers) for target in attack.targets)
    doubts = [
        (attack.column.hand_to_hand, t("The hand-to-hand kill numbers are unconfirmed.")),
        (attack.column.disputed, t("Unconfirmed: some read odds between 10-1 and 11-1 on the next column.")),
        (is_cx, t("The DRM for CX is unconfirmed.")),
        (_by_drm(attack)[1:], t("Unconfirmed: a target's own DRM counts against it alone.")),
    ]
    return tuple(words for applies, words in doubts if applies)


def _losses(step: Struck, *, bare: bool = False) -> Words:
    if bare and step.fates and not step.fates[0].is_eliminated:
        return join(": ", [step.fates[0].unit.name, t("one unit is reduced, at random")])
    if not step.fates:
        return join(": ", [join(", ", (each.name for each in step.attack.targets)), t("no effect")])
    return join("; ", (join(": ", [fate.unit.name, outcome_of(fate)]) for fate in step.fates))


def selection_line(faces: Mapping[str, int]) -> Words:
    return t("Random selection: {face}", face=join(", ", (join(": ", each) for each in faces.items())))


def _attack_lines(step: Struck) -> Iterator[Words]:
    yield bold(_against(step.attack.attackers, [each.name for each in step.attack.targets]))
    yield from _working(step.attack, step.dice)
    if step.selection:
        yield selection_line(step.selection)
    for fate in step.fates:
        yield from dice_of(fate)


def _why(step: Struck) -> Words:
    return t(
        "At {odds}, a final DR below {kill} eliminates, and exactly {kill} reduces one unit.",
        odds=step.attack.column.odds,
        kill=step.attack.column.kill,
    )


@passage.register
def _struck(step: Struck) -> Passage:
    return Passage(
        bold(_losses(step)),
        tuple(_attack_lines(step)),
        tone="success" if step.fates else "failure",
        why=(_why(step),),
        notes=(*_doubts(step.attack), *notes_on(step.fates)),
    )


@passage.register
def _quick(step: QuickFought) -> Passage:
    roles = (t("Attackers"), t("Defenders"))
    losses = [
        join(" ", [roles[1 - each.side], _losses(each, bare=step.bare[1 - each.side])])
        for each in step.attacks
    ]
    return Passage(
        bold(losses[0]),
        tuple(line for each in step.attacks for line in _attack_lines(each)),
        _UNROLLED[step.unrolled] if step.unrolled else None,
        subtitle=bold(losses[1]) if losses[1:] else None,
        tone="success" if any(each.fates for each in step.attacks if each.side == 0) else "failure",
        why=tuple(map(_why, step.attacks)),
        notes=tuple(note for each in step.attacks for note in (*_doubts(each.attack), *notes_on(each.fates))),
    )


@passage.register
def _begun(step: FightBegun) -> Passage:
    lines = [join(": ", [_side(side), join(", ", units)]) for side, units in enumerate(step.units) if units]
    return Passage(
        bold(t("Close combat in {hex}", hex=step.hex)),
        (*lines, *([t("The dummies are removed.")] if step.dummies else [])),
    )


@passage.register
def _ambush(step: AmbushRolled) -> Passage:
    lines: list[Words] = []
    for roll in step.rolls:
        lines.append(
            t("**Ambush** Side {n}: dr {dr} → {final}", n=roll.side + 1, dr=roll.dr, final=roll.final)
        )
        lines += [_modifiers(roll.modifiers)] if roll.modifiers else []
    if step.dark:
        lines.append(t("In the dark the ATTACKER needs only 2 lower."))
    is_doubtful = step.by_day and any({"stealthy", "lax"} & set(roll.modifiers) for roll in step.rolls)
    return Passage(
        bold(t("No ambush") if step.ambusher is None else t("Side {n} ambushes", n=step.ambusher + 1)),
        tuple(lines),
        t("Who is Stealthy or Lax by day is unconfirmed.") if is_doubtful else None,
    )


@passage.register
def _declared(step: Declaration) -> Passage:
    if step.targets:
        return Passage(bold(t("Attack declared")), subtitle=_against(step.units, step.targets))
    if step.units:
        return Passage(bold(t("Withdrawal declared")), subtitle=join(", ", step.units))
    return Passage(bold(t("Side {n} declares nothing more", n=step.side + 1)))


@passage.register
def _ended(step: FightEnded) -> Passage:
    holders = [side for side, units in enumerate(step.left) if units]
    if step.melee:
        verdict = t("Melee in {hex}", hex=step.hex)
    elif len(holders) == 1 and not step.vehicles:
        verdict = t("Side {n} is left in {hex}", n=holders[0] + 1, hex=step.hex)
    else:
        verdict = t("No melee in {hex}", hex=step.hex)
    lines = [
        (step.withdrawn, t("Now move those that withdrew: {units}", units=join(", ", step.withdrawn))),
        (step.flash, t("Gunflash in {hex}.", hex=step.hex)),
        (step.vehicles, t("Settle vehicles yourselves.")),
    ]
    is_hidden = len(holders) == 2 and not step.melee
    return Passage(
        bold(verdict),
        tuple(words for applies, words in lines if applies),
        t("Concealed units are not held in melee (unconfirmed).") if is_hidden else None,
        next_move=("close combat", t("Close combat")),
    )


@prompt.register
def _give_figures(decision: GiveFigures) -> Prompt:
    question = t("Close combat in {hex} needs your units' figures.", hex=decision.hex)
    return Prompt(question, (Button("give", t("Give the figures"), "primary"),))


def _options(names: Sequence[str], *, chosen: bool = False) -> tuple[Option, ...]:
    return tuple(Option(name, name, chosen) for name in names[:_MAX_OPTIONS])


def _split(decision: Declare) -> Form:
    own, enemies = _options(decision.attackers, chosen=True), _options(decision.targets, chosen=True)
    drms = tuple(Option(str(drm), Markup(f"{drm:+}"), drm == 0) for drm in range(-4, 5))
    fields = (
        Field(t("Attackers"), options=own, most=len(own)),
        Field(t("Defenders"), options=enemies, most=len(enemies)),
        Field(t("Other DRM"), options=drms),
    )
    return Form(SPLIT, t("Split or modify"), fields)


@prompt.register
def _declare(decision: Declare) -> Prompt:
    lines: list[Words] = [t("Close combat in {hex}: declare your attacks.", hex=decision.hex)]
    controls: list[Control] = []
    if decision.attackers:
        lines.append(_against(decision.attackers, decision.targets))
        lines += _working(decision.all_out) if decision.all_out else ()
        controls += [Button(ALL, t("All against all"), "primary"), _split(decision)]
    controls.append(Button(DONE, t("No further attack")))
    if leaving := _options(decision.may_withdraw):
        controls.append(Select(WITHDRAW, t("Withdraw from the melee"), leaving, most=len(leaving)))
    return Prompt(join("\n", lines), tuple(controls))


@rule_table("asl-close-combat")
def _table() -> Passage:
    columns = [(f"{ours}-{theirs}", kill) for ours, theirs, kill in table().columns]
    columns = [(f"<{columns[0][0]}", table().less), *columns, (f">{columns[-1][0]}", table().more)]
    cells = [f"{odds:>5}: {kill:<2}" for odds, kill in columns]
    half = len(cells) // 2
    return Passage(
        working=tuple(Code("  ".join(row)) for row in zip(cells[:half], cells[half:], strict=True))
    )
