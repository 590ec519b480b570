"""Options that name a map: one that the server has saved, or a sample."""

import discord

from bot.errors import Illegal, Invalid
from bot.lexicon.names import Fit, pick
from bot.lexicon.spelling import folded
from bot.play.engine.documents import Documents
from bot.play.saved.maps import ListedMap, SavedMap, find_map, map_index
from bot.rules.hexes.input.map.settings import MAX_MAP_NAME, map_name
from bot.rules.hexes.map_changes import blank_boards, sample_text
from bot.rules.ruleset import rulesets
from bot.text import Code, t
from cogs.glue.base import UmpireCog, suggests
from cogs.glue.options import names_matching
from cogs.map.channel_board import stated_game

_SAMPLE = "sample"
SAMPLES = {f"{_SAMPLE} {game}": game for game in blank_boards()}
"""The game of each sample map, by the name that loads it."""


async def kept_map(documents: Documents, typed: str, asked: str | None) -> tuple[str, SavedMap]:
    """A saved map or a sample, after its game. The caller's own come first."""
    running, me = await stated_game(documents, asked), documents.caller.person.id
    saved = (await map_index(documents)).maps
    samples = [ListedMap(name=name, game=game, saver=0) for name, game in SAMPLES.items()]
    usable = [each for each in (*saved, *samples) if running in (None, each.game)]
    own = [each for each in usable if each.saver == me]

    def names(listed: ListedMap) -> list[str]:
        return [listed.name, *([_SAMPLE] if listed in samples else [])]

    listed = pick(typed, own, usable, (*saved, *samples), answers=documents.caller.answers, names=names)
    kept = await find_map(documents, listed.name) if listed else None
    if listed is None or not (kept or listed in samples):
        cause = t("No map called {name} is saved here.", name=Code(typed[:MAX_MAP_NAME]))
        raise Invalid(cause, [f"/map load saved:{each.name}" for each in usable[-5:]])
    if listed not in usable:
        raise Illegal(t("That map is for {game}.", game=rulesets()[listed.game].title), [f"saved:{_SAMPLE}"])
    return listed.game, kept or SavedMap(text=sample_text(listed.game))


async def name_to_forget(documents: Documents, typed: str) -> str:
    """Part of a name is confirmed first, as the map cannot be brought back."""
    caller, saved = documents.caller, (await map_index(documents)).maps
    own = [each.name for each in saved if each.saver == caller.person.id]
    return pick(typed, own, [each.name for each in saved], answers=caller.answers, sure=Fit.WHOLE) or typed


@suggests
async def saved_maps(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    names = [each.name for each in (await map_index(cog.documents(interaction))).maps]
    return names_matching(names, typed)


@suggests
async def loadable_maps(
    cog: UmpireCog, interaction: discord.Interaction, typed: str
) -> list[tuple[str, str]]:
    documents = cog.documents(interaction)
    running = await stated_game(documents, None)
    maps = [(each.name, each.game) for each in (await map_index(documents)).maps]
    maps += SAMPLES.items()
    return names_matching((name for name, game in maps if running in (None, game)), typed)


def name_to_save(typed: str) -> str:
    name = map_name(typed)
    if not name:
        raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_MAP_NAME))
    if folded(name) in (_SAMPLE, *SAMPLES):
        raise Invalid(t("{name} is the name of a sample. Choose another.", name=Code(name)))
    return name
