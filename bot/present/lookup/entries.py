"""One rule entry on one phone screen, and the controls that open entries."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.play.saved.rulings import Ruling
from bot.present.lookup.tables import TABLES
from bot.present.passages import Passage
from bot.present.reply import Button, Control, Option, Reply, Select
from bot.present.results import small
from bot.rules.ruleset import rulesets
from bot.rules.topics import Topic
from bot.text import Text, Words, bold, join, t

Article: TypeAlias = Topic | Ruling

MAX_BUTTONS = 8
MAX_OPTIONS = 25
_STANDING = {"ruling": t("(our ruling)"), "unconfirmed": t("(unconfirmed)")}


def title(article: Article) -> Words:
    return Text(article.title) if isinstance(article, Topic) else article.title


def heading(article: Article) -> Words:
    mark = _STANDING.get(article.standing) if isinstance(article, Topic) else t("(this server's ruling)")
    return join(" ", [bold(title(article)), *([mark] if mark else [])])


def label(article: Article, game: str | None) -> Words:
    """The title, and whose it is unless that is `game`."""
    if isinstance(article, Ruling):
        return t("Server: {title}", title=article.title)
    if article.game == game:
        return title(article)
    return join(": ", [rulesets()[article.game].short_names[0], title(article)])


def opener(article: Article, game: str | None) -> Button:
    return Button(f"rule:{article.id}", label(article, game))


def openers(articles: Sequence[Article], game: str | None, *, before: int = 0) -> tuple[Control, ...]:
    """Buttons for a few, since they take one tap, and selects for many. `before` were on earlier pages."""
    if len(articles) <= MAX_BUTTONS:
        return tuple(opener(article, game) for article in articles)
    selects = []
    for start in range(0, len(articles), MAX_OPTIONS):
        options = tuple(Option(each.id, label(each, game)) for each in articles[start : start + MAX_OPTIONS])
        first = before + start + 1
        span = t("Open an entry: {first}–{last}", first=first, last=first + len(options) - 1)
        name = span if len(articles) > MAX_OPTIONS else t("Open an entry")
        selects.append(Select(f"rule-among:{start}", name, options))
    return tuple(selects)


def share_button(article: Article) -> Button:
    return Button(f"rule-share:{article.id}", t("Share"), "primary")


def typed_lines(text: str) -> tuple[Words, ...]:
    """A user's text is escaped into one line, so its lines are given apart."""
    return tuple(text.splitlines())


def entry_body(article: Article) -> Reply:
    """Without controls."""
    if isinstance(article, Topic):
        table = TABLES[article.table]() if article.table else Passage()
        text: tuple[Words, ...] = (Text(article.text), *table.working)
        example: Words = Text(article.example)
    else:
        table, text, example = Passage(), typed_lines(article.text), article.example
    game = small(rulesets()[article.game].title) if article.game else None
    worked = [t("**Example:** {example}", example=example)] if article.example else []
    return Reply(
        (*text, *worked), verdict=heading(article), subtitle=game, pictures=table.pictures, private=True
    )
