"""ASL finds a unit by part of its name, and asks for what it lacks."""

import pytest

SHOT = {"firepower": 8, "preview": True}


async def double_blind(club):
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    await club.alice.slash("asl night", nvr=2)
    await club.alice.slash("map set", double_blind=True)
    await club.alice.slash("asl place", unit="Able, Baker", hex="K5 K6")


async def units(club):
    return sorted(await club.alice.suggest("asl place", "unit", ""))


async def test_a_tem_is_one_tap_and_no_die_is_drawn_before_it(club):
    asked = await club.alice.slash("asl fire", firepower=8, terrain="Tower", rolled="2 3")
    assert asked.private
    assert asked.labels == ["0", "+1", "+2", "+3", "+4", "Something else"]
    assert club.posts() == []
    said = await club.alice.click(asked, "+3")
    assert not said.private
    assert {"**DRM** +3: tower +3", "**DR** 2 3 → final 8"} <= set(said.text.splitlines())


async def test_an_unusual_tem_is_typed_and_a_bad_one_is_asked_again(club):
    asked = await club.alice.slash("asl fire", **SHOT, terrain="tower")
    typed = await club.alice.click(asked, "Something else")
    again = await club.alice.answer(typed, {"The target's TEM": "99"})
    assert "from -20 to 20" in again.text
    assert "DRM -1" in (await club.alice.answer(again, {"The target's TEM": "−1"})).text


async def test_a_shot_that_is_out_of_range_is_refused_before_its_tem_is_asked(club):
    said = await club.alice.slash("asl fire", **SHOT, terrain="tower", range=9, normal_range=4)
    assert "Out of range" in said.text


async def test_a_terrain_that_is_mistyped_or_unknown_is_asked_about(club):
    asked = await club.alice.slash("asl fire", **SHOT, terrain="wodos")
    assert asked.controls[-1]["options"][0]["label"] == "woods"
    assert "woods +1" in (await club.alice.select(asked, ["woods"])).text
    asked = await club.alice.slash("asl fire", **SHOT, terrain="rubble")
    tem = await club.alice.select(asked, ["Something else"])
    assert "DRM +2" in (await club.alice.click(tem, "+2")).text


async def test_a_hill_is_not_taken_for_level_ground(club):
    asked = await club.alice.slash("asl fire", **SHOT, terrain="hill")
    typed = {"The target's terrain": "open ground", "Target's levels above the firer": "1"}
    assert "height advantage +1" in (await club.alice.answer(asked, typed)).text


async def test_a_mistyped_situation_is_confirmed(club):
    asked = await club.alice.slash("asl fire", **SHOT, situation="movng in open")
    assert "DRM -1" in (await club.alice.click(asked, "moving in open")).text


@pytest.mark.parametrize(
    ("command", "options", "typed", "expected"),
    [
        ("visible", {"nvr": 2}, {"Range in hexes": "three"}, "**Range** 3"),
        ("visible", {"viewer": "K5"}, {"The target": "K9"}, "**Range** 4"),
        ("visible", {"viewer": "3K5", "target": "4K5"}, {"Range in hexes": "12"}, "**Range** 12"),
        ("fire", {**SHOT, "firer": "3K5", "target": "4K5"}, {"Range in hexes": "1"}, "point blank"),
        ("place", {"unit": "Able, Baker"}, {"Hex of Able": "K5", "Hex of Baker": "k6"}, "K6"),
        ("flash", {"cause": "flamethrower", "hex": "K5"}, {"The target's hex": "K6"}, "K5, K6"),
        ("flash", {"cause": "melee", "remove": True}, {"Which hex?": "K6"}, "K6"),
        (
            "starshell",
            {"method": 3, "by": "leader", "firer": "K2", "rolled": "1 1 1"},
            {"The hex aimed at": "K5"},
            "K4",
        ),
    ],
)
async def test_a_missing_fact_is_typed_into_a_form(club, command, options, typed, expected):
    asked = await club.alice.slash(f"asl {command}", **options)
    said = await club.alice.answer(asked, typed)
    assert (asked.private, said.private) == (True, False)
    assert expected in said.text


