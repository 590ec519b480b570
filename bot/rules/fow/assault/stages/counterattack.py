"""The struck side's part of a round: the motivation test, and then a counterattack or a break-off."""

from collections.abc import Container, Sequence

from bot.dice.sources import Dice
from bot.rules.core import Answer, cited
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.progress import Counterattack, Measure
from bot.rules.fow.assault.stages import ending, trains
from bot.rules.fow.assault.steps import Event, MotivationRolled, Nerve
from bot.rules.fow.assault.victory import Victory, is_fighting
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Test, Tested
from bot.rules.fow.forces import Platoon, Team, TeamType, Trait, is_with_train
from bot.rules.fow.geometry.contact import Contact, can_charge
from bot.rules.fow.geometry.facts import Geometry
from bot.rules.fow.input.geometry.clauses import Clause, answered_geometry, so_many_strike
from bot.rules.fow.input.geometry.reading import read_geometry
from bot.rules.fow.input.rosters.names import read_breaking_off
from bot.rules.fow.special_rules import Special


def _rerolls(platoon: Platoon) -> bool:
    """A commander and British Bulldog together give no more than either (FOW-S06, S30)."""
    if not platoon.rules.has_chain_of_command:
        return platoon.has_commander
    return platoon.has_commander or Special.BRITISH_BULLDOG in platoon.special


def roll_motivation(platoons: Sequence[Platoon], dice: Dice) -> tuple[int, ...]:
    """One die serves all. It is re-rolled if it fails a platoon that has a free re-roll."""
    scores = [platoon.score(Rating.COUNTERATTACK) for platoon in platoons]

    def passes(face: int) -> int:
        return sum(face >= score for score in scores)

    faces = tuple(dice.alike(1, passes))
    reroll = any(_rerolls(platoon) and not passes_motivation(platoon, faces) for platoon in platoons)
    return (*faces, *dice.alike(1, passes)) if reroll else faces


def passes_motivation(platoon: Platoon, faces: Sequence[int]) -> bool:
    """A re-roll counts only for a platoon that has one, and never undoes a pass."""
    return (max(faces) if _rerolls(platoon) else faces[0]) >= platoon.score(Rating.COUNTERATTACK)


def test_motivation(combat: AssaultCombat) -> None:
    """A side that took no hit need not test."""
    platoons = [combat.platoons[letter] for letter in (*combat.opposing(), *trains.aboard(combat))]
    if combat.any_hit:
        combat.steady = hold_their_nerve(combat, platoons)
    else:
        combat.tell(Event.UNHIT, combat.opposing())
        combat.steady = platoons


def hold_their_nerve(combat: AssaultCombat, platoons: Sequence[Platoon]) -> list[Platoon]:
    """Those that pass."""
    faces = roll_motivation(platoons, combat.dice)
    step = _motivation_step(platoons, faces)
    combat.steps.append(step.but(by_card=True, rules=("FOW4-112", "FOW4-113")) if combat.by_card else step)
    return [combat.platoons[each.letter] for each in platoons if _stands(combat, each, faces)]


def _stands(combat: AssaultCombat, platoon: Platoon, faces: tuple[int, ...]) -> bool:
    """A platoon that the shared die fails may still have a re-roll of its own."""
    if passes_motivation(platoon, faces):
        return True
    failed = Tested(
        test=Test.COUNTERATTACK,
        who=platoon.label,
        needed=platoon.score(Rating.COUNTERATTACK),
        faces=faces if _rerolls(platoon) else faces[:1],
        rules=("FOW4-112" if combat.by_card else "FOW-COUNTERATTACK",),
    )
    if (tested := combat.second_chance(platoon.letter, failed)) != failed:
        combat.steps.append(tested)
    return tested.passed


def _motivation_step(platoons: Sequence[Platoon], faces: tuple[int, ...]) -> MotivationRolled:
    results = tuple(
        Nerve(
            platoon=each.label, needed=each.score(Rating.COUNTERATTACK), passed=passes_motivation(each, faces)
        )
        for each in platoons
    )
    rerolled = platoons if faces[1:] else ()
    free = {
        "FOW-S06": any(each.has_commander for each in rerolled),
        "FOW-S30": any(Special.BRITISH_BULLDOG in each.special for each in rerolled),
    }
    return MotivationRolled(faces=faces, platoons=results, rules=("FOW-COUNTERATTACK", *cited(free)))


def must_break_off(combat: AssaultCombat, platoon: Platoon) -> bool:
    """With an unarmoured tank team within 2" of the enemy, or with only independent teams to fight."""
    close = (team for team in platoon.standing if team.id in combat.assault.close)
    fighters = _fighters(combat, platoon)
    soft = any(team.type is TeamType.TANK and team.armour is None for team in close)
    return soft or (bool(fighters) and all(map(_is_independent, fighters)))


def _fighters(combat: AssaultCombat, platoon: Platoon) -> list[Team]:
    return [team for team in platoon.standing if is_fighting(combat, team)]


def _is_independent(team: Team) -> bool:
    return Trait.INDEPENDENT in team.traits and Trait.WARRIOR not in team.traits


