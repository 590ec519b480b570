"""Words for moves, digging in and Stormtroopers, and for platoons that wait off the table."""

from bot.present.dice.faces import Face, row
from bot.present.fow.teams import all_called, called, ids
from bot.present.passages import Passage, passage
from bot.rules.fow.army.strength import HELD
from bot.rules.fow.manoeuvres import Manoeuvred, Way
from bot.rules.fow.reserves import ARRIVES_ON, Arrived, HeldBack, ReservesRolled, ReservesWaiting
from bot.text import Code, Words, bold, join, t, tn


def _verdict(step: Manoeuvred) -> Words:
    platoon = called(step.platoon)
    return {
        (Way.MOVE, True): t("{platoon} moves", platoon=platoon),
        (Way.DOUBLE, True): t("{platoon} moves at the double", platoon=platoon),
        (Way.DIG_IN, True): t("{platoon} digs in", platoon=platoon),
        (Way.DIG_IN, False): t("{platoon} fails to dig in", platoon=platoon),
        (Way.STORMTROOPERS, True): t('{platoon} may move 4" (10 cm)', platoon=platoon),
        (Way.STORMTROOPERS, False): t("{platoon} makes no Stormtroopers move", platoon=platoon),
    }[step.way, step.passed]


@passage.register
def _manoeuvred(step: Manoeuvred) -> Passage:
    is_digging, is_storming = step.way is Way.DIG_IN, step.way is Way.STORMTROOPERS
    lines = (
        (is_digging and step.passed, t("Its infantry and guns are concealed, and in bulletproof cover.")),
        (is_digging, t("It counts as moving, and cannot assault this turn.")),
        (step.staying and step.passed, t("These may not move: {teams}", teams=ids(step.staying))),
        (is_storming, t("It cannot assault this turn.")),
        (step.left_foxholes, t("It is no longer dug in.")),
    )
    return Passage(
        bold(_verdict(step)),
        tuple(line for holds, line in lines if holds),
        tone="neutral" if not (is_digging or is_storming) else "success" if step.passed else "failure",
    )


@passage.register
def _held_back(step: HeldBack) -> Passage:
    return Passage(bold(join(": ", [all_called(step.platoons), HELD[step.held]])))


@passage.register
def _arrived(step: Arrived) -> Passage:
    platoons = all_called(step.platoons)
    if not step.from_ambush:
        flag = (t("That is more than the reserve rolls have brought."),) if step.unrolled else ()
        return Passage(bold(t("From reserve: {platoons}", platoons=platoons)), flag)
    placing = (
        t('In its deployment area, over 16" from enemies that see it, or over 4" if concealed.'),
        t("Being placed is not moving."),
    )
    return Passage(bold(t("From ambush: {platoons}", platoons=platoons)), placing if step.rules else ())


@passage.register
def _rolled(step: ReservesRolled) -> Passage:
    dice = row(Face(face, face < ARRIVES_ON) for face in step.faces)
    lines: list[Words] = [
        t("**Reserves {needed}+** turn {turn} {dice}", needed=ARRIVES_ON, turn=step.turn, dice=dice)
    ]
    if "FOW-S85" in step.rules:
        lines.append(t("With three or more dice, one platoon always arrives."))
    if step.arrived:
        lines.append(t("From reserve: {platoons}", platoons=all_called(step.arrived)))
    if step.arrivals > len(step.arrived):
        lines.append(t("Bring them on with {command}.", command=Code("/play")))
    verdict = tn("{n} platoon arrives from reserve", "{n} platoons arrive from reserve", step.arrivals)
    return Passage(
        bold(verdict if step.arrivals else t("No reserves arrive")),
        tuple(lines),
        tone="success" if step.arrivals else "failure",
    )


@passage.register
def _waiting(step: ReservesWaiting) -> Passage:
    lines = (
        (step.ambushes, t("In ambush: {platoons}", platoons=all_called(step.ambushes))),
        (step.reserves, t("In reserve: {platoons}", platoons=all_called(step.reserves))),
        (step.dice, tn("Roll {n} die for reserves.", "Roll {n} dice for reserves.", step.dice)),
    )
    return Passage(working=tuple(line for holds, line in lines if holds))
