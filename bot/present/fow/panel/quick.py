"""Outside a game: a shot, an assault or a test, with samples, saved platoons or typed ones."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.play.saved.units import find_saved, saved_names
from bot.present.fow.checks import name_of_test
from bot.present.fow.panel.asking import COVER, GOINGS, Now
from bot.present.fow.panel.assault import CHARGE, GEOMETRY, with_strikes
from bot.present.fow.panel.checks import TESTS, pick_test, with_facts
from bot.present.fow.panel.edition import edition_moves
from bot.present.fow.panel.rehearsal import with_scores
from bot.present.fow.panel.set_up import typed_platoon, upload_move
from bot.present.fow.panel.shooting import WHAT_FIRES, pick_facing, pick_moved, pick_range
from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.rules.fow.army.files import SavedPlatoon, samples
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.card_checks import CARD_TESTS, TakeCardTest
from bot.rules.fow.checks import OF_SKILL
from bot.rules.fow.forces import Weapon
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.platoon_tests import Going
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.team_names import MOTIVATIONS, SKILLS
from bot.text import Words, t

_TYPED = "="
"""No platoon's name."""


def quick_moves(now: Now) -> Iterator[Move]:
    yield Move("shoot", t("Shoot"), partial(_shoot, now))
    yield Move("assault", t("Launch an assault"), partial(_assault, now))
    yield Move("test", t("Take a test"), partial(_test, now))
    yield upload_move(Place.MORE)
    yield from edition_moves(now, Place.MORE)


async def _line(now: Now, picks: Picks, key: str, question: Words) -> str:
    """A platoon as a command takes it, where semicolons part one platoon from the next."""
    units = {unit[0].name: unit for unit in samples(now.state.edition_here(now.context))}
    names = {name: name for name in (*await saved_names(now.documents, "fow"), *units)}
    name = picks.one(key, question, {_TYPED: t("Type a platoon"), **names})
    if name == _TYPED:
        return picks.form(f"{key} typed", question, typed_platoon(now))[0]
    saved = await find_saved(now.documents, "fow", name)
    return write_unit(
        saved.thing.unit() if saved and isinstance(saved.thing, SavedPlatoon) else units[name], " | "
    )


async def _shoot(now: Now, picks: Picks) -> Work:
    shooter = await _line(now, picks, "unit", t("Who fires?"))
    shot = Shoot(platoon=shooter, target=await _line(now, picks, "target", t("At whom?")))
    weapons: list[Weapon] = []
    with suppress(Refusal):  # The preview gives the cause.
        weapons = [
            each for team in shot.find(now.state, now.context)[0].teams for each in team.weapons if each.rof
        ]
    options: dict[str, Any] = {
        "range": pick_range(picks, "", weapons),
        **pick_moved(picks, ""),
        **{fact: True for fact, holds in picks.toggles("cover", t("Target"), COVER).items() if holds},
        **pick_facing(picks, ""),
        "fire": picks.form("fire", t("Say what fires"), WHAT_FIRES)[0],
    }
    shot = shot.but(**options)
    picks.odds = shot.odds()
    return with_scores(now, picks, shot)


async def _assault(now: Now, picks: Picks) -> Work:
    options = {
        "attacker": await _line(now, picks, "unit", t("Who charges?")),
        "defenders": await _line(now, picks, "target", t("Against whom?")),
        "going": picks.choice("going", t("Terrain"), GOINGS, Going.SLOW.value),
        **picks.toggles("charge", t("The charge"), CHARGE),
        "geometry": picks.form("geometry", t("Declare geometry"), GEOMETRY)[0],
    }
    return with_strikes(now, picks, LaunchAssault.model_validate(options))


async def _test(now: Now, picks: Picks) -> Work:
    if now.state.edition_here(now.context).has_cards:
        taken = picks.one("test", t("Which test"), {each.value: name_of_test(each) for each in CARD_TESTS})
        who = await _line(now, picks, "unit", t("Which platoon?"))
        return TakeCardTest.model_validate({"test": taken, "who": who})
    test = pick_test(picks, list(TESTS))
    ratings = SKILLS if test in OF_SKILL else MOTIVATIONS
    rating = picks.one("rating", t("Which rating?"), {each.value: name for each, name in ratings.items()})
    count = picks.choice("tests", t("Dice"), {str(n): str(n) for n in range(1, 11)}, "1")
    return with_facts(now, picks, test, f"{count} {rating}")
