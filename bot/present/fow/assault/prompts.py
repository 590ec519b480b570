"""The questions that an assault asks, each with its usual answer first."""

from collections.abc import Iterable, Iterator

from bot.present.dice.faces import percent
from bot.present.fow.assault.geometry import geometry_hint
from bot.present.fow.assault.picking import picking_forms
from bot.present.fow.hit_choices import picking_prompt
from bot.present.fow.teams import all_called, called, ids
from bot.present.passages import Prompt, prompt
from bot.present.reply import Button, Control, Field, Form, Option, Select
from bot.rules.fow.assault import progress
from bot.rules.fow.assault.actions import AssaultDecision
from bot.rules.fow.assault.steps import grouped
from bot.rules.fow.assault.swaps import SWAP
from bot.rules.fow.forces import Platoon
from bot.rules.fow.railway.distances import figure
from bot.rules.fow.team_names import team_name
from bot.text import Figure, Words, join, t, tn

MAX_OPTIONS = 25
_MOST_SWAPS = 2
_NOBODY = Button("nobody", t("Nobody left within 4 inches"))
_ANYONE_TO_CHARGE = Prompt(
    t("Could any of your teams charge into an enemy that can still fight? Bailed tanks do not count."),
    (Button("near", t("Yes, fighting teams"), "primary"), Button("nobody", t("No, the assault is won"))),
)


@prompt.register
def _assault(decision: AssaultDecision) -> Prompt:
    asked = _question(decision)
    return Prompt(asked.question, (*asked.controls, *_swaps(decision)))


def _swaps(decision: AssaultDecision) -> Iterator[Control]:
    """The side that has just lost teams may lose like ones instead, before it decides."""
    if not isinstance(decision.question, progress.Counterattack):
        return
    left = {team.id: team for platoon in decision.platoons for team in platoon.standing}
    for place, swap in enumerate(decision.assault.swaps[:_MOST_SWAPS]):
        if options := [Option(at, team_name(left[at])) for at in swap.others if at in left][:MAX_OPTIONS]:
            label = t("Lose others instead of {teams}", teams=ids(swap.hit))
            yield Select(f"{SWAP}{place}", label, tuple(options), most=min(len(swap.hit), len(options)))


def _question(decision: AssaultDecision) -> Prompt:
    question = decision.question
    own = [platoon for platoon in decision.platoons if platoon.letter in question.platoons]
    by_card = own[0].rules.assaults_by_card
    match question:
        case progress.DefensiveFire():
            return _fire(question, own)
        case progress.AllocateFire() | progress.AllocateStrikes():
            return picking_prompt(question.choices, decision.platoons)
        case progress.ChooseWeapons():
            return _weapons(question)
        case progress.AnyoneNear():
            return _ANYONE_TO_CHARGE if by_card else _anyone_near(question)
        case progress.Counterattack():
            return _counterattack(question, own, picking_forms(decision, question.platoons))
        case progress.TrainBreaksOff():
            return _run_off(question)
        case progress.Measure():
            strikers = [platoon for platoon in decision.platoons if platoon.letter in question.strikers]
            asked = _measure(strikers, picking_forms(decision, question.strikers))
            none = [Button("none", t("None is in reach"))] if isinstance(question, progress.Remeasure) else []
            return Prompt(asked.question, (*asked.controls, *none))
        case progress.Stragglers():
            return _stragglers(question, decision.platoons, by_card=by_card)
    raise TypeError(question.kind)


def _titles(platoons: Iterable[Platoon]) -> Words:
    return all_called(platoon.label for platoon in platoons)


def _fire(question: progress.DefensiveFire, own: list[Platoon]) -> Prompt:
    asked = [t('Defensive fire from {who}, at chargers within 8"?', who=_titles(own))]
    if any(platoon.train for platoon in own):
        asked.append(t('Every part of the train within 16" may fire, at up to 16".'))
    controls: list[Control] = []
    if question.dice:
        controls.append(Button("fire", tn("Fire {n} die", "Fire {n} dice", question.dice), "primary"))
    if question.dice_with_aa > question.dice:
        controls.append(Button("aa", t("Fire AA MGs too: top armour 0")))
    field = Field(t("What fires"), hint=t("Such as: 4 fire · B1 B3 · 8 shots AT2 FP6"))
    controls += [Form("typed", t("Say what fires"), (field,)), Button("hold", t("Hold fire"))]
    if question.unarmed:
        asked.append(t("No weapons are listed for {who}, so choose their dice.", who=ids(question.unarmed)))
        counts = range(1, min(MAX_OPTIONS, 6 * len(question.unarmed)) + 1)
        options = (Option(str(n), tn("{n} shot", "{n} shots", n)) for n in counts)
        controls.append(Select("shots", t("Their shots, at AT 2 and FP 6"), tuple(options)))
    return Prompt(join("\n", asked), tuple(controls))


