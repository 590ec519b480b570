"""Words for aircraft: their arrival, and the fire that meets them."""

from collections.abc import Iterator

from bot.present.fow.shooting import dice
from bot.present.fow.teams import called, section
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.questions import MAX_OPTIONS
from bot.present.reply import Button, Field, Form, Option, Select
from bot.rules.fow.aircraft import AircraftCalled
from bot.rules.fow.anti_aircraft import (
    AircraftComeIn,
    AttackCalledOff,
    DuringAntiAircraft,
    FireAtAircraft,
    SortieWentOn,
    aa_weapons,
)
from bot.rules.fow.forces import Platoon
from bot.rules.fow.input.measures import LONG_RANGE
from bot.rules.fow.team_names import listed_name
from bot.text import Words, bold, join, t


@passage.register
def _called(step: AircraftCalled) -> Passage:
    flight = called(step.flight)
    line = t("**Arrive {needed}+** {dice}", needed=step.needed, dice=dice([step.face], step.needed))
    if not step.arrived:
        return Passage(bold(t("{platoon}: no aircraft this turn", platoon=flight)), (line,), tone="failure")
    stay = t("Place them anywhere. They leave as the Shooting Step ends")
    return Passage(bold(t("{platoon}: the aircraft arrive", platoon=flight)), (line, stay), tone="success")


@passage.register
def _come_in(step: AircraftComeIn) -> Passage:
    return Passage(bold(t("{platoon}: anti-aircraft fire comes first", platoon=called(step.flight))))


@passage.register
def _went_on(step: SortieWentOn) -> Passage:
    if step.attacking:
        return Passage(working=(section(t("The attack goes on")),))
    return Passage(working=(section(t("Anti-aircraft fire")),), subtitle=t("An attack under fire"))


@passage.register
def _called_off(step: AttackCalledOff) -> Passage:
    if step.shot_down:
        return Passage(working=(t("No aircraft are left, so there is no attack"),))
    return Passage(working=(t("{platoon} must declare its attack again", platoon=called(step.flight)),))


def _bands(guns: Platoon) -> Iterator[Option]:
    def option(value: str, band: Words) -> Option:
        return Option(value, join(", ", [listed_name(guns), band]))

    yield option(guns.letter, t('up to {n}"', n=LONG_RANGE))
    if any(weapon.range is None or weapon.range > LONG_RANGE for weapon in aa_weapons(guns)):
        yield option(f'{guns.letter} {LONG_RANGE + 1}"', t('over {n}"', n=LONG_RANGE))


@prompt.register
def _fire_at_aircraft(decision: FireAtAircraft) -> Prompt:
    flight, *able = decision.platoons
    options = tuple(option for guns in able for option in _bands(guns))[:MAX_OPTIONS]
    fields = (
        Field(t("Who fires?"), able[0].title),
        Field(t("Range"), required=False),
        Field(t("What fires"), required=False),
    )
    return Prompt(
        t("Fire at {platoon} first?", platoon=called(flight.label)),
        (
            Select("fire", t("Who fires?"), options),
            Button("hold", t("Hold fire")),
            Form("typed", t("Say what fires"), fields),
        ),
    )


@prompt.register
def _during(decision: DuringAntiAircraft) -> Prompt:
    return prompt(decision.question)
