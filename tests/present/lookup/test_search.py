import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.host.resolve import answer
from bot.present.language import languages
from bot.present.lookup.entries import label
from bot.present.lookup.question import MAX_QUERY, read_question
from bot.present.lookup.search import search
from bot.rules.topics import topics
from tests.support.cases import check_case
from tests.support.lookup import SETS, judged


def found(**fields):
    return answer(json.dumps({"procedure": "rules.find", "input": fields}))


@pytest.mark.parametrize("name", SETS)
def test_labelled_queries_get_their_entries_and_uncovered_ones_get_none(name):
    outcomes = judged(name)
    covered = sum(len(outcomes[each]) for each in ("right", "listed", "unanswered", "wrong"))
    assert covered >= 30
    assert outcomes["uncovered, yet answered"] == []
    assert len(outcomes["wrong"]) <= 0.02 * covered, outcomes["wrong"]
    assert len(outcomes["right"]) >= 0.7 * covered, outcomes["unanswered"]


@pytest.mark.parametrize("words", languages(), ids=lambda words: words.locale)
def test_a_suggestions_label_finds_its_entry(words):
    """Discord sends the label in place of the value once a player has touched the text."""
    labels = {topic: words.plain(label(topic, None)) for topic in topics()}
    assert [text for topic, text in labels.items() if search(text, home="asl").answers != [topic]] == []


def test_an_entry_is_never_the_answer_to_what_it_only_mentions():
    mentioned = [(topic, each) for topic in topics() for each in topic.mentions.split(";") if each]
    assert len(mentioned) > 300
    assert [each for topic, each in mentioned if topic in search(each, game=topic.game).answers] == []


@pytest.mark.parametrize(
    "query", ["hint", "provision", "lost", "said", "body", "with", "tanks", "range", "4", "stat"]
)
def test_a_word_that_only_looks_like_a_term_has_no_answer(query):
    assert search(query).answers == []


@pytest.mark.parametrize(
    ("query", "entry"),
    [
        ("train speed", "train-movement"),
        ("radio gunflash", "asl-no-flash"),
        ("snipers at night", "asl-night-fire-groups"),
        ("S8 into T4", "w40k-wound-roll"),
        ("4++", "w40k-saves"),
        ("starsh", "asl-starshell"),
    ],
)
def test_a_subject_may_be_named_in_other_ways_than_its_title(query, entry):
    assert [each.id for each in search(query).answers] == [entry]


@pytest.mark.parametrize("spelling", ["Rüstungswurf", "RUSTUNGSWURF", "ruestungswurf", "Ru\u0308stungswurf"])
def test_accents_and_capitals_make_no_difference(spelling):
    assert search(spelling).matches == search("rüstungswurf").matches != ()


@pytest.mark.parametrize(
    ("query", "words", "games", "rules"),
    [
        ("Warhammer 40,000 cover", ["cover"], ["w40k"], []),
        ("cover in warhamer", ["cover"], ["w40k"], []),
        ("flames of war", [], ["fow"], []),
        ("asl flames", ["flames"], ["asl"], []),
        ("war storm crest", ["crest"], ["warstorm"], []),
        ("what is fow-a39", [], [], ["FOW-A39"]),
        ("ASL 1", [], [], ["ASL-01"]),
        ("asl 6 hexes", ["6", "hexes"], ["asl"], []),
        ("do woods block los", ["woods", "block", "los"], [], []),
        ("ver en los bosques", ["ver", "bosques"], [], []),
        ("what is AT", ["at"], [], []),
    ],
)
def test_a_query_is_read(query, words, games, rules):
    question = read_question(query)
    assert (list(question.words), sorted(question.games), sorted(question.rules)) == (words, games, rules)


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("gunf", "asl-gunflash"),
        ("blind h", "wss-blind-hexes"),
        ("feel no p", "w40k-feel-no-pain"),
        ("ov", "w40k-overwatch"),
    ],
)
def test_half_a_word_suggests_its_entry(typed, entry):
    assert entry in [each.id for each in search(typed, unfinished=True).articles[:3]]


@settings(max_examples=60, deadline=None)
@given(
    st.text(max_size=2 * MAX_QUERY) | st.from_regex(r"(?:(?:asl|fow|-|a|0|1|die|é| ){1,8})", fullmatch=True)
)
def test_any_text_can_be_searched(query):
    assert all(0 <= match.coverage <= 1.001 for match in search(query, unfinished=True).matches)


def test_a_script_chooses_the_game_and_the_language():
    result = found(query="Moral", game="fow", language="pl")["result"]
    assert result["confident"]
    assert {entry["game"] for entry in result["entries"]} == {"fow"}
    assert "pluton" in result["entries"][0]["title"].lower()
    assert found(query="xqzzv")["result"] == {"entries": [], "confident": False, "dice_drawn": []}


@pytest.mark.parametrize("query", ["sniper rifle", "morale"])
def test_a_script_is_not_told_that_a_near_entry_or_one_of_several_is_the_answer(query):
    result = found(query=query)["result"]
    assert (bool(result["entries"]), result["confident"]) == (True, False)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"query": " "}, "`query` is missing"),
        ({"query": "x" * (MAX_QUERY + 1)}, "too long"),
        ({"query": "save", "game": "chess"}, "w40k"),
        ({"query": "save", "language": "xx"}, "pl"),
    ],
)
def test_a_bad_request_is_refused(fields, cause):
    assert cause in found(**fields)["error"]["message"]


def test_a_case_whose_rules_are_not_found_fails():
    with pytest.raises(AssertionError):
        check_case({"procedure": "rules.find", "input": {"query": "gunflash"}, "covers": ["W40-14"]})


def test_an_answer_that_leaves_a_word_unexplained_is_listed_beside_its_rival():
    answers = search("does a train lose rof when moving").answers
    assert [each.id for each in answers] == ["fow-rate-of-fire", "train-shooting"]
    assert search("can I shoot into combat", home="w40k").answers == []
