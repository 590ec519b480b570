"""A weapon's notes, given apart from its figures."""

from bot.errors import Invalid
from bot.rules.fow.input.cards.tokens import Kind, tokens
from bot.rules.fow.special_rules import Note
from bot.text import Code, t


def read_notes(typed: str) -> tuple[Note, ...]:
    found = [token for token in tokens(typed) if token.kind is not Kind.BREAK]
    for token in found:
        if not isinstance(token.value, Note):
            cause = t("{typed} is not a weapon rule that I know.", typed=Code(token.text[:40]))
            raise Invalid(cause, ["Brutal, Slow Firing"])
    return tuple(token.value for token in found)
