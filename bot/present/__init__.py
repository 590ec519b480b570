"""Results turned into words, in the language of the reader."""

import importlib
import pkgutil


def load_wording() -> None:
    """Import every module here, since each registers the wording of its own steps."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
