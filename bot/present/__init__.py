"""Results turned into words, in the language of the reader."""

import importlib
import pkgutil

from bot.lexicon.caching import cache_folder
from bot.rules.w40k.input.catalogue.built_in import read_index
from bot.rules.w40k.input.prose import compile_patterns


def load_wording() -> None:
    """Import every module here, since each registers the wording of its own steps."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)


def warm_up() -> None:
    """Import what most of the worker's jobs need, so that no player waits for it."""
    load_wording()
    compile_patterns()
    read_index(cache_folder())  # Making it, once on a machine, takes longer than a job may.
    for library in ("numpy", "PIL.ImageDraw", "PIL.ImageFont"):
        importlib.import_module(library)
