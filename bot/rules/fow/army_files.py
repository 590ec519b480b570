"""Platoons kept as lines of text: saved ones and the samples."""

from functools import cache
from importlib.resources import files

from bot.rules.fow.forces import Platoon
from bot.rules.fow.notation import read_platoon
from bot.rules.records import Record


class SavedPlatoon(Record):
    kind = "fow.saved-platoon"

    line: str


@cache
def samples() -> tuple[Platoon, ...]:
    lines = (files("data") / "fow-samples.txt").read_text("utf-8").splitlines()
    return tuple(read_platoon(line) for line in lines if line and not line.startswith("#"))
