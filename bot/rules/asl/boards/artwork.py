"""A map's boards, pixel by pixel, joined and turned."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.rules.hexes.grid import Hex


@dataclass(frozen=True, eq=False)
class Artwork:
    """Games with the same layout share one, so it is never changed."""

    codes: NDArray[np.uint8]
    """The terrain at [x, y]."""
    ground: NDArray[np.int8]
    """Its level."""
    centres: Mapping[Hex, tuple[float, float]]
    """Each hex's, in pixels. At the map's edge it may lie just outside the arrays."""
