"""Close combat and snipers."""

from collections.abc import Iterator, Mapping
from functools import partial

from bot.present.asl.snipers import location_name
from bot.present.hexes.panel.places import numbers, own_sides, own_units, pick_side, read_form
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.asl.close_combat.fight import Fight
from bot.rules.asl.close_combat.sequence import CloseCombat
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sniper_cue import LEAST_SAN, san_of
from bot.rules.asl.snipers.attack import SniperAttack
from bot.rules.asl.snipers.counter import PlaceSniper, SniperCheck, check_drm, may_check
from bot.rules.core import Side
from bot.text import Markup, Words, t

_AMBUSH_DRMS = numbers(range(-2, 5), signed=True)


def close_combat_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    """The ATTACKER chooses the order of the locations, so they are owed by him."""
    view, phase = situation.state, situation.context.phase
    engaged = [unit for unit in own_units(view, situation) if _is_engaged(view, unit)]
    due = [unit for unit in engaged if unit.fought_in != view.player_turns]
    place = Place.OWED if situation.is_now("close-combat") else Place.MORE if phase else Place.NOW
    locations = {f"{unit.hex} {unit.floor}": unit for unit in due}
    yield Move("close combat", t("Close combat"), partial(_fight, situation, locations), place, t("Begin"))


def _is_engaged(view: Scenario, unit: Counter) -> bool:
    """A double-blind view does not say which floor a concealed unit is on."""
    return unit.type != "weapon" and any(
        other.side != unit.side and other.hex == unit.hex and other.type != "weapon"
        for other in view.units
        if other.floor == unit.floor or (view.double_blind and other.concealed)
    )


async def _fight(situation: Situation[Scenario], locations: Mapping[str, Counter], picks: Picks) -> Work:
    name = situation.state.map.layout.name
    labels = {key: location_name(name(unit.hex), unit.floor) for key, unit in locations.items()}
    unit = locations[picks.one("location", t("Which hex?"), labels)]
    key = f"{name(unit.hex)} {situation.state.player_turns}"
    drms = tuple(
        0
        if unit.in_melee
        else int(
            picks.choice(
                f"ambush {side} {key}", t("Side {n}: other ambush drm", n=side + 1), _AMBUSH_DRMS, "0"
            )
        )
        for side in (0, 1)
    )
    facts = picks.toggles(f"close {name(unit.hex)}", t("Situation"), {"hand_to_hand": t("Hand-to-hand")})
    attacker = (situation.own_side or 0) if situation.active_side is None else situation.active_side
    return CloseCombat(
        fight=Fight(hex=unit.hex, floor=unit.floor, attacker=attacker, ambush_drm=drms, **facts)
    )


def sniper_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    """Either player may roll the dr, which saves a round trip. A double-blind view shows only the enemy's."""
    view, own = situation.state, own_sides(situation)
    due = [side for side, sniper in enumerate(view.snipers) if sniper.due or sniper.drawn_to]
    due = [side for side in due if side in own or view.double_blind or view.snipers[side].hex]
    yield Move("sniper", t("Sniper"), partial(_attack, due, uncued=False), Place.OWED, button=None)
    checkers = {side: units for side in own if (units := may_check(view, side, situation.context))}
    yield Move("sniper check", t("Sniper check"), partial(_check, checkers))
    is_wanted = any((san_of(view, side) or 0) >= LEAST_SAN and not view.snipers[side].placed for side in own)
    place = Place.NOW if is_wanted else Place.MORE
    yield Move("place sniper", t("Place the sniper"), partial(_place, situation), place, button=None)
    sides = [1 - side for side in own] if view.double_blind else list(own)
    title = t("Roll for the enemy sniper") if view.double_blind else t("Roll for your sniper")
    yield Move("any sniper", title, partial(_attack, sides, uncued=True), Place.MORE)


async def _attack(sides: list[Side], picks: Picks, *, uncued: bool) -> Work:
    return SniperAttack(side=pick_side(picks, sides), uncued=uncued)


async def _check(checkers: Mapping[Side, list[Counter]], picks: Picks) -> Work:
    side = pick_side(picks, checkers)
    options: dict[str, Words] = {unit.name: unit.name for unit in checkers[side]}
    idle = [unit.name for unit in checkers[side] if not (unit.fired or unit.marker or unit.moved_in)]
    names = picks.many("units", t("Who checks?"), options, idle)
    drm = check_drm([unit for unit in checkers[side] if unit.name in names])
    picks.preview(lambda: [t("**DRM** {drm}", drm=Markup(f"{drm:+}"))])
    return SniperCheck(side=side, units=names)


async def _place(situation: Situation[Scenario], picks: Picks) -> Work:
    side, layout = pick_side(picks, own_sides(situation)), situation.state.map.layout
    field = Field(t("Hex"), hint=t("Such as {hex}", hex=layout.example), limit=20)
    (typed,) = picks.form("hex", t("Place the sniper"), field)
    return PlaceSniper(side=side, hex=read_form(picks, partial(layout.read, typed.strip())))
