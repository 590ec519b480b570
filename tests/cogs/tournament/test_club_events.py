"""Whole events through the cogs, against standings that are added up here, apart from the bot."""

import random
from collections import Counter

from tests.support.panel import Phone
from tests.support.tournament import enter_all, exported, publish_round, stored_event

# The most by which a player may lead for each score, as event packs print it.
TWENTY_NIL = {5: 10, 10: 11, 15: 12, 20: 13, 25: 14, 30: 15, 35: 16, 40: 17, 45: 18, 50: 19, 100: 20}


def from_the_chart(own, other):
    leader = next(score for most, score in TWENTY_NIL.items() if abs(own - other) <= most)
    return leader if own >= other else 20 - leader


async def this_round(club):
    field = (await stored_event(club)).field
    names = {each.id: each.name for each in field.entrants} | {None: None}
    matches = (match for match in field.matches if match.round == field.round)
    return [(match.table, names[match.first], names[match.second]) for match in matches]


async def test_fifteen_players_on_the_20_0_scale(club):
    organiser, chance = club.manager, random.Random(20)
    terms = {"ranking": "score", "scale": "20-0", "bye_score": 15, "rounds": 4, "tiebreakers": "vp"}
    await organiser.slash("tournament create", name="GT", ruleset="w40k", **terms)
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNO"]
    await enter_all(club, "\n".join(names))
    await organiser.slash("tournament start")
    total, battle, byes, tables = Counter(dict.fromkeys(names, 0)), Counter(), [], []
    for _ in range(4):
        await publish_round(club)
        before = total.copy()
        for table, first, second in await this_round(club):
            if second is None:
                assert before[first] == min(before[each] for each in names if each not in byes)
                byes.append(first)
                total[first] += 15
                continue
            own, other = chance.sample(range(21, 101), 2)
            result = "won" if own > other else "lost"
            await organiser.slash("tournament rule", player=first, result=result, score=f"{own}-{other}")
            total.update({first: from_the_chart(own, other), second: from_the_chart(other, own)})
            battle.update({first: own, second: other})
            tables += [(first, table), (second, table)]
        await club.restart()
    await organiser.slash("tournament points", player="Player C", points=5, reason="Best painted")
    total["Player C"] += 5

    expected = sorted(names, key=lambda name: (-total[name], -battle[name]))
    assert f"{expected[0]} wins GT" in (await organiser.slash("tournament finish")).text
    rows = await exported(club, "standings.csv")
    found = [(row["player"], int(row["points"]), int(row["victory points"])) for row in rows]
    assert found == [(name, total[name], battle[name]) for name in expected]
    assert len(set(byes)) == 4
    assert len(set(tables)) == len(tables)
    games = [row for row in await exported(club, "matches.csv") if row["second"]]
    assert len({frozenset((row["first"], row["second"])) for row in games}) == 28
    for row in games:
        figures = int(row["first battle points"]), int(row["second battle points"])
        assert int(row["first score"]) == from_the_chart(*figures)
        assert (row["result"] == "draw") == (row["first score"] == "10")


async def test_axis_meets_allies_after_a_sweep_all_by_taps(club):
    terms = {"ranking": "score", "scale": "8-1", "opposite_sides": True, "rounds": 2}
    created = await club.manager.slash("tournament create", name="Kursk", ruleset="fow", **terms)
    organiser = Phone(club.manager)
    sides = {f"{side} {n}": side for side in ("Axis", "Allies") for n in (1, 2, 3, 4)}
    phones = {name: Phone(club.new_player(name)) for name in sides}
    for name, phone in phones.items():
        await phone.tap("Sign up", on=created)
        await phone.fill({"Side": sides[name]})
    await organiser.tap("Organise", "Start the event", "Start the event", "Pair round 1", on=created)

    total = Counter()
    for scores in (("8-1", "7-2", "6-3", "8-1"), ("1-8", "3-3", "2-7", "6-3")):
        pairings = await organiser.tap("Publish")
        assert sorted(pairings.pings) == sorted(phone.player.id for phone in phones.values())
        for (_, *players), score in zip(await this_round(club), scores, strict=True):
            allies, axis = sorted(players)
            assert (sides[axis], sides[allies]) == ("Axis", "Allies")
            own, other = map(int, score.split("-"))
            await phones[axis].tap("Report my result", on=pairings)
            await phones[axis].fill({"Result": "Won" if own > 3 else "Lost" if other > 3 else "Drawn"})
            settled = await phones[allies].tap("Confirm", on=await phones[axis].tap(score))
            total.update({axis: own, allies: other})
        standings = (await organiser.tap(settled.labels[0], on=settled)).text
    assert "**Axis** · **41** points · 5 wins · 4 players" in standings
    assert "**Allies** · **28** points · 2 wins · 4 players" in standings
    assert {row["player"]: int(row["points"]) for row in await exported(club, "standings.csv")} == total
