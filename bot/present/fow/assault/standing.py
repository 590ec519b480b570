"""The verdict of each message of an assault: what has just happened, or who has won."""

from collections.abc import Iterable

from bot.present.fow.shooting import harm, hits_on
from bot.present.fow.teams import NEXT_UNIT, all_called, called
from bot.present.passages import Passage, passage
from bot.rules.fow.assault.steps import AssaultStands, Latest, Losses
from bot.rules.fow.assault.victory import CARD_RULES, RULES, Victory
from bot.text import Markup, Words, bold, join, t, tc

_WHY_WON = {
    RULES[Victory.NOBODY_NEAR]: t('The assault was won because no enemy team was left within 4".'),
    RULES[Victory.ONLY_DISABLED]: t('The assault was won because no enemy within 4" could still fight.'),
    RULES[Victory.ONLY_TANKS]: t(
        "The assault was won because only tanks faced tanks, which cannot hit each other."
    ),
    RULES[Victory.BROKE_OFF]: t("The assault was won because the enemy did not counterattack."),
    RULES[Victory.TANK_TERROR]: t("The assault was won because the enemy fled from the tanks."),
    CARD_RULES[Victory.NOBODY_NEAR]: t(
        "The assault was won because no striker could charge into an enemy still able to fight."
    ),
    CARD_RULES[Victory.BROKE_OFF]: t("The assault was won because the enemy did not counterattack."),
}


@passage.register
def _stands(step: AssaultStands) -> Passage:
    if step.result == "undecided":
        return _undecided(step)
    sides = (step.attacker, *step.defenders)
    shown = [each for each in step.losses if each.destroyed or each.bailed or each.platoon in sides]
    if step.result == "won":
        verdict, working = _won(step)
    else:
        verdict, working = t("**The charge fails**"), ()
    return Passage(
        verdict,
        working,
        subtitle=_tally(shown, "\n") if shown else None,
        tone="neutral" if not step.attacker else "success" if step.attacker in step.winners else "failure",
        next_move=("assault", NEXT_UNIT),
        why=(_WHY_WON[step.won_by],) if step.won_by in _WHY_WON else (),
    )


def _won(step: AssaultStands) -> tuple[Words, tuple[Words, ...]]:
    """Morale comes after the victory, so a winner may not live to consolidate."""
    gone = [each.platoon for each in step.losses if each.platoon in step.winners and not each.left]
    if len(gone) == len(step.winners):
        return bold(t("Assault won by {who}, but no team is left", who=all_called(gone))), ()
    advice = t('Consolidate 4", staying 2" from enemies. Near a fresh enemy, you may assault again.')
    if step.by_card:
        advice = t('Consolidate 4", staying 2" from enemies.')
    return t("**Assault won by {who}**", who=all_called(step.winners)), (join("", [Markup("\n"), advice]),)


def _undecided(step: AssaultStands) -> Passage:
    harmed = [each for each in step.losses if each.destroyed or each.bailed]
    notes = (t("So far: {losses}", losses=_tally(harmed, " · ")),) if harmed else ()
    if step.latest is None:
        verdict = t("**Assault, round {n}**", n=step.round) if step.round else t("**Assault: the charge**")
        return Passage(verdict, notes=notes)
    sides = t(
        "{attacker} assaults {defenders}",
        attacker=called(step.attacker),
        defenders=all_called(step.defenders),
    )
    # At the charge, the working's one line names the attacker.
    subtitle = None if step.latest.what == "charge" else sides
    return Passage(bold(_latest(step.latest)), subtitle=subtitle, notes=notes)


def _latest(latest: Latest) -> Words:
    who = all_called(latest.who)
    if latest.what == "losses" and latest.hits:
        harmed = [each for each in latest.losses if each.destroyed or each.bailed]
        tolls = [(called(each.platoon), harm(each.destroyed, each.bailed)) for each in harmed]
        return join(
            "; ", (join(": ", [name, join(", ", toll)]) for name, toll in tolls or [(who, harm(0, 0))])
        )
    return {
        "charge": t("Assault on {who}", who=who),
        "closed in": t("The charge goes home"),
        "stands firm": t("{who} may counterattack", who=who),
        "beaten": t("{who} is beaten", who=who),
    }.get(latest.what) or hits_on(who, latest.hits)


def _tally(all_losses: Iterable[Losses], separator: str) -> Words:
    return join(separator, map(_losses, all_losses))


def _losses(losses: Losses) -> Words:
    parts = [tc("teams", "{n} lost", n=losses.destroyed)] if losses.destroyed else []
    if losses.bailed:
        parts.append(tc("teams", "{n} bailed out", n=losses.bailed))
    told = [*parts, tc("teams", "{n} left", n=losses.left)] if parts else [t("no losses")]
    return join(": ", [called(losses.platoon), join(", ", told)])
