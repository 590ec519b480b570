"""Choosing the edition, and filling in a card."""

from collections.abc import Iterator
from functools import partial

from bot.present.fow.panel.asking import Now
from bot.present.panel.moves import Move, Place, Work, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.fow.army.edition import ChooseEdition
from bot.rules.fow.editions import EDITION
from bot.rules.fow.input.cards.weapons import WEAPON_EXAMPLE
from bot.text import Markup, t

_FIELDS = (
    Field(t("Name of the unit")),
    Field(t("Its teams"), hint=Markup("5 Sherman tanks")),
    Field(t("Motivation, Skill and Is Hit On"), hint=Markup("Confident, Remount 3+, Trained, Careful")),
    Field(t("Armour or save, Cross and special rules"), hint=Markup("6/4/1, Cross 3+ / Save 3+, Gun Shield")),
    Field(t("Weapons, one on each line"), hint=Markup(WEAPON_EXAMPLE), long=True, required=False),
)


def edition_moves(now: Now, place: Place) -> Iterator[Move]:
    if now.game and not now.state.platoons:
        yield Move("edition", t("Choose the edition"), partial(_edition, now), Place.NOW, t("Confirm"))
    if now.state.edition_here(now.context).has_cards or not now.game:
        yield Move("card", t("Fill in a V4 card"), _card, place, button=None)


async def _edition(now: Now, picks: Picks) -> Work:
    editions = {str(number): title for number, title in EDITION.choices.items()}
    return ChooseEdition.model_validate({"edition": int(picks.one("edition", EDITION.title, editions))})


async def _card(picks: Picks) -> Work:
    name, teams, ratings, protection, weapons = picks.form("card", t("Fill in a V4 card"), *_FIELDS)
    saved = "Save " * (protection[:1].isdigit() and protection[1:2] in ("+", ""))
    return run("fow platoon", name=name, teams=f"V4, {ratings}: {teams}, {saved}{protection}, {weapons}")
