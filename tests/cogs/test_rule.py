"""/rule, and the entries behind results and refusals."""

from dataclasses import replace

import pytest

from bot.present.language import language
from bot.present.lookup.tables import TABLES
from bot.rules.rolls import Roll
from bot.rules.ruleset import rulesets
from bot.rules.topics import topics, topics_by_id, topics_covering
from bot.text import Text
from tests.support.panel import choices_on
from tests.support.why import opened_entries, why_text


def title(entry, locale="en"):
    return language(locale).plain(Text(topics_by_id()[entry].title))


def shows(said, entry, locale="en"):
    return said.text.startswith(f"**{title(entry, locale)}**")


async def test_an_entry_is_private_and_whole_and_its_buttons_outlive_a_restart(club):
    topic = topics_by_id()["w40k-damage"]
    said = await club.alice.slash("rule", query="does damage spill over")
    assert said.private
    assert shows(said, topic.id)
    for part in ("Warhammer 40,000", topic.text, f"**Example:** {topic.example}"):
        assert part in said.text
    await club.restart()
    for related in topic.related:
        opened = await club.alice.click(said, title(related))
        assert (opened.private, shows(opened, related)) == (True, True)


@pytest.mark.parametrize(("standing", "mark"), [("ruling", "(our ruling)"), ("unconfirmed", "(unconfirmed)")])
async def test_an_entry_is_marked(club, standing, mark):
    marked = next(topic for topic in topics() if topic.standing == standing)
    assert (await club.alice.slash("rule", query=marked.id)).text.splitlines()[0].endswith(mark)


async def test_every_table_is_shown(club):
    for topic in (topic for topic in topics() if topic.table):
        table = TABLES[topic.table]()
        said = await club.alice.using(locale="de").slash("rule", query=topic.id)
        assert "\n".join(map(language("de").markdown, table.working)) in said.text
        assert list(said.files) == [picture.name for picture in table.pictures]


async def test_sharing_posts_in_the_channels_language_and_its_buttons_answer_in_private(club):
    await club.manager.slash("settings language", value="de")
    alice = club.alice.using(locale="pl")
    said = await alice.slash("rule", query="hexágono ciego", game="warstorm")
    assert shows(said, "wss-blind-hexes", "pl")
    shared = await alice.click(said, "Udostępnij")
    assert (shared.private, shows(shared, "wss-blind-hexes", "de")) == (False, True)
    assert shared.text.endswith("Geteilt von Alice")
    assert "Teilen" not in shared.labels
    opened = await club.bob.click(shared, shared.labels[0])
    assert (opened.private, shows(opened, topics_by_id()["wss-blind-hexes"].related[0])) == (True, True)


async def test_a_suggestion_opens_exactly_its_entry(club):
    offered = await club.alice.suggest("rule", "query", "starsh")
    assert "asl-starshell" in offered[:3]
    for entry in offered[:4]:
        assert shows(await club.alice.slash("rule", query=entry), entry)
    narrowed = await club.alice.suggest("rule", "query", "morale", game="asl")
    assert {topics_by_id()[entry].game for entry in narrowed} == {"asl"}


async def test_nothing_typed_suggests_the_channels_game_or_else_the_games(club):
    games = await club.alice.suggest("rule", "query", "")
    assert sorted(games) == ["asl", "fow", "w40k", "warstorm"]
    contents = await club.alice.slash("rule", query="warstorm")
    await club.alice.slash("game start", ruleset="warstorm")
    entries = [topic.id for topic in topics() if topic.game == "warstorm"]
    assert await club.alice.suggest("rule", "query", "") == entries
    assert list(map(shows, await opened_entries(club.alice, contents), entries)) == [True] * len(entries)


async def test_a_term_of_several_games_is_asked_about_unless_something_says_which(club):
    games = {"asl": "asl-morale", "fow": "fow-platoon-morale", "w40k": "w40k-morale"}
    listed = await club.alice.slash("rule", query="morale")
    assert (listed.private, listed.text) == (True, "**Several entries cover** `morale`. Which do you mean?")
    assert sorted(label.split(":")[0] for label in listed.labels) == ["40k", "ASL", "FoW"]
    assert shows(await club.alice.click(listed, f"ASL: {title('asl-morale')}"), "asl-morale")
    for game, entry in games.items():
        channel = club.new_channel(game)
        await club.alice.slash("game start", channel, ruleset=game)
        assert shows(await club.alice.slash("rule", channel, query="morale"), entry)
    assert shows(await club.alice.slash("rule", channel, query="asl morale"), "asl-morale")
    assert shows(await club.alice.slash("rule", channel, query="morale", game="asl"), "asl-morale")


