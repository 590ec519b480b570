"""Run by the Python of a fresh environment that holds only the wheel. The argument is the checkout."""

import asyncio
import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from bot.client import create_bot
from bot.resolve import answer

checkout = Path(sys.argv[1])


def check_files() -> None:
    tracked = subprocess.check_output(
        ["git", "ls-files", "-z", "bot", "cogs", "data"], cwd=checkout, text=True
    )
    installed = Path(str(files("bot"))).parent
    assert not installed.is_relative_to(checkout), "the checkout is being imported"
    missing = [name for name in tracked.split("\0") if not (installed / name).exists()]
    assert not missing, f"not in the wheel: {missing}"


def check_case() -> None:
    line = (checkout / "tests/cases/w40k-chain.jsonl").read_text("utf-8").splitlines()[0]
    assert json.loads(line)["expect"].items() <= answer(line)["result"].items()


async def check_bot() -> None:
    async with create_bot("umpire.db") as bot:
        await bot.referee.open()
        await bot.load_cogs()
        assert bot.tree.get_command("roll")


check_files()
check_case()
asyncio.run(check_bot())
print("The wheel runs outside the checkout.")
