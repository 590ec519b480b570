"""All that is settled, and asked, before a shot's dice are drawn."""

from typing import NamedTuple

from bot.errors import Illegal
from bot.questions import Choice, ask
from bot.rules.asl.fire.group import Group, fire_group, has_counters, lone_firer, with_firers_figures
from bot.rules.asl.fire.line_of_fire import Ends, ends_of
from bot.rules.asl.fire.modifiers import ShotModifiers, shot_modifiers
from bot.rules.asl.fire_order import FireOrder
from bot.rules.asl.input.shots import ask_firepower
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context
from bot.text import t


class Aim(NamedTuple):
    state: Scenario
    """With any figures that the firer has just given."""
    ends: Ends
    group: Group
    shot: ShotModifiers


def take_aim(order: FireOrder, state: Scenario, view: Scenario, context: Context) -> Aim:
    """It goes by `view`, the caller's own, so that no answer depends on an unseen enemy."""
    ends = ends_of(order, view, context)
    if order.firepower is None and has_counters(order, view, ends):
        view, state = (with_firers_figures(order, each, ends, context) for each in (view, state))
        group = fire_group(order, view, ends, context)
    else:
        order = order.but(firepower=order.firepower or _missing_firepower(order, view, ends, context))
        ends = ends_of(order, view, context)
        group = lone_firer(order, view, ends, context)
    return Aim(state, ends, group, shot_modifiers(order, group, context))


def _missing_firepower(order: FireOrder, view: Scenario, ends: Ends, context: Context) -> float:
    if "residual" in order.situation and ends.location and (left := view.residual_in(ends.location)):
        return left
    if ends.origins and all(each.unit and each.unit.type == "leader" for each in ends.origins):
        cause = t("A leader has no firepower. Give that of the weapon or group.")
    elif ends.origins and not order.is_indirect and not any(each.side == ends.side for each in view.units):
        cause = t("You have no counters on a map here. Set them up on `/play`, or give the firepower.")
    elif ends.origins and not order.is_indirect:
        cause = t("I work out firepower only for placed infantry and MGs. Give it for this shot.")
    else:
        cause = t("Give the firepower, or name a `firer` that is on the map.")
    return ask_firepower(context.answers, cause)


def settle_close_line(shot: ShotModifiers, context: Context) -> None:
    """The board's file cannot tell whether it is clear, so the players do."""
    if "close" not in shot.caveats:
        return
    cause = t(
        "The line is too close to call in {hex}. Judge it together on the board.", hex=shot.close_at or ""
    )
    question = Choice(
        "close line", t("Which one?"), {"clear": t("It is clear"), "blocked": t("It is blocked")}
    )
    if ask(context.answers, cause, question, ["clear_los:True"]) == "blocked":
        raise Illegal(t("The line is blocked, so nothing is rolled."), ["clear_los:True"])
