from tests.support.w40k.lists import as_json, wardens
from tests.support.w40k.text_lists import APP, MARKDOWN, WTC


def upload(text):
    return {"file": ("message.txt", text.encode())}


async def test_a_long_paste_goes_on_in_the_next_box(club):
    form = await club.alice.slash("w40k import")
    first, mark, rest = APP.partition("     ◦ 9x Slugga")
    reply = await club.alice.submit(
        form, {"Or paste its text": first, "Part 2, if it did not fit": mark + rest}
    )
    for shown in ("Green Morning", "Boyz + Warboss: 11 models", "Gretchin: 20", "Powered by 40kdc-data"):
        assert shown in reply.text
    assert "⚠️" not in reply.text


async def test_a_posted_list_is_imported_from_the_menu(club):
    reply = await club.alice.use_menu("Use in Umpire", f"Here it is\n```\n{WTC}```")
    assert "Boyz + Warboss" in reply.text


async def test_a_leader_is_attached_with_one_pick(club):
    reply = await club.alice.slash("w40k import", **upload(MARKDOWN))
    assert "The list is for 10th edition, but has figures from 11th edition" in reply.text
    assert "Replaced" not in (await club.alice.select(reply, ["Warboss"])).text
    assert "Boyz + Warboss" in (await club.alice.slash("w40k army", show="Green Morning")).text


async def test_all_that_is_not_found_is_asked_about_at_once(club):
    text = APP.replace("Trukk (", "Truck (").replace("Power klaw", "Power claw")
    asked = await club.alice.slash("w40k import", **upload(text))
    assert "Truck, Power claw" in asked.text
    reply = await club.alice.answer(asked, {"Truck": ["Trukk"], "Power claw": ["Leave it out"]})
    assert "Trukk: 1 model" in reply.text
    assert "Power claw?" in reply.text


async def test_a_namesake_is_replaced_only_when_the_player_says_so(club):
    alice, other = club.alice, {"file": ("vigil.json", as_json(wardens(count=2)))}
    await alice.slash("w40k import", file=("vigil.json", as_json(wardens())))
    before = (await alice.slash("w40k army", show="Vigil")).text
    assert "Saved Vigil 2" in (await alice.click(await alice.slash("w40k import", **other), "Keep both")).text
    assert (await alice.slash("w40k army", show="Vigil")).text == before
    await alice.click(await alice.slash("w40k import", **other), "Replace it")
    assert (await alice.slash("w40k army", show="Vigil")).text != before


async def test_two_players_paste_and_deploy_from_the_panel(club):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    for player in (club.alice, club.bob):
        form = await player.click(await player.slash("play"), "Paste a list")
        reply = await player.submit(form, {"Or paste its text": APP})
        saved = next(each for each in (reply, *reply.followups) if "Deploy" in each.labels)
        assert "Boyz" in (await player.click(saved, "Deploy")).text
