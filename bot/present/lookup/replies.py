"""What /rule and its buttons answer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.saved.rulings import Ruling, Rulings
from bot.present.lookup.entries import Article, entry_body, opener, openers, share_button
from bot.present.lookup.search import Findings
from bot.present.reply import Button, Reply
from bot.present.results import small
from bot.rules.ruleset import rulesets
from bot.rules.topics import topics_by_id
from bot.text import Code, Words, t, tn

MAX_NEIGHBOURS = 6
MAX_RULINGS_BESIDE = 10
MAX_NEAREST = 3
MAX_RIVALS = 3
MAX_BROWSED = 100  # Four selects, which leaves a row for a button.


def _rulings_beside(article: Article, rulings: Rulings) -> list[Ruling]:
    return [ruling for ruling in rulings.rulings if article.id in ruling.related][-MAX_RULINGS_BESIDE:]


def article_reply(article: Article, rulings: Rulings, rivals: Sequence[Article] = ()) -> Reply:
    """`rivals` matched the query nearly as well."""
    reply, beside = entry_body(article), _rulings_beside(article, rulings)
    related = [topics_by_id()[name] for name in article.related if name in topics_by_id()]
    neighbours = list(dict.fromkeys([*rivals[:MAX_RIVALS], *related]))[:MAX_NEIGHBOURS]
    buttons = (opener(each, article.game) for each in dict.fromkeys([*beside, *neighbours]))
    note = tn("This server has a ruling on this.", "This server has {n} rulings on this.", len(beside))
    return replace(reply, closing=(note,) if beside else (), controls=(*buttons, share_button(article)))


def shared_reply(article: Article, rulings: Rulings, sharer: str) -> Reply:
    reply = article_reply(article, rulings)
    return replace(
        reply,
        closing=(*reply.closing, small(t("Shared by {name}", name=sharer))),
        controls=tuple(control for control in reply.controls if control != share_button(article)),
        private=False,
    )


def findings_reply(query: str, findings: Findings, rulings: Rulings) -> Reply:
    if findings.browsing and findings.articles:
        return contents_reply(findings.articles)
    answers, asked = findings.answers, Code(query[:100])
    game = next(iter(findings.games)) if len(findings.games) == 1 else None
    if len(answers) == 1:
        return article_reply(answers[0], rulings, [each for each in findings.related if each != answers[0]])
    if answers:
        which = t("**Several entries cover** {query}. Which do you mean?", query=asked)
        return Reply((which,), controls=openers(answers, game), private=True)
    return _uncovered_reply(asked, findings, game)


def _uncovered_reply(asked: Code, findings: Findings, game: str | None) -> Reply:
    lines: list[Words] = [
        t("**No entry covers** {query} in {game}.", query=asked, game=rulesets()[game].title)
        if game
        else t("**No entry covers** {query}.", query=asked),
        small(t("Umpire has entries only for what it referees. Try other words, or see your rulebook.")),
    ]
    near, elsewhere = findings.related[:MAX_NEAREST], findings.elsewhere[:MAX_NEAREST]
    if elsewhere:
        lines.append(t("These only come near it, or are for another game:"))
    elif near:
        lines.append(t("These come near it, but may not answer it:"))
    browsed = [rulesets()[game]] if game else rulesets().values()
    contents = tuple(Button(f"rule-game:{each.name}", each.title) for each in browsed)
    return Reply(tuple(lines), controls=openers([*near, *elsewhere], game) or contents, private=True)


def contents_reply(articles: Sequence[Article], start: int = 0) -> Reply:
    end = start + MAX_BROWSED
    games = " ".join(sorted({article.game for article in articles if article.game}))
    more = (Button(f"rule-game:{games}:{end}", t("More rules")),) if articles[end:] else ()
    count = tn("**{n} rule entry**", "**{n} rule entries**", len(articles))
    shown = openers(articles[start:end], articles[-1].game, before=start)
    return Reply((count,), controls=(*shown, *more), private=True)
