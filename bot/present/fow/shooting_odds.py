"""The odds of a volley in words."""

from bot.present.dice.faces import percent
from bot.present.fow.shooting import volley_lines
from bot.present.passages import Passage, passage
from bot.present.results import PLAY
from bot.rules.fow.shooting.odds import VolleyChances
from bot.text import Code, Figure, Words, bold, join, t

WORTH_A_ROW = 0.001
REROLLS_LEFT_OUT = t("Commissars' and claimed re-rolls are left out.")


def _mean(mean: float) -> Figure:
    return Figure("<0.01" if 0 < mean < 0.005 else f"{round(mean, 2):g}")


@passage.register
def _chances(odds: VolleyChances) -> Passage:
    lines: list[Words] = [
        *volley_lines(odds.aimed),
        t("**Hits** {mean} on average", mean=_mean(odds.mean_hits)),
    ]
    if odds.mean_bailed:
        lines.append(t("**Bailed out** {mean} on average", mean=_mean(odds.mean_bailed)))
    if odds.pinned:
        lines.append(t("**Pinned** {chance}", chance=Figure(percent(odds.pinned))))
    if odds.mean_destroyed:
        rows = (
            Figure(f"{count:>2} {percent(chance):>6}")
            for count, chance in enumerate(odds.destroyed)
            if chance >= WORTH_A_ROW
        )
        lines += [t("**Chance of teams destroyed**"), Code(join("\n", rows), block=True)]
    return Passage(
        bold(t("{mean} teams destroyed on average", mean=_mean(odds.mean_destroyed))),
        tuple(lines),
        t("exact, with the suggested allocation and no Mistaken Target")
        if odds.aimed.named
        else t("exact, with the suggested allocation and before morale"),
        notes=(REROLLS_LEFT_OUT,) if odds.rerolls_left_out else (),
        controls=(PLAY,),
    )
