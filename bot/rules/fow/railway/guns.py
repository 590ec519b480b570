"""Which of a train's weapons can fire: those that bear, have a crew and have not fired this turn."""

import itertools
from collections.abc import Collection, Iterable, Sequence

from bot.errors import Illegal, Invalid
from bot.frozen import frozen
from bot.rules.core import cited
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Car, Mount, Platoon, Team, TeamType, Trait, Weapon
from bot.rules.fow.input.volley.clauses import MAIN_GUNS, MGS, Clause, Pick, is_mg
from bot.rules.fow.input.words.weapons import TRAIN_MG_ROF
from bot.rules.fow.railway import make_up
from bot.rules.records import Value
from bot.text import Code, t, tn

OPPOSITES = ((Mount.LEFT, Mount.RIGHT), (Mount.FRONT, Mount.REAR))
FIELD_RULES = {
    Mount.TURRET: "FOW-T56",
    Mount.LEFT: "FOW-T59",
    Mount.RIGHT: "FOW-T59",
    Mount.FRONT: "FOW-T60",
    Mount.REAR: "FOW-T60",
}


@frozen
class Gun:
    """One weapon on one car."""

    key: str
    """As `Train.fired` has it."""
    car: Team
    weapon: Weapon


class TrainFire(Value):
    """What a train's part in a volley or a bombardment used, and what it left silent."""

    train: str
    used: tuple[str, ...] = ()
    """Its weapons' keys, and the ids of the passengers who worked any."""
    mounts: tuple[Mount, ...] = ()
    assumed: tuple[Mount, ...] = ()
    """The side or end taken to face the target, where nobody had said."""
    unmanned: int = 0
    already_fired: int = 0


def guns_of(cars: Iterable[Team]) -> list[Gun]:
    return [Gun(f"{car.id}/{place}", car, each) for car in cars for place, each in enumerate(car.weapons)]


def bombardment_lines(cars: Iterable[Team]) -> dict[str, str]:
    """An arsenal gives a howitzer two lines. The key of each that only bombards, and of its direct one."""
    direct: dict[str, str] = {}
    for car in cars:
        guns = guns_of([car])
        for line in (gun for gun in guns if not gun.weapon.rof):
            free = [
                gun for gun in guns if gun.key not in direct.values() and _is_its_gun(gun.weapon, line.weapon)
            ]
            earlier = [gun for gun in free if guns.index(gun) < guns.index(line)]
            if free:
                direct[line.key] = (earlier[-1] if earlier else free[0]).key
    return direct


def _is_its_gun(gun: Weapon, line: Weapon) -> bool:
    fires_only_directly = gun.rof > 0 and not (gun.bombards or is_mg(gun))
    is_alike = line.name in ("", gun.name) and line.mount in (None, gun.mount) and line.mortar <= gun.mortar
    return fires_only_directly and is_alike


def mounts_of(guns: Sequence[Gun]) -> tuple[Mount, ...]:
    return tuple(mount for mount in Mount if any(gun.weapon.mount is mount for gun in guns))


def rate_of_fire(weapon: Weapon) -> int:
    """Neither moving nor other fire lowers it (FOW-T54, T57, T58)."""
    return TRAIN_MG_ROF if is_mg(weapon) else weapon.rof


def bears(mount: Mount | None, bearing: Collection[Mount]) -> bool:
    """With no bearing declared, any weapon may. What blocks a turret is for the players to see."""
    return not bearing or mount in (None, Mount.TURRET, *bearing)


def picked(
    pick: Pick, clause: Clause, cars: Sequence[Team], bearing: Collection[Mount], spent: Collection[str]
) -> list[Gun]:
    """The weapons that a phrase such as `2 left MGs` means."""
    if pick.mount and not bears(pick.mount, bearing):
        cause = t("{weapons} cannot bear on a target on that side.", weapons=Code(pick.typed))
        raise Illegal(cause, rules=[FIELD_RULES[pick.mount]])
    by_car = [[gun for gun in guns_of([car]) if _fits(pick, clause, gun.weapon)] for car in cars]
    if pick.number is not None:
        by_car = [guns[pick.number - 1 : pick.number] for guns in by_car]
    guns = [gun for guns in by_car for gun in guns if bears(gun.weapon.mount, bearing)]
    if not guns:
        cause = t("No working car among those has {weapons}.", weapons=Code(pick.typed))
        raise Invalid(cause, ["main guns", "MGs to the left"])
    ready = [gun for gun in guns if gun.key not in spent]
    if pick.count is None or not ready:
        return guns
    if not 1 <= pick.count <= len(ready):
        raise Invalid(tn("Only {n} such weapon can fire.", "Only {n} such weapons can fire.", len(ready)))
    return ready[: pick.count]


