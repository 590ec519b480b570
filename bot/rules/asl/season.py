"""What the month and the snow do to terrain."""

from typing import Literal, NamedTuple

Snow = Literal["ground", "deep"]
"""Freezing weather counts as ground snow."""

ASSUMED_MONTH = 7
"""If the players have set none. The boards are drawn in summer."""


class Season(NamedTuple):
    month: int = ASSUMED_MONTH
    snow: Snow | None = None

    @property
    def orchards_in_leaf(self) -> bool:
        """ASL-L25."""
        return 4 <= self.month <= 10

    @property
    def absent(self) -> tuple[str, ...]:
        """The terrains that are open ground for now (ASL-L28, ASL-L29)."""
        gone = {"grain": not 6 <= self.month <= 9, "brush": self.snow == "deep", "marsh": bool(self.snow)}
        return tuple(terrain for terrain, is_gone in gone.items() if is_gone)
