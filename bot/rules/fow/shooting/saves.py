"""What a hit from shooting or a bombardment does: saves, then firepower tests, then losses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Literal

from bot.dice.sources import Dice
from bot.rules.core import Step, cited
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Armour, Platoon, Team, TeamType, Trait
from bot.rules.fow.hit_choices import Allocation
from bot.rules.fow.input.measures import LONG_RANGE
from bot.rules.fow.special_rules import Note
from bot.rules.records import Value
from bot.text import Words, t

TURRET_ON = 4
SKIRTS = 5  # FOW4-141
SCHURZEN_ON = 4
_SCHURZEN_STOP = (5, 6)  # FOW-S60

Facing = Literal["front", "side", "top"]


class Conditions(Value):
    """What the players measure and see."""

    range: float | None = None
    """Inches; None is 16" or less, and within every weapon's range."""
    concealed: bool = False
    gone_to_ground: bool = False
    at_the_double: bool = False
    bulletproof: bool = False
    """Walls, buildings or wrecks. Foxholes and gun shields are known from the platoon."""
    no_foxholes: bool = False
    """The players say that it has no bulletproof cover, though it is recorded as dug in."""
    foxholes_conceal: bool = False
    """Whether any of its concealment comes from being dug in."""
    side_armour: bool = False
    turret_differs: bool = False
    """The turret shows its side and the hull its front, or the reverse."""
    gun_tank: str = ""
    """A model, or the id of a tank of that model."""
    modifier: int = 0
    """Added to the score needed to hit."""
    reach: tuple[str, ...] | None = None
    """The teams that can be hit; None is all of them."""
    defensive: bool = False
    """Defensive fire strikes side armour, and no cover is bulletproof against it."""
    through_smoke: bool = False
    reroll_misses: bool = False
    no_save: bool = False
    reroll_saves: bool = False
    """Passed saves. These three are for special rules that Umpire does not know."""
    night: bool = False
    out_of_command: bool = False
    failed_blitz: bool = False
    digging: bool = False
    """The shooters tried to dig in."""
    target_dashed: bool = False
    named: bool = False
    """The target team. These six are fourth edition's."""
    fire_smoke: bool = False
    no_stabiliser: bool = False
    second_gun: bool = False
    """Another of the tank's main guns has had the full ROF, at another target (FOW-S55)."""
    by_team: tuple[tuple[str, str], ...] = ()
    """What is so of only some shooters or targets: a team's id, with `far` or one of the flags above."""

    def in_foxholes(self, platoon: Platoon) -> bool:
        return platoon.dug_in and not self.no_foxholes

    def facts_of(self, *teams: str) -> tuple[str, ...]:
        """Those that every one of these teams has."""
        facts = {fact for _, fact in self.by_team} if teams else ()
        return tuple(sorted(fact for fact in facts if all((team, fact) in self.by_team for team in teams)))

    def given(self, *facts: str) -> "Conditions":
        changes: dict[str, object] = {fact: True for fact in facts if fact != "far"}
        if "far" in facts and not self.long_range:
            changes["range"] = LONG_RANGE + 1
        return self.but(**changes) if changes else self

    def of(self, *teams: str) -> "Conditions":
        """As they are for all of these teams."""
        return self.given(*self.facts_of(*teams))

    @property
    def long_range(self) -> bool:
        return self.range is not None and self.range > LONG_RANGE

    @property
    def facing(self) -> Facing:
        return "side" if self.side_armour or self.defensive else "front"


class Hit(Value):
    id: str
    anti_tank: int | None
    firepower: int | None
    facing: Facing = "front"
    reach: tuple[str, ...]
    picked: bool = False
    """Whether Gun Tank put it on one model."""
    far: bool = False
    """From beyond 16", though the rest of the volley is not."""
    no_save: bool = False
    reroll_saves: bool = False
    notes: tuple[Note, ...] = ()
    """Those of its weapon that bear on the save."""
    named: str = ""
    """In fourth edition, the target team."""

    @property
    def is_flame(self) -> bool:
        return Note.FLAME_THROWER in self.notes


class Effect(StrEnum):
    NONE = "none"
    BAILED = "bailed"
    DESTROYED = "destroyed"


