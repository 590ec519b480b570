"""Lines across hexes as shapely finds them, sharing no geometry with the grid."""

import shapely


def centre(place):
    """Scaled to whole numbers, for which shapely's predicates are exact."""
    column, row = place
    return 6 * column, 10 * row + 5 * (column % 2)


def polygon(place):
    x, y = centre(place)
    return shapely.Polygon(
        [(x - 4, y), (x - 2, y - 5), (x + 2, y - 5), (x + 4, y), (x + 2, y + 5), (x - 2, y + 5)]
    )


class Shapes:
    def __init__(self, hexes):
        self.hexes = list(hexes)
        self.tree = shapely.STRtree([polygon(place) for place in self.hexes])

    def contacts(self, start, end):
        """The hexes that a line crosses, runs along, and touches at a corner."""
        segment = shapely.LineString([centre(start), centre(end)])
        met = self.tree.query(segment, predicate="intersects")
        crossed, along, corners = set(), set(), set()
        for n, relation in zip(met, shapely.relate(segment, self.tree.geometries[met]), strict=True):
            if self.hexes[n] not in (start, end):
                inside, on_edge = relation[:2]
                (crossed if inside == "1" else along if on_edge == "1" else corners).add(self.hexes[n])
        return crossed, along, corners
