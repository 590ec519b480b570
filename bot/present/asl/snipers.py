"""Words for snipers."""

from bot.present.passages import Passage, passage
from bot.rules.asl.sniper_cue import SniperCue
from bot.text import join, t


@passage.register
def _cue(step: SniperCue) -> Passage:
    if step.unmatched:
        return Passage(
            footnote=t(
                "Side {n}'s sniper is activated if its SAN is {drs}. Put the SAN on the scenario card, and Umpire "
                "will watch for it.",
                n=step.side + 1,
                drs=join("/", step.unmatched),
            )
        )
    lines = [t("**Sniper** Side {n}'s is activated: SAN {san}", n=step.side + 1, san=step.san or 0)]
    lines *= step.activations
    if step.drawn_to:
        lines.append(t("**Sniper** The captured MG draws a dr on {hex}", hex=step.drawn_to))
    return Passage(working=tuple(lines), next_move=("sniper", t("Sniper")) if lines else None)
