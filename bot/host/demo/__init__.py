"""`umpire demo`: the same bot on a simulated Discord, in a page on this machine."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord
from discord import Locale

from bot.client import create_bot
from bot.host.demo.page import serve_page
from bot.host.demo.pasting import read_command
from bot.host.demo.room import Room
from bot.host.logs import start_logging
from bot.present.language import language
from bot.settings import read_settings

__all__ = ["demo", "read_command"]

# Room for the worker process to start on a slow machine.
SETTLE_SECONDS = 60


async def demo(port: int | None, spoken: str = "en") -> None:
    start_logging()
    # The simulator's ids repeat from run to run, so an old database would take new commands for repeats.
    with TemporaryDirectory(prefix="umpire-demo-") as folder:
        bot = create_bot(Path(folder) / "umpire.db", library=read_settings().umpire_library)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=SETTLE_SECONDS) as env:
                _speak(env, spoken)
                room = Room(env, bot, language(spoken, False, bot.mentions))
                await room.open()
                await serve_page(room, port)
        finally:
            await bot.referee.close()


def _speak(env: simcord.Env, spoken: str) -> None:
    """Give the players a Discord in that language. The simulator's own speaks only English."""
    locale = next(each.value for each in Locale if each.value.partition("-")[0] == spoken)

    def translate(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = locale

    env.backend.subscribers.insert(0, translate)
