"""Which of the struck units may counterattack."""

from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.stages import counterattack
from bot.rules.fow.assault.steps import Event
from bot.rules.fow.assault.victory import is_fighting
from bot.rules.fow.forces import Platoon, Team


def _is_soft(team: Team) -> bool:
    return team.is_vehicle and not team.armour


def _could_fight_on(combat: AssaultCombat, unit: Platoon) -> bool:
    return any(is_fighting(combat, team) and not _is_soft(team) for team in unit.standing)


def test(combat: AssaultCombat) -> None:
    """One die for all the units, whether or not they were hit (FOW4-112, FOW4-113)."""
    units = [combat.platoons[letter] for letter in combat.opposing()]
    able = [unit for unit in units if _could_fight_on(combat, unit)]
    combat.steady = counterattack.hold_their_nerve(combat, able) if able else []


def send_soft_tanks_away(combat: AssaultCombat) -> None:
    """Unarmoured tanks always break off, even if their unit fights on (FOW4-114)."""
    steady = {unit.letter for unit in combat.steady}
    for letter in combat.opposing():
        soft = list(filter(_is_soft, combat.platoons[letter].standing))
        if letter in steady:
            combat.withdraw(Event.MUST_LEAVE, soft)
        elif soft:
            combat.tell(Event.MUST_LEAVE, [team.id for team in soft])
