"""The order of an assault. It runs until a player owes a choice, and resumes at the stage that asked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import field
from functools import cached_property
from typing import Any

from bot.frozen import frozen
from bot.rules.core import Answer
from bot.rules.fow.assault import progress
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.fourth import charge as card_charge
from bot.rules.fow.assault.fourth import counterattack as card_counterattack
from bot.rules.fow.assault.fourth import striking as card_striking
from bot.rules.fow.assault.progress import Question
from bot.rules.fow.assault.stages import charge, counterattack, defensive_fire, ending, striking, trains

START = -1
"""The place before the first stage."""
_USUAL = {progress.AnyoneNear: "near", progress.Counterattack: "leave", progress.TrainBreaksOff: "stay"}


@frozen
class Stage:
    run: Callable[[AssaultCombat], Question | None]
    asks: Mapping[type[Question], Callable[[AssaultCombat, Any, Answer], None]] = field(default_factory=dict)
    """Each question that `run` may return, to the function that finishes the stage from its answer."""
    spends_hits: bool = False
    """Whether no later stage reads the hits that this one resolves."""


@frozen
class Stages:
    charge: tuple[Stage, ...]
    round: tuple[Stage, ...]
    victory: tuple[Stage, ...]
    aftermath: tuple[Stage, ...] = ()

    @cached_property
    def in_order(self) -> tuple[Stage, ...]:
        return *self.charge, *self.round, *self.victory, *self.aftermath

    def after(self, place: int, combat: AssaultCombat) -> int | None:
        """The next place: the charge, then rounds in turn until a side wins or the charge is repulsed."""
        rounds, victory = len(self.charge), len(self.charge) + len(self.round)
        following = place + 1
        if place < victory:
            if combat.assault.won_by:
                following = victory
            elif combat.repulsed:
                following = victory + len(self.victory)
            elif following == victory or (place == START and combat.assault.round):
                following = rounds
        return following if following < len(self.in_order) else None


DEFENSIVE_FIRE = (
    Stage(defensive_fire.shoot, {progress.DefensiveFire: defensive_fire.shoot_as_answered}),
    Stage(defensive_fire.allocate, {progress.AllocateFire: defensive_fire.allocate_as_answered}),
    Stage(defensive_fire.take_hits),
)
CLOSE_IN = Stage(charge.close_in, {progress.Measure: charge.close_in_as_measured})
DECIDE = Stage(
    counterattack.decide,
    {progress.Counterattack: counterattack.as_answered, progress.Measure: counterattack.as_measured},
)
CAPTURE = Stage(ending.capture, {progress.Stragglers: ending.capture_as_answered})

THIRD = Stages(
    charge=(
        Stage(charge.move_in),
        Stage(charge.tank_terror),
        *DEFENSIVE_FIRE,
        Stage(charge.fall_back, spends_hits=True),
        CLOSE_IN,
    ),
    round=(
        Stage(striking.check_reach, {progress.Remeasure: striking.reach_as_measured}),
        Stage(striking.roll_to_hit),
        Stage(striking.allocate, {progress.AllocateStrikes: striking.allocate_as_answered}),
        Stage(striking.take_hits, spends_hits=True),
        Stage(striking.check_victory, {progress.AnyoneNear: striking.check_victory_as_answered}),
        Stage(counterattack.test_motivation),
        Stage(counterattack.check_eligibility),
        DECIDE,
    ),
    victory=(
        Stage(ending.losers_break_off),
        Stage(trains.offer_run, {progress.TrainBreaksOff: trains.run_as_answered}),
        CAPTURE,
        Stage(ending.pin_winners),
    ),
    aftermath=(Stage(ending.check_morale),),
)
FOURTH = Stages(
    charge=(
        Stage(card_charge.move_in),
        *DEFENSIVE_FIRE,
        Stage(card_charge.fall_back, spends_hits=True),
        CLOSE_IN,
    ),
    round=(
        Stage(card_striking.roll_to_hit),
        Stage(card_striking.assign, {progress.AllocateStrikes: card_striking.assign_as_answered}),
        Stage(card_striking.choose_weapons, {progress.ChooseWeapons: card_striking.choose_as_answered}),
        Stage(card_striking.take_hits, spends_hits=True),
        Stage(card_striking.check_victory, {progress.AnyoneNear: striking.check_victory_as_answered}),
        Stage(card_counterattack.test),
        Stage(card_counterattack.send_soft_tanks_away),
        DECIDE,
    ),
    victory=(Stage(ending.losers_break_off), CAPTURE),
)


def stages_of(combat: AssaultCombat) -> Stages:
    return FOURTH if combat.by_card else THIRD


def _stages(combat: AssaultCombat) -> Iterator[Stage]:
    stages, place = stages_of(combat), START
    while (following := stages.after(place, combat)) is not None:
        place = following
        yield stages.in_order[place]


def move_in(combat: AssaultCombat) -> None:
    """The first stage alone, which refuses a charge that cannot be made."""
    stages_of(combat).charge[0].run(combat)


def begin(combat: AssaultCombat) -> Question | None:
    """Returns the question at which the assault waits, or None once it is over."""
    return _run(combat, _stages(combat))


def resume(combat: AssaultCombat, question: Question, answer: Answer) -> Question | None:
    stages = _stages(combat)
    waiting = next(stage for stage in stages if type(question) in stage.asks)
    waiting.asks[type(question)](combat, question, answer)
    return _run(combat, stages)


def _run(combat: AssaultCombat, stages: Iterator[Stage]) -> Question | None:
    for stage in stages:
        if question := stage.run(combat):
            return question
    return None


def answer_unasked(question: Question) -> Answer:
    """Teams are within 4", a stalemate is broken off, and guns get away."""
    return Answer(choice=_USUAL.get(type(question), "accept"))


def run_unasked(combat: AssaultCombat) -> None:
    """To the end with nobody to ask."""
    combat.note(automatic=(0, 1))
    question = begin(combat)
    while question:
        question = resume(combat, question, answer_unasked(question))
