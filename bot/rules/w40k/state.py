"""What a game of Warhammer 40,000 remembers."""

from bot.rules.core import State


class Battle(State):
    kind = "w40k.battle"
