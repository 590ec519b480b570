"""`umpire demo`: the same bot on a simulated Discord, in a page on this machine."""

from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import create_bot
from bot.errors import Invalid
from bot.present.language import language
from bot.run import log_problems
from bot.text import Code, join, t

PLAYERS = ("Alice", "Bob")
EXAMPLES = (
    "/roll dice:3d6+2",
    "/w40k attack models:5 attacks:2 skill:3+ strength:4 toughness:4 save:4+ damage:2",
    "/game start ruleset:w40k",
    "/help",
)
# Room for the worker process to start on a slow machine.
SETTLE_SECONDS = 60


async def demo(port: int | None) -> None:
    log_problems()
    # The simulator's ids repeat from run to run, so an old database would take new commands for repeats.
    with TemporaryDirectory(prefix="umpire-demo-") as folder:
        bot = create_bot(Path(folder) / "umpire.db")
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=SETTLE_SECONDS) as env:
                await _show(env, port)
        finally:
            await bot.referee.close()


async def _show(env: simcord.Env, port: int | None) -> None:
    guild = env.create_guild("Umpire demo")
    channel = guild.create_text_channel("table")
    players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
    await env.settle()
    await env.bot.get_partial_messageable(channel.id).send(_first_message())
    try:
        async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
            print(f"Open {preview.url}\nPress Ctrl+C to stop. Nothing is kept.", flush=True)
            await preview.wait_closed()
    except simcord.SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise Invalid(
                t("Port {port} is in use or not allowed. Leave out --port.", port=port or 0)
            ) from None
        raise Invalid(t("Cannot serve the demo page: {why}", why=str(error))) from None


def _first_message() -> str:
    first, second = PLAYERS
    opening = t(
        "**This is a demo.** You are {first}; change the viewer to play as {second}. Type `/` below and try:",
        first=first,
        second=second,
    )
    return language().markdown(join("\n", [opening, *map(Code, EXAMPLES)]))
