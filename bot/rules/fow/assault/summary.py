"""Where an assault stands when it ends, or stops to ask."""

from collections.abc import Iterable

from bot.rules.fow.assault import progress
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.steps import AssaultStands, Latest, Losses
from bot.rules.fow.forces import Platoon


def summary(combat: AssaultCombat, question: progress.Question | None) -> AssaultStands:
    assault = combat.assault
    stands = AssaultStands(
        result="undecided",
        round=assault.round,
        losses=tuple(_losses(each, assault.lost(each), _bailed(each)) for each in combat.platoons.values()),
        attacker=combat.attacker.label,
        defenders=_defenders(combat),
        by_card=combat.by_card,
    )
    if question:
        return stands.but(latest=_latest(combat, question))
    if combat.repulsed:
        return stands.but(result="repulsed")
    indoors = ("FOW-A76", "FOW-A77") if assault.geometry.inside else ()
    return stands.but(
        result="won",
        winners=_labels(combat, assault.striking),
        won_by=assault.won_by,
        rules=(assault.won_by, "FOW4-118")
        if combat.by_card
        else ("FOW-A71", assault.won_by, *indoors, "FOW-A75"),
    )


def _latest(combat: AssaultCombat, question: progress.Question) -> Latest:
    assault = combat.assault
    if isinstance(question, progress.DefensiveFire):
        return Latest(what="charge", who=_defenders(combat))
    if isinstance(question, progress.AllocateFire):
        return Latest(what="hits", who=(combat.attacker.label,), hits=len(question.hits))
    if isinstance(question, progress.AllocateStrikes | progress.ChooseWeapons):
        return Latest(what="hits", who=_labels(combat, combat.opposing()), hits=len(question.hits))
    if assault.won_by:
        return Latest(what="beaten", who=_labels(combat, assault.enemies(assault.striking[0])))
    if not assault.round:
        return Latest(what="closed in", who=_defenders(combat))
    if not combat.before_hits:
        return Latest(what="stands firm", who=_labels(combat, combat.opposing()))
    losses = tuple(_since(was, combat.platoons[letter]) for letter, was in combat.before_hits.items())
    return Latest(
        what="losses", who=_labels(combat, combat.before_hits), hits=len(combat.hits), losses=losses
    )


def _defenders(combat: AssaultCombat) -> tuple[str, ...]:
    """Not a platoon that is still aboard its train."""
    platoons = (combat.platoons[letter] for letter in combat.assault.defenders)
    return tuple(each.label for each in platoons if not all(team.aboard for team in each.teams))


def _labels(combat: AssaultCombat, letters: Iterable[str]) -> tuple[str, ...]:
    return tuple(combat.platoons[letter].label for letter in letters)


def _since(was: Platoon, now: Platoon) -> Losses:
    pairs = list(zip(was.teams, now.teams, strict=True))
    destroyed = sum(new.destroyed and not (old.destroyed or new.is_removed) for old, new in pairs)
    return _losses(
        now, destroyed, sum(new.bailed and not (old.bailed or new.destroyed) for old, new in pairs)
    )


def _bailed(platoon: Platoon) -> int:
    return sum(team.bailed and not team.destroyed for team in platoon.teams)


def _losses(platoon: Platoon, destroyed: int, bailed: int) -> Losses:
    left = sum(not team.destroyed for team in platoon.teams)
    return Losses(platoon=platoon.label, destroyed=destroyed, bailed=bailed, left=left)
