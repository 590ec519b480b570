"""The /game group, which each module here adds its commands to."""

from discord import app_commands

GAME = app_commands.Group(name="game", description="The game in this channel or thread")
