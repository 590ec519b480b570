"""Results turned into words, in the language of the reader."""

import importlib
import pkgutil


def load_wording() -> None:
    """Import every module here, since each registers the wording of its own steps."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
