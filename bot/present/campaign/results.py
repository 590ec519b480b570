"""Results and reports in words, and the pages of results and of the log."""

from dataclasses import replace

from bot.play.campaign.clashes import ResultEntered
from bot.play.campaign.records import Campaign, campaign_id, ids
from bot.play.campaign.results import ReportDropped, ResultReported
from bot.play.campaign.storage import HistoryPage
from bot.play.engine.history import Page
from bot.play.engine.journal import PUBLIC
from bot.present.campaign.buttons import Deed, button, buttons
from bot.present.campaign.words import holding_words, result_words
from bot.present.passages import Passage, passage
from bot.present.reply import Button, Reply
from bot.present.results import headline, mentions, small
from bot.text import Code, Markup, Words, bold, join, t


@passage.register
def _entered(step: ResultEntered) -> Passage:
    title = t("{campaign}, result {number}", campaign=step.campaign, number=step.battle.number)
    lines = list(map(holding_words, step.holdings))
    if step.battle.places and not step.holdings:
        lines.append(t("Its turn is past, so the map stays as it is. An organiser can give a territory."))
    deeds = (Deed.RECORD, Deed.STATUS) if step.from_a_table else (Deed.STATUS,)
    verdict = join(": ", [bold(title), result_words(step.battle)])
    return Passage(verdict, tuple(lines), controls=buttons(step.campaign, *deeds))


@passage.register
def _reported(step: ResultReported) -> Passage:
    report, opponents = step.report, ids(step.report.opponents)
    return Passage(
        t("**{name} reports**: {result}", name=report.by.name, result=result_words(report.battle)),
        (t("{names}: is that right?", names=mentions(opponents)),),
        controls=(
            replace(button(step.campaign, Deed.CONFIRM, report.id), style="success"),
            replace(button(step.campaign, Deed.DISPUTE, report.id), style="danger"),
        ),
        pings=opponents,
    )


@passage.register
def _dropped(step: ReportDropped) -> Passage:
    name, result = step.by.name, result_words(step.report.battle)
    if step.by.id == step.report.by.id:
        verdict = t("**{name} withdraws a report**: {result}", name=name, result=result)
        return Passage(verdict, controls=buttons(step.campaign, Deed.REPORT))
    called = tuple(dict.fromkeys((step.report.by.id, step.organiser.id)))
    return Passage(
        t("**{name} disputes a report**: {result}", name=name, result=result),
        (
            t(
                "{names}: it does not count. Report it again, or have an organiser enter it.",
                names=mentions(called),
            ),
        ),
        controls=buttons(step.campaign, Deed.REPORT, Deed.RULE),
        pings=called,
    )


def _day(seconds: float) -> Words:
    return Markup(f"<t:{int(seconds)}:d>")


def history_reply(history: HistoryPage) -> Reply:
    address = campaign_id(history.campaign.name)
    lines: list[Words] = [
        join(" · ", [bold(battle.number), result_words(battle), _day(battle.at.timestamp())])
        for battle in history.battles
    ]
    if not history.battles:
        lines.append(t("No game has been played yet."))
    turns = ((history.page - 1, t("Newer")), (history.page + 1, t("Older")))
    pages = (Button(f"campaign:{address}:{to}", label) for to, label in turns if 0 < to <= history.pages)
    where = t("page {page} of {pages}", page=history.page, pages=history.pages)
    title = t("**Results of {campaign}**", campaign=history.campaign.name)
    return Reply(tuple(lines), (small(where),), tuple(pages), verdict=title, private=True)


def log_reply(campaign: Campaign, page: Page) -> Reply:
    lines: list[Words] = []
    for entry in page.entries:
        lines.append(join(" ", [Code(str(entry.number)), headline(entry, PUBLIC)]))
        lines.append(small(entry.deed.by.name, _day(entry.deed.at.timestamp())))
    pages = tuple(
        replace(button(campaign.name, Deed.LOG, ending), label=label)
        for ending, label in ((page.earlier, t("Earlier")), (page.later, t("Later")))
        if ending
    )
    title = t(
        "**Log, entries {first} to {last}**", first=page.entries[0].number, last=page.entries[-1].number
    )
    return Reply(tuple(lines), controls=pages, verdict=title, subtitle=campaign.name, private=True)
