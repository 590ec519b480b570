"""Everything about a shot that is known before the dice: its firepower and each modifier."""

from collections.abc import Collection, Iterable, Iterator
from math import prod
from typing import Literal

from bot.errors import Illegal
from bot.rules.asl.fire.eligibility import out_of_range
from bot.rules.asl.fire.group import Group
from bot.rules.asl.fire.line_of_fire import LineOfFire
from bot.rules.asl.fire.targets import movers
from bot.rules.asl.fire.tem import HEIGHT, Cover, cover_of, hexside_tem
from bot.rules.asl.fire_order import MOVING, FireOrder
from bot.rules.asl.ift import Cowering
from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE
from bot.rules.asl.pieces import Counter
from bot.rules.asl.visibility import visibility_of
from bot.rules.core import Context, cited
from bot.rules.records import Value
from bot.text import t

Factor = Literal[
    "same hex", "point blank", "long range", "concealed", "gunflash", "advancing", "pinned", "fired already"
]
Source = Literal["terrain", "hindrance", "night", "moving in open", "no assault movement", "leader", "other"]
Exemption = Literal["indirect", "own hex", "height advantage", "bocage", "tall terrain"]
Caveat = Literal[
    "normal range",
    "terrain height",
    "smoke",
    "advice",
    "levels",
    "overruled",
    "close",
    "close hindrance",
    "unrated",
    "road",
    "assault fire",
    "melee",
]

POINT_BLANK_RISE = 1
"""An adjacent target more levels up than this is not at point blank."""
_MULTIPLIERS: dict[Factor, float] = {"same hex": 3, "point blank": 2}
"""Every other factor halves."""
_EXEMPTING_RULES: dict[Exemption, str] = {
    "indirect": "ASL-42",
    "tall terrain": "ASL-43",
    "height advantage": "ASL-44",
    "bocage": "ASL-45",
    "own hex": "ASL-46",
}


def _scaled(firepower: float, factors: Iterable[Factor]) -> float:
    return firepower * prod(_MULTIPLIERS.get(factor, 0.5) for factor in factors)


class Share(Value):
    """What one unit or weapon adds to an attack."""

    name: str
    base: int
    factors: tuple[Factor, ...]
    """Besides those of the whole attack."""


class ShotModifiers(Value):
    base: float
    range: int | None
    terrain: str | None
    factors: tuple[Factor, ...]
    modifiers: dict[Source, int]
    exemption: Exemption | None
    """Why a shot at night takes no +1."""
    cowering: Cowering
    caveats: tuple[Caveat, ...]
    rules: tuple[str, ...]
    firer: str | None = None
    target: str | None = None
    """The units, where the order named them and not their hexes."""
    ends: tuple[str, str] | None = None
    """The firer's hex and the target's."""
    shares: tuple[Share, ...] = ()
    """Empty if the firepower was typed."""
    leaders: tuple[str, ...] = ()
    cover: str | None = None
    """What gives the TEM, if not `terrain`."""
    entrenched_drm: int | None = None
    """The whole DRM against any entrenched units, where the others are not."""
    residual_loss: int | None = None
    """The columns that its residual firepower loses. None if it leaves none."""
    protective: tuple[str, ...] = ()
    """The units that risk final protective fire."""
    close_at: str | None = None
    second_terrain: str | None = None

    @property
    def firepower(self) -> float:
        own = sum(_scaled(share.base, share.factors) for share in self.shares) if self.shares else self.base
        return _scaled(own, self.factors)

    @property
    def drm(self) -> int:
        return sum(self.modifiers.values())

    def without(self, names: Collection[str]) -> "ShotModifiers":
        kept = tuple(share for share in self.shares if share.name not in names)
        return self if kept == self.shares else self.but(shares=kept, base=sum(each.base for each in kept))

    def at_concealed(self) -> "ShotModifiers":
        """Concealment and a gunflash halve once between them."""
        halved = {"concealed", "gunflash"} & set(self.factors)
        return self if halved else self.but(factors=(*self.factors, "concealed"))


