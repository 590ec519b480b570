"""Which edition some typed platoons are read in. One fight, and one game, has one edition."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Illegal
from bot.rules.core import Context
from bot.rules.fow.battle import Battle
from bot.rules.fow.editions import EDITION, FOURTH, THIRD, Edition
from bot.rules.fow.input.cards.reading import names_a_card
from bot.rules.fow.input.cards.tokens import is_card
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.lines import has_figures
from bot.rules.fow.input.rosters.train import is_train
from bot.text import t


def edition_of(lines: Sequence[str], battle: Battle, context: Context) -> Edition:
    """The game's; or else a card's or a train's own; or else the channel's.

    Where nobody has chosen, bare names that a catalogue knows are its cards.
    """
    if battle.rules:
        return battle.rules
    if any(map(is_card, lines)):
        return FOURTH
    here = battle.edition_here(context)
    if here.has_cards:
        return THIRD if not context.in_game and any(map(is_train, lines)) else here
    if EDITION.name in context.settings or not context.library.files:
        return here
    is_bare = not any(has_figures(line) or is_train(line) for line in lines)
    return FOURTH if is_bare and any(names_a_card(line, context.library) for line in lines) else here


def inquiry_about(lines: Sequence[str], battle: Battle, context: Context) -> Inquiry:
    """One that reads these lines in their edition. It refuses a mixture."""
    edition = edition_of(lines, battle, context)
    cards = [line for line in lines if is_card(line)]
    if cards and not edition.has_cards:
        raise Illegal(t("This is a 3rd edition game, and that is a 4th edition card. Editions do not mix."))
    others = [line for line in lines if line not in cards]
    if not edition.has_trains and any(map(is_train, others)):
        raise no_trains()
    if cards and not battle.edition_here(context).has_cards and any(map(has_figures, others)):
        cause = t("That is a 4th edition card beside a 3rd edition platoon. Editions do not mix.")
        raise Illegal(cause, ["/settings"])
    return replace(Inquiry.of(context), edition=edition)


def no_trains() -> Illegal:
    return Illegal(t("Armoured trains are 3rd edition only, and this is 4th edition."))
