"""Platoons written out in English, as they are saved. What is written reads back the same."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.rules.fow.forces import USUAL_TANK_ASSAULT, Platoon, Team, Trait, Weapon
from bot.rules.fow.input.cards import writing as cards
from bot.rules.fow.input.grammar.seats import ANY_VEHICLE, in_batteries, seated
from bot.rules.fow.input.words.fields import PLATOON_FLAGS, TEAM_FLAGS
from bot.rules.fow.input.words.meanings import Meaning, Small, Word
from bot.rules.fow.input.words.rules import role_named
from bot.rules.fow.input.words.tokens import spelling
from bot.rules.fow.input.words.weapons import MACHINE_GUNS, TRAIN_MG_ROF, WEAPON_FIGURES, WEAPON_FLAGS


def write_unit(platoons: Sequence[Platoon], separator: str = "; ") -> str:
    """A platoon, or a train and its own platoons."""
    if platoons[0].rules.has_cards:
        return cards.write_card(platoons[0])
    if not platoons[0].train:
        return write_platoon(platoons[0])
    set_down = (each.but(teams=tuple(team.but(aboard=None) for team in each.teams)) for each in platoons)
    return write_lines(set_down, separator)


def write_lines(platoons: Iterable[Platoon], separator: str = "; ") -> str:
    return separator.join(write_platoon(platoon, with_train=True) for platoon in platoons)


def write_platoon(platoon: Platoon, *, with_train: bool = False) -> str:
    """Passengers in another platoon's vehicles are set down."""
    teams = tuple(team if with_train else team.but(coupled=None) for team in platoon.lettered("A").teams)
    if in_batteries(plain := tuple(team.but(battery=None) for team in teams)) == teams:
        teams = plain
    unseated = [team.but(aboard=team.aboard and ANY_VEHICLE) for team in teams]
    has_vehicles = any(team.is_vehicle and not team.destroyed for team in teams)
    written = _write_teams(unseated if has_vehicles and seated(unseated) == teams else teams)
    line = ": ".join(filter(None, [write_heading(platoon), written]))
    line += "".join(f" {{{words}}}" for words in platoon.not_applied)
    return f"{platoon.name} = {line}" if platoon.name else line


def write_heading(platoon: Platoon) -> str:
    rated = () if platoon.rules.has_cards else ("motivation", "skill")
    ratings = (getattr(platoon, each) for each in rated if each not in platoon.unrated)
    return " ".join(
        [*map(spelling, ratings), *write_flags(platoon, PLATOON_FLAGS), *map(spelling, platoon.special)]
    )


def write_flags(owner: object, flags: Mapping[Meaning, str]) -> list[str]:
    return [spelling(meaning) for meaning, flag in flags.items() if getattr(owner, flag)]


def _write_teams(teams: Iterable[Team]) -> str:
    def written(team: Team) -> str:
        words = [write_team(team), *write_flags(team, TEAM_FLAGS)]
        if team.coupled:
            words.append(spelling(team.coupled))
        if team.aboard:
            words.append(spelling(Word.RIDING if team.riding else Word.ABOARD))
            words += [] if team.aboard == ANY_VEHICLE else [team.aboard.removeprefix("A")]
        return " ".join(words)

    return ", ".join(f"{len(list(run))} {words}" for words, run in itertools.groupby(map(written, teams)))


def write_team(team: Team) -> str:
    """What a team is, without its state or its vehicle."""
    if team.card:
        return cards.write_team(team)
    words = [
        spelling(team.car or team.type),
        team.model and f'"{team.model}"',
        _armour(team),
        _tank_assault(team),
    ]
    runs = ((weapon, len(list(run))) for weapon, run in itertools.groupby(team.weapons))
    words.append(
        " + ".join([*(_weapons(weapon, count, team) for weapon, count in runs), *team.unfinished_weapons])
    )
    if team.traits[:1] == (Trait.ESCORTS,) and not any(words[1:]):  # `tank escorts` names no tank.
        words.append(spelling(Small.WITH))
    words += map(spelling, team.traits)
    if team.role and team.role is not role_named(team.model):
        words.append(spelling(team.role))
    if team.mounted_assault:
        words.append(f"{spelling(Word.MOUNTED_ASSAULT)} {team.mounted_assault}")
    if team.battery:
        words.append(f"{spelling(Word.BATTERY)} {team.battery}")
    if team.length:
        words.append(f'{team.length:g}" {spelling(Word.LONG)}')
    return " ".join(filter(None, words))


def _armour(team: Team) -> str:
    if team.armour:
        return f"{team.armour.front}/{team.armour.side}/{team.armour.top}"
    return "" if team.armoured is None else spelling(Word.ARMOURED if team.armoured else Word.UNARMOURED)


def _tank_assault(team: Team) -> str:
    """A pioneer's is always written, or it would be asked for."""
    if not team.tank_assault_known:
        return f"{spelling(Word.TANK_ASSAULT)}?"
    is_usual = team.tank_assault == USUAL_TANK_ASSAULT and (
        Trait.PIONEER not in team.traits or team.type != "infantry"
    )
    return "" if is_usual else f"{spelling(Word.TANK_ASSAULT)}{team.tank_assault}"


def _weapons(weapon: Weapon, count: int, team: Team) -> str:
    plain = weapon.but(mount=None, passenger_fired=False)
    for meaning, machine_gun in MACHINE_GUNS.items():
        if plain == (machine_gun.but(rof=TRAIN_MG_ROF) if team.car else machine_gun):
            return " ".join([*[str(count)] * (count > 1), *_placing(dict(weapon)), spelling(meaning)])
    return " + ".join([write_weapon(dict(weapon))] * count)


def write_weapon(fields: Mapping[str, Any]) -> str:
    """From as many of a `Weapon`'s fields as are known."""
    words = [f"[{fields['name']}]"] if fields["name"] else []
    for meaning, limits in WEAPON_FIGURES.items():
        value = fields.get(limits.field)
        if value is not None and (value or meaning is not Word.ROF):
            plus = "+" if meaning is Word.FIREPOWER and value < 6 else ""
            words.append(f'{value}"' if meaning is Word.RANGE else f"{spelling(meaning)}{value}{plus}")
    flags = (spelling(meaning) for meaning, flag in WEAPON_FLAGS.items() if fields.get(flag))
    return " ".join([*words, *_placing(fields), *flags, *map(spelling, fields.get("notes", ()))])


def _placing(fields: Mapping[str, Any]) -> list[str]:
    crew = Word.PASSENGER_FIRED if fields.get("passenger_fired") else None
    return [spelling(word) for word in (crew, fields.get("mount")) if word]