def _fits(pick: Pick, clause: Clause, weapon: Weapon) -> bool:
    return (
        weapon.rof > 0
        and (clause.with_aa or not weapon.anti_aircraft)
        and pick.mount in (None, weapon.mount)
        and pick.kind in (None, MGS if is_mg(weapon) else MAIN_GUNS)
        and (weapon.passenger_fired or not pick.passenger_fired)
    )


def crews(combat: Combat, train: Platoon) -> list[str]:
    """The passengers who can each work one passenger-fired MG, on any car (FOW-T61 to T63)."""
    return [
        team.id
        for team in make_up.passengers(combat.platoons.values(), train)
        if team.aboard and combat.team(team.aboard).car is Car.INFANTRY and not team.riding
        if team.type is TeamType.INFANTRY or Trait.MAN_PACKED in team.traits
    ]


def open_fire(
    combat: Combat, train: Platoon, asked: Sequence[Gun], declared: Collection[Mount], spent: Collection[str]
) -> tuple[list[Gun], TrainFire]:
    """Those of the weapons asked for that fire. Opposite mounts both fire only if both were `declared`."""
    hands = [team for team in crews(combat, train) if team not in spent]
    ready = [gun for gun in asked if gun.key not in spent]
    present = mounts_of(asked)
    unknown = [pair for pair in OPPOSITES if {*pair} <= {*present} and {*pair}.isdisjoint(declared)]
    unknown = [pair for pair in unknown if not {*pair}.isdisjoint(mounts_of(ready))]

    def bearing_on(assumed: Sequence[Mount]) -> list[Gun]:
        facing = {*declared, *assumed}
        away = {mount for pair in OPPOSITES if facing & {*pair} for mount in pair} - facing
        return [gun for gun in ready if gun.weapon.mount not in away]

    def manned(guns: Sequence[Gun]) -> list[Gun]:
        waiting = sorted((gun for gun in guns if gun.weapon.passenger_fired), key=_strength, reverse=True)
        return [gun for gun in guns if gun not in waiting[len(hands) :]]

    def weight(assumed: Sequence[Mount]) -> tuple[int, int]:
        guns = manned(bearing_on(assumed))
        return sum(rate_of_fire(gun.weapon) for gun in guns), sum(map(_strength, guns))

    assumed = max(itertools.product(*unknown), key=weight)
    firing = manned(bearing_on(assumed))
    crewed = sum(gun.weapon.passenger_fired for gun in firing)
    return firing, TrainFire(
        train=train.letter,
        used=(*(gun.key for gun in firing), *hands[:crewed]),
        mounts=mounts_of(firing),
        assumed=assumed,
        unmanned=len(bearing_on(assumed)) - len(firing),
        already_fired=len(asked) - len(ready),
    )


def _strength(gun: Gun) -> int:
    return gun.weapon.anti_tank


def citations(firing: Sequence[Gun], fire: TrainFire) -> tuple[str, ...]:
    mgs = any(is_mg(gun.weapon) for gun in firing)
    needs_crews = fire.unmanned or any(gun.weapon.passenger_fired for gun in firing)
    fields = (FIELD_RULES[mount] for mount in fire.mounts)
    return "FOW-T54", *fields, *cited({"FOW-T57": mgs, "FOW-T61": needs_crews})


def spend(combat: Combat, fire: TrainFire) -> None:
    fired = make_up.train_state(combat.platoons[fire.train]).fired
    pairs = bombardment_lines(combat.platoons[fire.train].teams).items()
    twins = (
        key for pair in pairs if not {*pair}.isdisjoint(fire.used) for key in pair if key not in fire.used
    )
    make_up.change_train(combat, fire.train, fired=(*fired, *fire.used, *twins))


def remember(combat: Combat, fires: Iterable[TrainFire]) -> None:
    """Unless the players step through the phases, each command stands for a turn."""
    for fire in fires if combat.context.phase is not None else ():
        spend(combat, fire)
