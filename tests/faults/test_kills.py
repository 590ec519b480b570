"""SIGKILL under load. `python -m tests.benchmarks.kills` does the same fifty times."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.process.audit import Audit
from tests.support.process.kills import Trial

DAMAGE = {
    "answered action is not in the journal": """DELETE FROM handled WHERE interaction = :answered;
        DELETE FROM entries WHERE nonce = ':answered'""",
    "handled ids disagree": "DELETE FROM handled WHERE interaction = :answered",
    "hash chain": "UPDATE entries SET dice = '[[6,7]]' WHERE nonce = ':answered'",
    "documents disagree": "DELETE FROM documents WHERE name LIKE 'fow.%'",
    "files disagree": "INSERT INTO files VALUES ('stray', x'789c030000000001')",
    "waits disagree": "INSERT INTO waits VALUES (1, 2, 'stray', NULL, 0)",
}


async def test_kills_lose_nothing_and_the_audit_would_notice(wire, tmp_path):
    trial = Trial(wire, seed=1)
    figures = await trial.run(kills=2)
    assert figures["kills"] == figures["workers at a kill"] == 2
    assert figures["repeats ignored"] > 0

    damaged = tmp_path / "damaged.db"
    for complaint, script in DAMAGE.items():
        shutil.copy(tmp_path / "umpire.db", damaged)
        with closing(sqlite3.connect(damaged)) as database:
            database.executescript(script.replace(":answered", trial.answered[-1].id))
            assert database.total_changes, f"the script for {complaint!r} damaged nothing"
        async with Audit(tmp_path / "replayed.db") as audit:
            with pytest.raises(AssertionError, match=complaint):
                await audit.check(damaged, trial.turns)
