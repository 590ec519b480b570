"""Getting one message to Discord, whether as a reply or as a post."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

import aiohttp
import discord

from bot.errors import Refusal
from bot.play.engine.worker import TooSlow, in_worker
from bot.present.language import Language
from bot.present.reply import File, Picture, Reply
from bot.present.results import small
from bot.rules.library import Library
from bot.text import t
from cogs.glue.sending.messages import message

log = logging.getLogger(__name__)

Write = Callable[..., Awaitable[object]]
"""Makes one request, given the arguments of a message."""

DROPPED = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *DROPPED)
"""All that a request to Discord raises, once discord.py has waited out any 429 or 5xx."""

UNKNOWN_MESSAGE, UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED = 10008, 10062, 40060
THREAD_ARCHIVED, THREAD_LOCKED, BLOCKED_BY_AUTOMOD = 50083, 160005, 200000
_MISSING_PERMISSION, _REQUEST_TOO_BIG, _FILE_TOO_BIG = 50013, 40005, 50045


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


async def redialling(request: Callable[[], Awaitable[object]]) -> None:
    """A kept connection may have closed meanwhile, and discord.py then gives up."""
    try:
        await request()
    except DROPPED:
        await request()


async def _image(picture: Picture, words: Language, library: Library) -> bytes:
    if picture.draw_from:
        return await in_worker(picture.draw_from, words, library)
    return await in_worker(picture.draw, words)


async def drawn(reply: Reply, words: Language, library: Library) -> Reply:
    """With its pictures as files. A result is worth more than a picture that fails."""
    try:
        files = [
            File(each.name, await _image(each, words, library), each.description) for each in reply.pictures
        ]
    except TooSlow:
        return _without_pictures(reply)
    except Refusal:
        raise
    except Exception:
        log.exception("A picture could not be drawn")
        return _without_pictures(reply)
    return replace(reply, files=(*reply.files, *files))


def _without_pictures(reply: Reply) -> Reply:
    return replace(reply, closing=(small(t("The picture could not be drawn.")), *reply.closing))


async def deliver(write: Write, reply: Reply, words: Language, *, boxed: bool = False) -> None:
    """Where Discord refuses files, the text goes without them."""
    try:
        await redialling(lambda: write(**message(reply, words, boxed=boxed)))
    except discord.HTTPException as error:
        about_files = error.code in (_MISSING_PERMISSION, _REQUEST_TOO_BIG, _FILE_TOO_BIG)
        if not about_files or "files" not in message(reply, words, boxed=boxed):
            raise
        why = t("Discord refused the file. Umpire may lack the Attach Files permission here.")
        bare = message(
            replace(reply, closing=(small(why), *reply.closing)), words, boxed=boxed, attaching=False
        )
        await redialling(lambda: write(**bare))
