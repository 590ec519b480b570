"""Words for what befell units, and for the checks that they owe."""

from collections.abc import Iterator, Sequence

from bot.present.hexes.units import placed_line
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button
from bot.rules.asl.counters import describe
from bot.rules.asl.fire.checks import Checked, FireTaken, TakeFire
from bot.rules.asl.morale import Fate, Mishap, Roll, Special
from bot.text import Markup, Words, bold, join, t, tc, tn

TAKE_A_CHECK = ("check", t("Take a check"))
_MISHAPS: dict[Mishap, Words] = {
    "eliminated": tc("ASL unit", "eliminated"),
    "reduced": t("reduced to a half-squad"),
    "wounded": t("takes a wound"),
    "broken": tc("ASL unit", "broken"),
    "pinned": tc("ASL unit", "pinned"),
    "unchecked": t("not yet checked"),
    "replaced": t("drops in quality"),
    "split": t("splits into two half-squads"),
    "disrupted": t("is disrupted"),
    "hero": t("brings forth a hero"),
    "heroic": t("turns heroic"),
    "hardened": t("is battle hardened"),
    "fanatic": t("turns fanatic"),
    "berserk": t("goes berserk"),
    "surrenders": t("surrenders"),
    "rallied": t("rallies"),
}
CHECKS: dict[str, Words] = {
    "LLMC": t("LLMC: leader killed"),
    "LLTC": t("LLTC: leader broken"),
    "ELR": t("ELR test"),
    "HoB": t("Heat of battle"),
    "quality": t("New quality"),
}
_HEAT = t("What a heat of battle result does to a counter is unconfirmed.")
_NOTES: dict[Mishap | Special, Words] = {
    "wounded": t("A first wound worsens morale and leadership by 1 (unconfirmed)."),
    "split": t("Split on the side's ELR. Check whether the scenario gives this squad its own."),
    "hero": _HEAT,
    "heroic": _HEAT,
    "hardened": _HEAT,
    "fanatic": _HEAT,
    "berserk": t("Play out the berserk charge yourselves, and a berserk leader's effect on his stack."),
    "surrenders": t("Marked broken and disrupted (unconfirmed). Settle its capture yourselves."),
    "commissar": t("A commissar's effect on his location is not applied: correct this if it matters."),
    "raised morale": t("Morale is taken as 10 if berserk, and 1 higher if fanatic (unconfirmed)."),
    "japanese": t(
        "The Japanese rules for step reduction and leaders are not applied: correct this if needed."
    ),
}


def result_words(result: str | None) -> Words:
    if result is None:
        return t("No effect")
    if result in CHECKS:
        return CHECKS[result]
    if result == "PTC":
        return t("PTC: pin check")
    if result == "NMC":
        return t("NMC: morale check")
    if result.endswith("MC"):
        return t("{result}: morale check at +{drm}", result=result, drm=result[0])
    if result.startswith("K/"):
        return t("{result}: one reduced, morale check at +{drm}", result=result, drm=result[-1])
    return tn(
        "{n}KIA: {n} unit dies, the rest break", "{n}KIA: {n} units die, the rest break", int(result[0])
    )


def outcome_of(fate: Fate) -> Words:
    return join(", ", (_MISHAPS[mishap] for mishap in fate.mishaps)) if fate.mishaps else t("no effect")


def verdict_of(fate: Fate) -> Words:
    return bold(join(": ", [fate.unit.name, outcome_of(fate)]))


def fate_lines(fate: Fate) -> Iterator[Words]:
    loss = [Markup(fate.check)] if fate.check in ("LLMC", "LLTC") else []
    who = join(", ", [bold(fate.unit.name), *loss])
    only_owes = fate.owes and not (fate.dice or fate.mishaps)
    yield who if only_owes else join(": ", [who, outcome_of(fate)])
    yield from dice_of(fate)


def _faces(dice: Roll, drm: int) -> Words:
    return join(" ", [*dice, *([Markup(f"{drm:+}")] if drm else [])])