def check_eligibility(combat: AssaultCombat) -> None:
    """Of the platoons that passed, those that may counterattack stay, without their independent teams."""
    passed, combat.steady = combat.steady, []
    for platoon in passed:
        if must_break_off(combat, platoon):
            combat.tell(Event.MUST_LEAVE, [platoon.letter])
        elif (fighters := _fighters(combat, platoon)) or platoon.letter in trains.aboard(combat):
            combat.withdraw(Event.INDEPENDENTS_LEAVE, list(filter(_is_independent, fighters)))
            combat.steady.append(platoon)


def decide(combat: AssaultCombat) -> Counterattack | Measure | None:
    """The owner chooses, unless standing orders do. Then the opponent, who is there, does any measuring."""
    assault = combat.assault
    able = [platoon.letter for platoon in combat.steady]
    willing = tuple(letter for letter in able if combat.is_asked([letter]) or combat.fights_on(letter))
    if combat.is_asked(willing):
        usual = _within_a_charge(combat, willing, Geometry())
        dice = () if assault.geometry.inside else Contact(combat, usual, willing, assault.striking).strikes
        with_train = tuple(letter for letter in willing if is_with_train(combat.platoons[letter]))
        return Counterattack(
            platoons=willing, like_teams=len({die.team for die in dice}), with_train=with_train
        )
    if any(team.id not in assault.close for team in combat.standing(willing) if not team.car):
        if combat.is_asked(assault.striking):
            return Measure(platoons=assault.striking, strikers=willing)
        combat.tell(Event.ALL_IN_REACH, ())
    _counterattack(combat, willing, by_orders=combat.has_orders(able))
    return None


def as_answered(combat: AssaultCombat, question: Counterattack, answer: Answer) -> None:
    chosen: Sequence[str] = question.platoons
    said: str | list[Clause] = []
    match answer.choice:
        case "nobody":
            combat.win(combat.assault.striking, Victory.NOBODY_NEAR)
            return
        case "leave":
            chosen = ()
        case "some":
            chosen = answer.values
        case "count":
            said = [so_many_strike(int(answer.values[0]))]
        case "picked":
            said = answered_geometry(answer, question.platoons)
        case "typed":
            said, *leaving = answer.values
            named = read_breaking_off(" ".join(leaving), question.platoons)
            chosen = [letter for letter in chosen if letter not in named]
    letters = [letter for letter in question.platoons if letter in chosen or not combat.is_asked([letter])]
    # Plain Counterattack leaves the infantry aboard. Picking them by name gets them out.
    sallying = set(question.with_train) & set(chosen) if answer.choice in ("sally", "some") else ()
    _counterattack(combat, letters, said, sallying=sallying)


def as_measured(combat: AssaultCombat, question: Measure, answer: Answer) -> None:
    strikers = question.strikers
    _counterattack(
        combat, strikers, answered_geometry(answer, strikers), by_orders=combat.has_orders(strikers)
    )


def _within_a_charge(combat: AssaultCombat, letters: Sequence[str], declared: Geometry) -> Geometry:
    """A team that cannot charge strikes only if it was in contact, or the players name it (FOW4-97)."""
    if not combat.by_card:
        return declared
    named = (team for pick in declared.striking or () if pick.count is None for team in pick.teams)
    there = {*combat.assault.close, *named, *declared.reaches}
    stuck = (team.id for team in combat.standing(letters) if not can_charge(team) and team.id not in there)
    return declared.but(distant=(*declared.distant, *stuck))


def _counterattack(
    combat: AssaultCombat,
    letters: Sequence[str],
    said: str | Sequence[Clause] = (),
    *,
    by_orders: bool = False,
    sallying: Container[str] = (),
) -> None:
    """`letters` counterattack, with the geometry `said`. The rest of their side breaks off."""
    assault = combat.assault
    enemies = combat.still_in(assault.friends(assault.striking[0]))
    trains.sally(combat, letters, sallying)
    letters = combat.still_in(letters)
    leaving = [letter for letter in combat.opposing() if letter not in letters]
    if not letters:
        ending.break_off(combat, leaving, by_orders=by_orders)
        combat.win(enemies, Victory.BROKE_OFF)
        return
    declared = read_geometry(said, combat, letters, enemies, assault.geometry, assault.round + 1)
    declared = declared if said else trains.on_the_spot(combat, declared)
    declared = _within_a_charge(combat, letters, declared)
    ending.break_off(combat, leaving, by_orders=by_orders)
    combat.tell(Event.COUNTERATTACKS, letters, number=assault.round + 1, by_orders=by_orders)
    if on_rails := [letter for letter in letters if combat.platoons[letter].train]:
        combat.tell(Event.TRAIN_STANDS, on_rails)
    # A declared count is made up from the teams that are left, and each that steps in may bog too.
    moved: set[str] = set()
    while moving := {team.id for team in Contact(combat, declared, letters, enemies).near()} - moved:
        combat.move(
            team for team in combat.standing(letters) if team.id in moving and is_fighting(combat, team)
        )
        moved |= moving
    combat.next_round(letters, declared)
