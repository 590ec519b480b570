"""Words for the odds of one round of strikes, and of a whole assault."""

import math
from collections.abc import Iterator

from bot.present.dice.faces import percent
from bot.present.fow.shooting_odds import REROLLS_LEFT_OUT
from bot.present.fow.teams import called
from bot.present.passages import Passage, passage
from bot.present.results import PLAY
from bot.rules.fow.assault.odds import AssaultChances
from bot.rules.fow.assault.round_odds import RoundOdds
from bot.rules.fow.odds import mean
from bot.text import Code, Figure, Words, bold, join, t, tn

MAX_ROWS = 10
WORTH_A_ROW = 0.005


@passage.register
def _round_odds(odds: RoundOdds) -> Passage:
    verdict = t("{chance} to win in one round", chance=Figure(percent(odds.win)))
    lines: list[Words] = [
        tn(
            "**Hits** {mean} from {n} die",
            "**Hits** {mean} from {n} dice",
            len(odds.hits) - 1,
            mean=_figure(mean(odds.hits)),
        ),
        t("**Teams destroyed** {mean} on average", mean=_figure(mean(odds.destroyed))),
    ]
    if odds.mean_bailed:
        lines.append(t("**Bailed out** {mean} on average", mean=_figure(odds.mean_bailed)))
    if rows := list(_rows(odds)):
        lines += [t("**Chance of hits | teams destroyed**"), Code(join("\n", map(Figure, rows)), block=True)]
    footnote = t("Exact, with everyone in reach, no defensive fire, and hits allocated as suggested")
    return Passage(bold(verdict), tuple(lines), footnote, controls=(PLAY,))


def _figure(average: float) -> Figure:
    return Figure(f"{average:.2f}" if average >= 0.005 or not average else "<0.01")


def _rows(odds: RoundOdds) -> Iterator[str]:
    """The chance of each count or more, as far as either is worth showing."""
    columns = (odds.hits, odds.destroyed)
    counts = range(1, max(map(len, columns)))
    last = max((n for n in counts if any(sum(each[n:]) >= WORTH_A_ROW for each in columns)), default=0)
    for count in range(1, last + 1, math.ceil(last / MAX_ROWS) or 1):
        # Float error must not make a chance certain while fewer is still possible.
        chances = (
            min(sum(each[count:]), math.nextafter(1, 0)) if any(each[:count]) else 1 for each in columns
        )
        yield f"{count:>{len(str(last))}}+ " + " | ".join(f"{percent(chance):>6}" for chance in chances)


@passage.register
def _chances(step: AssaultChances) -> Passage:
    working: list[Words] = [
        t("Repulsed by fire {chance}", chance=Figure(percent(step.repulsed))),
        t("Rounds on average {n}", n=round(step.rounds, 1)),
        *(
            t("{who} loses {n} teams on average", who=called(each.platoon), n=round(each.destroyed, 1))
            for each in step.losses
        ),
    ]
    notes = [t("Both sides counterattack whenever they may.")]
    if step.unarmed:
        notes.append(t("Teams with no weapons listed gave no defensive fire."))
    if step.rerolls_left_out:
        notes.append(REROLLS_LEFT_OUT)
    verdict = t(
        "**{who} wins about {chance}%** ± {margin}",
        who=called(step.attacker),
        chance=round(100 * step.won),
        margin=max(1, round(100 * step.margin)),
    )
    return Passage(
        verdict,
        tuple(working),
        t("simulated {n} times; the margin is for 95%", n=step.trials),
        notes=tuple(notes),
        controls=(PLAY,),
    )
