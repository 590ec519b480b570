"""Which units, weapons and leaders may fire. It traces no line of sight, so the panel can use it."""

from collections.abc import Collection, Iterable, Sequence

from bot.errors import Illegal
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.text import t

ADJACENT = 1


def carrier_of(piece: Counter, state: Scenario) -> Counter | None:
    """A unit carries its own firepower."""
    if piece.type != "weapon":
        return piece
    return state.unit(piece.side, piece.carrier) if piece.carrier else None


def is_armed(piece: Counter) -> bool:
    """Whether its counter has a firepower that Umpire can use."""
    is_mg = piece.weapon is not None and piece.weapon.is_mg
    return (piece.is_mmc or piece.type == "hero" or is_mg) and piece.firepower != 0


def out_of_range(distance: int) -> Illegal:
    cause = t("Out of range: {range} hexes is over twice the normal range.", range=distance)
    return Illegal(cause, rules=["ASL-78"])


def objection(piece: Counter, state: Scenario, phase: str | None, distance: int | None) -> Illegal | None:
    """Why a unit or weapon cannot fire, at `distance` if that is known."""
    carrier, name = carrier_of(piece, state), piece.name
    if carrier is None:
        return Illegal(t("Nobody carries {name}.", name=name), ["/asl place"], ["ASL-I49"])
    if unfit := unfit_to_fire(carrier):
        return unfit
    if carrier.type == "leader":
        return Illegal(t("Give the firepower of a weapon that a leader fires."), ["firepower:2"])
    if piece.weapon and piece.weapon.malfunctioned:
        return Illegal(t("{name} has malfunctioned.", name=name), rules=["ASL-I51"])
    is_heavy = piece.weapon is not None and piece.weapon.kind in ("MMG", "HMG")
    if is_heavy and phase == "advancing-fire" and carrier.moved_in == "movement":
        cause = t("{name} has moved, and cannot fire in Advancing Fire (unconfirmed).", name=name)
        return Illegal(cause, rules=["ASL-FIRE-LIMITS"])
    if not has_hands_for(carrier, [name]):
        return overloaded(carrier)
    if distance and piece.range is not None and distance > 2 * piece.range:
        return out_of_range(distance)
    return _marked(piece, phase, distance or 0)


def unfit_to_fire(unit: Counter) -> Illegal | None:
    if unit.broken:
        return Illegal(t("{name} is broken, and cannot fire.", name=unit.name), ["/asl place"])
    if unit.in_melee:
        return Illegal(t("{name} is in melee, and cannot fire.", name=unit.name), ["/asl place"])
    return None


def _marked(piece: Counter, phase: str | None, distance: int) -> Illegal | None:
    name = piece.name
    match piece.marker, phase:
        case None, _:
            return None
        case "first", "movement":
            cause = t("{name} has first fired, and so fires only within its normal range.", name=name)
            too_far = piece.range is not None and distance > piece.range
            return Illegal(cause, rules=["ASL-I54"]) if too_far else None
        case ("final", "movement") | ("first", "defensive-fire"):
            cause = t("{name} has fired, and may now fire only at an adjacent enemy.", name=name)
            return Illegal(cause, rules=["ASL-I55", "ASL-I56"]) if distance > ADJACENT else None
    return Illegal(t("{name} has already fired.", name=name), rules=["ASL-I53", "ASL-I56"])


def is_protective(piece: Counter, phase: str | None) -> bool:
    """Whether its shot would be final protective fire (ASL-I55)."""
    return piece.marker == "final" and phase == "movement"


def hands_of(unit: Counter) -> int:
    """How many a unit may use in a Player Turn, of its own firepower and its MGs (ASL-I49)."""
    return 2 if unit.type == "squad" else 1


def has_hands_for(unit: Counter, names: Iterable[str]) -> bool:
    return len({*unit.fired_with, *names}) <= hands_of(unit)


def overloaded(unit: Counter) -> Illegal:
    cause = t(
        "{name} cannot fire all that. A squad fires one MG and its own firepower, or two MGs. "
        "Others fire one or the other.",
        name=unit.name,
    )
    return Illegal(cause, rules=["ASL-I49"])


def strongest(pieces: Sequence[Counter], state: Scenario, first: Collection[str] = ()) -> list[Counter]:
    """As many as their carriers can fire together: those named `first`, and then the most firepower."""
    taken: dict[str, list[str]] = {}
    for piece in sorted(pieces, key=lambda piece: (piece.name not in first, -(piece.firepower or 0))):
        carrier = carrier_of(piece, state) or piece
        names = taken.setdefault(carrier.name, [])
        if not names or has_hands_for(carrier, [*names, piece.name]):
            names.append(piece.name)
    return [piece for piece in pieces if any(piece.name in names for names in taken.values())]


def without_needless_risk(pieces: Sequence[Counter], phase: str | None) -> list[Counter]:
    """Final protective fire may break the firer, so it is not assumed while others can fire."""
    return [piece for piece in pieces if not is_protective(piece, phase)] or list(pieces)


def may_direct(leader: Counter, names: Collection[str], phase: str | None) -> bool:
    """One unit or group a phase, and its repeat shots (ASL-I38)."""
    if leader.type != "leader" or not leader.in_good_order or leader.pinned:
        return False
    if leader.directed:
        return set(names) <= set(leader.directed)
    return leader.marker is None or (leader.marker, phase) == ("first", "defensive-fire")


def best_leader(leaders: Iterable[Counter], names: Collection[str], phase: str | None) -> Counter | None:
    """One who would make the shot worse directs it only if he is told to."""
    able = [each for each in leaders if may_direct(each, names, phase) and (each.leadership or 0) <= 0]
    return min(able, key=lambda leader: leader.leadership or 0, default=None)
