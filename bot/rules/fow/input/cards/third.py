"""A platoon that was typed for third edition, as the start of a card. What it lacks is then asked for."""

from bot.rules.fow.cards import Card
from bot.rules.fow.forces import Platoon, Team, Weapon
from bot.rules.fow.input.cards.reading import tidy, with_cards
from bot.rules.fow.input.cards.tokens import RULES
from bot.rules.fow.input.cards.weapons import Sketch, armed


def as_a_card(platoon: Platoon) -> Platoon:
    """Is Hit On is its own rating (FOW4-04), so skill does not give it."""
    card = Card(
        motivation=None if "motivation" in platoon.unrated else platoon.motivation.test,
        skill=None if "skill" in platoon.unrated else platoon.skill.test,
    )
    rules = [
        *platoon.special,
        *(trait for team in platoon.teams for trait in team.traits),
        *(note for team in platoon.teams for weapon in team.weapons for note in weapon.notes),
    ]
    notes = [*platoon.not_applied, *(rule.value for rule in rules if rule not in RULES.meanings)]
    special = tuple(each for each in platoon.special if each in RULES.meanings)
    unit = with_cards([_team(team, card) for team in platoon.teams], special, notes)
    return unit.but(name=platoon.name, pinned=platoon.pinned, dug_in=platoon.dug_in)


def _team(team: Team, card: Card) -> Team:
    kept = ("type", "armour", "armoured", "destroyed", "bailed", "aboard", "riding")
    bare = Team(
        **{field: getattr(team, field) for field in kept},
        model=tidy(team.model),
        traits=tuple(each for each in team.traits if each in RULES.meanings),
        card=card,
    )
    lines = [line for weapon in dict.fromkeys(team.weapons) for line in _lines(weapon)]
    return armed(bare, [*lines, *(Sketch(tidy(each)) for each in team.unfinished_weapons)])


def _lines(weapon: Weapon) -> list[Sketch]:
    """A card has its own figures for a vehicle's MGs, and for a bombardment."""
    if weapon.vehicle_mg:
        return [Sketch("MGs")]
    notes = tuple(each for each in weapon.notes if each in RULES.meanings)
    line = Sketch.of(weapon.but(name=tidy(weapon.name), notes=notes, bombards=not weapon.rof))
    return [line, *[Sketch(line.name, {"bombards": "artillery"})] * (weapon.bombards and weapon.rof > 0)]
