"""Words for what is stored, and for deleting it."""

from dataclasses import replace

from bot.play.campaign.records import campaign_id
from bot.play.engine.caller import DELETED_NAME
from bot.play.engine.quota import MAX_MEGABYTES, MEGABYTE
from bot.play.erasure.blanking import Erased
from bot.play.erasure.campaigns import CampaignDeleted
from bot.play.erasure.leaving import Notice, SeatVacated
from bot.play.saved.totals import SavedTotals
from bot.present.passages import Passage, passage
from bot.present.privacy import PRIVACY
from bot.present.reply import Button, Field, Form, Reply
from bot.present.results import mentions, small, steps_reply
from bot.text import Code, Figure, Markup, Words, join, t

SERVER_WORD = "DELETE"


def _list(*items: Words) -> list[Words]:
    """It ends in a blank line, or what follows would run on in its last item."""
    return [*(join("", [Markup("- "), item]) for item in items), Markup("")]


def totals_reply(held: SavedTotals, spent: int) -> Reply:
    counts = _list(
        t("Saved rolls: {n}", n=held.rolls),
        t("Armies, platoons and trains: {n}", n=held.things),
        t("Maps saved outside servers: {n}", n=held.maps),
        t("Files in your library: {n}", n=held.files),
        t("Entries in your private log: {n}", n=held.entries),
        t("Unfinished commands and forms, kept for a day: {n}", n=held.drafts),
    )
    shared = t("Logs, games, campaigns and tournaments keep your name, your Discord id and what you did.")
    used = t(
        "Stored today: {used} of {limit} MB", used=Figure(f"{spent / MEGABYTE:.1f}"), limit=MAX_MEGABYTES
    )
    way_out = t("{command} deletes your data.", command=Code("/data delete"))
    return Reply(
        (*counts, shared, way_out), (small(used),), (PRIVACY,), verdict=t("**Your data**"), private=True
    )


def _confirmation(title: Words, goes: list[Words], stays: list[Words], button: Button) -> Reply:
    lines = (t("**What goes**"), *goes, t("**What stays**"), *stays)
    return Reply(
        lines, verdict=title, question=(t("This cannot be undone."),), controls=(button,), private=True
    )


def _beyond_reach() -> Words:
    return t("Messages in Discord, exported files, and copies on the host's disk, such as backups")


def user_confirmation(user: int) -> Reply:
    goes = _list(
        t("Your saved rolls, armies, platoons, trains and reminders"),
        t("Your private log, and the games, maps and tables of your DM with Umpire"),
        t("The files in your library"),
        t("Your name and id, and what you did in shared logs"),
        t("Your sealed notes and orders, army lists and campaign forces"),
        t("Your seats: an opponent may then see and play your side"),
        t("Your place in tournaments: unplayed matches are forfeited"),
    )
    stays = _list(
        t("Your dice, scores and results, under the name {name}", name=DELETED_NAME),
        t("Units on a table, and maps, tables, rulings and events that you gave a server"),
        t("Your name where somebody typed it as text"),
        _beyond_reach(),
    )
    button = Button(f"erase-me:{user}", t("Delete my data"), "danger")
    return _confirmation(t("**Delete your data, in all servers?**"), goes, stays, button)


def server_form(user: int) -> Form:
    word = Field(t("Type {word} to confirm", word=SERVER_WORD), limit=20)
    return Form(f"erase-server:{user}", t("Delete the server's data"), (word,))


def server_confirmation(user: int) -> Reply:
    goes = _list(
        t("Every game, running or over, in all channels and threads"),
        t("All logs and seeds. Dice that nobody has exported can no longer be checked"),
        t("Campaigns, tournaments and their reminders"),
        t("Settings, rulings, maps and tables"),
        t("The files in the server's library"),
    )
    stays = _list(
        t("Members' saved things and private logs, with any map or ruling that they wrote"),
        t("The server's id and the time of this deletion"),
        _beyond_reach(),
    )
    form = server_form(user)
    button = Button(form.id, form.label, "danger")
    return _confirmation(t("**Delete all of this server's data?**"), goes, stays, button)


def campaign_confirmation(name: str) -> Reply:
    question = t("**Delete {campaign}, with its results and forces?**", campaign=name)
    button = Button(f"campaign-delete:{campaign_id(name)}", t("Delete the campaign"), "danger")
    return Reply(
        (), verdict=question, question=(t("This cannot be undone."),), controls=(button,), private=True
    )


def deleting_reply() -> Reply:
    return Reply((t("Deleting. It can take a few minutes."),), private=True)


def delayed_reply() -> Reply:
    line = t("Umpire cannot save just now. The deletion will finish by itself once it can.")
    return Reply((line,), private=True)


def user_deleted_reply() -> Reply:
    return Reply(
        (t("**Your data is deleted**"), t("If you use Umpire again, you start afresh.")), private=True
    )


def server_deleted_reply(manager: str) -> Reply:
    """Public, so that no game vanishes unexplained."""
    return Reply((t("**{name} has deleted this server's data**", name=manager),))


def notice_reply(notice: Notice) -> Reply:
    called = (mentions(notice.pings),) if notice.pings else ()
    return replace(steps_reply([notice.step]), closing=called, pings=notice.pings)


@passage.register
def _erased(step: Erased) -> Passage:
    return Passage(t("**Erased at a player's request**"))


@passage.register
def _vacated(step: SeatVacated) -> Passage:
    verdict = t("**A player has deleted their data, and left**")
    if not step.side_is_free:
        return Passage(verdict)
    advice = t(
        "Their side is free. Play it yourself, let somebody {join}, or {end}.",
        join=Code("/game join"),
        end=Code("/game end"),
    )
    return Passage(verdict, (advice,))


@passage.register
def _campaign_deleted(step: CampaignDeleted) -> Passage:
    return Passage(t("**The campaign {campaign} is deleted**", campaign=step.campaign))
