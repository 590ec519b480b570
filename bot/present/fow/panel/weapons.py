"""Who fires, and with what."""

from collections.abc import Sequence
from typing import Any

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.teams import weapon_name
from bot.present.panel.picks import Picks
from bot.rules.fow.forces import Mount, Platoon, Weapon
from bot.rules.fow.railway.guns import Gun, bears, crews, guns_of
from bot.rules.fow.shooting.arsenal import has_several_guns, is_main_gun
from bot.rules.fow.shooting.options import BEARINGS, CORNERS
from bot.rules.fow.special_rules import Note
from bot.rules.fow.team_names import FLAME_THROWER
from bot.text import Words, join, t

_MOUNTS = {
    Mount.TURRET: lambda name: t("turret {weapon}", weapon=name),
    Mount.LEFT: lambda name: t("left {weapon}", weapon=name),
    Mount.RIGHT: lambda name: t("right {weapon}", weapon=name),
    Mount.FRONT: lambda name: t("front {weapon}", weapon=name),
    Mount.REAR: lambda name: t("rear {weapon}", weapon=name),
}


def ready_guns(now: Now, platoon: Platoon) -> list[Gun]:
    listed = [gun for gun in guns_of(team for team in platoon.standing if team.is_working) if gun.weapon.rof]
    if not platoon.train:
        return listed
    spent = platoon.train.fired
    has_crew = any(team not in spent for team in crews(asking.on_paper(now), platoon))
    return [gun for gun in listed if gun.key not in spent and (has_crew or not gun.weapon.passenger_fired)]


def pick_weapons(now: Now, picks: Picks, platoon: Platoon) -> dict[str, Any]:
    """The options of a volley. An AA MG starts unticked, since it costs the top armour (FOW-A47),
    and so does a team that has laid charges instead of shooting (FOW-T87).
    """
    ready = ready_guns(now, platoon)
    armed = list({gun.car.id: gun.car for gun in ready}.values())
    if not armed:
        return {}
    teams = asking.pick_some(now, picks, "teams", t("Teams"), armed, but=platoon.laid_charges)
    sorts = {str(at): each for at, each in enumerate(dict.fromkeys(gun.weapon for gun in ready))}
    usual = tuple(key for key, weapon in sorts.items() if not weapon.anti_aircraft)
    chosen = tuple(sorts)
    if len(sorts) > 1:
        chosen = picks.many("weapons", t("Weapons"), {key: _sort(each) for key, each in sorts.items()}, usual)
    firing = [sorts[key] for key in chosen]
    guns = [gun for gun in ready if gun.car.id in teams and gun.weapon in firing]
    lead = _pick_full_rof(picks, guns) if platoon.rules.has_arsenal else None
    if len(teams) == len(armed) and chosen == usual and lead is None:
        return {}
    keys = tuple(gun.key for gun in sorted(guns, key=lambda gun: gun.weapon != lead))
    if not keys:
        picks.refuse(t("None of those teams has any of those weapons."))
    return {"guns": keys}


def _pick_full_rof(picks: Picks, guns: Sequence[Gun]) -> Weapon | None:
    """Of a tank's several main guns (FOW-S54)."""
    rivals = (gun.weapon for gun in guns if has_several_guns(gun.car) and is_main_gun(gun.car, gun.weapon))
    sorts = {str(at): each for at, each in enumerate(dict.fromkeys(rivals))}
    if len(sorts) < 2:
        return None
    return sorts[
        picks.choice("full rof", t("Full ROF"), {key: _sort(each) for key, each in sorts.items()}, "0")
    ]


def pick_train_weapons(now: Now, picks: Picks, train: Platoon) -> dict[str, Any]:
    ready, side = ready_guns(now, train), ""

    def bearing_on(side: str) -> list[Gun]:
        return [gun for gun in ready if bears(gun.weapon.mount, [Mount(each) for each in side.split()])]

    if any(gun.weapon.mount not in (None, Mount.TURRET) for gun in ready):
        sides = {side: name for side, name in (BEARINGS | CORNERS).items() if bearing_on(side)}
        side = picks.one("side", t("Where is the target, from the train?"), sides)
    guns = bearing_on(side)
    usual = [gun.key for gun in guns if not gun.weapon.anti_aircraft]
    keys = picks.many("weapons", t("Weapons"), {gun.key: _mounted(gun) for gun in guns}, usual)
    return {"guns": keys, "side": side or None}


def _figures(weapon: Weapon) -> str:
    return f"ROF{weapon.rof} AT{weapon.anti_tank} FP{weapon.firepower}"


def _sort(weapon: Weapon) -> Words:
    name = weapon_name(weapon.name) or (FLAME_THROWER if Note.FLAME_THROWER in weapon.notes else "")
    return join(" ", [name, _figures(weapon)]) if name else _figures(weapon)


def _mounted(gun: Gun) -> Words:
    name, mount = weapon_name(gun.weapon.name) or _figures(gun.weapon), gun.weapon.mount
    return join(" ", [gun.car.id, _MOUNTS[mount](name) if mount else name])