async def test_another_games_entry_is_a_button_and_never_the_answer(club):
    await club.alice.slash("game start", ruleset="w40k")
    said = await club.alice.slash("rule", query="gunflash")
    assert said.text.startswith("**No entry covers** `gunflash` in Warhammer 40,000.")
    assert "for another game" in said.text
    assert shows(await club.alice.click(said, "ASL: Gunflashes"), "asl-gunflash")
    for query, options in (("fow gunflash", {}), ("40k morale", {"game": "fow"})):
        assert (await club.alice.slash("rule", query=query, **options)).text.startswith("**No entry covers**")


@pytest.mark.parametrize("game", [None, "w40k", "fow", "asl"])
async def test_what_entries_only_mention_is_not_covered(club, game):
    if game:
        await club.alice.slash("game start", ruleset=game)
    for query in ("rout", "how do transports work", "how do objectives work"):
        assert (await club.alice.slash("rule", query=query)).text.startswith(f"**No entry covers** `{query}`")


async def test_a_question_with_the_players_own_figures_gives_the_table(club):
    said = await club.alice.slash("rule", query="what do I need to wound toughness 5 with strength 4")
    assert shows(said, "w40k-wound-roll")
    assert (
        "\n".join(map(language().markdown, TABLES[topics_by_id()["w40k-wound-roll"].table]().working))
        in said.text
    )


async def test_with_no_answer_it_offers_the_nearest_or_else_the_games(club):
    near = await club.alice.slash("rule", query="sniper rifle")
    assert (near.private, near.text.endswith("may not answer it:")) == (True, True)
    opened = await club.alice.click(near, f"ASL: {title('asl-sniper-attack')}")
    assert shows(opened, "asl-sniper-attack")
    assert shows(await club.alice.slash("rule", query="sniper", game="asl"), "asl-sniper-attack")
    lost = await club.alice.slash("rule", query="xqzzv `@zzq` ???")
    assert lost.text.startswith("**No entry covers** `xqzzv '@zzq' ???`")
    assert "rule entries" in (await club.alice.click(lost, "Flames of War")).text


async def test_the_contents_of_each_game_list_every_entry_once(club):
    lost = await club.alice.slash("rule", query="xqzzv")
    for ruleset in rulesets().values():
        pages = [await club.alice.click(lost, language().plain(ruleset.title))]
        while "More rules" in pages[-1].labels:
            pages.append(await club.alice.click(pages[-1], "More rules"))
        listed = [
            option["value"] if option else control["custom_id"].removeprefix("rule:")
            for page in pages
            for control, option in choices_on(page)
            if control.get("label") != "More rules"
        ]
        assert listed == [topic.id for topic in topics() if topic.game == ruleset.name]


async def test_it_works_in_a_direct_message(club):
    assert shows(await club.alice.slash("rule", club.alice.dm, query="w40-14"), "w40k-saves")


async def test_why_explains_an_answer_that_has_no_journal_entry(club):
    odds = await club.alice.slash("w40k odds", attacks="10", skill="3+", strength=4, toughness=4, save="4+")
    await club.restart()
    listed = await club.bob.click(odds, "Why?")
    assert listed.private
    assert listed.text.splitlines()[0].strip("*") == odds.text.splitlines()[0].replace("**", "")
    assert f"**{title('w40k-wound-roll')}**" in listed.text
    assert topics_by_id()["w40k-wound-roll"].text in await why_text(club.bob, odds)
    assert "Why?" not in (await club.alice.slash("odds", dice="2d6")).labels


async def test_why_shows_a_single_entry_at_once_and_keeps_hidden_steps_hidden(club, monkeypatch):
    resolve = Roll.resolve

    def partly_hidden(*arguments):
        outcome = resolve(*arguments)
        (step,) = outcome.steps
        steps = (step.but(rules=("ASL-80",)), step.but(rules=("ASL-27",), audience=(0,)))
        return replace(outcome, steps=steps)

    monkeypatch.setattr(Roll, "resolve", partly_hidden)
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    (public,) = (await club.alice.slash("roll", dice="d6")).followups
    seen = (await club.bob.click(public, "Why?")).text
    assert topics_by_id()["asl-cowering"].text in seen
    assert title("asl-buttoned-up") not in seen
    assert title("asl-buttoned-up") in (await club.alice.click(public, "Why?")).text


async def test_a_refusal_names_its_rule_and_opens_it(club):
    await club.alice.slash("asl night", nvr=1)
    refused = await club.alice.slash("asl fire", firepower=6, range=4)
    (topic, *_) = topics_covering(["ASL-01"])
    assert f"Rule: **{topic.title}**" in refused.text
    assert topic.text not in refused.text
    assert topic.text in (await club.alice.click(refused, topic.title)).text
