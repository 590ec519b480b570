"""Words for smoke."""

from bot.present.fow.teams import NEXT_UNIT, called, ids
from bot.present.passages import Passage, passage
from bot.rules.fow.battle import Smoke
from bot.rules.fow.smoke import SmokeCleared, SmokeIgnored, SmokeLaid
from bot.text import Code, Words, bold, join, t


def smoke_words(smoke: Smoke) -> Words:
    if smoke.screen:
        return t("Smoke screen over {teams}", teams=ids(smoke.teams))
    return t("Smoke on {teams}", teams=ids(smoke.teams))


@passage.register
def _laid(step: SmokeLaid) -> Passage:
    lands = bool(step.smoke.teams)
    return Passage(
        bold(smoke_words(step.smoke) if lands else t("The smoke misses")),
        notes=(t("It stays until its side's next Starting Step"),) if lands else (),
        subtitle=t("Fire from {platoon}", platoon=called(step.shooter)),
        tone="success" if lands else "failure",
        next_move=("bombard" if step.smoke.screen else "shoot", NEXT_UNIT),
    )


@passage.register
def _cleared(step: SmokeCleared) -> Passage:
    return Passage(working=(t("**Last, remove** {smoke}", smoke=join("; ", map(smoke_words, step.smoke))),))


@passage.register
def _ignored(step: SmokeIgnored) -> Passage:
    note = t(
        "{smoke}: not counted. If it is in the way, tick Through smoke or add {option}",
        smoke=join("; ", map(smoke_words, step.smoke)),
        option=Code("special:through smoke"),
    )
    return Passage(notes=(note,))
