"""Words for an assault's course, from the charge to its result."""

from bot.present.dice.faces import Face, row
from bot.present.fow.teams import all_called, called, ids, section
from bot.present.passages import Passage, passage
from bot.rules.fow.assault.steps import Event, Happened, MotivationRolled
from bot.rules.fow.combat import TrainLost
from bot.text import Code, Words, join, t, tn

_ABOUT_TEAMS = (
    Event.CAPTURED,
    Event.MAY_BE_CAPTURED,
    Event.INDEPENDENTS_LEAVE,
    Event.STAYS_PINNED,
    Event.DIES_WITH_CAR,
    Event.CANNOT_CHARGE,
    Event.ON_SIDE_ARMOUR,
    Event.ON_TOP_ARMOUR,
    Event.SPARED,
    Event.LOST_INSTEAD,
)


def _event(event: Event, who: Words, n: int) -> Words:
    return {
        Event.CHARGES: t('**{who} charges** up to 4"', who=who),
        Event.HOLDS_FIRE: t("{who}: no defensive fire", who=who),
        Event.NO_WEAPONS: t("{who}: no weapons listed, so no fire", who=who),
        Event.OPENS_FIRE: section(t("Defensive fire from {who}", who=who)),
        Event.STRIKES: section(t("Round {n}", n=n)),
        Event.COUNTERATTACKS: section(t("Round {n}: counterattack", n=n)),
        Event.MAY_PUSH_IN: t("After a kill at a wall or opening, you may push in"),
        Event.UNHIT: t("{who}: not hit, so no motivation test", who=who),
        Event.MUST_LEAVE: t("{who}: soft vehicles and independent teams cannot counterattack", who=who),
        Event.INDEPENDENTS_LEAVE: t("{who}: independent, so must break off", who=who),
        Event.BREAKS_OFF: t('**Break off** {who}: over 4" away, pinned', who=who),
        Event.PINNED_BY_HITS: tn(
            '{n} hit pins {who}: fall back out of 2"', '{n} hits pin {who}: fall back out of 2"', n, who=who
        ),
        Event.FALLS_BACK: t('{who} is stopped: fall back out of 2"', who=who),
        Event.STAYS_PINNED: t("{who}: pinned, so left behind", who=who),
        Event.STALLS: t("{who} has no team left to press the charge", who=who),
        Event.ALL_IN_REACH: t("All teams are taken to get into reach"),
        Event.TRAIN_BREAKS_OFF: t(
            '**Break off** {who}: it may run up to 16" through the enemy, or stay', who=who
        ),
        Event.TRAIN_IS_STUCK: t('**Break off** {who} cannot move: parts within 4" are captured', who=who),
        Event.TRAIN_STANDS: t('↳ {who} stands still; parts within 2" strike', who=who),
        Event.DISMOUNTS: t("{who} dismounts", who=who),
        Event.DETACHES: t("{who} detaches for good", who=who),
        Event.DIES_WITH_CAR: t("{who}: destroyed with the infantry car", who=who),
        Event.CAPTURED: t("**Captured** {who}", who=who),
        Event.MAY_BE_CAPTURED: t(
            '{who}: captured if still within 4". The owner marks that with {command}.',
            who=who,
            command=Code("/fow correct"),
        ),
        Event.WINNER_PINNED: t("{who}: pinned, having been hit (house rule)", who=who),
        Event.ARMOUR_BREAKS_OFF: t('**Break off** {who}: over 4" away', who=who),
        Event.NOT_PINNED: t("**Not pinned** {platoon} is fully armoured", platoon=who),
        Event.ARMOUR_GOES_ON: t("{who}: pinned, but its armour may still move, charge and bombard", who=who),
        Event.LEAVES_FOXHOLES: t("{who}: no longer dug in", who=who),
        Event.FIRED_HALTED: t(
            "⚠ {who} shot at its halted ROF this turn: those teams may not charge", who=who
        ),
        Event.SPARED: t("{who}: back in the fight", who=who),
        Event.LOST_INSTEAD: t("{who}: destroyed instead", who=who),
    }[event]