def shot_modifiers(order: FireOrder, group: Group, context: Context) -> ShotModifiers:
    """Each member has its own firepower, and the worst line's DRM serves for all (ASL-I44, ASL-I45)."""
    shares, factors = _firepower(order, group, context)
    shots = [_along(order, group, line, context).but(shares=shares, factors=factors) for line in group.lines]
    worst, line = max(zip(shots, group.lines, strict=True), key=lambda pair: pair[0].drm)
    starts = " ".join(dict.fromkeys(each.hexes[0] for each in group.lines if each.hexes))
    caveats = [caveat for each in shots for caveat in each.caveats]
    is_special = any(unit.exhausted or unit.heroic or unit.type == "hero" for unit in group.firers)
    if is_special or any(each.piece.weapon and each.piece.weapon.captured for each in group.members):
        caveats.append("unrated")
    if "advancing" in factors and any(each.piece.type == "squad" for each in group.members):
        caveats.append("assault fire")
    if (
        line.has_road
        and line.terrain == "woods"
        and order.tem is None
        and _is_at_a_mover(order, line, context)
    ):
        caveats.append("road")
    shot = worst.but(
        base=order.firepower or sum(share.base for share in shares),
        firer=group.name,
        ends=(starts, worst.ends[1]) if worst.ends else None,
        caveats=tuple(dict.fromkeys(caveats)),
        close_at=next(filter(None, (each.close_at for each in group.lines)), None),
        leaders=tuple(leader.name for leader in group.leaders),
        protective=tuple(unit.name for unit in group.protective(context.phase)),
    )
    return shot.but(rules=tuple(dict.fromkeys([*_citations(order, line, shot), *_group_rules(group, shot)])))


def _along(order: FireOrder, group: Group, line: LineOfFire, context: Context) -> ShotModifiers:
    """The DRM along one line."""
    leader = group.leadership if order.leader is None else order.leader
    cover = cover_of(order, line, context.answers, entrenched=line.entrenched)
    exemption = _exemption(order, line, cover) if line.night else None
    night = int(line.night and exemption is None)
    hindrance = _hindrance(order, line, night)

    def under(cover: Cover) -> dict[Source, int]:
        return {
            "terrain": cover.tem,
            "hindrance": hindrance,
            "night": night,
            **_movement(order, line, context, is_exposed=cover.is_open and not hindrance),
            "leader": leader or 0,
            "other": order.drm,
        }

    is_mixed = not line.entrenched and any(unit.entrenched for unit in line.targets)
    dug_in = cover_of(order, line, context.answers, entrenched=True) if is_mixed else cover
    at_a_mover = _is_at_a_mover(order, line, context) and not order.is_indirect
    outside = max(0, hindrance - line.smoke_there) + hexside_tem(order, line)
    return ShotModifiers(
        base=0,
        range=line.range,
        terrain=line.terrain,
        second_terrain=line.second_terrain,
        cover=cover.name,
        factors=(),
        modifiers={source: drm for source, drm in under(cover).items() if drm},
        entrenched_drm=sum(under(dug_in).values()) if dug_in != cover else None,
        residual_loss=outside + max(0, leader or 0) + max(0, order.drm) if at_a_mover else None,
        exemption=exemption,
        cowering="exempt" if leader is not None or order.is_indirect else order.cowering or group.cowering,
        caveats=() if order.is_indirect else tuple(_caveats(order, line, night)),
        rules=(),
        target=line.goal.name if line.goal else None,
        ends=line.hexes,
    )


def _firepower(
    order: FireOrder, group: Group, context: Context
) -> tuple[tuple[Share, ...], tuple[Factor, ...]]:
    """The shares, and the factors that all of them have."""
    if order.is_indirect:
        return (), ()
    if not group.members:
        line = group.lines[0]
        if line.range and order.normal_range and line.range > 2 * order.normal_range:
            context.forbid(out_of_range(line.range))
        return (), tuple(_factors(order, line, order.normal_range, line.firer, context))
    shares = []
    for piece, carrier, line in group.members:
        own = list(_factors(order, line, order.normal_range or piece.range, carrier, context))
        if piece.marker in ("first", "final"):  # ASL-I54 to I56
            own.append("fired already")
        shares.append(Share(name=piece.name, base=piece.firepower or 0, factors=tuple(own)))
    common = tuple(factor for factor in shares[0].factors if all(factor in each.factors for each in shares))
    rest = (each.but(factors=tuple(one for one in each.factors if one not in common)) for each in shares)
    return tuple(rest), common


def _factors(
    order: FireOrder, line: LineOfFire, normal_range: int | None, firer: Counter | None, context: Context
) -> Iterator[Factor]:
    if line.range == 0:
        yield "same hex"
    elif line.range == 1 and line.rise <= POINT_BLANK_RISE:
        yield "point blank"
    elif line.range and normal_range and line.range > normal_range:
        yield "long range"
    if line.by_gunflash:
        yield "gunflash"
    elif line.concealed:
        yield "concealed"
    if context.phase == "advancing-fire" if order.advancing is None else order.advancing:
        yield "advancing"
    if firer and firer.pinned:  # ASL-I33
        yield "pinned"


def _is_at_a_mover(order: FireOrder, line: LineOfFire, context: Context) -> bool:
    return bool(set(MOVING) & set(order.situation) or movers(line.targets, context.phase))


