"""/fow platoon, army, deploy, correct and test."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.lexicon import common
from bot.lexicon.readers import text_reader
from bot.lexicon.spelling import folded
from bot.play.engine.documents import Documents
from bot.play.engine.table import SIDES
from bot.play.saved.units import Forget, all_saved, saved_names
from bot.present.explanations import answer_reply
from bot.present.fow.platoons import (
    battle_reply,
    deploy_controls,
    download_reply,
    library_reply,
    platoon_reply,
)
from bot.rules.fow.army.company import COMPANY_MORALE, CompanyMorale
from bot.rules.fow.army.corrections import Correct
from bot.rules.fow.army.files import ArmyRead, ReadArmy, SavedPlatoon
from bot.rules.fow.army.roster import Deploy, require_game
from bot.rules.fow.battle import MAX_PLATOONS
from bot.rules.fow.card_checks import CardTestName, TakeCardTest, goes_by_card
from bot.rules.fow.checks import MAX_MODIFIER, TakeTest, TestName, scores_needed
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.editions import edition_of
from bot.rules.fow.input.rosters.files import MAX_FILE_BYTES, as_a_force, read_army
from bot.rules.fow.input.rosters.lines import platoon_lines
from bot.rules.fow.input.rosters.missing import RATINGS, TO_BE_KEPT
from bot.rules.fow.input.rosters.names import require_clear_name
from bot.rules.fow.input.rosters.train import is_train
from bot.rules.fow.input.rosters.units import read_unit
from bot.rules.fow.input.words.fields import read_name
from bot.rules.fow.manoeuvres import Manoeuvre, Way
from bot.rules.requests import read_request
from bot.text import Words, join, t, tc
from cogs.fow.group import FOW
from cogs.fow.naming import (
    RULESET,
    battle_here,
    choices_matching,
    deployed_choices,
    kept_line,
    kept_names,
    names_or_lines,
    platoon_names,
    spelt_out,
)
from cogs.fow.saving import may_deploy, save, saved_lines
from cogs.glue.base import Click, UmpireCog, on_click, suggests
from cogs.glue.options import REAL_DICE, names_matching, uploaded
from cogs.glue.sending.conversation import caller, patiently, send

ALL = "all"


async def _lines_to_deploy(cog: UmpireCog, documents: Documents, typed: str) -> list[str]:
    if typed in common.ALL and folded(typed) not in map(folded, await kept_names(documents)):
        side = require_game(await documents.context(RULESET))
        placed = {folded(each.name) for each in (await battle_here(documents)).platoons if each.side == side}
        names = [name for name in await saved_names(documents, RULESET) if folded(name) not in placed]
        if not names:
            raise Invalid(t("You have no saved platoon that is not yet deployed."), ["/fow army"])
    else:
        names = (await names_or_lines(documents, typed))[: MAX_PLATOONS + 1]
    found = [await kept_line(cog, documents, name) for name in names]
    if not any(found) and not is_train(typed):
        return await _force(documents, typed) or platoon_lines(typed) or [typed]
    return [line or name for line, name in zip(found, names, strict=True)] if any(found) else [typed]


async def _force(documents: Documents, typed: str) -> list[str]:
    """The units of a fourth edition list, where `3 Sherman; 4 Priest` is two."""
    if ";" not in typed and "\n" not in typed.strip():
        return []
    lines = as_a_force(
        typed.replace(";", "\n"), await battle_here(documents), await documents.context(RULESET), []
    )
    return [line.text for line in lines]


@suggests
async def _saved(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    return names_matching(await saved_names(cog.documents(interaction), RULESET), typed)


@suggests
async def _kept(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[Words, str]]:
    named = names_matching(await kept_names(cog.documents(interaction)), typed)
    offers_all = bool(common.ALL.containing(typed))
    return [*[(tc("platoons", "all"), ALL)] * offers_all, *named]


@suggests
async def _own(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    documents = cog.documents(interaction)
    battle, context = await battle_here(documents), await documents.context(RULESET)
    own = tuple(platoon for platoon in battle.platoons if context.commands(platoon.side))
    return choices_matching(typed, deployed_choices(own))


class Platoons(UmpireCog):
    readers = (
        text_reader(
            "fow army",
            t("Flames of War platoons"),
            partial(read_army, answers={}, can_ask=True),
            MAX_FILE_BYTES,
            RULESET,
        ),
    )

    @FOW.command(description="Save a platoon, or show one")
    @app_commands.describe(name="Such as Rifles", teams="Such as CV: 6 infantry, 2 tank 6/4/1")
    @app_commands.autocomplete(name=platoon_names)
    async def platoon(self, interaction: discord.Interaction, name: str = "", teams: str = "") -> None:
        documents = self.documents(interaction)
        if not name and not teams:
            await self._list(interaction)
        elif not teams and (deployed := (await battle_here(documents)).named(name)):
            await send(interaction, platoon_reply([deployed]))
        else:
            if teams:
                require_clear_name(read_name(name))  # Before anything is asked.
            line = await kept_line(self, documents, teams or name)
            needs = RATINGS if line and not teams else TO_BE_KEPT
            typed, context = line or teams or name, await documents.context(RULESET)
            inquiry = Inquiry.of(context)
            if not (line and not teams) and not is_train(typed):  # A saved one is shown in its own edition.
                inquiry.edition = edition_of([typed], await battle_here(documents), context)
            platoon, *its_own = read_unit(typed, inquiry, needs)
            if name and teams:
                platoon = platoon.but(name=read_name(name))
            elif line or not platoon.name:
                offered = platoon.name and await may_deploy(documents)
                controls = deploy_controls([platoon.name]) if offered else ()
                await send(interaction, platoon_reply([platoon, *its_own], controls))
                return
            await save(self, interaction, [platoon.name], [SavedPlatoon.of(platoon, *its_own)])

    @FOW.command(description="List, upload or forget platoons")
    @app_commands.describe(file="Text or CSV, a platoon on each line", forget="A saved platoon to delete")
    @app_commands.autocomplete(forget=_saved)
    async def army(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None, forget: str = ""
    ) -> None:
        if file and forget:
            raise Invalid(t("Upload and forget in separate commands."))
        if file:
            upload = await uploaded(interaction, file, MAX_FILE_BYTES, private=True)
            rules = (await battle_here(self.documents(interaction))).rules
            reading = ReadArmy(text=upload.text, edition=rules.number if rules else None)
            army = await self.referee.answer(caller(interaction), reading)
            assert isinstance(army, ArmyRead)
            await save(self, interaction, army.names, army.platoons, (*upload.left_out, *army.left_out))
        elif forget:
            await self.command(interaction, Forget(ruleset=RULESET, names=(forget,)))
        else:
            await self._list(interaction)

    async def _list(self, interaction: discord.Interaction) -> None:
        documents = self.documents(interaction)
        saved = await patiently(interaction, all_saved(documents, RULESET), private=True)
        battle, game = await battle_here(documents), (await documents.table()).game
        if game and battle.platoons:
            names = ([player.name for player in game.players(side)] for side in SIDES)
            await send(
                interaction, battle_reply(battle, [join(", ", each or [t("Nobody")]) for each in names])
            )
        edition = battle.edition_here(await documents.context(RULESET))
        await send(interaction, library_reply(saved, edition, may_deploy=await may_deploy(documents)))

    @on_click("fow-download")
    async def download(self, interaction: discord.Interaction, click: Click) -> None:
        lines = await saved_lines(self.documents(interaction))
        await send(interaction, download_reply(list(lines.values())))

    @FOW.command(description="Put platoons into this game")
    @app_commands.describe(
        platoons="Saved names, all, or one typed out", enemy="For the other side, if it is empty"
    )
    @app_commands.autocomplete(platoons=_kept)
    async def deploy(self, interaction: discord.Interaction, platoons: str, enemy: bool = False) -> None:
        lines = await _lines_to_deploy(self, self.documents(interaction), platoons)
        await self.act(interaction, Deploy(lines=tuple(lines), enemy=enemy))

    @on_click("fow-deploy")
    async def deploy_picked(self, interaction: discord.Interaction, click: Click) -> None:
        documents = self.documents(interaction)
        lines = [await kept_line(self, documents, name) or name for name in (*click.arguments, *click.values)]
        await self.act(interaction, Deploy(lines=tuple(lines)))

    @FOW.command(description="Correct one of your platoons")
    @app_commands.describe(change="Such as A2 destroyed, A3 working", platoon="If the change names no team")
    @app_commands.autocomplete(platoon=_own)
    async def correct(self, interaction: discord.Interaction, change: str, platoon: str = "") -> None:
        await self.act(interaction, Correct(change=change, platoon=platoon))

    @FOW.command(description="Skill, rally, bogging and other tests")
    @app_commands.describe(
        test="Which test",
        who="A platoon, A1-A3, or a rating",
        going="For bogging (difficult)",
        modifier="Added to the die",
        roll="False only gives the score needed",
        rolled=REAL_DICE,
    )
    @app_commands.autocomplete(who=platoon_names)
    async def test(
        self,
        interaction: discord.Interaction,
        test: Literal[TestName, CardTestName, "company morale"],
        who: str = "",
        going: Literal["slow", "difficult", "very difficult"] | None = None,
        modifier: app_commands.Range[int, -MAX_MODIFIER, MAX_MODIFIER] = 0,
        roll: bool = True,
        rolled: str | None = None,
    ) -> None:
        who = await spelt_out(self, interaction, who)
        if test == COMPANY_MORALE:
            await self.act(
                interaction, CompanyMorale(who=who, modifier=modifier, check=not roll), rolled=rolled
            )
            return
        documents = self.documents(interaction)
        battle, asked = await battle_here(documents), {"test": test, "who": who, "modifier": modifier}
        if test == "dig in" and any(not each.rules.has_cards for each in battle.platoons):
            if roll:
                await self.act(
                    interaction, Manoeuvre(platoon=who, way=Way.DIG_IN, modifier=modifier), rolled=rolled
                )
                return
            asked["test"] = test = "skill"
        context = await documents.context(RULESET)
        taking = (
            read_request(TakeCardTest, asked)
            if goes_by_card(test, who, battle, context)
            else read_request(TakeTest, asked | {"going": going})
        )
        if roll:
            await self.act(interaction, taking, rolled=rolled)
            return
        if isinstance(taking, TakeCardTest):
            needed = taking.scores_needed(battle, context)
        else:
            needed = scores_needed(taking, battle, context)
        await send(interaction, answer_reply(needed))
