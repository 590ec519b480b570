"""Who may charge, and whether defensive fire throws the chargers back."""

from bot.errors import Illegal
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.stages.charge import VEHICLES_LOST_TO_FALL_BACK
from bot.rules.fow.assault.steps import Event
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.forces import Platoon, Team, TeamType, Trait, letter_of
from bot.rules.fow.geometry.contact import Contact, can_charge
from bot.rules.fow.special_rules import Note, Special
from bot.text import Text, t

USUAL_CHARGE, LONG_CHARGE = 4, 6  # FOW4-96
BIG_CHARGE = 12  # FOW4-104

_DEEDS = {
    Deed.DASHED: (t("It dashed this turn."), "FOW4-21"),
    Deed.FIRED_HALTED: (t("It fired at its halted ROF this turn."), "FOW4-98"),
    Deed.BOMBARDED: (t("It bombarded this turn."), "FOW4-98"),
    Deed.SPOTTED: (t("It spotted for artillery this turn."), "FOW4-98"),
    Deed.SHOT_AT_AIRCRAFT: (t("It has shot at aircraft."), "FOW4-98"),
}


def why_no_charge(battle: Battle, unit: Platoon, team: Team) -> tuple[Text, str] | None:
    """The reason and its rule, if the team cannot charge."""
    if not can_charge(team):
        return t("Guns, heavy weapons, independent teams and unarmoured tanks never charge."), "FOW4-97"
    if unit.pinned and not team.armour:
        return t("It is pinned, and must rally first."), "FOW4-72"
    return next((bar for deed, bar in _DEEDS.items() if _has_done(battle, unit, team, deed)), None)


def _has_done(battle: Battle, unit: Platoon, team: Team, deed: Deed) -> bool:
    """A unit's deed is every team's, unless those that did it are known."""
    doers = [who for who, what in battle.done if what == deed and who != unit.letter == letter_of(who)]
    return team.id in doers if doers else battle.has(unit.letter, deed)


def move_in(combat: AssaultCombat) -> None:
    unit, assault = combat.attacker, combat.assault
    if any(team.type is TeamType.AIRCRAFT for team in combat.standing([unit.letter, *assault.defenders])):
        raise Illegal(t("Aircraft take no part in assaults."), rules=["FOW4-97"])
    left_behind = _left_behind(combat)
    chargers = [team for team in unit.standing if team not in left_behind]
    is_long = Special.URRAH in unit.special or any(Trait.CAVALRY in team.traits for team in chargers)
    combat.tell(Event.CHARGES, [unit.letter], number=LONG_CHARGE if is_long else USUAL_CHARGE)
    combat.withdraw(Event.CANNOT_CHARGE, left_behind)
    combat.leave_foxholes(unit.letter)
    if assault.sneaked:
        _require_stealth(combat)
    if not Contact(combat, assault.geometry, [unit.letter], assault.defenders).strikes:
        cause = t("No team of {platoon} could strike anybody.", platoon=unit.title)
        raise Illegal(cause, rules=["FOW4-106", "FOW4-108"])


def _left_behind(combat: AssaultCombat) -> list[Team]:
    """The teams that cannot charge. It is refused if they are all that is declared, or are named."""
    unit, picks = combat.attacker, combat.assault.geometry.striking or ()
    working = [team for team in unit.standing if team.is_working]
    bars = {team.id: bar for team in working if (bar := why_no_charge(combat.battle, unit, team))}
    named = {team for pick in picks if pick.count is None for team in pick.teams}
    # `all strike` names every team, and means all that may.
    insisted = set(bars) if len(bars) == len(working) else named if len(named) < len(working) else set()
    for team, (reason, rule) in bars.items():
        if team in insisted:
            who = unit.title if len(bars) == len(working) else team
            combat.context.forbid(
                Illegal(t("{who} cannot charge. {reason}", who=who, reason=reason), rules=[rule])
            )
    stays = bars.keys() - insisted
    return [team for team in unit.standing if team.id in stays or not team.is_working]


def _require_stealth(combat: AssaultCombat) -> None:
    unit = combat.attacker
    doers = (unit.letter, *(team.id for team in unit.standing))
    seen = any(combat.battle.has(who, Deed.MOVED, Deed.BLITZED, Deed.FIRED) for who in doers)
    if seen or any(team.is_vehicle for team in unit.standing):
        cause = t("Only infantry that have neither moved nor shot can sneak up on tanks.")
        combat.context.forbid(Illegal(cause, rules=["FOW4-103"]))


def why_repulsed(charged: list[Team], hits: int) -> Event | None:
    """None if the charge goes home. `charged` are the teams that set out, as the fire has left them."""
    if any(not team.armour for team in charged) and hits >= (8 if len(charged) >= BIG_CHARGE else 5):
        return Event.PINNED_BY_HITS
    stopped = [team for team in charged if not team.is_working]
    if sum(team.is_vehicle for team in stopped) >= VEHICLES_LOST_TO_FALL_BACK:
        return Event.FALLS_BACK
    return Event.STALLS if stopped == charged else None


def fall_back(combat: AssaultCombat) -> None:
    unit, hits = combat.attacker, len(combat.fire_hits)
    out = combat.assault.out_before
    charged = [team for team in unit.teams if team.id not in out and not (team.aboard or team.withdrawn)]
    if event := why_repulsed(charged, hits):
        combat.repulsed = True
        combat.tell(event, [unit.letter], number=hits if event is Event.PINNED_BY_HITS else 0)
    flamed = any(Note.FLAME_THROWER in hit.notes for hit in combat.fire_hits)
    if burnt := flamed and event is not Event.PINNED_BY_HITS and any(not team.armour for team in charged):
        combat.tell(Event.PINNED_BY_FLAME, [unit.letter])
    if burnt or event is Event.PINNED_BY_HITS:
        combat.change_platoon(unit.letter, pinned=True)
