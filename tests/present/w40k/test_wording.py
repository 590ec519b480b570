import re

import pytest
from hypothesis import given, settings

from bot.dice.sources import VerifiableDice
from bot.present.language import language, languages
from bot.present.results import steps_reply
from bot.present.w40k.combat.stages import wounding
from bot.present.w40k.names import keyword_name
from bot.rules.core import Context
from bot.rules.topics import topics
from bot.rules.w40k import Battle
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.input.abilities import read_abilities, sample
from tests.support.w40k.attacks import BOYZ, BOYZ_DICE, attack, odds, profiles, steps


def worded(told, locale="en"):
    reply = steps_reply(told)
    return "\n".join(map(language(locale).markdown, reply.body + reply.closing)).splitlines()


def test_a_plain_attack():
    assert worded(steps(BOYZ_DICE, **BOYZ)) == [
        "**2 Boyz slain, 8 left**",
        "**Hit 3+** ~~1 2~~ 3 3 4 4 5 5 6 6 → 8",
        "**Wound 4+** (S4 v T4) ~~1 2 3 3~~ 4 4 5 6 → 4",
        "**Save 4+** ~~1 3~~ 4 6 → 2 failed",
        "**Damage** 2 + 2, 2 wasted",
        "-# 40k 10th edition · Luck: 51.5% to do at least this well",
    ]


def test_every_die_and_modifier_is_shown():
    told = steps(
        "2 | 1 6 | 3 | 1 | 6 2 | 1 | 2 5 1 | 1 2",
        attacks="D3",
        damage="D3",
        ap=-1,
        save="3+",
        fnp="5+",
        wounds=3,
        hit_mod=-2,
        skill="2+",
        reroll_hits="ones",
        abilities="Lethal Hits, Sustained Hits D3, Devastating Wounds, Melta 2, Conversion",
        situation="cover",
    )
    assert worded(told)[:-1] == [
        "**None slain, 2 wounds lost**",
        "**Attacks** (1 × D3) 2 → 2",
        "**Hit 3+** ~~1~~ **6** → 1",
        "↳ modifier −2, capped at −1, re-roll 1s",
        "↳ Lethal Hits, Sustained Hits D3",
        "**Re-roll** ↻3 → 2",
        "**Sustained Hits** +1 → 3",
        "↳ rolled 1",
        "**Wound 4+** (S4 v T4) ~~2~~ **6** → 1",
        "↳ Devastating Wounds",
        "**Lethal Hits** +1 → 2",
        "**Devastating** 1 allows no save",
        "**Save 3+** ~~1~~ → 1 failed",
        "↳ 3+ armour at AP −1, cover +1",
        "**Damage roll** (D3) 2 1",
        "**Damage** 2 + 1",
        "**Feel No Pain 5+** ~~1 2~~ 5 → 1 ignored",
        "**Wounds lost** 2",
        "One has 1 wound left: `wounded:2`",
        "**Unknown, not applied:** Conversion",
        "**Melta 2** not applied",
        "↳ add `half range` to use it",
    ]


@pytest.mark.parametrize(
    ("faces", "options", "verdict"),
    [
        ("1", {}, "No damage"),
        ("3 4", {}, "1 model slain"),
        ("3 4", {"targets": 1}, "1 model slain, none left"),
        ("3 4", {"targets": 1, "target": "Rhino"}, "Rhino destroyed"),
        ("3 4", {"targets": 5, "target": "Terminators"}, "Terminators: 1 slain, 4 left"),
        ("3 4", {"wounds": 2, "target": "*Nobz*"}, r"No \*Nobz\* slain, 1 wound lost"),
    ],
)
def test_verdicts(faces, options, verdict):
    assert worded(steps(faces, **options))[0] == f"**{verdict}**"


def test_odds():
    assert worded([odds(**BOYZ | {"targets": 3})]) == [
        "**1.58 Boyz slain on average**",
        "**Unit destroyed** 22.5%",
        "**Attacks** → 10",
        "**Hit 3+** → 6.67",
        "**Wound 4+** (S4 v T4) → 3.33",
        "**Save 4+** → 1.67 unsaved",
        "**Wounds lost** 1.58, 1.58 wasted",
        "**Chance of models slain**",
        "```",
        "1+  83.8% █████████████",
        "2+  51.5% ████████",
        "3+  22.5% ████",
        "```",
        "-# 40k 10th edition",
    ]


def test_odds_against_one_model_are_in_wounds_and_never_certain():
    lines = worded([odds(attacks=500, wounds=12, targets=1, target="Rhino")])
    assert lines[0] == "**>99.9% to destroy Rhino**"
    assert "**Chance of wounds lost**" in lines


@settings(derandomize=True, max_examples=60, deadline=None)
@given(profiles)
def test_replies_fit_a_phone_and_cite_defined_rules(options):
    action = attack(**options)
    told = [*action.resolve(Battle(), Context(), VerifiableDice(b"phone", 1, "")).steps, odds(**options)]
    lines = [line for each in languages() for line in worded(told, each.locale) if line[:2] != "-#"]
    assert [line for line in lines if len(re.sub(r"\*\*|~~|\\", "", line)) > 40] == []
    assert {rule for step in told for rule in step.rules} <= {
        rule for topic in topics() for rule in topic.rules
    }


@pytest.mark.parametrize(
    ("faces", "options", "without", "note"),
    [
        ("3 4", {"abilities": "Anti-Fly 2+"}, {"edition": 9}, "Anti is taken to apply to this target"),
        ("3 4 2", {"save": "1+"}, {"edition": 9}, "a save is never better than 2+"),
        ("3 4 2", {"save": "1+", "edition": 11}, {"save": "2+"}, "a save is never better than 2+"),
    ],
)
def test_a_reply_says_how_it_took_an_option(faces, options, without, note):
    for told in (steps(faces, **options), [odds(**options)]):
        assert f"↳ {note}" in worded(told)
        assert not any("No effect" in line for line in worded(told))
    assert f"↳ {note}" not in worded(steps(faces, **options | without))


@pytest.mark.parametrize("reader", languages(), ids=lambda each: each.locale)
def test_every_keyword_is_accepted_as_it_is_shown(reader):
    targets = ("Vehicle", "Monster", "Character", "Fly", "Psyker", "Monster/Vehicle")
    for name in (*map(sample, Key), "Blast 2", *(f"Anti-{target} 2+" for target in targets)):
        shown = keyword_name(name)
        assert not isinstance(shown, str)
        assert language().plain(shown) == name
        assert read_abilities(reader.plain(shown)) == read_abilities(name)


def test_the_wound_table():
    assert list(map(language().plain, wounding().working)) == [
        "2+ S is double T or more",
        "3+ S is more than T",
        "4+ S equals T",
        "5+ S is less than T",
        "6+ S is half T or less",
    ]
