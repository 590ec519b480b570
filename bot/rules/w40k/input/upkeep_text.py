"""The little that the game's bookkeeping reads from abilities and stratagems."""

import re

from bot.lexicon.spelling import comparable
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.effects import Lasts
from bot.rules.w40k.input.catalogue.spelling import unmarked
from bot.rules.w40k.input.grammar import read_amount

_DEADLY_DEMISE = "deadly demise"
_UNTIL: dict[str, Lasts] = {
    "the end of (?:the|this|that|your) turn": "turn",
    "the (?:start|end) of (?:the|this) (?:next )?battle round": "round",
    "(?:the start of )?your next (?:turn|command phase)": "next turn",
    "the end of the battle": "game",
}


def is_deadly_demise(ability: str) -> bool:
    return "demise" in ability.casefold() and comparable(ability).startswith(_DEADLY_DEMISE)


def demise_wounds(ability: str) -> Amount | None:
    """The X of Deadly Demise X, if its name gives just that."""
    try:
        return read_amount(comparable(ability).removeprefix(_DEADLY_DEMISE))
    except ValueError:
        return None


def duration(effect: str) -> Lasts:
    """An effect that states no length ends with its phase (W40-E25)."""
    text = " ".join(unmarked(effect).casefold().split())
    return next((lasts for end, lasts in _UNTIL.items() if re.search(f"until {end}", text)), "phase")
