"""Words for snipers."""

from bot.present.asl.close_combat import selection_line
from bot.present.asl.fates import TAKE_A_CHECK, dice_of, fate_lines, notes_on, verdict_of
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button, Option, Select
from bot.rules.asl.sniper_cue import SniperCue
from bot.rules.asl.snipers.attack import (
    SPARE,
    ChooseSpot,
    ChooseVictim,
    Selected,
    SniperRolled,
    SniperWitnessed,
    Spared,
)
from bot.rules.asl.snipers.counter import Setback, SniperChecked, SniperPlaced
from bot.rules.asl.snipers.effects import PINS, SniperHit
from bot.text import Markup, Words, bold, join, t

_MAX_BUTTONS = 10
_UNCONFIRMED = t("Which targets are eligible is unconfirmed.")


@passage.register
def _cue(step: SniperCue) -> Passage:
    if step.unmatched:
        return Passage(
            footnote=t(
                "Side {n}'s sniper is activated if its SAN is {drs}. Put the SAN on the scenario card, "
                "and Umpire will watch for it.",
                n=step.side + 1,
                drs=join("/", step.unmatched),
            )
        )
    lines = [t("**Sniper** Side {n}'s is activated: SAN {san}", n=step.side + 1, san=step.san or 0)]
    lines *= step.activations
    if step.drawn_to:
        lines.append(t("**Sniper** The captured MG draws a dr on {hex}", hex=step.drawn_to))
    return Passage(working=tuple(lines), next_move=("sniper", t("Sniper")) if lines else None)


def location_name(place: str, floor: int) -> Words:
    return t("{hex}, level {n}", hex=place, n=floor) if floor else place


@passage.register
def _placed(step: SniperPlaced) -> Passage:
    return Passage(bold(t("Side {n}'s sniper is in {hex}", n=step.side + 1, hex=step.hex)))


@passage.register
def _rolled(step: SniperRolled) -> Passage:
    lines = [t("**Sniper** dr {dr}: only 1 or 2 attacks", dr=step.dr)]
    if step.scatter and step.origin:
        lines.append(
            t(
                "From {origin}: direction {direction}, distance {distance} → {hex}",
                origin=step.origin,
                direction=step.scatter[0],
                distance=step.scatter[1],
                hex=step.landing or t("off the map"),
            )
        )
    verdict = t("The sniper attacks") if step.dr <= PINS else t("No sniper attack")
    return Passage(bold(verdict), tuple(lines), subtitle=t("Side {n}", n=step.side + 1))


@passage.register
def _selected(step: Selected) -> Passage:
    return Passage(working=(selection_line(step.faces),))


@passage.register
def _spared(step: Spared) -> Passage:
    return Passage(bold(t("The sniper looks further")))


def _setback(setback: Setback) -> Words:
    if setback.what == "pinned":
        return t("The sniper is pinned for this Player Turn")
    if setback.san is None:
        return t("The SAN falls by 1")
    if setback.what == "at printed":
        return t("The SAN stays at its printed {san}", san=setback.san)
    return t("The SAN falls to {san}", san=setback.san)


@passage.register
def _hit(step: SniperHit) -> Passage:
    if step.hex is None:
        return Passage(bold(t("The sniper finds no target")))
    lines: list[Words] = [t("He strikes in {hex}.", hex=step.hex)]
    if step.rival:
        lines.append(t("His target is the enemy sniper."))
        return Passage(bold(_setback(step.rival)), tuple(lines), notes=(_UNCONFIRMED,))
    lines += (t("New dr against {name}: {dr}", name=name, dr=dr) for name, dr in step.further.items())
    lines += (line for fate in step.fates[:1] for line in dice_of(fate))
    lines += (line for fate in step.fates[1:] for line in fate_lines(fate))
    return Passage(
        verdict_of(step.fates[0]) if step.fates else bold(t("No effect")),
        tuple(lines),
        tone="success",
        next_move=TAKE_A_CHECK
        if any(fate.owes for fate in step.fates)
        else ("sniper check", t("Sniper check")),
        notes=(_UNCONFIRMED, *notes_on(step.fates)),
    )


@passage.register
def _witnessed(step: SniperWitnessed) -> Passage:
    if not step.fates:
        return Passage()
    return Passage(
        bold(t("The sniper attacks")), tuple(line for fate in step.fates for line in fate_lines(fate))
    )


@passage.register
def _checked(step: SniperChecked) -> Passage:
    return Passage(
        bold(_setback(step.setback) if step.setback else t("No effect")),
        (
            t("**DRM** {drm}", drm=Markup(f"{step.drm:+}")),
            t("**DR** {dice} → final {final}", dice=join(" ", step.dice), final=sum(step.dice) + step.drm),
        ),
        t("Those who checked are TI (unconfirmed)."),
        subtitle=join(": ", [t("Sniper check"), join(", ", step.units)]),
        tone="success" if step.setback else "failure",
    )


@prompt.register
def _choose_spot(decision: ChooseSpot) -> Prompt:
    labels = [
        join(": ", [place, t("Sniper")]) if spot.is_sniper else location_name(place, spot.floor)
        for spot, place in zip(decision.spots, decision.hexes, strict=True)
    ][:_MAX_BUTTONS]
    options = tuple(Option(str(at), label) for at, label in enumerate(labels))
    return Prompt(
        t("Where does your sniper strike?"),
        (
            *(Button(each.value, each.label, "primary") for each in options),
            Select(SPARE, t("Pass over an ineligible location"), options, most=len(options)),
        ),
    )


@prompt.register
def _choose_victim(decision: ChooseVictim) -> Prompt:
    return Prompt(
        t("Who takes the sniper's dr of {dr}? The others take a new one.", dr=decision.shot.dr),
        tuple(Button(str(at), name, "primary") for at, name in enumerate(decision.tied[:_MAX_BUTTONS])),
    )
