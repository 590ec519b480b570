"""A map as a picture."""

from bot.present.hexes.scene import Scene
from bot.present.reply import Picture


def map_picture(scene: Scene) -> Picture:
    return Picture("map.png", bytes, scene.title)  # type: ignore[arg-type]  # PICTURE replaces this file.
