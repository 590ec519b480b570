import random

import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
async def club(tmp_path, monkeypatch):
    """The real bot in a simulated server; see tests/support/club.py."""
    # Imported here so that tests of the rules do not wait for Discord's libraries.
    from bot.client import create_bot
    from tests.support.club import open_club, translate_groups_once

    # The simulator's ids repeat too, so a test rolls the same dice in every run.
    monkeypatch.setattr("secrets.token_bytes", random.Random(0).randbytes)
    translate_groups_once(monkeypatch)
    async with open_club(create_bot, tmp_path / "umpire.db") as club:
        yield club


@pytest.fixture
async def wire(tmp_path):
    """A fake Discord on loopback, for `umpire` as a real process; see tests/support/process/wire.py."""
    from tests.support.process.wire import fake_discord

    async with fake_discord(tmp_path) as fake:
        yield fake
