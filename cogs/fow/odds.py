"""/fow odds."""

from typing import Literal

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.rules.core import Context, Query
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.odds import AssaultOdds, StrikeOdds
from bot.rules.fow.input.rosters.missing import Need, to_fire
from bot.rules.fow.input.rosters.names import several
from bot.rules.fow.lookup import IN_ASSAULT, UNDER_FIRE, find_platoons
from bot.rules.fow.shooting.deeds import in_this_turn
from bot.rules.fow.shooting.odds import VolleyOdds
from bot.rules.requests import read_request
from bot.text import Code, join, t
from cogs.fow.descriptions import PLATOON, SPECIAL
from cogs.fow.group import FOW
from cogs.fow.naming import RULESET, all_spelt_out, battle_here, platoon_names, spelt_out
from cogs.glue.base import UmpireCog
from cogs.glue.options import options_for

_TAKES = {
    "volley": set(VolleyOdds.model_fields),
    "strikes": {"modifier"},
    "assault": {"fire", "concealed", "modifier"},
}


class Odds(UmpireCog):
    @FOW.command(description="The odds of a volley or an assault")
    @app_commands.describe(
        of="What to work out",
        attacker=PLATOON,
        target=PLATOON,
        fire="What fires, or fires in defence",
        range="Such as 20 or 50cm",
        concealed="Those shot at are concealed",
        gone_to_ground="The target has gone to ground",
        bulletproof="The target has bulletproof cover",
        side_armour="Shots strike side armour",
        moved="The shooters moved",
        modifier="For a special rule",
        special=SPECIAL,
        private="Only you see the answer",
    )
    @app_commands.autocomplete(attacker=platoon_names, target=platoon_names)
    async def odds(
        self,
        interaction: discord.Interaction,
        of: Literal["volley", "strikes", "assault"],
        attacker: str,
        target: str,
        fire: str | None = None,
        range: str | None = None,  # noqa: A002 (the option's name)
        concealed: bool | None = None,
        gone_to_ground: bool | None = None,
        bulletproof: bool | None = None,
        side_armour: bool | None = None,
        moved: bool | None = None,
        modifier: int | None = None,
        special: str | None = None,
        private: bool = False,
    ) -> None:
        options = options_for(VolleyOdds, interaction, apart=("of", "attacker", "target"))
        battle = (await battle_here(self.documents(interaction))).view(None)
        attacker = await spelt_out(self, interaction, attacker)
        target = await all_spelt_out(self, interaction, target)
        unused = [name for name, value in options.items() if value is not None and name not in _TAKES[of]]
        if unused:
            raise Invalid(
                t("{options} cannot change those odds.", options=join(", ", map(Code, unused))), ["of:volley"]
            )
        query: Query
        here = await self.documents(interaction).context(RULESET)
        anybody = Context(settings=here.settings, answers=here.answers, can_ask=True, library=here.library)
        if of == "volley":
            platoons = find_platoons(
                battle, anybody, [attacker], [target], needs=(to_fire(fire or ""), UNDER_FIRE)
            )
            query = in_this_turn(
                read_request(VolleyOdds, options | {"platoons": platoons}), battle, *platoons[:2]
            )
        elif of == "strikes":
            defenders = several(target, battle.named)
            platoons = find_platoons(
                battle,
                anybody,
                [attacker],
                defenders,
                needs=(IN_ASSAULT & ~Need.MOTIVATION, Need.MOTIVATION | Need.ARMOUR),
            )
            query = read_request(StrikeOdds, options | {"platoons": platoons, "defenders": len(defenders)})
        else:
            options |= {"attacker": attacker, "defenders": target, "defensive_fire": options.pop("fire")}
            query = AssaultOdds(assault=read_request(LaunchAssault, options), battle=battle)
        await self.ask(interaction, query, private=private)