def _movement(order: FireOrder, line: LineOfFire, context: Context, *, is_exposed: bool) -> dict[Source, int]:
    """FFMO and FFNAM, by the players' word or by how the targets moved (ASL-I46 to I48)."""
    said = order.situation
    afoot = [unit for unit in movers(line.targets, context.phase) if not (unit.pinned or unit.vehicle)]
    if order.is_indirect and not {"residual", "fire lane", "artillery"} & set(said):
        afoot = []
    is_hasty = any(not unit.assault_moved for unit in afoot) and "assault movement" not in said
    return {
        "moving in open": -int(is_exposed and bool(afoot or "moving in open" in said)),
        "no assault movement": -int(is_hasty or "no assault movement" in said),
    }


def _exemption(order: FireOrder, line: LineOfFire, cover: Cover) -> Exemption | None:
    if order.is_indirect:
        return "indirect"
    if line.range == 0:
        return "own hex"
    for claimed in ("height advantage", "bocage", "tall terrain"):
        if claimed in order.situation:
            return claimed
    if cover.name == HEIGHT:
        return "height advantage"
    if "bocage" in line.hexsides and line.wall_advantage:
        return "bocage"
    return "tall terrain" if line.top >= 1 else None


def _hindrance(order: FireOrder, line: LineOfFire, night: int) -> int:
    in_the_hex = line.smoke_there if "residual" in order.situation else 0
    hindrance = (
        (line.los.hindrance if line.los else in_the_hex) if order.hindrance is None else order.hindrance
    )
    if hindrance + night >= BLOCKING_HINDRANCE and not (order.clear_los or order.is_indirect):
        cause = (
            t("No line of sight: hindrances of +{drm} and the night's +1 reach +6.", drm=hindrance)
            if hindrance < BLOCKING_HINDRANCE
            else t("No line of sight: hindrances total +{drm}, and +6 blocks.", drm=hindrance)
        )
        raise Illegal(cause, ["clear_los:True"], ["ASL-77", "A-L"])
    return hindrance


def _caveats(order: FireOrder, line: LineOfFire, night: int) -> Iterator[Caveat]:
    if order.firepower and order.normal_range is None and (line.range is None or line.range > 1):
        yield "normal range"
    if night and line.terrain is None and order.tem:
        yield "terrain height"
    if line.friends:
        yield "melee"
    if order.hindrance is None and line.through_smoke:
        yield "smoke"
    if order.clear_los:
        yield "overruled"
    elif line.los and line.los.close:
        yield "close"
    elif line.los and line.los.close_hindrance and order.hindrance is None:
        yield "close hindrance"
    elif line.los and not line.los.on_artwork:
        yield "levels" if line.rise else "advice"


def _citations(order: FireOrder, line: LineOfFire, shot: ShotModifiers) -> tuple[str, ...]:
    rules = list(line.los.rules if line.los else ())
    if line.conditions:
        rules += visibility_of(line.conditions).rules
        if line.conditions.gunflash and not line.by_gunflash:
            rules.append("ASL-51")
    rules += ["ASL-78", "ASL-79"]
    if "gunflash" in shot.factors:
        rules += ["ASL-23", "ASL-24", "A-I"]
    if shot.exemption:
        rules.append(_EXEMPTING_RULES[shot.exemption])
    elif line.night:
        rules += ["ASL-29", "ASL-30", "ASL-47", "ASL-48"]
    if "hindrance" in shot.modifiers and "ASL-76" not in rules:
        rules.append("ASL-76")
    too_high = line.range == 1 and line.rise > POINT_BLANK_RISE
    at_a_mover = {"moving in open", "no assault movement"} & set(shot.modifiers)
    return (
        *rules,
        *cited(
            {
                "ASL-TEM": "terrain" in shot.modifiers and order.tem is None,
                "ASL-I46": "no assault movement" in shot.modifiers,
                "ASL-I47": "moving in open" in shot.modifiers,
                "ASL-I48": at_a_mover,
                "ASL-I28": "residual" in order.situation,
                "ASL-FIRE": too_high or "same hex" in shot.factors or "smoke" in shot.caveats,
                "ASL-FIRE-LIMITS": line.friends,
            }
        ),
    )


def _group_rules(group: Group, shot: ShotModifiers) -> tuple[str, ...]:
    factors = {*shot.factors, *(factor for share in shot.shares for factor in share.factors)}
    return cited(
        {
            "ASL-I33": "pinned" in factors,
            "ASL-I38": group.leaders,
            "ASL-I44": len(group.firers) > 1,
            "ASL-I45": len(group.lines) > 1,
            "ASL-I54": "fired already" in factors,
            "ASL-I55": shot.protective,
        }
    )
