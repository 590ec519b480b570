"""The defenders' fire at the charging platoon."""

from collections.abc import Sequence

from bot.questions import Doubts
from bot.rules.core import Answer
from bot.rules.fow import shooting
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.progress import AllocateFire, DefensiveFire
from bot.rules.fow.assault.steps import Event
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, TeamType
from bot.rules.fow.geometry.contact import counts_as
from bot.rules.fow.input.volley.clauses import Clause, holds_fire
from bot.rules.fow.shooting.hits import aim
from bot.rules.fow.shooting.volley import Volley, read_volley

Fire = str | Sequence[Clause] | None
"""What fires, as a player typed it or as a button or an order gives it. None is to hold fire."""

_USUAL, _WITH_AA = (Clause(),), (Clause(with_aa=True),)
_BY_ORDER = {"no aa": _USUAL, "all": _WITH_AA, "hold": None}
_BY_BUTTON = {"fire": _USUAL, "aa": _WITH_AA, "hold": None}


def check_declared(combat: AssaultCombat) -> None:
    """So that whatever must be refused or asked about comes before the first die."""
    assault = combat.assault
    if assault.fire and not holds_fire(assault.fire):
        volley = read_volley(assault.fire, _firing_line(combat), assault.defenders)
        shooting.with_figures(combat, volley, assault.attacker, _conditions(combat))


def shoot(combat: AssaultCombat) -> DefensiveFire | None:
    line = _firing_line(combat)
    able = {
        letter: teams
        for letter in combat.still_in(combat.assault.defenders)
        if (teams := list(filter(_can_fire, line.platoons[letter].standing)))
    }
    asked = tuple(letter for letter in able if combat.orders(letter).fire == "ask")
    if able and combat.assault.fire is not None:
        # Its counts were picked before any die. If some of those teams have since fled, others make them up.
        combat.doubts = Doubts(combat.context.answers, can_ask=False)
        _open_fire(combat, tuple(able), combat.assault.fire)
    elif asked:
        unarmed = (team.id for at in asked for team in able[at] if _lacks_figures(team, line.platoons[at]))
        dice, with_aa = (_dice(combat, read_volley(fire, line, asked)) for fire in (_USUAL, _WITH_AA))
        return DefensiveFire(platoons=asked, dice=dice, dice_with_aa=with_aa, unarmed=tuple(unarmed))
    elif able:
        _open_fire(combat, (), None)
    return None


def _dice(combat: AssaultCombat, volley: Volley) -> int:
    """In fourth edition, each team's one weapon and its pinned ROF are settled only as it aims."""
    if not (combat.by_card and volley.dice):
        return volley.dice
    aimed = aim(combat, volley, combat.assault.attacker, _conditions(combat))
    return sum(burst.shots.dice for burst in aimed.bursts)


def shoot_as_answered(combat: AssaultCombat, question: DefensiveFire, answer: Answer) -> None:
    if answer.choice == "shots":
        small_arms = Clause(figures={"dice": int(answer.values[0]), "anti_tank": 2, "firepower": 6})
        fire: Fire = [Clause(everybody=True), small_arms] if question.dice else [small_arms]
    else:
        fire = answer.values[0] if answer.choice == "typed" else _BY_BUTTON[answer.choice]
    _open_fire(combat, question.platoons, fire)


def _open_fire(combat: AssaultCombat, asked: tuple[str, ...], answer: Fire) -> None:
    """The platoons `asked` fire what `answer` says, and the others follow their orders."""
    line = _firing_line(combat)
    declared = {asked: answer} if asked else {}
    for letter in combat.still_in(combat.assault.defenders):
        if letter not in asked and (order := combat.orders(letter).fire) != "ask":
            declared[letter,] = _BY_ORDER[order]
    volleys = []
    for letters, fire in declared.items():
        if fire is None or (isinstance(fire, str) and holds_fire(fire)):
            event = Event.HOLDS_FIRE
        elif (volley := read_volley(fire, line, letters)).dice or letters == asked:
            event = Event.OPENS_FIRE
            volleys.append(volley)
        else:
            event = Event.NO_WEAPONS
        combat.tell(event, letters, by_orders=letters != asked and combat.has_orders(letters))
    if volleys:
        together = sum(volleys[1:], volleys[0])
        combat.fire_hits = shooting.fire(combat, together, combat.assault.attacker, _conditions(combat))


def allocate(combat: AssaultCombat) -> AllocateFire | None:
    if combat.fire_hits:
        combat.note(were_hit=(combat.assault.attacker,))
        choices = shooting.choices(combat, combat.fire_hits)
        # In fourth edition the shooter assigns the hits (FOW4-47).
        choosers = combat.still_in(combat.assault.defenders) if combat.by_card else (combat.assault.attacker,)
        if combat.must_choose(choosers, choices):
            return AllocateFire(platoons=choosers, hits=combat.fire_hits, choices=choices)
        combat.allocation = choices.allocations[0]
    return None


def allocate_as_answered(combat: AssaultCombat, question: AllocateFire, answer: Answer) -> None:
    combat.fire_hits, combat.allocation = question.hits, question.choices.picked(answer)
    shooting.require_legal(combat, combat.fire_hits, combat.allocation)


def take_hits(combat: AssaultCombat) -> None:
    crewed = [team.id for team in combat.attacker.standing if team.armour and not team.bailed]
    shooting.take_hits(combat, combat.fire_hits, combat.allocation, _conditions(combat))
    combat.vehicles_stopped = sum(team.destroyed or team.bailed for team in map(combat.team, crewed))


def _firing_line(combat: AssaultCombat) -> Combat:
    """The table as defensive fire sees it: without tanks that have been sneaked up on or flamed (FOW-S50)."""
    line, sneaked = combat.rehearsal(), combat.assault.sneaked
    for letter in combat.assault.defenders:
        teams = line.platoons[letter].teams
        able = (
            team
            for team in teams
            if not (team.flamed or (sneaked and counts_as(line, team) is TeamType.TANK))
        )
        line.change_platoon(letter, teams=tuple(able))
    return line


def _can_fire(team: Team) -> bool:
    return team.is_working and (bool(team.weapons) or team.type is not TeamType.TRANSPORT)


def _lacks_figures(team: Team, platoon: Platoon) -> bool:
    """Where a train's weapons are listed, a part with none, such as its locomotive, really has none."""
    return not team.weapons and not (platoon.train and any(part.weapons for part in platoon.teams))


def _conditions(combat: AssaultCombat) -> shooting.Conditions:
    return shooting.Conditions(defensive=True, concealed=combat.assault.concealed)
