"""Warhammer 40,000 in words. Importing this registers the wording of its steps."""

from bot.present.w40k import attack, odds

__all__ = ["attack", "odds"]
