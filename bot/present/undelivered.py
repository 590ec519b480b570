"""Words for a result that was stored, and whose reply did not arrive."""

from dataclasses import replace

from bot.play.engine.caller import THE_BOT
from bot.play.engine.journal import Entry
from bot.play.engine.referee import Result
from bot.present.reply import Reply
from bot.present.results import result_replies, small
from bot.text import Code, t

_WAYS_BACK = {
    "channel": "/game log entry:{number}",
    "user": "/game log entry:{number} private:True",
    "campaign": "/campaign status",
}


def undelivered_reply(entry: Entry | None = None) -> Reply:
    way = "/game log"
    if entry:
        way = _WAYS_BACK[entry.journal.partition(":")[0]].format(number=entry.number)
    stored = t("That was done and stored, but its reply failed. Do not repeat it.")
    return Reply((stored, t("Try: {examples}", examples=Code(way))), private=True)


def late_reply(result: Result) -> Reply | None:
    """The channel's view, if it has one. Unlike a reply, a post does not show whose command it was."""
    public, by = result_replies(result)[-1], result.entry.deed.by
    if public.private:
        return None
    if by == THE_BOT:
        return public
    whose = small(t("Posted late: the reply to {name} failed.", name=by.name))
    return replace(public, closing=(*public.closing, whose))
