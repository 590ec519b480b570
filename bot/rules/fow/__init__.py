"""Flames of War, third edition."""

from bot.rules.core import State
from bot.rules.ruleset import Phase, Ruleset
from bot.text import t


class Battle(State):
    kind = "fow.battle"


RULESET = Ruleset(
    name="fow",
    title=t("Flames of War"),
    state=Battle,
    phases=(
        Phase("starting", t("Starting Step")),
        Phase("movement", t("Movement Step")),
        Phase("shooting", t("Shooting Step")),
        Phase("assault", t("Assault Step")),
    ),
)
