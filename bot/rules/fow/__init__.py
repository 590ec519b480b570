"""Flames of War, third and fourth editions.

Read `forces`, `battle` and `combat` first: the platoons, what a game keeps, and one procedure under way.

- `input` reads what players type, and `lookup` finds the platoons that a command names.
- `army` deploys, corrects and saves platoons.
- `shooting`, `artillery`, `assault` and `checks` are the procedures.
- `railway` is what they need to know of an armoured train, and `train` has a train's own commands.
"""

from bot.rules.fow import checks, turn
from bot.rules.fow.army import catalogues, strength
from bot.rules.fow.army import files as army_files
from bot.rules.fow.army.campaign import CAMPAIGNING
from bot.rules.fow.army.edition import edition_used
from bot.rules.fow.artillery import action as bombard_action
from bot.rules.fow.assault import actions as assault
from bot.rules.fow.assault import scripts as assault_scripts
from bot.rules.fow.battle import Battle
from bot.rules.fow.conduct import conduct
from bot.rules.fow.editions import EDITION
from bot.rules.fow.house_rules import HOUSE_RULES
from bot.rules.fow.input.catalogues.reader import CATALOGUES
from bot.rules.fow.shooting import action as shooting_action
from bot.rules.fow.shooting import chance
from bot.rules.fow.train import requests as train_requests
from bot.rules.ruleset import Phase, Ruleset
from bot.text import t

_SCRIPTABLE = (
    train_requests,
    army_files,
    catalogues,
    assault,
    bombard_action,
    checks,
    shooting_action,
    chance,
    assault_scripts,
)

_MOVES = ("fow.train.enter", "fow.train.move", "fow.train.detach", "fow.train.dismount")
_ORDERS = ("fow.record-move", "fow.blitz", "fow.follow me", "fow.cross here", "fow.dig in")
_SHOTS = ("fow.shoot", "fow.bombard", "fow.train.shoot", "fow.train.bombard", "fow.train.demolish")

RULESET = Ruleset(
    name="fow",
    title=t("Flames of War"),
    short_names=("FoW",),
    state=Battle,
    view=Battle.view,
    settings=(EDITION, *HOUSE_RULES),
    library=(CATALOGUES,),
    in_force=edition_used,
    procedures=tuple(procedure for module in _SCRIPTABLE for procedure in module.PROCEDURES),
    forces=strength.forces,
    campaigning=CAMPAIGNING,
    conduct=conduct,
    phases=(
        Phase("starting", t("Starting Step"), turn.starting_step),
        Phase("movement", t("Movement Step"), turn.end_starting_step, actions=(*_MOVES, *_ORDERS)),
        Phase("shooting", t("Shooting Step"), actions=_SHOTS),
        Phase(
            "assault",
            t("Assault Step"),
            turn.end_shooting_step,
            actions=("fow.assault", "fow.shoot and scoot"),
        ),
    ),
)
