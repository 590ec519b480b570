"""The worker is handed the library, and so can draw on a board's art."""

import io

from PIL import Image

from tests.support.asl_boards import InventedBoard


async def test_the_map_is_shown_on_the_art_of_an_attached_board(club):
    await club.alice.slash("game start", ruleset="asl")
    await club.alice.slash("map load", file=("bd91", InventedBoard().archive()))
    said = await club.alice.slash("map show")
    (file,) = (each.files["map.jpg"] for each in (said, *said.followups) if each.files)
    red, green, blue = Image.open(io.BytesIO(file)).getpixel((400, 150))
    assert green > red > blue + 40  # Drawn open ground is nearly white.
