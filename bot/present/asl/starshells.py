"""Words for a starshell or an illuminating round."""

from collections.abc import Iterator

from bot.present.dice.faces import Face, row
from bot.present.passages import Passage, passage
from bot.rules.asl.night.starshells import USAGE, StarshellLanded, StarshellTried
from bot.text import Words, join, t, tc, tn

_FIRER, _AIM = tc("so many hexes from", "the firer"), tc("so many hexes from", "the aiming hex")


@passage.register
def _tried(step: StarshellTried) -> Passage:
    working: list[Words] = []
    if step.usage is not None:
        die = row([Face(step.usage, failed=not step.scatter)])
        working.append(t("**Usage {most} or less** {die}", most=USAGE[step.by], die=die))
    if step.scatter:
        working.append(
            tn(
                "**Method {method}** {dice} → direction {direction}, {n} hex from {aim}",
                "**Method {method}** {dice} → direction {direction}, {n} hexes from {aim}",
                step.hexes,
                method=step.method,
                dice=row(map(Face, step.scatter), sort=False),
                direction=step.scatter[0],
                aim=step.aim or (_FIRER if step.method == 1 else _AIM),
            )
        )
    notes: list[Words] = [t("Direction 1 is the hexside with the hex's name.")] if step.scatter else []
    notes += _conditions(step)
    return Passage(
        None if step.scatter else t("**Nothing is fired**"),
        tuple(working),
        join(" ", notes) if notes else None,
        subtitle=step.firer,
        tone="failure",
        why=tuple(_why(step)),
    )


def _why(step: StarshellTried) -> Iterator[Words]:
    if step.usage is not None:
        yield t(
            "This firer needed {most} or less on the usage die, and rolled {die}.",
            most=USAGE[step.by],
            die=step.usage,
        )
    if step.is_first:
        yield t("The scenario's first needs a trigger, which only the players can judge.")


def _conditions(step: StarshellTried) -> Iterator[Words]:
    """What the bot cannot see for itself."""
    if step.out_of_phase:
        yield t("Out of sequence: it is fired in Prep Fire or defensive fire.")
    if step.is_first:
        yield t("The scenario's first needs a trigger: see Why?")
    if step.by == "mortar":
        yield t("The mortar must have the range, and fires nothing else this turn.")
    elif step.by != "artillery":
        yield t("The firer must be in Good Order, and not in a pillbox or an interior hex.")
        if step.by != "leader" and not step.is_first:
            yield t("Non-leaders fire at the start of Prep Fire or of enemy movement.")


@passage.register
def _landed(step: StarshellLanded) -> Passage:
    what = t("Illuminating round") if step.illuminating_round else t("Starshell")
    if step.hex:
        verdict = t("**{what} in {hex}**", what=what, hex=step.hex)
    else:
        verdict = t("**{what} off the map**", what=what) if step.off_map else t("**{what} fired**", what=what)
    lights = tn(
        "It lights {n} hex around it until Close Combat ends.",
        "It lights {n} hexes around it until Close Combat ends.",
        step.radius,
    )
    unplaced = None if step.hex or step.off_map else t("No hex was named, so Umpire's map stays dark.")
    return Passage(verdict, (lights,), unplaced, tone="success")
