"""Heat of battle."""

from collections.abc import Callable

from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.pieces import Counter
from bot.rules.asl.suffering.harm import HERO, HIGHEST_MORALE, Harmed, exchanged, is_heroic, rallied

_NATION_DRM: dict[Nation | None, int] = {
    Nation.BRITISH: -1,
    Nation.FINNISH: -1,
    Nation.FRENCH: 1,
    Nation.PARTISAN: 1,
    Nation.RUSSIAN: 2,
    Nation.ALLIED_MINOR: 2,
    Nation.AXIS_MINOR: 3,
    Nation.ITALIAN: 3,
    Nation.JAPANESE: 4,
}
_BEST_LEADERSHIP = -3


def feels_heat(unit: Counter) -> bool:
    """ASL-I15."""
    return not (unit.type == "crew" or unit.berserk or is_heroic(unit))


def _is_elite(unit: Counter) -> bool:
    return unit.is_smc or unit.quality == "elite"


def heat_drm(unit: Counter, nation: Nation | None, *, was_broken: bool, is_led: bool) -> int:
    """ASL-I17. Green troops are inexperienced only without a leader."""
    is_inexperienced = unit.quality == "conscript" or (unit.quality == "green" and not is_led)
    return _NATION_DRM.get(nation, 0) - _is_elite(unit) + was_broken + is_inexperienced


def heated(unit: Counter, final: int, own: Army, enemy: Army, sees_enemy: Callable[[], bool]) -> Harmed:
    """ASL-I16, ASL-I18."""
    if final <= 4:
        return _hero(unit)
    if final <= 6:
        first = _hardened(unit)
        return first.then(_hero(first.unit))
    if final <= 8:
        return _hardened(unit)
    gives_up_early = own.nation in (Nation.ITALIAN, Nation.AXIS_MINOR) and not _is_elite(unit)
    if final >= (10 if gives_up_early else 12) and not _never_surrenders(unit, own, enemy):
        marks = {"broken": True, "disrupted": True, "desperate": True, "pinned": False, "concealed": False}
        return Harmed(unit.but(**marks), ("surrenders",))
    if sees_enemy():
        return Harmed(rallied(unit).but(berserk=True, concealed=False), ("berserk",))
    return _hardened(unit)


def _never_surrenders(unit: Counter, own: Army, enemy: Army) -> bool:
    """ASL-I19."""
    return (
        own.nation in (Nation.JAPANESE, Nation.PARTISAN)
        or not {"gurkha", "fanatic", "commissar"}.isdisjoint(unit.distinctions)
        or ("ss" in unit.distinctions and enemy.nation == Nation.RUSSIAN)
        or enemy.no_quarter
    )


def _hero(unit: Counter) -> Harmed:
    if unit.type == "leader":
        morale = unit.morale and max(unit.morale, HERO["morale"] - unit.wounded)
        return Harmed(rallied(unit).but(heroic=True, morale=morale), ("heroic",))
    place = unit.model_dump(
        include={"side", "floor", "entrenched", "wall_advantage", "marker", "moved_in", "on_the_move"}
    )
    hero = Counter(name="Hero", type="hero", hex=unit.hex, **place).but(**HERO)
    return Harmed(unit, ("hero",), offspring=hero)


def _hardened(unit: Counter) -> Harmed:
    unit = rallied(unit)
    is_best_leader = (unit.morale, unit.leadership) == (
        HIGHEST_MORALE - unit.wounded,
        _BEST_LEADERSHIP + unit.wounded,
    )
    if is_best_leader or (unit.is_mmc and unit.quality == "elite"):
        distinctions = tuple(dict.fromkeys((*unit.distinctions, "fanatic")))
        return Harmed(unit.but(distinctions=distinctions), ("fanatic",))
    return Harmed(exchanged(unit, quality="elite" if unit.quality == "first line" else None), ("hardened",))