@pytest.mark.parametrize(
    ("command", "options", "button", "expected"),
    [
        ("flash", {"cause": "mines", "hex": "K5"}, "It did", "K5"),
        ("starshell", {"method": 1, "rolled": "3"}, "squad", "Usage 2 or less"),
        ("place", {"unit": "Able K5"}, "Yes, that is its hex", "K5"),
        ("fire", {**SHOT, "firer": "K5 K6", "target": "K7"}, "K5", "at range 2"),
    ],
)
async def test_a_missing_fact_is_one_tap(club, command, options, button, expected):
    said = await club.alice.click(await club.alice.slash(f"asl {command}", **options), button)
    assert not said.private
    assert expected in said.text


async def test_each_hex_without_a_board_is_asked_about_in_one_form(club):
    await club.alice.slash("map load", terrain="boards: 3 / 4")
    asked = await club.alice.slash("asl fire", **SHOT, firer="k9", target="K2")
    said = await club.alice.answer(asked, {"Board of K9": "Board 3", "Board of K2": "Board 4"})
    assert "at range 3" in said.text


async def test_a_unit_is_found_without_its_accents_or_by_part_of_its_name(club):
    await club.alice.slash(
        "asl place", unit="Jäger, Aun'Shi, Pak 5, Rifles 1, Rifles 2", hex="K1 K2 A1 K3 K4"
    )
    await club.alice.slash("asl place", unit="Sentry", hex="K9", side=2)
    for firer, distance in [("jager", 8), ("JAEGER", 8), ("Aun’Shi", 7), ("shi", 7), ("K5", 4)]:
        said = await club.alice.slash("asl fire", **SHOT, firer=firer, target="sent")
        assert f"at range {distance}" in said.text
        assert "→ Sentry (K9)" in said.text
    asked = await club.alice.slash("asl visible", viewer="rifles", target="sentry")
    assert "**Range** 5" in (await club.alice.click(asked, "Rifles 2 (K4)")).text


async def test_placing_makes_a_new_unit_unless_the_name_is_the_same(club):
    await club.alice.slash("asl place", unit="Jäger Platoon, Kâhl, 8-1", hex="K1")
    await club.alice.slash("asl place", unit="Jäger, kahl", hex="K2")
    await club.alice.slash("asl place", unit="8+1", hex="K3")
    assert await units(club) == ["8+1", "8-1", "Jäger", "Jäger Platoon", "Kâhl"]
    assert "Jäger Platoon" in (await club.alice.slash("asl place", unit="plat", pinned=True)).text
    asked = await club.alice.slash("asl place", unit="plat", remove=True)
    assert "Jäger Platoon" in await units(club)
    await club.alice.click(asked, "Jäger Platoon (K1)")
    assert "Jäger Platoon" not in await units(club)


async def test_no_name_finds_a_hidden_or_concealed_unit(club):
    async def probe():
        replies = [
            await club.alice.slash(f"asl {command}", **options)
            for name in ("Sentry", "sent", "Sentri")
            for command, options in [
                ("fire", {**SHOT, "firer": "Able", "target": name}),
                ("visible", {"viewer": "Able", "target": name}),
                ("starshell", {"method": 2, "firer": "Able", "aim": name}),
                ("flash", {"hex": name}),
                ("place", {"unit": name, "pinned": True}),
            ]
        ]
        return [(reply.text.replace(" · `? K7`", ""), reply.labels) for reply in replies]

    await double_blind(club)
    alone = await probe()
    await club.bob.slash("asl place", unit="Sentry", hex="A1")
    assert await probe() == alone
    await club.bob.slash("asl place", unit="Sentry", hex="K7", concealed=True)
    assert await units(club) == ["? K7", "Able", "Baker"]
    assert await probe() == alone


async def test_a_double_blind_starshell_offers_only_the_callers_units(club):
    await double_blind(club)
    await club.bob.slash("asl place", unit="Sentry", hex="K7")
    asked = await club.alice.slash("asl starshell", method=1, rolled="6")
    assert asked.labels == ["Able (K5)", "Baker (K6)"]
    assert (await club.alice.click(asked, "Baker (K6)")).private


async def test_situations_need_no_commas(club):
    shot = {"firepower": 8, "light": "within NVR", "preview": True}
    apart, together, neither = [
        (await club.alice.slash("asl fire", **shot, situation=each)).text
        for each in ("FFMO, tall terrain", "FFMO tall terrain", "FFMO")
    ]
    assert apart == together != neither
