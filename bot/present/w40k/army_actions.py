"""Words for what a side does to its army, and for upkeep."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product

from bot.errors import Refusal
from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.present.results import small
from bot.present.w40k.armies import described, edition_note, model_lines, unit_line
from bot.rules.w40k.army.amendments import Amended
from bot.rules.w40k.army.leaders import attach, detach
from bot.rules.w40k.battle.army_actions import Deployed, OrdersGiven, PointsChanged
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.battle.status import standing
from bot.rules.w40k.battle.upkeep import Upkeep, strength
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EDITION
from bot.text import Words, bold, join, t


def _points(points: tuple[int, int]) -> Words:
    return t("CP: side 1 has {first}, side 2 has {second}", first=points[0], second=points[1])


@passage.register
def _deployed(step: Deployed) -> Passage:
    lines = [*map(unit_line, step.army.units)]
    if step.enemy_edition:
        warning = t(
            "The other army is {edition}. Each attack follows the attacker's edition.",
            edition=EDITION.choices[step.enemy_edition],
        )
        lines.append(warning)
    verdict = bold(t("Deployed {army}", army=step.army.name))
    side = None if step.side is None else t("Side {n}", n=step.side + 1)
    return Passage(verdict, tuple(lines), edition_note(step.edition, step.army.units), subtitle=side)


def _unhurt(unit: Unit) -> Unit:
    return unit.but(models=tuple(model.but(lost=0) for model in unit.models), slain_this_turn=0)


def _differences(before: Unit, after: Unit) -> Iterator[Words]:
    """Wounds alone do not list the weapons that go with the slain."""
    lines = model_lines if _unhurt(before) == _unhurt(after) else described
    old, new = list(lines(before)), list(lines(after))
    yield from (t("Was: {line}", line=line) for line in old if line not in new)
    yield from (t("Now: {line}", line=line) for line in new if line not in old)


def _leader_moved(step: Amended) -> Words | None:
    """If a leader has joined or left, and nothing else has changed."""
    if len(step.before) + len(step.after) != 3:
        return None
    for unit, leader in permutations(step.before, 2):
        with suppress(Refusal):
            if step.after == (attach(unit, leader),):
                return t("{leader} joins {unit}", leader=leader.name, unit=unit.name)
    for unit, leader in product(step.before, step.after):
        with suppress(Refusal):
            if step.after in permutations(detach(unit, leader.name)):
                return t("{leader} leaves {unit}", leader=leader.name, unit=unit.name)
    return None


@passage.register
def _amended(step: Amended) -> Passage:
    """The log shows only the verdict, so what was and what is are part of it."""
    if step.in_passing:
        return Passage(working=tuple(t("Added {unit}", unit=unit_line(unit)) for unit in step.after))
    if verdict := _leader_moved(step):
        return Passage(
            bold(verdict), tuple(map(unit_line, step.after)), edition_note(step.edition, step.after)
        )
    before = {unit.name: unit for unit in step.before}
    told: list[Words] = []
    working: list[Words] = []
    for unit in step.after:
        if (old := before.pop(unit.name, None)) is None:
            told.append(bold(t("Added {unit}", unit=unit_line(unit))))
            working += described(unit)
        elif strength(old) == strength(unit):
            told += [bold(t("Changed {unit}", unit=unit.name)), *_differences(old, unit)]
        else:
            told += [bold(unit_line(unit)), t("Was: {line}", line=strength(old)), *_differences(old, unit)]
    if before:
        names = join(", ", before)
        told.append(
            t("Joined by {units}", units=names) if step.after else bold(t("Removed {units}", units=names))
        )
    return Passage(join("\n", told), tuple(working), edition_note(step.edition, step.after))


@passage.register
def _orders(step: OrdersGiven) -> Passage:
    verdict = (
        t("You will take the suggested allocation") if step.allocates else t("You will be asked to allocate")
    )
    return Passage(bold(verdict), footnote=edition_note(step.edition))


@passage.register
def _points_changed(step: PointsChanged) -> Passage:
    verdict = t(
        "Side {side}: {before} → {after} CP",
        side=step.side + 1,
        before=step.before,
        after=step.points[step.side],
    )
    return Passage(bold(verdict), (_points(step.points),), edition_note(step.edition))


@passage.register
def _upkeep(step: Upkeep) -> Passage:
    lines: list[Words] = [
        t("{effect} ends for {unit}.", effect=effect, unit=unit) for unit, effect in step.ended
    ]
    lines += (t("{unit} is no longer Battle-shocked.", unit=unit) for unit in step.recovered)
    lines += (t("Side {side} gains {n} CP.", side=side + 1, n=n) for side, n in enumerate(step.gained) if n)
    if step.command_points:
        lines.append(_points(step.command_points))
    likely = ("points", t("Command points")) if step.command_points and not any(step.gained) else None
    if step.to_test:
        lines.append(t("To test for Battle-shock: {units}", units=join(", ", step.to_test)))
    return Passage(working=tuple(lines), footnote=edition_note(step.edition), next_move=likely)


def points_reply(battle: Battle, edition: int) -> Reply:
    return Reply(
        (_points(battle.command_points),),
        (small(edition_note(edition)),),
        verdict=t("Command points"),
        private=True,
    )


def battle_reply(battle: Battle, players: Sequence[Words], edition: int) -> Reply:
    lines: list[Words] = [_points(battle.command_points)]
    for side, names in enumerate(players):
        lines.append(bold(t("Side {side}: {names}", side=side + 1, names=names)))
        lines += [join(": ", [unit.name, standing(battle, unit)]) for unit in battle.army(side)] or [
            t("Nothing is deployed.")
        ]
    return Reply(
        tuple(lines),
        (small(edition_note(edition, battle.units)),),
        verdict=t("Units in this game"),
        private=True,
    )
