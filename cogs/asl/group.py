"""The /asl group, which each module here adds its commands to."""

from discord import app_commands

ASL = app_commands.Group(name="asl", description="Advanced Squad Leader")
