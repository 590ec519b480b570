"""The terrain that an ASL map may hold."""

from bot.rules.hexes.maps import OPEN, Terrain
from bot.text import t

TERRAINS = (
    Terrain(OPEN, t("open ground"), "open", ("open ground", "open", "clear")),
    Terrain("woods", t("woods"), "woods", ("wood", "forest")),
    Terrain("orchard", t("orchard"), "light woods", ("orchards",)),
    Terrain("wooden building", t("wooden building"), "houses", ("wooden buildings", "wooden")),
    Terrain("stone building", t("stone building"), "town", ("stone buildings", "stone")),
    Terrain("grain", t("grain"), "crops"),
    Terrain("brush", t("brush"), "rough"),
    Terrain("graveyard", t("graveyard"), "graves"),
    Terrain("smoke", t("smoke"), "smoke"),
    Terrain("road", t("road"), "road", ("roads",)),
    Terrain("water", t("water"), "water"),
)
