"""The /w40k group, which each module here adds its commands to."""

from discord import app_commands

W40K = app_commands.Group(name="w40k", description="Warhammer 40,000")