class Save(Value):
    """One hit on one team, and as many of its dice as have been rolled."""

    team: str
    anti_tank: int | None
    firepower: int | None
    armour: int | None = None
    needed: int | None = None
    """The save of an unarmoured team. With no armour either, it has none."""
    bulletproof: bool = False
    aircraft: bool = False
    """It then counts as `bulletproof` (FOW4-129)."""
    denied: bool = False
    """It fails with no die."""
    reroll: bool = False
    """A pass is rolled again, once."""
    first_face: int = 0
    """The pass that was rolled again."""
    face: int = 0
    schurzen: bool = False
    schurzen_face: int = 0
    flame: bool = False
    firepower_face: int = 0
    automatic: bool = False
    """A card's FP 1+ passes with no die."""

    @property
    def is_rolled(self) -> bool:
        return not self.denied and (self.needed is not None or self.armour is not None)

    @property
    def margin(self) -> int:
        """Above 0 the hit is saved. Only armour can equal a hit."""
        return self.margin_with(self.face)

    def margin_with(self, face: int) -> int:
        if self.denied:
            return -1
        if self.armour is not None:
            assert self.anti_tank is not None
            return face + self.armour - self.anti_tank
        return 1 if self.needed is not None and face >= self.needed else -1

    @property
    def tests_schurzen(self) -> bool:
        return self.schurzen and self.margin < 0

    @property
    def is_stopped(self) -> bool:
        return self.margin > 0 or (self.tests_schurzen and self.schurzen_face >= SCHURZEN_ON)

    @property
    def tests_firepower(self) -> bool:
        return not self.is_stopped and (self.armour is not None or self.bulletproof)

    @property
    def effect(self) -> Effect:
        if self.is_stopped:
            return Effect.NONE
        if not self.tests_firepower:
            return Effect.DESTROYED
        assert self.firepower is not None
        firepower_passed = self.automatic or self.firepower_face >= self.firepower
        if self.bulletproof:
            return Effect.DESTROYED if firepower_passed else Effect.NONE
        if self.margin == 0 or self.flame:
            return Effect.BAILED if firepower_passed else Effect.NONE
        return Effect.DESTROYED if firepower_passed else Effect.BAILED


class SavesRolled(Step):
    kind = "fow.shooting.saves"

    turret_faces: tuple[int, ...] = ()
    saves: tuple[Save, ...]


def protection(combat: Combat, team: Team, hit: Hit, conditions: Conditions, *, turret: bool = False) -> Save:
    """The save that the team has against the hit, not yet rolled. `turret` is whether that was struck."""
    conditions = conditions.of(team.id).given(*(["far"] if hit.far else []))
    if conditions.side_armour and hit.facing == "front":
        hit = hit.but(facing="side")
    save = Save(
        team=team.id,
        anti_tank=hit.anti_tank,
        firepower=hit.firepower,
        denied=hit.no_save or conditions.no_save,
        reroll=hit.reroll_saves or conditions.reroll_saves,
    )
    if team.card:
        save = save.but(automatic=hit.firepower == 1)
        return _card_save(
            save, team, hit, conditions, dug_in=conditions.in_foxholes(combat.platoon_of(team.id))
        )
    if hit.is_flame:  # FOW-S48, S49
        return save.but(flame=True, denied=True, armour=0 if team.is_fully_armoured else None)
    if team.armour is not None:
        on_the_side = hit.facing == ("front" if turret else "side")
        schurzen = Trait.SCHURZEN in team.traits and on_the_side and hit.firepower in _SCHURZEN_STOP
        armour = _armour_struck(team.armour, hit.facing, conditions, turret=turret)
        return save.but(armour=armour, schurzen=schurzen and not save.denied)
    if Note.BREAKTHROUGH_GUN in hit.notes:  # FOW-S59
        save = save.but(denied=True)
    if Trait.SHIELDED_PORTEE in team.traits and hit.facing != "top":
        return save.but(bulletproof=True)
    dug_in = conditions.in_foxholes(combat.platoon_of(team.id)) and not team.is_vehicle
    shielded = Trait.GUN_SHIELD in team.traits and hit.facing == "front"
    covered = (conditions.bulletproof or dug_in or shielded) and not conditions.defensive
    return save.but(needed=_unarmoured_save(team, conditions), bulletproof=covered)


