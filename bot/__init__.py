"""Umpire: a Discord bot that referees tabletop wargames."""
