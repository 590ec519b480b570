"""The terrain that an ASL map may hold, and what it does to sight and fire."""

from bot.frozen import frozen
from bot.rules.hexes.maps import OPEN, Terrain
from bot.text import t

TERRAINS = (
    Terrain(OPEN, t("open ground"), "open", "asl", "open ground"),
    Terrain("woods", t("woods"), "woods", "asl"),
    Terrain("orchard", t("orchard"), "light woods", "asl"),
    Terrain("wooden building", t("wooden building"), "houses", "asl"),
    Terrain("stone building", t("stone building"), "town", "asl"),
    Terrain("grain", t("grain"), "crops", "asl"),
    Terrain("brush", t("brush"), "rough", "asl"),
    Terrain("graveyard", t("graveyard"), "graves", "asl"),
    Terrain("crag", t("crag"), "rough", "asl"),
    Terrain("smoke", t("smoke"), "smoke", "asl"),
    Terrain("road", t("road"), "road", "asl"),
    Terrain("water", t("water"), "water", "asl"),
    Terrain("marsh", t("marsh"), "rough", "asl"),
    Terrain("shellholes", t("shellholes"), "rough", "asl"),
    Terrain("gully", t("gully"), "rough", "asl"),
    Terrain("stream", t("stream"), "water", "asl"),
    Terrain("bridge", t("bridge"), "road", "asl"),
    Terrain("sunken road", t("sunken road"), "road", "asl"),
    Terrain("path", t("path"), "road", "asl"),
    Terrain("runway", t("runway"), "road", "asl"),
    Terrain("wooden rubble", t("wooden rubble"), "rough", "asl"),
    Terrain("stone rubble", t("stone rubble"), "rough", "asl"),
    Terrain("debris", t("debris"), "rough", "asl"),
    Terrain("lumberyard", t("lumberyard"), "houses", "asl"),
    Terrain("marketplace", t("marketplace"), "town", "asl"),
    Terrain("tower", t("tower"), "town", "asl"),
    Terrain("scrub", t("scrub"), "rough", "asl"),
    Terrain("hammada", t("hammada"), "rough", "asl"),
)
TITLES = {terrain.name: terrain.title for terrain in TERRAINS}


@frozen
class Effects:
    obstacle: bool = False
    hindrance: int = 0
    inherent: bool = False
    """It fills its hex, so touching a side or a corner is enough."""
    height: int = 0
    """Full levels above the ground. A building is taken to have one."""


SMOKE = "smoke"

EFFECTS = {
    OPEN: Effects(),
    "woods": Effects(obstacle=True, height=1),
    "orchard": Effects(hindrance=1, inherent=True, height=1),
    "wooden building": Effects(obstacle=True, height=1),
    "stone building": Effects(obstacle=True, height=1),
    "grain": Effects(hindrance=1),
    "brush": Effects(hindrance=1),
    "graveyard": Effects(hindrance=1, inherent=True),
    "crag": Effects(hindrance=1, inherent=True),
    SMOKE: Effects(hindrance=3, inherent=True),
    "road": Effects(),
    "water": Effects(),
    "marsh": Effects(hindrance=1),
    "bridge": Effects(hindrance=1),
    **dict.fromkeys(("lumberyard", "marketplace", "tower"), Effects(obstacle=True, height=1)),
    **dict.fromkeys(("wooden rubble", "stone rubble"), Effects(obstacle=True, inherent=True)),
    "debris": Effects(hindrance=1, inherent=True),
    **dict.fromkeys(("shellholes", "gully", "stream", "sunken road"), Effects()),
    **dict.fromkeys(("path", "runway", "scrub", "hammada"), Effects()),
}