def _weapons(question: progress.ChooseWeapons) -> Prompt:
    def odds(chances: tuple[float, float]) -> Words:
        destroyed, bailed = (Figure(percent(chance)) for chance in chances)
        return t("{destroyed} destroyed, {bailed} bailed", destroyed=destroyed, bailed=bailed)

    asked = [t("Strike side armour with your weapon, or top armour at AT 2?")]
    for (side, top), hits in grouped({each.hit: (each.side, each.top) for each in question.toss_ups}).items():
        asked.append(t("{who}: side {side}; top {top}", who=ids(hits), side=odds(side), top=odds(top)))
    controls: list[Control] = [Button("side", t("Side armour"), "primary"), Button("top", t("Top armour"))]
    if len(question.toss_ups) > 1:
        options = tuple(Option(each.hit, ids([each.hit])) for each in question.toss_ups[:MAX_OPTIONS])
        controls.append(Select("some", t("Only these strike side armour"), options, most=len(options)))
    return Prompt(join("\n", asked), tuple(controls))


def _anyone_near(question: progress.AnyoneNear) -> Prompt:
    controls = [
        Button("near", t("Yes, fighting teams"), "primary"),
        _NOBODY,
        Button("disabled", t("Only disabled tanks or transports")),
    ]
    if question.tanks_on_both_sides:
        controls.append(Button("tanks", t("Only tanks face tanks")))
    asked = t(
        'Is any enemy within 4"? Indoors, measure through openings, but straight to fully armoured tanks.'
    )
    return Prompt(asked, tuple(controls))


def _counterattack(question: progress.Counterattack, own: list[Platoon], picking: tuple[Form, ...]) -> Prompt:
    fields = [Field(t("Who strikes whom"), hint=geometry_hint(own[0].rules), long=True, required=False)]
    menus: list[Control] = []
    if len(own) > 1:
        fields.append(Field(t("Platoons that break off, by letter"), required=False))
        options = tuple(Option(platoon.letter, called(platoon.label)) for platoon in own)
        menus.append(Select("some", t("Counterattack with only these"), options, most=len(own)))
    if question.like_teams > 1:
        counts = range(min(question.like_teams - 1, MAX_OPTIONS), 0, -1)
        options = tuple(Option(str(n), tn("{n} team strikes", "{n} teams strike", n)) for n in counts)
        menus.append(Select("count", t("Counterattack with fewer teams"), options))
    attacks = (
        [Button("all", t("Counterattack"), "primary")] if any(platoon.standing for platoon in own) else []
    )
    if question.with_train:
        attacks.append(Button("sally", t("Leave the train to counterattack")))
    controls: tuple[Control, ...] = (
        *attacks,
        Button("leave", t("Break off")),
        *picking,
        Form("typed", t("Declare geometry"), tuple(fields)),
        *(() if own[0].rules.assaults_by_card else (_NOBODY,)),
    )
    return Prompt(t("{who}: counterattack, or break off?", who=_titles(own)), (*controls, *menus))


def _run_off(question: progress.TrainBreaksOff) -> Prompt:
    runs = (
        ("forwards", question.forwards, t('{n}" forwards', n=figure(question.forwards))),
        ("backwards", question.backwards, t('{n}" backwards', n=figure(question.backwards))),
    )
    field = Field(t("How far, and which way"), hint=t("Such as: 6 backwards"))
    controls: tuple[Control, ...] = (
        Button("stay", t("Stay"), "primary"),
        *(Button(way, label) for way, inches, label in runs if inches),
        Form("typed", t("Another distance"), (field,)),
    )
    return Prompt(t("How far does the train run?"), controls)


def _measure(strikers: list[Platoon], picking: tuple[Form, ...]) -> Prompt:
    field = Field(t("Who strikes whom"), hint=geometry_hint(strikers[0].rules), long=True)
    controls: tuple[Control, ...] = (
        Button("all", t("All are in reach"), "primary"),
        *picking,
        Form("typed", t("Declare geometry"), (field,)),
    )
    return Prompt(
        t("{who} is about to strike. Please measure who reaches whom.", who=_titles(strikers)), controls
    )


def _stragglers(question: progress.Stragglers, platoons: Iterable[Platoon], *, by_card: bool) -> Prompt:
    teams = [team for platoon in platoons for team in platoon.teams if team.id in question.teams]
    controls: list[Control] = [
        Button("none", t("None is captured"), "primary"),
        Button("all", t("All are captured")),
    ]
    if len(teams) > 1:
        options = tuple(Option(team.id, team_name(team)) for team in teams[:MAX_OPTIONS])
        controls.append(Select("some", t("Only these are captured"), options, most=len(options)))
    who = ids(question.teams)
    asked = (
        t('{who}: any that cannot get over 6" from the enemy by a Tactical move are captured.', who=who)
        if by_card
        else t('{who}: any that must stay within 4" of the enemy are captured.', who=who)
    )
    return Prompt(asked, tuple(controls))
