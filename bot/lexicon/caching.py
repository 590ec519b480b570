"""What is slow to read, kept on disk between runs."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "umpire")


def cached(
    path: Path,
    shape: TypeAdapter[T],
    make: Callable[[], bytes],
    is_current: Callable[[T], bool] = lambda _: True,
) -> T:
    """`make` gives the JSON. A file that is missing, spoilt or cannot be written costs only time."""
    with suppress(OSError, ValidationError):
        if is_current(kept := shape.validate_json(path.read_bytes())):
            return kept
    made = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another process never reads half of it.
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(made)
        draft.replace(path)
    return shape.validate_json(made)
