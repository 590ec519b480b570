"""The credit that the makers of built-in data ask for."""

from bot.rules.w40k.input.catalogue.built_in import CREDIT, HOME
from bot.text import Markup

POWERED_BY = Markup(f"[{CREDIT}](<{HOME}>)")
