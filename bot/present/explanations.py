"""Words for why: the rules behind a result, and the cause of a refusal."""

import base64
import hashlib
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.errors import Illegal, Refusal
from bot.play.saved.rulings import Rulings
from bot.present.lookup.entries import MAX_BUTTONS, heading, openers
from bot.present.lookup.replies import article_reply
from bot.present.passages import passage
from bot.present.reply import Button, Reply
from bot.present.results import small, steps_reply
from bot.rules.core import Step
from bot.rules.topics import Topic, topics, topics_covering
from bot.text import Code, Layout, Text, Words, join, t

ROOM_FOR_TEXTS = 1700
ROOM_FOR_REASONS = 900
KEY_LENGTH = 3
KEYS_A_BUTTON = 31  # Discord allows an id 100 characters.


def short_key(topic: Topic) -> str:
    """Stands for the entry in a button's id. It follows from the entry's id alone, so it never changes."""
    return base64.b85encode(hashlib.sha256(topic.id.encode()).digest()).decode()[:KEY_LENGTH]


def keyed_topics(keys: str) -> list[Topic]:
    known = {short_key(topic): topic for topic in topics()}
    wanted = (keys[start : start + KEY_LENGTH] for start in range(0, len(keys), KEY_LENGTH))
    return [known[key] for key in wanted if key in known]


def _most_telling_first(rules: Iterable[str]) -> list[Topic]:
    return list(dict.fromkeys(topic for rule in rules for topic in topics_covering([rule])))


def answer_reply(step: Step, *small_print: Step, private: bool = False) -> Reply:
    """An answer has no journal entry to look its rules up in, so its Why? button carries them."""
    reply, keys = (
        steps_reply([step, *small_print]),
        [short_key(topic) for topic in _most_telling_first(step.rules)],
    )
    buttons = (
        Button(f"used:{''.join(keys[at : at + KEYS_A_BUTTON])}", t("More rules") if at else t("Why?"))
        for at in range(0, len(keys), KEYS_A_BUTTON)
    )
    return replace(reply, controls=(*reply.controls, *buttons), private=private)


def result_why(steps: Sequence[Step], rulings: Rulings) -> Reply:
    """`steps` are those that the reader may see."""
    passages = [passage(step) for step in steps]
    said: list[Words] = []
    reasons: list[Words] = []
    for told in passages:
        start = len(said)
        for sentence in told.why:
            if sentence not in said:
                said.append(sentence)
        if said[start:]:
            reasons.append(join(" ", said[start:]))
    # What was rolled last tells most, and a step's own rule is its first.
    rules = [rule for step in reversed(steps) for rule in step.rules]
    telling = next(iter(_most_telling_first(rules)), None)
    return why_reply(topics_covering(rules), rulings, reasons, steps_reply(steps).verdict, telling)


def why_reply(
    used: Sequence[Topic],
    rulings: Rulings,
    reasons: Sequence[Words] = (),
    verdict: Words | None = None,
    telling: Topic | None = None,
) -> Reply:
    """Opens with the `reasons`, or failing those with the verdict and the entry that is most `telling`."""
    if not used:
        nothing = t("That result used no rule that you can see.")
        return Reply((_within_room(reasons) if reasons else nothing,), private=True)
    opening = _within_room(reasons) if reasons else verdict
    above = () if opening is None else (opening,)
    if len(used) == 1:
        article = article_reply(used[0], rulings)
        return replace(article, lines=(*above, *article.lines))
    entries = _entries(used, above, None if reasons else telling or used[0])
    return Reply((*above, entries), controls=openers(used, used[0].game), private=True)


def _within_room(reasons: Sequence[Words]) -> Layout:
    """The latest that fit, since those led to the verdict."""

    def fitting(plain: Callable[[Words], str]) -> Words:
        lengths = itertools.accumulate(len(plain(each)) for each in reversed(reasons))
        kept = max(1, sum(length <= ROOM_FOR_REASONS for length in lengths))
        return join("\n", reasons[-kept:])

    return fitting


def _entries(used: Sequence[Topic], above: Sequence[Words], telling: Topic | None) -> Layout:
    """Each entry's text if all of them fit one message, and otherwise their headings alone."""
    ordered = sorted(used, key=lambda topic: topic is not telling)
    in_full = [join("\n", [heading(topic), Text(topic.text)]) for topic in ordered]
    listed: list[Words] = [heading(topic) for topic in used[:MAX_BUTTONS]]
    if len(used) > len(listed):
        listed.append(t("… and {n} more", n=len(used) - len(listed)))
    headings = small(t("Rules used: {entries}", entries=join(", ", listed)))

    def fitting(plain: Callable[[Words], str]) -> Words:
        if sum(len(plain(each)) for each in (*above, *in_full)) <= ROOM_FOR_TEXTS:
            return join("\n", in_full)
        if telling is None:
            return headings
        first = re.split(r"(?<=[^\d.]\.)\s+(?=[A-ZÀ-Ż¿])", plain(Text(telling.text)), maxsplit=1)[0]
        return join("\n", [join(": ", [heading(telling), first]), headings])

    return fitting


def shown_examples(refusal: Refusal, fallback: Sequence[str]) -> Sequence[str]:
    """`fallback` holds working forms of the command, for unreadable input that brings none of its own."""
    return refusal.examples or (() if isinstance(refusal, Illegal) else fallback)


def refusal_reply(refusal: Refusal, fallback: Sequence[str] = ()) -> Reply:
    lines, broken = [refusal.cause], []
    if isinstance(refusal, Illegal):
        broken = topics_covering(refusal.rules)
        lines += (t("Rule: {entry}", entry=heading(topic)) for topic in broken)
        if refusal.rules and refusal.in_game:
            lines.append(t("If you both read the rules otherwise: {command}", command=Code("/game overrule")))
    examples = join(" · ", map(Code, shown_examples(refusal, fallback)))
    closing = (t("Try: {examples}", examples=examples),) if examples.parts else ()
    return Reply(tuple(lines), closing, openers(broken, broken[0].game) if broken else (), private=True)
