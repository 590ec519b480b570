"""Flames of War, third edition."""

from bot.rules.fow import roster, striking_requests, turn
from bot.rules.fow.assault import actions as assault
from bot.rules.fow.battle import Battle
from bot.rules.fow.house_rules import HOUSE_RULES
from bot.rules.ruleset import Phase, Ruleset
from bot.text import t

RULESET = Ruleset(
    name="fow",
    title=t("Flames of War"),
    state=Battle,
    view=Battle.view,
    settings=HOUSE_RULES,
    procedures=(*striking_requests.PROCEDURES, *assault.PROCEDURES),
    forces=roster.forces,
    phases=(
        Phase("starting", t("Starting Step"), turn.starting_step),
        Phase("movement", t("Movement Step")),
        Phase("shooting", t("Shooting Step")),
        Phase("assault", t("Assault Step"), turn.end_shooting_step),
    ),
)