def _card_save(save: Save, team: Team, hit: Hit, conditions: Conditions, *, dug_in: bool) -> Save:
    """FOW4-58 to FOW4-67, with the weapon rules."""
    assert team.card
    flame = Note.FLAME_THROWER in hit.notes
    if team.armour is not None:
        if hit.facing == "top" or flame:
            return save.but(armour=team.armour.top)
        armour = team.armour.front if hit.facing == "front" else team.armour.side
        if hit.facing == "side" and Trait.BAZOOKA_SKIRTS in team.traits and (hit.firepower or 0) >= 5:
            armour = max(armour, SKIRTS)
        return save.but(armour=armour + (conditions.long_range and Note.HEAT not in hit.notes))
    save = save.but(needed=team.card.score(Rating.SAVE))
    if team.type is TeamType.AIRCRAFT:
        return save.but(bulletproof=True, aircraft=True)
    shielded = Trait.GUN_SHIELD in team.traits and hit.facing == "front" and not conditions.target_dashed
    covered = (conditions.bulletproof or dug_in or shielded) and not (conditions.defensive or team.is_vehicle)
    return save.but(bulletproof=covered, reroll=save.reroll or flame or Note.BRUTAL in hit.notes)


def _card_rules(taken: Sequence[tuple[Team, Hit]], saves: Sequence[Save]) -> tuple[str, ...]:
    armoured = {note for team, hit in taken if team.armour for note in hit.notes}
    soft = {note for team, hit in taken if not team.armour for note in hit.notes}
    traits = {trait for team, _ in taken for trait in team.traits}
    return cited(
        {
            "FOW4-58": any(save.armour is not None for save in saves),
            "FOW4-65": any(save.armour is None for save in saves),
            "FOW4-66": any(save.bulletproof and not save.aircraft for save in saves),
            "FOW4-67": Trait.GUN_SHIELD in traits,
            "FOW4-129": any(save.aircraft for save in saves),
            "FOW4-132": Note.BRUTAL in soft,
            "FOW4-136": Note.HEAT in armoured,
            "FOW4-137": Note.FLAME_THROWER in soft,
            "FOW4-138": Note.FLAME_THROWER in armoured,
            "FOW4-141": Trait.BAZOOKA_SKIRTS in traits,
            "FOW4-47": any(hit.named and len(hit.reach) > 1 for _, hit in taken),
        }
    )


def _armour_struck(armour: Armour, facing: Facing, conditions: Conditions, *, turret: bool) -> int:
    """A turret that is struck shows the face that the hull does not. Long range adds 1, but not on top."""
    if facing == "top":
        return armour.top
    hull_face, turret_face = (armour.front, armour.side) if facing == "front" else (armour.side, armour.front)
    return (turret_face if turret else hull_face) + (1 if conditions.long_range else 0)


def _unarmoured_save(team: Team, conditions: Conditions) -> int:
    if team.type is TeamType.GUN:
        return 3 if conditions.gone_to_ground else 5
    return 3 if team.type is TeamType.INFANTRY or Trait.RECCE in team.traits else 5


def may_strike_turret(team: Team, hit: Hit, conditions: Conditions) -> bool:
    differs = conditions.turret_differs and not conditions.defensive
    return differs and team.armour is not None and hit.facing != "top"


def figures_called_for(combat: Combat, hit: Hit, conditions: Conditions) -> dict[str, Words]:
    """The figures that the hit lacks and some target calls for, each with the reason."""
    saves = [protection(combat, combat.team(team_id), hit, conditions) for team_id in hit.reach]
    needed: dict[str, Words] = {}
    if conditions.fire_smoke:
        return needed
    if any(save.armour is not None for save in saves):
        cause = t("Against armour, give the weapon's anti-tank and firepower.")
        needed = {"anti_tank": cause, "firepower": cause}
    elif any(save.bulletproof for save in saves):
        needed = {"firepower": t("Against bulletproof cover, give the weapon's firepower.")}
    return {figure: cause for figure, cause in needed.items() if getattr(hit, figure) is None}


