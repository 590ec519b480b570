"""Other people's files, which are not shipped: the folder `shared` beside the checkout, or UMPIRE_SHARED."""

import os
from pathlib import Path

SHARED = Path(os.environ.get("UMPIRE_SHARED") or Path(__file__).parents[3] / "shared")
