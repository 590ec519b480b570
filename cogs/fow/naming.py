"""Options that name a platoon: one in the game, a saved one, a sample, or one typed out."""

from collections.abc import Iterable, Sequence

import discord

from bot.errors import Invalid
from bot.lexicon.names import Fit, best, matching, pick
from bot.lexicon.spelling import WORD, folded
from bot.play.engine.documents import Documents
from bot.play.engine.worker import in_worker
from bot.play.saved.units import amend, find_saved, saved_names
from bot.rules.fow.army.files import SavedPlatoon, all_samples, samples
from bot.rules.fow.battle import MAX_PLATOONS, Battle
from bot.rules.fow.editions import EDITIONS
from bot.rules.fow.forces import Platoon
from bot.rules.fow.input.cards.shelf import completions
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.editions import edition_of
from bot.rules.fow.input.rosters.lines import is_typed_out
from bot.rules.fow.input.rosters.names import several
from bot.rules.fow.input.rosters.units import as_answered, is_one_train
from bot.rules.fow.input.test_takers import teams_named
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.text import t
from cogs.glue.base import UmpireCog, suggests

RULESET = "fow"
MAX_WORDS = 1000
_LONG = 300
"""Characters, beyond which cutting text into platoons is too slow for the event loop."""
_IN_A_TRAIN = " | "
"""Semicolons part one target from the next, so a train's own platoons are parted by this."""


async def battle_here(documents: Documents) -> Battle:
    return await documents.load(Battle, documents.caller.channel)


async def kept_names(documents: Documents) -> list[str]:
    """Saved platoons, and the samples of this channel's edition."""
    return [*await saved_names(documents, RULESET), *(await _sample_names(documents))[0]]


async def _sample_names(documents: Documents) -> list[list[str]]:
    """Those of this channel's edition, and then the others."""
    here = (await battle_here(documents)).edition_here(await documents.context(RULESET))
    editions = sorted(EDITIONS.values(), key=lambda edition: edition is not here)
    return [[sample[0].name for sample in samples(edition)] for edition in editions]


async def name_meant(
    documents: Documents, typed: str, *in_the_game: Sequence[Platoon]
) -> Platoon | str | None:
    """A platoon of the game, or the name of a saved one or a sample. `rifles` is not `Sample rifles`."""
    _require_short(typed)
    shelves: list[Sequence[Platoon | str]] = [*in_the_game, await saved_names(documents, RULESET)]
    invented = await _sample_names(documents)
    shelves += ([name for name in names if folded(typed)[:3] == folded(name)[:3]] for names in invented)
    return pick(
        typed,
        *shelves,
        answers=documents.caller.answers,
        names=lambda each: each if isinstance(each, str) else each.name,
        label=lambda each: each if isinstance(each, str) else f"{each.letter} {each.name}",
        loosest=Fit.WHOLE if is_typed_out(typed) or not typed.strip() else Fit.TYPO,
    )


async def kept_line(cog: UmpireCog, documents: Documents, typed: str) -> str | None:
    """The line of the saved platoon or the sample that is meant, with any answers about it written in."""
    name = await name_meant(documents, typed)
    return await _line_of(cog, documents, name) if isinstance(name, str) else None


async def _line_of(cog: UmpireCog, documents: Documents, name: str) -> str:
    saved = await find_saved(documents, RULESET, name)
    if not (saved and isinstance(saved.thing, SavedPlatoon)):
        return next(write_unit(sample, _IN_A_TRAIN) for sample in all_samples() if sample[0].name == name)
    line, answers = write_unit(saved.thing.unit(), _IN_A_TRAIN), documents.caller.answers
    if answers and (unit := as_answered(line, Inquiry(answers, can_ask=True))):
        await amend(cog.referee, documents.caller, RULESET, saved, SavedPlatoon.of(*unit))
        return write_unit(unit, _IN_A_TRAIN)
    return line


