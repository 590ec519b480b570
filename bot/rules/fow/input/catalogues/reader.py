"""The library's reader. Each card is listed as a line of notation, so that no command loads a file."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.battlescribe import Element, Format, read_xml
from bot.lexicon.files import decoded
from bot.lexicon.spelling import comparable
from bot.rules.fow.cards import Card, Rating
from bot.rules.fow.forces import Platoon, TeamType, Trait
from bot.rules.fow.input.cards.reading import tidy, with_cards
from bot.rules.fow.input.cards.shelf import READER, Shelved
from bot.rules.fow.input.cards.tokens import RULES, WORDS, Kind, tokens
from bot.rules.fow.input.cards.weapons import Sketch, armed
from bot.rules.fow.input.cards.writing import write_card
from bot.rules.fow.input.catalogues.arming import Fitted
from bot.rules.fow.input.catalogues.entries import Entries, descendants
from bot.rules.fow.input.catalogues.profiles import (
    TEAM_TYPES,
    WEAPON,
    Profile,
    listed,
    read_figures,
    read_profile,
    read_team,
)
from bot.rules.fow.special_rules import Note, Special
from bot.rules.library import LibraryReader, Listing
from bot.text import Code, t

MAX_CARDS = 1000
_SYSTEM = "976a-b687-1fdb-07ef"
_ROOT = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!.*?>\s*)*<(catalogue|gameSystem)\s", re.DOTALL)
_HEAD = 2000
_OPTIONS = "options that change its ratings"


def _damaged() -> Invalid:
    return Invalid(t("That catalogue is cut short or damaged. Download it again."))


def _too_large() -> Invalid:
    return Invalid(t("That file has too many entries, or is nested too deeply, to be a catalogue."))


_FORMAT = Format(("catalogue", "gameSystem"), _damaged, _too_large, _damaged, _damaged)


@frozen
class Catalogue:
    id: str
    title: str
    profiles: tuple[Profile, ...]
    """Of teams, as they are printed."""
    cards: tuple[Shelved, ...]


def read_catalogue(content: bytes) -> Catalogue | None:
    head = content[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    if not _ROOT.match(head):
        return None
    root = read_xml(decoded(content).strip(), _FORMAT)
    title = tidy(str(root.get("name", "")), 60)
    if root.get("gameSystemId", root.get("id")) != _SYSTEM:
        raise Invalid(t("{file} is not for fourth edition Flames of War.", file=Code(title)))
    printed = list(dict.fromkeys(map(read_profile, _profiles(root))))
    profiles = tuple(each for each in printed if each.type in TEAM_TYPES)
    if len(profiles) > MAX_CARDS:
        raise _too_large()
    fitted = list(dict.fromkeys(Entries(root).fitted()))
    fielded = {each.team.name for each in fitted}
    fitted += (Fitted(each, each.name) for each in profiles if each.name not in fielded)
    cards = _shelved(_with_its_namesake(each, printed) for each in fitted)
    return Catalogue(str(root.get("id", title)), title, profiles, tuple(cards)[:MAX_CARDS])


def _with_its_namesake(fitted: Fitted, printed: Iterable[Profile]) -> Fitted:
    """Where an entry links no weapon, the one of the team's own name is its weapon."""
    weapons = (each for each in printed if each.type == WEAPON and each.name == fitted.name)
    return fitted if fitted.weapons or len(found := tuple(weapons)) != 1 else replace(fitted, weapons=found)


def _profiles(root: Element) -> Iterator[Element]:
    return (
        profile
        for each in (root, *descendants(root))
        for profile in listed(each, "profiles", "sharedProfiles")
    )


def _shelved(fitted: Iterable[Fitted]) -> Iterator[Shelved]:
    """Entries that field the same team are one card."""
    alike: dict[tuple[object, ...], list[tuple[Fitted, Platoon]]] = {}
    for each in fitted:
        unit = _unit(each)
        (team,) = unit.teams
        key = team.but(weapons=(), traits=()), *map(frozenset, (team.weapons, team.traits, unit.special))
        alike.setdefault(key, []).append((each, unit))
    for same in alike.values():
        _, unit = same[0]
        notes = [note for _, each in same for note in each.not_applied]
        names = (name for each, _ in same for name in (each.name, *each.aliases))
        entries = (each.entry for each, _ in same if each.entry)
        line = write_card(with_cards(unit.teams, unit.special, notes))
        yield Shelved(tuple(dict.fromkeys(names)), tuple(dict.fromkeys(entries)), line)


def _unit(fitted: Fitted) -> Platoon:
    team, left = read_team(fitted.team)
    team = team.but(model=tidy(fitted.name))
    special: list[Special] = []
    sketches = [Sketch(tidy(each.name), read_figures(each)) for each in fitted.weapons]
    notes = [
        (note, sketch) for each, sketch in zip(fitted.weapons, sketches, strict=True) for note in each.notes
    ]
    on_weapons = [_meaning(note) for note, _ in notes]
    for note, sketch in (*notes, *((each, None) for each in (*fitted.team.notes, *fitted.rules))):
        match _meaning(note), sketch:
            case Note() as rule, Sketch() as weapon:
                weapon.notes.append(rule)
            case meaning, None if meaning and meaning in on_weapons:
                pass
            case Trait() as trait, _:
                team = team.but(traits=tuple(dict.fromkeys((*team.traits, trait))))
            case Special.STORMTROOPERS | Special.TIME_ON_TARGET | Special.URRAH as national, _:
                special.append(national)
            case {Rating.ASSAULT: int(score)}, Sketch() if team.type is TeamType.INFANTRY and 2 <= score <= 6:
                team = team.but(card=(team.card or Card()).but(assault=score))
            case {"pinned_rof": 1 | 2 | 3} | {
                "limited": 1 | 2 | 3 | 4 | 5 | 6
            } as figures, Sketch() as weapon:
                weapon.figures.update(figures)
            case _ if WORDS.meaning(note) not in ("printed", "unarmoured") and comparable(note) != "gun":
                left.append(note)
    left += [*fitted.left_out, *[_OPTIONS] * any(each.has_options for each in (fitted.team, *fitted.weapons))]
    return with_cards(
        [armed(team, sketches)], tuple(dict.fromkeys(special)), [tidy(each, 60) for each in left]
    )


def _meaning(note: str) -> Any:
    """The rule or the figure that is the whole of a note, if it is one that Umpire applies."""
    near = RULES.nearest(note, 1) if note not in RULES and len(note) > len("overworked") - 2 else []
    found = tokens(RULES.phrases(near[0])[0] if len(near) == 1 else note)
    is_one = len(found) == 1 and found[0].kind in (Kind.RULE, Kind.RATINGS, Kind.FIGURES)
    return found[0].value if is_one else None


def _listing(catalogue: Catalogue) -> Listing:
    cards = [(each.names, each.entries, each.line) for each in catalogue.cards]
    names = tuple(dict.fromkeys(each.names[0] for each in catalogue.cards))
    return Listing(
        identity=catalogue.id, title=catalogue.title, names=names, facts={"cards": json.dumps(cards)}
    )


CATALOGUES = LibraryReader(
    READER, t("BattleScribe catalogues for Flames of War V4"), read_catalogue, _listing
)
