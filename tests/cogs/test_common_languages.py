"""Games, tournaments and settings in Polish, Spanish and German."""

from typing import Literal

import pytest
from pydantic import BaseModel

from bot.errors import Invalid
from bot.lexicon.durations import DAY, HOUR, MINUTE, read_duration
from bot.lexicon.words import languages as word_languages
from bot.lexicon.words import listed
from bot.play.tournament.terms import TIEBREAKERS, read_tiebreakers
from bot.present.game.phase_names import phase_meant
from bot.present.game.waiting import span
from bot.present.language import language, languages
from bot.present.saved.preferences import offered_settings
from bot.present.tournament.standings import tiebreaker_name
from bot.rules.pairing.field import Match, Result
from bot.rules.requests import read_request
from bot.rules.ruleset import rulesets
from tests.support.tournament import running_event

every_language = pytest.mark.parametrize("words", languages(), ids=lambda each: each.locale)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[("co 2 dni", 48), ("tydzień", 168), ("1 dzien i 6 godz.", 30), ("1,5 dnia", 36), ("Wyłącz", 0)],
        *[("3 días", 72), ("cada 3 dias", 72), ("una semana y 2 horas", 170), ("ninguno", 0)],
        *[("12 Stunden", 12), ("eine Woche", 168), ("1 Tag und 2 Std.", 26), ("aus", 0), ("1d,12h", 36)],
        *[("Daily", 24), ("every day", 24), ("co godzinę", 1), ("cada semana", 168), ("täglich", 24)],
    ],
)
def test_times_are_read_in_each_language(typed, hours):
    assert read_duration(typed, "every") == hours * HOUR


@pytest.mark.parametrize("typed", ["2 t", "2 meses", "2 Monate", "1,440 minutes"])
def test_an_unclear_time_is_refused(typed):
    with pytest.raises(Invalid):
        read_duration(typed, "every")


@pytest.mark.parametrize(("locale", "shown"), [("pl", "3 dni"), ("es", "3 días"), ("de", "3 Tage")])
def test_a_plural_is_translated(locale, shown):
    assert language(locale).plain(span(3 * DAY)) == shown


@every_language
def test_what_is_shown_can_be_typed_back(words):
    for seconds in (DAY, 2 * DAY, HOUR, 2 * HOUR, 5 * HOUR, 62 * MINUTE, 90 * MINUTE):
        assert read_duration(words.plain(span(seconds)), "every") == seconds
    shown = ", ".join(words.plain(tiebreaker_name(each)) for each in TIEBREAKERS)
    assert read_tiebreakers(shown) == tuple(TIEBREAKERS)
    for ruleset in rulesets().values():
        for phase in ruleset.phases:
            assert phase_meant(ruleset, words.plain(phase.title), {}) == phase.name


def test_no_spelling_names_two_tiebreakers():
    for each in word_languages():
        for meaning, phrase in listed("tournament.tiebreakers", each):
            assert read_tiebreakers(phrase) == (meaning,)


@every_language
def test_each_language_is_offered_under_its_own_name(words):
    choices = offered_settings()["language"].choices
    names = [words.plain(choices[code]) for code in ("en", "pl", "es", "de")]
    assert names == ["English", "Polski", "Español", "Deutsch"]


def test_a_wrong_field_is_refused_without_english():
    class Request(BaseModel):
        cover: Literal["light or none", "hard", 10]
        moved: bool

    with pytest.raises(Invalid) as refused:
        read_request(Request, {"cover": "x", "moved": "y?"})
    assert language("de").plain(refused.value.cause).splitlines() == [
        "`cover` muss `light or none / hard / 10` sein, nicht `x`.",
        "`moved` muss `true` oder `false` sein, nicht `y?`.",
    ]


async def test_a_game_in_polish(club):
    alice = club.alice.using(locale="pl")
    assert "Na tym kanale nie ma gry." in (await alice.slash("game next")).text
    assert "gra rozpoczęta" in (await alice.slash("game start", ruleset="w40k")).text
    assert await alice.suggest("game next", "phase", "walka") == ["fight"]
    assert "Faza walki" in (await alice.slash("game next", phase="walka")).text
    for typed, shown in (("2 godziny", "2 godziny"), ("300 minut", "5 godzin"), ("doba", "1 dzień")):
        assert f"Odstęp: {shown}**" in (await alice.slash("game remind", every=typed)).text


async def test_the_battle_report_follows_the_setting(club):
    await club.manager.slash("settings language", value="es")
    await club.alice.slash("game start", ruleset="fow")
    files = (await club.alice.slash("game export")).files
    (report,) = (content.decode() for name, content in files.items() if name.endswith(".md"))
    assert "informe de batalla" in report
    assert "**Bando 1** Alice" in report


async def test_a_tournament_is_created_in_german(club):
    terms = {"tiebreakers": "Gegnerstaerke und Siegpunkte", "round_time": "1,5 Stunden"}
    manager = club.manager.using(locale="de")
    created = await manager.slash("tournament create", name="Pokal", ruleset="fow", **terms)
    assert "Tiebreaker: Gegnerstärke, Siegpunkte" in created.text
    assert "Eine Runde dauert 1,5 Std." in created.text
    assert created.labels[0] == "Anmelden"


async def test_standings_follow_the_reader_and_the_csv_does_not(club):
    played = Match(id=1, round=1, table=1, first=1, second=2, result=Result(winner="draw"))
    still_open = Match(id=2, round=2, table=1, first=1, second=2)
    await running_event(club, [club.alice, "Dr. No"], [played, still_open])
    alice = club.alice.using(locale="es-ES")
    table = (await alice.slash("tournament standings")).text
    for expected in ("50,0%", "Dr. No", "Tasa de victorias rivales", "Aún falta 1 resultado."):
        assert expected in table
    assert "50,0%" in (await alice.slash("tournament standings", player="Alice")).text
    reported = await alice.slash("tournament report", result="won", score="20 a 15")
    assert "Alice gana a Dr. No, 20-15" in reported.text
    sheet = (await alice.slash("tournament export")).files["standings.csv"]
    assert sheet.decode("utf-8-sig").startswith('"place","id","player"')