def risk(combat: Combat, team: Team, hit: Hit, conditions: Conditions) -> tuple[float, float]:
    """The chances that one hit destroys the team, and that it bails it out."""
    turrets = (False, True) if may_strike_turret(team, hit, conditions) else (False,)
    firepower = hit.firepower or 6
    hit, passes = hit.but(firepower=firepower), 7 - firepower
    ways: Counter[Effect] = Counter()
    for turret in turrets:
        ways.update(_effects(protection(combat, team, hit, conditions, turret=turret).but(team=""), passes))
    return ways[Effect.DESTROYED] / ways.total(), ways[Effect.BAILED] / ways.total()


@lru_cache(maxsize=1024)
def _effects(save: Save, passes: int) -> Mapping[Effect, int]:
    """Kept, since the odds of a whole assault weigh the same few saves many thousands of times."""
    ways: Counter[Effect] = Counter()
    rolls = [save.but(face=face) for face in range(1, 7)]
    again = sum(map(_is_rolled_again, rolls))
    for rolled in rolls:
        # Of the 36 ways that a die and its re-roll can fall.
        share = again + (0 if _is_rolled_again(rolled) else 6)
        # Schürzen work half the time.
        for each in (rolled, rolled.but(schurzen_face=6)) if save.schurzen else (rolled,):
            weight = share if save.schurzen else 2 * share
            ways[each.but(firepower_face=6).effect] += weight * passes
            ways[each.effect] += weight * (6 - passes)
    return ways


def _is_rolled_again(save: Save) -> bool:
    return save.reroll and save.margin > 0


def take_hits(combat: Combat, hits: Sequence[Hit], allocation: Allocation, conditions: Conditions) -> None:
    """Each kind of die is rolled for all hits in turn: turrets, saves, re-rolls, Schürzen, firepower."""
    if not hits:
        return
    dice = combat.dice
    taken = [(team, hit) for team in combat.teams() for hit in hits if allocation[hit.id] == team.id]
    turrets = [dice.d6() if may_strike_turret(team, hit, conditions) else 0 for team, hit in taken]
    saves = [
        protection(combat, team, hit, conditions, turret=face >= TURRET_ON)
        for (team, hit), face in zip(taken, turrets, strict=True)
    ]
    saves = [save.but(face=_save_die(save, dice)) if save.is_rolled else save for save in saves]
    saves = [
        save.but(first_face=save.face, face=dice.d6()) if _is_rolled_again(save) else save for save in saves
    ]
    saves = [save.but(schurzen_face=dice.d6()) if save.tests_schurzen else save for save in saves]
    saves = [
        save.but(firepower_face=dice.against(save.firepower or 6)[0])
        if save.tests_firepower and not save.automatic
        else save
        for save in saves
    ]
    report = _report(hits[0], turrets, saves)
    combat.steps.append(report.but(rules=_card_rules(taken, saves)) if taken[0][0].card else report)
    _suffer(combat, saves)
    combat.passengers_escape(dict.fromkeys(save.team for save in saves))


def _save_die(save: Save, dice: Dice) -> int:
    """It matters only whether it fails, equals or beats the hit."""
    return dice.alike(1, lambda face: max(-1, min(save.margin_with(face), 1)))[0]


def _suffer(combat: Combat, saves: Sequence[Save]) -> None:
    """Kills come first, so that no crew tests its nerve in a wreck."""
    for save in saves:
        if save.effect is Effect.DESTROYED:
            combat.destroy(save.team)
        if save.flame and save.armour is None:  # FOW-S48
            for passenger in combat.passengers(save.team):
                combat.destroy(passenger.id)
        elif save.flame:  # FOW-S50
            combat.change(save.team, flamed=True)
    for save in saves:
        if save.effect is Effect.BAILED and not combat.team(save.team).destroyed:
            combat.bail(save.team)


def _report(first: Hit, turrets: Sequence[int], saves: Sequence[Save]) -> SavesRolled:
    rules = {
        "FOW-FACING": any(turrets),
        "FOW-ARMOUR-SAVE": any(save.armour is not None and not save.flame for save in saves),
        "FOW-OTHER-SAVES": any(save.armour is None and not save.flame for save in saves),
        "FOW-S60": any(save.tests_schurzen for save in saves),
        "FOW-BULLETPROOF": any(save.bulletproof for save in saves),
        "FOW-SHOT-ALLOCATION": first.facing != "top" and len(first.reach) > 1,
    }
    return SavesRolled(turret_faces=tuple(filter(None, turrets)), saves=tuple(saves), rules=cited(rules))
