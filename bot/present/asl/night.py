"""Words for nightfall, the Wind Change DR, and markers coming off."""

from collections.abc import Iterator

from bot.present.asl.card import card_lines
from bot.present.hexes.maps import condition_lines
from bot.present.passages import Passage, passage
from bot.rules.asl.night.nvr import BASE, DIVISORS, SNOW_BASE, SNOW_LIMITS, NightSet, WindRolled
from bot.rules.asl.night.upkeep import Cleared
from bot.rules.asl.scenario import NightConditions
from bot.text import Words, join, t

CLOUDS = {"none": t("No cloud"), "scattered": t("Scattered clouds"), "overcast": t("Overcast")}
MOONS = {"none": t("No moon"), "half": t("Half moon"), "full": t("Full moon")}
CLEARED = {
    "gunflashes": t("**Gunflashes are removed**"),
    "starshells": t("**Starshells and illuminating rounds go out**"),
    "both": t("**Gunflashes, starshells and illuminating rounds are removed**"),
}


@passage.register
def _night(step: NightSet) -> Passage:
    night = step.night
    if night is None:
        return Passage(t("**Daylight**"), (t("The night rules are off."),))
    working: list[Words] = []
    if step.roll:
        working.append(
            t("**DR** coloured {coloured}, white {white}", coloured=step.roll[0], white=step.roll[1])
        )
    if step.winter:
        working.append(t("Winter adds 1 to the coloured die."))
    if step.overcast_by_weather:
        working.append(t("The weather makes it overcast."))
    sky = (CLOUDS.get(night.cloud or ""), MOONS.get(night.moon or ""), t("Snow") if night.snow else None)
    why = t(
        "NVR {nvr} is how many hexes a unit sees, unless its target is lit, flashes or is a moving vehicle.",
        nvr=night.nvr,
    )
    if not step.stated:
        base = SNOW_BASE if night.snow else BASE
        working.append(t("Base {base}, sky {modifier}", base=base, modifier=f"{night.nvr - base:+}"))
    elif night.cloud is None or (night.cloud == "scattered" and night.moon is None):
        working.append(t("With no cloud and moon given, NVR changes one hex at a time."))
    subtitle = join(" · ", filter(None, sky)) if any(sky) else None
    return Passage(t("**Night: NVR {nvr}**", nvr=night.nvr), tuple(working), subtitle=subtitle, why=(why,))


@passage.register
def _wind(step: WindRolled) -> Passage:
    if step.nvr == step.before.nvr:
        verdict = t("**NVR stays {nvr}**", nvr=step.nvr)
    elif step.nvr > step.before.nvr:
        verdict = t("**NVR rises to {nvr}**", nvr=step.nvr)
    else:
        verdict = t("**NVR falls to {nvr}**", nvr=step.nvr)
    dice = t(
        "**Wind Change DR** coloured {coloured}, white {white}", coloured=step.coloured, white=step.white
    )
    return Passage(verdict, (dice, *_causes(step)), why=_why_changed(step))


def _why_changed(step: WindRolled) -> tuple[Words, ...]:
    if step.change < 0:
        return (t("A coloured 6 changes NVR, and a white {white} lowers it.", white=step.white),)
    if step.change > 0:
        return (t("A coloured 6 changes NVR, and a white {white} raises it.", white=step.white),)
    return tuple(_causes(step))


def _causes(step: WindRolled) -> Iterator[Words]:
    if step.opening_turn:
        yield t("NVR never changes in the opening Player Turn.")
    elif step.coloured != 6:
        yield t("Only a coloured 6 changes NVR.")
    elif not step.change:
        yield t("A white 4 does nothing once a starshell or illuminating round has been placed.")
    if step.further:
        divisor = DIVISORS[step.before.moon or ""]
        yield t("**Scattered clouds** {die} ÷ {by} → {n}", die=step.further, by=divisor, n=abs(step.change))
    if step.nvr != step.before.nvr + step.change:
        yield t("It can go no further than {nvr}.", nvr=step.nvr)
        if step.before.snow and step.nvr == SNOW_LIMITS[0]:
            yield t("Between units in one building it can still fall to 0.")


@passage.register
def _cleared(step: Cleared) -> Passage:
    return Passage(CLEARED[step.what], () if step.what == "starshells" else (t("Melees go on flashing."),))


@passage.register
def _conditions(step: NightConditions) -> Passage:
    night = [t("**Night: NVR {nvr}**", nvr=step.nvr)] if step.nvr is not None else []
    return Passage(working=(*condition_lines(step), *card_lines(step), *night))