def dice_of(fate: Fate) -> Iterator[Words]:
    if fate.selection:
        yield t("Random selection: {face}", face=fate.selection)
    if fate.dice and fate.unit.morale:
        yield t(
            "**Check** {dice} → {final} against morale {morale}",
            dice=_faces(fate.dice, fate.drm),
            final=sum(fate.dice) + fate.drm,
            morale=fate.unit.morale,
        )
    for severity in fate.severities:
        yield t("**Wound** dr {final}: 5 or more kills", final=severity)
    if heat := fate.heat:
        final = sum(heat.dice) + heat.drm
        yield t("**Heat of battle** {dice} → {final}", dice=_faces(heat.dice, heat.drm), final=final)
    yield from _owed(fate)


def _owed(fate: Fate) -> Iterator[Words]:
    for check in fate.owes:
        if not fate.is_left:
            yield t("**Owed** {check}", check=result_words(check))
        elif check == "ELR" and fate.dice and fate.unit.morale:
            margin = sum(fate.dice) + fate.drm - fate.unit.morale
            yield t("Failed by {margin}: it drops in quality if its ELR is less.", margin=margin)
        else:
            yield t("**Left to you** {check}", check=result_words(check))


def notes_on(fates: Sequence[Fate]) -> tuple[Words, ...]:
    """The small print under them."""
    found = {each for fate in fates for each in (*fate.mishaps, fate.special)}
    notes = [words for each, words in _NOTES.items() if each in found]
    if any(fate.owes and not fate.is_left for fate in fates):
        notes.append(t("A figure is missing. The owner gives it with **Take a check** on `/play`."))
    if any(fate.is_left and "LLMC" in fate.owes for fate in fates):
        notes.append(t("An LLMC needs the broken side's morale, which is typed as in `7/8`."))
    return tuple(notes)


def why_checked(fate: Fate) -> Iterator[Words]:
    if fate.dice and fate.unit.morale:
        yield t(
            "{name} rolled a final {final} against morale {morale}: {outcome}.",
            name=fate.unit.name,
            final=sum(fate.dice) + fate.drm,
            morale=fate.unit.morale,
            outcome=outcome_of(fate),
        )


@prompt.register
def _take_fire(decision: TakeFire) -> Prompt:
    return Prompt(
        t("Your side is under fire. See what it did."), (Button("look", t("See the effect"), "primary"),)
    )


@passage.register
def _fire_taken(step: FireTaken) -> Passage:
    lines = [placed_line(unit.name, describe(unit)) for unit in step.units]
    return Passage(
        bold(t("Enemy fire on {hex}", hex=step.hex)),
        tuple(lines or [t("You have no unit there now.")]),
        subtitle=result_words(step.result),
        next_move=TAKE_A_CHECK if any(unit.owes for unit in step.units) else None,
    )


@passage.register
def _checked(step: Checked) -> Passage:
    fate, fates = step.fate, (step.fate, *step.others)
    verdict: Words
    subtitle: Words
    if step.by_hand:
        verdict = bold(t("Check settled by the players"))
        subtitle = join(", ", [fate.unit.name, CHECKS.get(step.check, step.check)])
    else:
        is_noted = step.check in ("ELR", "quality") and not (fate.mishaps or fate.dice)
        noted = t("not replaced") if step.check == "ELR" and not fate.owes else t("figures noted")
        verdict = bold(join(": ", [fate.unit.name, noted])) if is_noted else verdict_of(fate)
        subtitle = result_words(step.check)
    return Passage(
        verdict,
        (*dice_of(fate), *(line for other in step.others for line in fate_lines(other))),
        subtitle=subtitle,
        tone="neutral" if step.by_hand else "failure" if fate.mishaps else "success",
        next_move=TAKE_A_CHECK if any(each.owes for each in fates) else None,
        why=tuple(line for each in fates for line in why_checked(each)),
        notes=notes_on(fates),
    )
