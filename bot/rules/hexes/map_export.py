"""Writing a map as text or CSV, which `input` reads back as the same map."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Layout, Lettered, Numbered
from bot.rules.hexes.maps import HexMap

_OPEN_GROUND = "clear"


def write_map(hex_map: HexMap) -> str:
    terrain, levels = hex_map.as_typed()
    groups = {name or _OPEN_GROUND: places for name, places in terrain.items()}
    groups |= {f"level {level}": places for level, places in levels.items()}
    lines = (f"{label}: {' '.join(_ranges(places, hex_map.layout))}" for label, places in groups.items())
    return "".join(f"{line}\n" for line in (*_settings(hex_map), *lines))


def write_csv(hex_map: HexMap) -> str:
    """The board has its own column, since a spreadsheet takes 3E5 for a number."""
    layout = hex_map.layout
    boards = layout if isinstance(layout, Lettered) and layout.is_numbered else None
    rows = [*_settings(hex_map), "board,hex,terrain,level" if boards else "hex,terrain,level"]
    typed = {*hex_map.repainted, *hex_map.relevelled} if hex_map.artwork else hex_map.features
    for place in sorted(typed):
        name = ",".join(boards.board_and_name(place)) if boards else layout.name(place)
        terrain = hex_map.terrain_at(place) or (_OPEN_GROUND if hex_map.artwork else "")
        rows.append(f"{name},{terrain},{hex_map.level_at(place)}")
    return "".join(f"{row}\r\n" for row in rows)


def _settings(hex_map: HexMap) -> Iterator[str]:
    layout = hex_map.layout
    if hex_map.name:
        yield f"name: {hex_map.name}"
    if isinstance(layout, Numbered):
        if layout.columns:
            yield f"size: {layout.columns}x{layout.rows}"
        yield f"lower: {layout.lower}"
    elif layout.is_numbered:
        yield f"boards: {layout.written}"
        if hex_map.artwork or hex_map.is_blank:
            yield f"artwork: {'yes' if hex_map.artwork else 'no'}"


def _ranges(places: Iterable[Hex], layout: Layout) -> Iterator[str]:
    for _, run in groupby(enumerate(sorted(places)), lambda each: (each[1].column, each[1].row - each[0])):
        names = [layout.name(place) for _, place in run]
        yield f"{names[0]}-{names[-1]}" if len(names) > 2 else " ".join(names)
