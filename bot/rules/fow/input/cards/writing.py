"""A unit and its cards as one line, which reads back the same."""

import itertools
from collections.abc import Iterable

from bot.rules.fow.cards import BASE_RATINGS, Card, Rating
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.input.cards.tokens import AUTO, RATINGS, RULES, WORDS
from bot.rules.fow.input.cards.weapons import Sketch


def write_card(unit: Platoon) -> str:
    """Passengers in another unit's vehicles are set down."""
    heading = [_word("edition"), *_rules(unit.special), *_states(unit, "pinned", "dug_in")]
    heading += (
        f'{_word(fact)} "{name}"' for fact in ("formation", "source") if (name := getattr(unit, fact))
    )
    teams = unit.lettered("A").teams
    written = (_with_state(team, leads=bool(team.role and place)) for place, team in enumerate(teams))
    runs = ", ".join(f"{len(list(run))} {words}" for words, run in itertools.groupby(written))
    line = f"{' '.join(heading)}: {runs}" + "".join(f" {{{words}}}" for words in unit.not_applied)
    return f"{unit.name} = {line}" if unit.name else line


def _word(meaning: str) -> str:
    return WORDS.phrases(meaning)[0]


def _rules(rules: Iterable[str]) -> list[str]:
    return [phrase for rule in rules for phrase in RULES.phrases(rule)[:1]]


def _states(owner: object, *states: str) -> list[str]:
    return [_word(state) for state in states if getattr(owner, state)]


def _with_state(team: Team, *, leads: bool) -> str:
    words = [write_team(team), *_rules(["command"] * leads), *_states(team, "bailed", "destroyed")]
    if team.aboard:
        words += [_word("riding" if team.riding else "aboard"), team.aboard.removeprefix("A")]
    return " ".join(words)


def write_score(score: int | None) -> str:
    return "?" if score is None else {AUTO: "AUTO", 6: "6"}.get(score, f"{score}+")


def write_ratings(card: Card, *wanted: Rating) -> list[str]:
    """Those that it prints, with `?` for any of `wanted` that is not known."""
    return [
        f"{RATINGS.phrases(rating)[0]} {write_score(getattr(card, rating))}"
        for rating in Rating
        if getattr(card, rating) or rating in (*wanted, *card.unread)
    ]


def write_team(team: Team) -> str:
    """What a team is, without its state or its place in the unit."""
    armour = team.armour
    wanted = BASE_RATINGS if armour else (*BASE_RATINGS, Rating.SAVE)
    words = [
        team.type.value,
        *[f'"{team.model}"'] * bool(team.model),
        *write_ratings(team.card or Card(), *wanted),
    ]
    if armour:
        words.append(f"{_word('armour')} {armour.front}/{armour.side}/{armour.top}")
    elif team.armoured is False:
        words.append(_word("unarmoured"))
    return " ".join(
        [
            *words,
            *_rules(team.traits),
            *(str(Sketch.of(each)) for each in team.weapons),
            *team.unfinished_weapons,
        ]
    )
