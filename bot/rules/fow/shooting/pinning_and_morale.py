"""What fire does to a platoon as a whole: pinning it, and then testing its morale."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from bot.rules.core import Step, cited
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, TeamType
from bot.rules.fow.shooting.saves import Hit
from bot.rules.fow.special_rules import Note
from bot.rules.records import Value


class HitsCounted(Step):
    kind = "fow.shooting.hits_counted"

    platoon: str
    hits: int
    """In this Shooting Step so far."""
    needed: int
    armoured: bool


class Toll(Value):
    platoon: str
    destroyed: tuple[str, ...]
    bailed: tuple[str, ...]
    left: int
    pinned: bool
    morale_waits: bool


class FireEnded(Step):
    kind = "fow.shooting.ended"

    hits: int
    tolls: tuple[Toll, ...]
    """The platoons fired at, and any whose passengers died."""
    shooter: str = ""
    bombardment: Literal["ranged in", "failed"] | None = None


def pin(combat: Combat, letter: str, hits: int, *, needed: int | None = None) -> None:
    """Count hits, saved or not. It comes before losses, which could take a big platoon below 15 teams."""
    if not hits:
        return
    platoon = combat.platoons[letter]
    total, needed = platoon.hits_taken + hits, needed or platoon.hits_to_pin
    pinned = platoon.pinned or (total >= needed and platoon.can_be_pinned)
    if not platoon.hits_taken and (platoon.rules.has_cards or platoon.soviet):
        combat.change_platoon(letter, teams_when_hit=platoon.size_for_pinning)
    combat.change_platoon(letter, hits_taken=total, pinned=pinned)
    counted = HitsCounted(
        platoon=platoon.label, hits=total, needed=needed, armoured=not platoon.can_be_pinned
    )
    rules = cited({"FOW4-69": True, "FOW4-70": needed > 5, "FOW4-71": counted.armoured})
    if not any(team.type is TeamType.AIRCRAFT for team in platoon.teams):
        combat.steps.append(counted.but(rules=rules if platoon.rules.has_cards else ("FOW-PINNING",)))


def hits_that_pin(hits: Iterable[Hit]) -> int | None:
    """One, if a flame-thrower scored it (FOW4-137). None is the platoon's own number."""
    return 1 if any(Note.FLAME_THROWER in hit.notes for hit in hits) else None


def close_fire(
    combat: Combat,
    before: Sequence[Platoon],
    targets: Collection[str],
    hits: int,
    *,
    more_to_come: bool,
    bombardment: Literal["ranged in", "failed"] | None = None,
) -> None:
    """Check morale if the Shooting Step ends here, and report what has changed since `before`.

    The first of those platoons is the one that fired.
    """
    combat.replace_leaders()
    tolls = []
    for was in before:
        if was.letter in targets or _lost(was, combat.platoons[was.letter]):
            # A typed platoon is forgotten before the phase ends, so it cannot wait for that.
            waits = more_to_come or (combat.context.phase == "shooting" and was.deployed)
            if not waits:
                combat.check_morale(was.letter)
                combat.change_platoon(was.letter, hits_taken=0)
            tolls.append(_toll(was, combat.platoons[was.letter], waits=waits))
    rules = cited({"FOW-MORALE": any(toll.morale_waits for toll in tolls)})
    combat.steps.append(
        FireEnded(
            hits=hits, tolls=tuple(tolls), shooter=before[0].label, bombardment=bombardment, rules=rules
        )
    )


def _toll(was: Platoon, now: Platoon, *, waits: bool) -> Toll:
    pairs = zip(was.teams, now.teams, strict=True)
    return Toll(
        platoon=now.label,
        destroyed=_lost(was, now),
        bailed=tuple(new.id for old, new in pairs if new.bailed and not (old.bailed or new.destroyed)),
        left=sum(not team.destroyed for team in now.teams),
        pinned=now.pinned and not now.is_destroyed,
        morale_waits=waits and now.owes_morale,
    )


def _lost(was: Platoon, now: Platoon) -> tuple[str, ...]:
    pairs = zip(was.teams, now.teams, strict=True)
    return tuple(new.id for old, new in pairs if new.destroyed and not (old.destroyed or new.is_removed))
