"""Words for smoke markers and snow."""

from bot.present.hexes.units import SHOW_THE_MAP
from bot.present.passages import Passage, passage
from bot.rules.asl.pieces import Smoke
from bot.rules.asl.season import Snow
from bot.rules.asl.sight_conditions import SmokeChange, SmokeMarked, SnowSet
from bot.rules.asl.smoke import strength
from bot.text import Words, bold, join, t

SMOKES: dict[SmokeChange, Words] = {
    "smoke": t("Smoke"),
    "WP": t("White phosphorus"),
    "smoke grenade": t("Smoke grenade"),
    "WP grenade": t("White phosphorus grenade"),
}
SNOWS: dict[Snow | None, Words] = {None: t("No snow"), "ground": t("Ground snow"), "deep": t("Deep snow")}
_SNOW_EFFECTS: dict[Snow | None, tuple[Words, ...]] = {
    None: (),
    "ground": (t("On real boards, marsh is open ground."),),
    "deep": (t("On real boards, marsh and brush are open ground."),),
}


def smoke_label(place: str, marker: Smoke) -> Words:
    kind = SMOKES["WP" if marker.white_phosphorus else "smoke"]
    return t("{smoke} +{n} in {hex}", smoke=kind, n=strength(marker), hex=place)


@passage.register
def _smoke_marked(step: SmokeMarked) -> Passage:
    if step.change == "remove":
        hexes = join(", ", dict.fromkeys(place for place, _ in step.markers))
        return Passage(t("**Smoke removed from {hexes}**", hexes=hexes))
    return Passage(
        t("**Smoke dispersed**") if step.change == "disperse" else t("**Smoke placed**"),
        (join(", ", (smoke_label(*each) for each in step.markers)),),
        t("It stays until you disperse or remove it."),
        next_move=SHOW_THE_MAP,
    )


@passage.register
def _snow_set(step: SnowSet) -> Passage:
    return Passage(bold(SNOWS[step.snow]), _SNOW_EFFECTS[step.snow])
