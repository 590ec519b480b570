"""A form that is refused comes back as it was typed."""

from bot.lexicon.durations import DAY
from tests.support.scenes import SCENES, play, scene

AGAIN, CHANGE = "Correct it", "Change and roll"
SHOOT = "/w40k shoot unit:Warden Squad target:Reaver Mob"
NONSENSE = "reroll the moon"


def typed(form):
    return [field.get("value") or "" for field in form.fields.values()]


async def refused_change(club):
    await play(club, club.channel, SCENES["w40k"])
    asked = await club.manager.paste(SHOOT)
    form = await club.manager.click(asked, CHANGE)
    return asked, form, await club.manager.submit(form, {"Changes": NONSENSE})


async def test_both_buttons_open_it_filled_in_and_it_then_goes_through(club):
    asked, first, refused = await refused_change(club)
    assert refused.private
    await club.restart()
    for message, label in ((asked, CHANGE), (refused, AGAIN)):
        form = await club.manager.click(message, label)
        assert form.fields["Changes"]["value"] == NONSENSE
        assert typed(form)[0] == typed(first)[0]
        assert form.modal["custom_id"] != first.modal["custom_id"], "a phone would show the first again"
    assert "Applied: T=9" in (await club.manager.submit(form, {"Changes": "T=9"})).last.text
    assert await club.bot.referee.store.document(f"user:{club.manager.id}", "drafts") is None


async def test_what_it_suggests_is_what_a_field_takes(club):
    asked, _, _ = await refused_change(club)
    await club.manager.submit(await club.manager.click(asked, CHANGE), {"Changes": "", "Situation": "zzqx"})
    suggested = club.witness.examples[0]
    said = await club.manager.submit(await club.manager.click(asked, CHANGE), {"Situation": suggested})
    assert not said.private


async def test_the_latest_attempt_is_the_one_kept(club):
    _, _, refused = await refused_change(club)
    await club.manager.submit(await club.manager.click(refused, AGAIN), {"Changes": "reroll the sun"})
    assert "reroll the sun" in typed(await club.manager.click(refused, AGAIN))


async def test_it_is_forgotten_after_a_day_and_the_button_still_opens_the_form(club):
    _, first, refused = await refused_change(club)
    await club.env.advance_time(DAY + 60)
    assert typed(await club.manager.click(refused, AGAIN)) == typed(first)


async def test_a_form_for_a_decision_that_is_settled_offers_no_way_back(club):
    asked, form, _ = await refused_change(club)
    form = await club.manager.click(asked, CHANGE)
    await club.manager.click(asked, "Stop")
    late = await club.manager.submit(form, {})
    assert "already settled" in late.text
    assert late.labels == []


async def test_it_is_kept_for_its_own_player_and_channel(club):
    elsewhere = club.new_channel("elsewhere")
    there, here = [await club.alice.slash("roll", place, dice="2d6") for place in (elsewhere, club.channel)]
    await club.alice.submit(await club.alice.click(here, "Edit"), {"dice": "2d6 +"})
    assert typed(await club.alice.click(here, "Edit")) == ["2d6 +"]
    assert typed(await club.bob.click(here, "Edit")) == ["2d6"]
    assert typed(await club.alice.click(there, "Edit")) == ["2d6"]


async def test_a_refused_sign_up_keeps_its_army_list_from_everybody_else(club):
    channel = await scene(club, "tournament")
    opening = club.posts(channel)[0]
    entry = {"Faction": "x" * 200, "Army list": "Three hidden Tigers"}
    refused = await club.alice.submit(await club.alice.click(opening, "Sign up"), entry)
    assert typed(await club.alice.click(refused, AGAIN)) == ["x" * 200, "", "", "Three hidden Tigers", ""]
    assert typed(await club.bob.click(opening, "Sign up")) == [""] * 5
    assert not any("Tigers" in post.text for post in club.posts(channel))


async def test_a_form_that_a_command_opens_is_kept_until_it_is_accepted(club):
    ruling = {"Title": " ", "The ruling": "Roll it again."}
    await club.manager.submit(await club.manager.slash("ruling add"), ruling)
    form = await club.manager.slash("ruling add")
    assert "Ruling saved" in (await club.manager.submit(form, {"Title": "Cocked dice"})).text
    assert not any(typed(await club.manager.slash("ruling add")))


async def test_a_form_that_was_opened_by_the_released_version_is_accepted(club):
    form = await club.alice.click(await club.alice.slash("roll", dice="2d6"), "Edit")
    form.modal["custom_id"] = "edit:channel:1"
    assert "3d6" in (await club.alice.submit(form, {"dice": "3d6"})).text
