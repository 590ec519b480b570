"""A platoon as players type it."""

from bot.rules.fow.forces import Platoon


def read_platoon(typed: str) -> Platoon: ...
