"""Words for a round of strikes and what its hits do."""

from bot.present.dice.faces import Face, row
from bot.present.fow.teams import called, ids
from bot.present.passages import Passage, passage
from bot.rules.fow.assault.saves import Harm
from bot.rules.fow.assault.steps import Killed, PassengersKilled, Saved, StandIns, Struck
from bot.text import Markup, Words, t, tn

_HARMS = {Harm.UNHARMED: t("unharmed"), Harm.BAILED: t("bailed out"), Harm.DESTROYED: t("destroyed")}


@passage.register
def _struck(step: Struck) -> Passage:
    lines: list[Words] = []
    if step.faces:
        lines.append(
            t(
                "**{platoon} strikes {needed}+** {dice} → {hits}",
                platoon=called(step.platoon),
                needed=max(step.needed, 1),
                dice=row(Face(face, face < step.needed) for face in step.faces),
                hits=tn("{n} hit", "{n} hits", step.hits),
            )
        )
    else:
        lines.append(
            t("**{platoon} needs {needed}** and cannot hit", platoon=called(step.platoon), needed=step.needed)
        )
    if step.modifier:
        lines.append(t("That includes a modifier of {modifier}", modifier=Markup(f"{step.modifier:+}")))
    if step.blown_up:
        lines.append(t("**Lost to improvised weapons** {teams}", teams=ids(step.blown_up)))
    why = t(
        "{platoon} hits on its own skill test, {needed}+, whatever the enemy's skill or cover.",
        platoon=called(step.platoon),
        needed=step.needed + step.modifier,
    )
    if step.by_card:
        why = t(
            "{platoon} hits on its Assault rating, {needed}+, whatever the enemy's cover.",
            platoon=called(step.platoon),
            needed=step.needed + step.modifier,
        )
    modified = t(
        "A modifier of {modifier} made that {needed}+.",
        modifier=Markup(f"{step.modifier:+}"),
        needed=max(step.needed, 1),
    )
    return Passage(working=tuple(lines), why=(why, modified) if step.modifier else (why,))


@passage.register
def _killed(step: Killed) -> Passage:
    lines = []
    if on_foot := [team for team in step.teams if team not in step.no_wreck]:
        lines.append(t("**Destroyed** {teams}", teams=ids(on_foot)))
    if step.no_wreck:
        lines.append(t("**Destroyed, no wreck** {teams}", teams=ids(step.no_wreck)))
    return Passage(working=tuple(lines), why=(t("In an assault, a team with no armour has no save."),))


@passage.register
def _saved(step: Saved) -> Passage:
    team, harm = ids([step.team]), _HARMS[step.harm]
    values: dict[str, Words] = {"team": team, "armour": step.armour, "against": step.against, "harm": harm}
    lines = []
    if step.aa_mg_fired:
        lines.append(t("{team} fired its AA MG: top armour 0", team=team))
    if step.face is None:
        lines.append(t("**{team} cannot save** TA {against} → {harm}", **values))
        return Passage(working=tuple(lines), why=(_why_saved(step),))
    values["die"] = row([Face(step.face, step.face + step.armour <= step.against)])
    if step.firepower is None:
        lines.append(t("**{team} save** {die} + top {armour} v TA {against} → {harm}", **values))
    elif step.firepower_face is None:
        lines.append(t("**{team} save** {die} + side {armour} v AT {against} → {harm}", **values))
    else:
        lines.append(t("**{team} save** {die} + side {armour} v AT {against}", **values))
        die = row([Face(step.firepower_face, step.firepower_face < step.firepower)])
        lines.append(t("**Firepower {needed}+** {die} → {harm}", needed=step.firepower, die=die, harm=harm))
    return Passage(working=tuple(lines), why=(_why_saved(step),))


def _why_saved(step: Saved) -> Words:
    if step.firepower is None:
        return t(
            "A die plus top armour {armour} had to beat Tank Assault {against}.",
            armour=step.armour,
            against=step.against,
        )
    return t(
        "A die plus armour {armour} had to beat anti-tank {anti_tank}.",
        armour=step.armour,
        anti_tank=step.against,
    )


@passage.register
def _passengers_killed(step: PassengersKilled) -> Passage:
    vehicle, teams = ids([step.vehicle]), ids(step.teams)
    if step.riding:
        return Passage(working=(t("**Killed riding on {vehicle}** {teams}", vehicle=vehicle, teams=teams),))
    return Passage(working=(t("**Killed inside {vehicle}** {teams}", vehicle=vehicle, teams=teams),))


@passage.register
def _stand_ins(step: StandIns) -> Passage:
    line = t("The owner may swap {hit} with {others}", hit=ids(step.hit), others=ids(step.others))
    return Passage(notes=(line,))
