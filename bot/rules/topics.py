"""The rule entries in `data/rules`. They define the rule ids; players see only their titles."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Literal

from bot.rules.records import Value


class Topic(Value):
    title: str
    rules: tuple[str, ...]
    text: str
    example: str | None = None
    standing: Literal["rule", "ruling", "unconfirmed"] = "rule"


@cache
def topics() -> tuple[Topic, ...]:
    sources = sorted((files("data") / "rules").iterdir(), key=lambda source: source.name)
    return tuple(
        Topic.model_validate(topic)
        for source in sources
        if source.name.endswith(".toml")
        for topic in tomllib.loads(source.read_text("utf-8"))["topic"]
    )


def topics_covering(rules: Iterable[str]) -> list[Topic]:
    wanted = set(rules)
    return [topic for topic in topics() if wanted.intersection(topic.rules)]
