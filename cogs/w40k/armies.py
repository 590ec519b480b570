"""/w40k army, unit and cp."""

from dataclasses import replace

import discord

from bot.play.library import MAX_NAME, Save, Saved
from bot.present.results import result_replies
from bot.present.w40k.armies import deploy_controls
from bot.rules.w40k.units import Army
from cogs.glue.base import UmpireCog
from cogs.glue.conversation import caller, patiently, send
from cogs.w40k.naming import RULESET


async def keep_army(cog: UmpireCog, interaction: discord.Interaction, army: Army) -> None:
    """Save it, show what was read and what was doubted, and offer to deploy it."""
    name = " ".join(army.name[:MAX_NAME].split())
    command = Save(ruleset=RULESET, things=(Saved(name=name, thing=army.but(name=name)),))
    saving = cog.referee.act(caller(interaction), command)
    (reply,) = result_replies(await patiently(interaction, saving, private=True))
    if (await cog.documents(interaction).context(RULESET)).side is not None:
        reply = replace(reply, controls=deploy_controls([name]))
    await send(interaction, reply)