def _card_event(event: Event, who: Words, n: int) -> Words | None:
    """Fourth edition's words, where they differ."""
    return {
        Event.CHARGES: t('**{who} charges** up to {n}"', who=who, n=n),
        Event.CANNOT_CHARGE: t("{who}: cannot charge, so left behind", who=who),
        Event.PINNED_BY_HITS: t("{n} hits pin {who}: fall back", who=who, n=n),
        Event.PINNED_BY_FLAME: t("Flame pins {who}, but does not stop the charge", who=who),
        Event.FALLS_BACK: t("{who} is stopped: fall back", who=who),
        Event.ON_SIDE_ARMOUR: t("{who}: own weapon, on side armour", who=who),
        Event.ON_TOP_ARMOUR: t("{who}: AT 2 and FP 1+, on top armour", who=who),
        Event.MUST_LEAVE: t("{who}: unarmoured, so must break off", who=who),
        Event.BREAKS_OFF: t('**Break off** {who}: over 6" away or be captured; pinned', who=who),
        Event.ARMOUR_BREAKS_OFF: t('**Break off** {who}: over 6" away or be captured', who=who),
        Event.MAY_BE_CAPTURED: t(
            '{who}: captured if still within 6". The owner marks that with {command}.',
            who=who,
            command=Code("/fow correct"),
        ),
    }.get(event)


def _why(event: Event, who: Words, n: int) -> tuple[Words, ...]:
    reasons = {
        Event.CHARGES: t("{who} charges, and the defenders may fire before it strikes.", who=who),
        Event.UNHIT: t("{who} took no hit, so it may counterattack without a test.", who=who),
        Event.PINNED_BY_HITS: tn(
            "Defensive fire scored {n} hit, enough to pin {who}, saved or not.",
            "Defensive fire scored {n} hits, enough to pin {who}, saved or not.",
            n,
            who=who,
        ),
        Event.FALLS_BACK: t("Defensive fire destroyed or bailed out two or more vehicles of {who}.", who=who),
    }
    return (reasons[event],) if event in reasons else ()


@passage.register
def _happened(step: Happened) -> Passage:
    about_teams = step.event in _ABOUT_TEAMS or (step.by_card and step.event is Event.MUST_LEAVE)
    who = ids(step.who) if about_teams else all_called(step.who)
    line = _card_event(step.event, who, step.number) if step.by_card else None
    line = line or _event(step.event, who, step.number)
    if step.event in (Event.MAY_PUSH_IN, Event.ALL_IN_REACH):
        return Passage(notes=(line,))
    told = join(" ", [line, t("(orders)")]) if step.by_orders else line
    return Passage(working=(told,), why=_why(step.event, who, step.number))


@passage.register
def _train_lost(step: TrainLost) -> Passage:
    if step.removed:
        return Passage(
            working=(t("{who} steams away: remove it, wrecks and passengers too", who=called(step.train)),)
        )
    return Passage(working=(t("{who} is wrecked where it stands", who=called(step.train)),))


@passage.register
def _motivation(step: MotivationRolled) -> Passage:
    hardest = min(nerve.needed for nerve in step.platoons)
    dice = row(
        (Face(face, face < hardest, rerolled=place > 0) for place, face in enumerate(step.faces)), sort=False
    )
    results = [
        t("{who} passes, needing {needed}+", who=called(nerve.platoon), needed=nerve.needed)
        if nerve.passed
        else t("{who} fails, needing {needed}+", who=called(nerve.platoon), needed=nerve.needed)
        for nerve in step.platoons
    ]
    if step.by_card:
        line = t("**Counterattack** {dice} → {results}", dice=dice, results=join(", ", results))
        reason = t("One die is compared with each unit's Counterattack rating, whether or not it was hit.")
        return Passage(working=(line,), why=(reason,))
    why = tuple(
        t(
            "Having been hit, {who} needed {needed}+ on its motivation to counterattack.",
            who=called(nerve.platoon),
            needed=nerve.needed,
        )
        for nerve in step.platoons
    )
    line = t("**Motivation** {dice} → {results}", dice=dice, results=join(", ", results))
    return Passage(working=(line,), why=why)
