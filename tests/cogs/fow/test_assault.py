from bot.rules.fow.battle import Battle
from tests.support.dice import load_dice
from tests.support.exports import exported
from tests.support.why import why_text

RIFLES = "Rifles = fearless veteran: 7 infantry, 1 infantry TA6"
MIXED = "Kampfgruppe = fearless trained: 5 infantry ROF1 AT2 FP6, 2 tank 6/4/1"


async def deployed(club):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    await club.alice.slash("fow deploy", platoons=RIFLES)
    await club.bob.slash("fow deploy", platoons=MIXED)


async def test_two_players_fight_an_assault_of_several_rounds_across_a_restart(club, monkeypatch):
    await deployed(club)
    fire = [4, 1, 1, 1, 1, 2]
    first = [3, 3, 3, 1, 1, 1, 1, 6, 6, 6]
    second = [4, 1, 1, 1, 1, 1, 6]
    load_dice(monkeypatch, [*fire, *first, *second])

    charge = await club.alice.slash("fow assault", attacker="rifles", defenders="kampfgruppe")
    assert (charge.pings, charge.labels[0]) == ([club.bob.id], "Fire 5 dice")
    assert "Again" not in charge.labels
    assert (await club.alice.click(charge, "Fire 5 dice")).private
    assert (
        "middle of a fight" in (await club.bob.slash("fow correct", platoon="B", change="B1 destroyed")).text
    )
    said = await club.bob.click(charge, "Fire 5 dice")
    await club.restart()

    rounds = set()
    while said.pings or "Stop" in said.labels:
        player = club.bob if club.bob.mention in said.text else club.alice
        rounds.add(said.text.splitlines()[0])
        said = await player.click(said, said.labels[0])
        assert not said.private
    assert len(rounds) >= 3
    assert "Assault won by" in said.text.splitlines()[0]
    assert "already settled" in (await club.bob.click(charge, "Fire 5 dice", stale=True)).text

    body = await club.bot.referee.store.document(f"channel:{club.channel.id}", Battle.kind)
    assert '"destroyed":true' in body
    assert "FOW-" not in await why_text(club.alice, said)


async def test_standing_orders_are_secret_and_let_one_command_run_the_assault(club):
    await deployed(club)
    orders = await club.bob.slash("fow orders", until_lost=2)
    assert orders.private
    assert "until 2 teams are lost" in orders.text
    said = await club.alice.slash("fow assault", attacker="A", defenders="B", auto=True)
    assert "Stop" not in said.labels
    assert "(orders)" in said.text + "".join(map(bytes.decode, said.files.values()))
    public = [post.text for post in club.posts()] + [(await club.alice.slash("game log")).text]
    assert not any("until" in text for text in public)
    assert "until_lost" not in str(await exported(club.alice))
    assert "not yours" in (await club.alice.slash("fow orders", platoon="B")).text


async def test_stopping_takes_the_opponents_approval_in_a_game(club):
    await deployed(club)
    charge = await club.alice.slash("fow assault", attacker="A", defenders="B")
    assert "still open" in (await club.alice.slash("game next")).text
    request = await club.alice.click(charge, "Stop")
    assert "Stopped" in (await club.bob.click(request, "Approve")).text
    assert (await club.bob.slash("game status")).followups == []


async def test_a_quick_assault_with_real_dice_asks_for_faces_at_each_choice(club):
    said = await club.alice.slash(
        "fow assault",
        attacker="CV: 4 infantry",
        defenders="CT: 4 infantry",
        defensive_fire="none",
        rolled="3 1 1 1 4",
    )
    assert (await club.bob.click(said, "Stop")).private
    form = await club.alice.select(said, ["2 teams strike"], "Counterattack with fewer teams")
    said = await club.alice.submit(form, {"Faces of your dice": "4 1 2"})
    assert said.text.startswith("**Assault won by Infantry (B)**")
    assert "real dice, unverified" in said.text


async def test_the_steps_of_a_turn_do_their_upkeep(club):
    await deployed(club)
    await club.bob.slash("fow correct", platoon="B", change="pinned, B6 bailed, B7 fired AA MG")
    assert "Turn 1, side 1: Assault Step" in (await club.alice.slash("game next", phase="assault")).text
    assert "AA" in (await club.bob.slash("fow army")).text
    start = await club.alice.slash("game next")
    assert "Turn 1, side 2: Starting Step" in start.text
    assert "To rally: Kampfgruppe\n`/fow test test:rally who:Kampfgruppe`\nTo remount: B6" in start.text
    assert "AA" not in (await club.bob.slash("fow army")).text.split("Kampfgruppe")[1].split("ample")[0]
    assert "Turn 2, side 1" in (await club.bob.slash("game next", phase="Starting Step")).text


async def test_odds_are_exact_or_say_that_they_are_simulated(club):
    sides = {"attacker": "CV: 1 infantry ROF2 AT2 FP6", "target": "CT: 1 infantry"}
    assert "39.5%" in (await club.alice.slash("fow odds", of="volley", **sides)).text
    assert "66.7%" in (await club.alice.slash("fow odds", of="strikes", **sides)).text
    whole = await club.alice.slash("fow odds", of="assault", **sides)
    assert "±" in whole.text
    assert "simulated 1000 times" in whole.text
