"""The datasheets that need no set-up. The `wh40kdc` package is large, so only an index of it is kept."""

import os
import subprocess
import sys
import threading
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter

from bot.lexicon.caching import cache_folder, cached
from bot.rules.records import Value
from bot.rules.w40k.datasheets.factions import Faction
from bot.rules.w40k.input.catalogue.spelling import TABLES_FILE

PACKAGE = "wh40kdc"
EDITION = 11
SOURCE = "40kdc-data"
CREDIT = "Powered by 40kdc-data"
HOME = "https://40kdc.alpacasoft.dev"
SECONDS_TO_INDEX = 120
_HERE = Path(__file__).parent
_INDEXER = ("built_in.py", "indexing.py", "figures.py", "spelling.py")
_loading = threading.Lock()


class Indexed(Value):
    """A faction stays as JSON until it is needed, since all of them as values would take 20 MB."""

    name: str
    parent: str
    datasheets: tuple[tuple[str, str, bool], ...]
    """The name and faction of each, and whether it is on the fringe."""
    whole: str

    @classmethod
    def of(cls, faction: Faction) -> "Indexed":
        return cls(
            name=faction.name,
            parent=faction.parent,
            datasheets=tuple((each.name, each.faction, each.is_fringe) for each in faction.datasheets),
            whole=faction.model_dump_json(exclude_defaults=True),
        )

    def load(self) -> Faction:
        return _faction(self.whole)


INDEX = TypeAdapter(tuple[Indexed, ...])
_faction = lru_cache(6)(Faction.model_validate_json)


def built_in() -> tuple[Indexed, ...]:
    """The first call on a machine takes seconds, so the event loop leaves it to a thread."""
    with _loading:
        return _loaded()


def is_ready(seconds: float) -> bool:
    """Starts the loading, if nothing has, and waits no longer than that for it."""
    loader = _loader()
    loader.join(seconds)
    return not loader.is_alive()


@cache
def _loader() -> threading.Thread:
    loader = threading.Thread(target=built_in, name="datasheets", daemon=True)
    loader.start()
    return loader


@cache
def _loaded() -> tuple[Indexed, ...]:
    return read_index(cache_folder())


def read_index(folder: Path) -> tuple[Indexed, ...]:
    """From the cache in that folder."""
    recipe = b"".join(each.read_bytes() for each in (TABLES_FILE, *(_HERE / name for name in _INDEXER)))
    path = folder / f"{PACKAGE}-{version(PACKAGE)}-{sha256(recipe).hexdigest()[:12]}.json"
    return cached(path, INDEX, _made)


def _made() -> bytes:
    command = [sys.executable, "-m", f"{__package__}.indexing"]
    same_imports = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONSAFEPATH": "1"}
    return subprocess.check_output(command, env=same_imports, timeout=SECONDS_TO_INDEX)
