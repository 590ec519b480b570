"""What is saved and deployed as one: a whole train, or any other platoon."""

from collections.abc import Iterable, Sequence

from bot.errors import Invalid, Refusal
from bot.rules.fow.forces import Platoon, letter_of
from bot.rules.fow.input.cards.reading import names_a_card, sketch_card
from bot.rules.fow.input.cards.third import as_a_card
from bot.rules.fow.input.cards.tokens import has_weapon_line, is_card
from bot.rules.fow.input.grammar.platoon import sketch_platoon
from bot.rules.fow.input.grammar.seats import seated
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.lines import has_figures
from bot.rules.fow.input.rosters.missing import RATINGS, Need, filled
from bot.rules.fow.input.rosters.train import is_train, sketch_train
from bot.text import t

Unit = tuple[Platoon, ...]
"""A platoon, or a train and then its own platoons. It goes by the name of the first."""


def sketch_unit(typed: str, inquiry: Inquiry, *, may_be_empty: bool = False) -> Unit:
    """As far as it can be read, with any doubt about its teams put to `inquiry`."""
    if is_card(typed) or (inquiry.edition.has_cards and not _is_third_edition(typed, inquiry)):
        return (sketch_card(typed, inquiry),)
    if is_train(typed):
        return sketch_train(typed, inquiry, may_be_empty=may_be_empty)
    platoon = sketch_platoon(typed, inquiry)
    platoon = platoon if inquiry.open else platoon.but(teams=seated(platoon.teams))
    return (as_a_card(platoon) if inquiry.edition.has_cards else platoon,)


def _is_third_edition(typed: str, inquiry: Inquiry) -> bool:
    return has_figures(typed) and not has_weapon_line(typed) and not names_a_card(typed, inquiry.library)


def read_units(lines: Iterable[str], inquiry: Inquiry, needs: Need) -> list[Unit]:
    """Raises `Unclear`, once for them all, if they lack something that `needs` names."""
    units = [filled_unit(sketch_unit(line, inquiry), needs, inquiry.into(line)) for line in lines]
    inquiry.close()
    return units


def read_unit(typed: str, inquiry: Inquiry | None = None, needs: Need = RATINGS) -> Unit:
    return read_units([typed], inquiry or Inquiry(), needs)[0]


def read_train(typed: str, inquiry: Inquiry | None = None, needs: Need = RATINGS) -> Unit:
    inquiry = inquiry or Inquiry()
    unit = filled_unit(sketch_train(typed, inquiry), needs, inquiry.into(typed))
    inquiry.close()
    return unit


def is_one_train(typed: str) -> bool:
    """Whether all of it is a train and its own platoons, and not a train among other targets."""
    try:
        return is_train(typed) and bool(sketch_train(typed, Inquiry()))
    except Refusal:
        return False


def as_answered(typed: str, inquiry: Inquiry) -> Unit | None:
    """With the answers that `inquiry` has for it written in. None if it has none, or one that will not do."""
    unit = sketch_unit(typed, inquiry, may_be_empty=True)
    is_certain = not inquiry.open
    unit = filled_unit(unit, ~Need.NOTHING, inquiry.into(typed))
    return (
        unit if is_certain and inquiry.answered and inquiry.open.keys().isdisjoint(inquiry.answers) else None
    )


def filled_unit(unit: Unit, needs: Need, inquiry: Inquiry) -> Unit:
    """A train's platoons that have no ratings are taken to have the train's."""
    first = filled(unit[0], needs, inquiry)
    shared = {"motivation": first.motivation, "skill": first.skill, "unrated": first.unrated}
    theirs = needs & ~Need.WEAPONS  # They are only carried along when the train shoots.
    rest = (each.but(**shared) if len(each.unrated) == 2 else each for each in unit[1:])
    asked = ((each, theirs & ~RATINGS if each.unrated == first.unrated else theirs) for each in rest)
    return first, *(filled(each, its_needs, inquiry) for each, its_needs in asked)


def relettered(platoons: Sequence[Platoon], letters: Iterable[str]) -> tuple[Platoon, ...]:
    """A unit's platoons under these letters, with everyone still aboard and attached."""
    new = dict(zip((platoon.letter for platoon in platoons), letters, strict=False))
    if len(new) < len(platoons):
        raise Invalid(t("That is too many platoons at once."))

    def moved(team_id: str) -> str:
        letter = letter_of(team_id)
        return new[letter] + team_id.removeprefix(letter)

    return tuple(
        platoon.but(
            letter=new[platoon.letter],
            belongs_to=platoon.belongs_to and new[platoon.belongs_to],
            teams=tuple(
                team.but(id=moved(team.id), aboard=team.aboard and moved(team.aboard))
                for team in platoon.teams
            ),
        )
        for platoon in platoons
    )