async def meant(documents: Documents, typed: str, *, enemy: bool) -> Platoon | str | None:
    """As `name_meant`, for one side of a fight. None also for what the rules will find by themselves."""
    battle, side = await battle_here(documents), (await documents.context(RULESET)).side or 0
    if _is_exact(battle, typed):
        return None
    expected = [platoon for platoon in battle.platoons if (platoon.side == side) != enemy]
    return await name_meant(documents, typed, expected, battle.platoons)


def _require_short(typed: str) -> None:
    if len(typed) > MAX_LINE or len(WORD.findall(typed)) > MAX_WORDS:
        cause = t(
            "That is too long: the limit is {most} characters and {words} words.",
            most=MAX_LINE,
            words=MAX_WORDS,
        )
        raise Invalid(cause)


def _is_exact(battle: Battle, typed: str) -> bool:
    _require_short(typed)
    return bool(battle.named(typed) or (battle.platoons and teams_named(typed)))


async def spelt_out(
    cog: UmpireCog, interaction: discord.Interaction, typed: str, *, enemy: bool = False
) -> str:
    """A game's platoon as its letter, and any other as its line."""
    documents = cog.documents(interaction)
    if _is_exact(await battle_here(documents), typed):
        return typed
    match await meant(documents, typed, enemy=enemy):
        case Platoon(letter=letter):
            return letter
        case str(name):
            return await _line_of(cog, documents, name)
    if not is_typed_out(typed) and len(parts := await names_or_lines(documents, typed)) > 1:
        raise Invalid(t("Name one platoon here."), parts[:5])
    # With the answers written in, Odds and Edit under the result need not ask again.
    context = await documents.context(RULESET)
    if not (context.answers and is_typed_out(typed)):
        return typed
    inquiry = Inquiry.of(context)
    inquiry.edition = edition_of([typed], await battle_here(documents), context)
    unit = as_answered(typed, inquiry)
    return write_unit(unit, _IN_A_TRAIN) if unit else typed


async def names_or_lines(documents: Documents, typed: str) -> list[str]:
    _require_short(typed)
    battle, kept = await battle_here(documents), await kept_names(documents)
    names = [*kept, *(unit[0].name for unit in all_samples()), *(each.name for each in battle.platoons)]

    if len(typed) > _LONG:
        return await in_worker(_cut, typed, battle, names)
    return _cut(typed, battle, names)


def _cut(typed: str, battle: Battle, names: Sequence[str]) -> list[str]:
    def is_a_name(part: str) -> bool:
        loosest = Fit.WHOLE if is_typed_out(part) or "," in part else Fit.PART
        return bool(battle.named(part)) or best(part, names)[0] <= loosest

    return [typed.replace(";", _IN_A_TRAIN)] if is_one_train(typed) else several(typed, is_a_name)


async def all_spelt_out(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> str:
    parts = (await names_or_lines(cog.documents(interaction), typed))[: MAX_PLATOONS + 1]
    return "; ".join([await spelt_out(cog, interaction, part, enemy=True) for part in parts])


def deployed_choices(platoons: Iterable[Platoon]) -> list[tuple[str, str]]:
    return [(f"{platoon.letter} {platoon.name}".strip(), platoon.title) for platoon in platoons]


def choices_matching(typed: str, choices: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """The first choice of each value, among those whose label fits what was typed."""
    first = {folded(value): (label, value) for label, value in reversed(list(choices))}
    return matching(typed, reversed(first.values()), lambda choice: choice[0])


@suggests
async def platoon_names(
    cog: UmpireCog, interaction: discord.Interaction, typed: str
) -> list[tuple[str, str]]:
    documents = cog.documents(interaction)
    battle = await battle_here(documents)
    fighting = deployed_choices(platoon for platoon in battle.platoons if not platoon.is_destroyed)
    kept = [(name, name) for name in await kept_names(documents) if not battle.named(name)]
    cards = completions(typed, (await documents.context(RULESET)).library)
    is_third = battle.rules is not None and not battle.rules.has_cards
    return [*choices_matching(typed, [*fighting, *kept]), *((each, each) for each in cards if not is_third)]
