"""Each rule of sight, on an invented board. Lines down column K cross hexsides, and along row 5 hexspines."""

import pytest

from bot.rules.asl.pieces import Counter, Location, Smoke
from bot.rules.asl.scenario import Night
from bot.rules.hexes.maps import HexMap
from tests.support import asl_boards as art
from tests.support.asl_boards import InventedBoard, laid_out


class Sight:
    def __init__(self, board):
        self.scenario, self.context = board.ready()
        self.read = self.scenario.map.layout.read

    def at(self, end):
        return Location(self.read(end)) if isinstance(end, str) else Location(self.read(end[0]), *end[1:])

    def but(self, **fields):
        self.scenario = self.scenario.but(**fields)
        return self

    def repaint(self, **fields):
        return self.but(map=HexMap(**dict(self.scenario.map) | fields))

    def smoke(self, hexes, **kind):
        return self.but(smoke=tuple(Smoke(hex=self.read(name), **kind) for name in hexes.split()))

    def los(self, viewer, target):
        los = self.scenario.los(self.at(viewer), self.at(target), self.context)
        assert self.scenario.clear_lines(self.at(viewer), [self.at(target)], self.context) == [los.clear]
        return los

    def __call__(self, viewer, target):
        """The hindrance, or what blocks. It must be the same both ways (ASL-L03)."""
        there, back = self.los(viewer, target), self.los(target, viewer)
        assert there.clear == back.clear
        assert not there.clear or there.hindrance == back.hindrance
        return there.hindrance if there.clear else there.obstacle or "hindrances"


def board():
    return InventedBoard()


def box(name, left, right, half_height=10):
    x, y = board().centre(name)
    return [(x + dx, y + dy * half_height) for dx, dy in ((left, -1), (right, -1), (right, 1), (left, 1))]


def test_l01_only_the_drawing_blocks_and_only_on_both_sides():
    sight = Sight(board().polygon(box("K3", 5, 25), art.WOODS).fill("L4 P4 P5", art.WOODS))
    assert (sight("K1", "K5"), sight("K5", "M5"), sight("O5", "Q5")) == (0, 0, "woods")


def test_a_blocked_line_says_where_and_a_graze_is_close():
    drawn = board().polygon(box("K3", -9, 9), art.WOODS).polygon(box("O3", 1, 20), art.WOODS)
    sight = Sight(drawn)
    blocked, grazing = sight.los("K1", "K5"), sight.los("O1", "O5")
    assert (blocked.blocking, blocked.close) == ((sight.read("K3"),), False)
    assert blocked.point == pytest.approx((562.5, 151.25), abs=1.5)
    assert (grazing.clear, grazing.close, grazing.close_hex) == (True, True, sight.read("O3"))


def test_l02_the_end_hexes_do_not_count():
    assert Sight(board().fill("K1", art.WOODS).fill("K3", art.GRAIN, scale=0.9))("K1", "K3") == 0


def test_l04_l05_between_equal_levels_only_what_is_higher_blocks():
    drawn = board().level("K1 K5 O1 O5 S1 S3 S5", 1).fill("K3 S3", art.WOODS).fill("O3", art.STONE_ONE_FLOOR)
    sight = Sight(drawn)
    assert (sight("K1", "K5"), sight("O1", "O5"), sight("S1", "S5")) == (0, "stone building", "woods")


def test_l06_what_reaches_the_higher_end_blocks():
    sight = Sight(board().level("K1 O1 O2", 1).fill("K3", art.WOODS))
    assert (sight("K1", "K9"), sight("O1", "O9"), sight("O2", "O9")) == ("woods", "hill", 0)


def test_l07_a_wall_blocks_only_on_its_level():
    sight = Sight(board().hexside("K4", "K5", art.WALL).level("K1", 1))
    assert (sight("K2", "K6"), sight("K1", "K6")) == ("wall", 0)


def test_l08_l22_blind_hexes():
    # Down each column: the viewer's level, the obstacle's row, kind and ground, and the blind hexes.
    cases = {
        "C": (2, 3, art.WOODS, 0, 1),
        "E": (2, 6, art.WOODS, 0, 2),
        "G": (3, 6, art.WOODS, 0, 1),
        "I": (4, 3, art.WOODS, 0, 1),
        "K": (3, 3, art.WOODS, 1, 2),
        "M": (3, 3, art.STONE_TWO_FLOORS, 0, 2),
        "O": (2, 3, None, 1, 0),
        "Q": (2, 6, None, 1, 1),
        "S": (3, 6, None, 1, 0),
        "U": (3, 3, None, 2, 1),
    }
    drawn = board()
    for column, (level, row, code, ground, _) in cases.items():
        drawn.level(f"{column}1", level).fill(f"{column}{row}", code, level=ground, scale=0.8)
    sight = Sight(drawn)
    for column, (_, row, _, _, blind) in cases.items():
        behind = [sight.los(f"{column}1", f"{column}{row + n}") for n in (1, 2, 3)]
        assert [(los.clear, los.blind) for los in behind] == [(n > blind, n <= blind) for n in (1, 2, 3)]


def test_l09_l10_grain_hinders_level_lines_that_cross_its_drawing():
    drawn = board().fill("K3 K4", art.GRAIN, scale=0.8).polygon(box("K5", 5, 20), art.GRAIN).level("K1", 1)
    assert (Sight(drawn)("K2", "K7"), Sight(drawn)("K1", "K7")) == (2, 0)


def test_l11_l13_a_side_or_corner_of_inherent_terrain_counts_once_at_each_range():
    sight = Sight(board().fill("L4 L5 N4", art.ORCHARD, scale=0.5).fill("C2", art.CRAG, scale=0.5))
    assert sight("K5", "O5") == 2
    assert (sight("B1", "C6"), sight("B1", "B6")) == (0, 0)
    assert Sight(board().fill("C3", art.CRAG, scale=0.5))("B1", "C6") == 1


def test_l12_six_hindrances_block_and_five_by_night():
    sight = Sight(board().fill("K2 K3 K4 K5 K6 K7", art.BRUSH, scale=0.8))
    assert (sight("K1", "K7"), sight("K1", "K8")) == (5, "hindrances")
    assert sight.but(night=Night(nvr=9))("K1", "K7") == "hindrances"


def test_l14_a_continuous_slope_is_level_for_hindrances_and_not_for_walls():
    drawn = board().level("K1 O1", 3).level("K2 O2", 2).level("K3 O3", 1).fill("K2", art.BRUSH, scale=0.8)
    sight = Sight(drawn.hexside("O2", "O3", art.WALL))
    assert (sight("K1", "K4"), sight("K1", "K5"), sight("O1", "O4")) == (1, 0, 0)


def test_l15_a_wall_has_its_corners_and_its_thickness_but_not_its_gaps():
    assert Sight(board().hexside("N4", "O4", art.WALL, width=3))("K5", "S5") == 0
    assert Sight(board().hexside("N4", "O5", art.WALL, width=3))("K5", "S5") == "wall"
    thick = board().hexside("K4", "K5", art.WALL, width=3).hexside("K4", "L4", art.WALL, width=3)
    assert Sight(thick)("K1", "L9") == "wall"
    x, y = thick.centre("K4")
    assert Sight(thick.line([(x + 18, y + 25), (x + 26, y + 35)], art.ROAD, width=14))("K1", "L9") == 0
    assert Sight(board().hexside("K4", "L3", art.WALL, width=3))("L1", "L8") == 0
    assert Sight(board().hexside("K4", "J4", art.WALL, width=3))("K2", "J10") == 0
    assert Sight(board().hexside("K4", "J4", art.WALL, width=17))("K2", "J10") == "wall"


def test_l16_a_wall_of_an_end_hex_never_blocks():
    sight = Sight(board().hexside("K4", "K5", art.HEDGE))
    assert (sight("K1", "K5"), sight("K4", "K8"), sight("K1", "K6")) == (0, 0, "hedge")


def test_l17_a_wall_along_the_line():
    drawn = board().hexside("L4", "L5", art.WALL)
    assert (Sight(drawn)("K5", "Q5"), Sight(drawn)("I5", "Q5")) == (0, "wall")
    assert Sight(drawn.hexside("L4", "M5", art.WALL))("K5", "Q5") == 0
    assert Sight(drawn.hexside("L5", "M5", art.HEDGE))("K5", "Q5") != 0


def test_l18_an_entrenched_unit_is_below_its_wall():
    sight, dug_in = Sight(board().hexside("K4", "K5", art.WALL).level("K8", 1)), ("K4", 0, True)
    assert [sight(dug_in, other) for other in ("K5", "K6", "K8", "K1")] == [0, "wall", 0, 0]


def test_l19_bocage_is_a_level_high_and_may_leave_no_blind_hex():
    def hidden(level):
        sight = Sight(board().level("K1", level).hexside("K3", "K4", art.BOCAGE))
        return [row for row in range(5, 9) if sight("K1", f"K{row}")]

    assert [hidden(level) for level in (1, 2, 3)] == [[5, 6, 7, 8], [5], []]
    along = Sight(board().hexside("L4", "L5", art.BOCAGE).level("I5", 4))
    assert (along("K5", "O5"), along("I5", "M5"), along("I5", "O5")) == ("bocage", "bocage", 0)


def test_l20_sight_through_a_units_own_bocage_needs_wall_advantage():
    sight = Sight(board().hexside("K4", "K5", art.BOCAGE))
    assert (sight("K4", "K5"), sight("K4", "K6"), sight(("K4", 0, False, True), "K8")) == (0, "bocage", 0)


def test_l21_a_hill_may_spill_into_its_lower_neighbour():
    drawn = (
        board()
        .level("K1 K2", 1)
        .polygon(box("K3", -15, 15, 33), level=1)
        .level("K3", 0, scale=0.6)
        .level("K4", 0, scale=1.3)
    )
    assert (Sight(drawn)("K2", "K6"), Sight(drawn)("K1", "K6")) == (0, "hill")


def test_l23_a_cliff_hides_its_foot_and_is_low_along_its_hexside():
    drawn = board().level("K1 O1", 2).level("K2 K3 O2 O3 T4", 1).hexside("K3", "K4", art.CLIFF)
    drawn.line(drawn.corners("T4")[1:3], art.CLIFF, level=1)
    sight = Sight(drawn)
    assert [sight(*ends) for ends in (("K1", "K4"), ("K3", "K4"), ("O1", "O4"))] == ["cliff", 0, 0]
    assert sight("S5", "U5") == 0


def test_l24_l25_l26_orchards():
    sight = Sight(board().fill("K3 K4 O3 O4", art.ORCHARD).level("K1", 1).level("O1", 2))
    for month, in_leaf in ((3, False), (4, True), (10, True), (11, False)):
        assert sight.but(month=month)("K2", "K6") == 2
        seen = [sight("K1", "K8"), sight("O1", "O5"), sight("O1", "O6")]
        assert seen == (["orchard", "orchard", 0] if in_leaf else [2, 1, 0])


def test_l27_an_orchard_does_not_hinder_along_its_road():
    sight = Sight(board().fill("K3", art.ORCHARD).line(["K1", "K5"], art.ROAD))
    assert (sight("K1", "K5"), sight("J2", "L3")) == (0, 1)


def test_l28_l29_grain_brush_and_marsh_come_and_go():
    drawn = board().fill("K3", art.GRAIN, scale=0.8).fill("O3", art.BRUSH, scale=0.8)
    sight = Sight(drawn.fill("S3", art.MARSH, scale=0.8))
    assert [sight.but(month=month)("K1", "K5") for month in (5, 6, 9, 10, None)] == [0, 1, 1, 0, 1]
    seen = [(sight.but(snow=snow)("O1", "O5"), sight("S1", "S5")) for snow in (None, "ground", "deep")]
    assert seen == [(1, 1), (1, 0), (0, 0)]


def gully(*through):
    return board().line(through, art.GULLY, width=16, level=-1)


def test_l30_seeing_into_a_depression_takes_height():
    sight = Sight(gully("J4", "K5", "L5").level("K3 K2", 1))
    assert [sight(each, "K5") for each in ("K6", "K7", "K3", "K2")] == [0, "depression", 0, "depression"]
    assert sight("K4", "K7") == 0


def test_l31_the_range_is_to_where_the_line_joins_the_depression():
    drawn = board().line(
        [(562, 220), (562, 250), (580, 290), (562, 322), (562, 360)], art.GULLY, width=16, level=-1
    )
    sight = Sight(drawn.fill("K5", art.GULLY, scale=0.2, level=-1))
    assert (sight("K3", "K6"), sight("K2", "K6")) == (0, "depression")


def test_l32_two_units_in_depressions():
    sight = Sight(gully("K2", "K5", "L5").fill("J2", art.GULLY, scale=0.3, level=-1))
    lines = (("K2", "K5"), ("K5", "L5"), ("K4", "L5"), ("K2", "J2"))
    assert [sight(*ends) for ends in lines] == [0, 0, "depression", "depression"]


def test_l33_a_line_may_enter_a_depression_that_runs_downhill():
    drawn = board().level("K2 K3", 1).line(["K2", (562.5, 195)], art.GULLY, width=16, level=0)
    sight = Sight(drawn.line([(562.5, 195), "K4"], art.GULLY, width=16, level=-1))
    assert (sight("K8", "K3"), sight("M4", "K3")) == (0, "depression")


@pytest.mark.parametrize(("cover", "effect"), [(art.WOODS, "woods"), (art.BRUSH, 1)])
def test_l34_woods_and_brush_are_at_bank_and_bed(cover, effect):
    sight = Sight(board().fill("K4", cover, scale=0.9).line(["K2", "K6"], art.GULLY, width=16, level=-1))
    assert (sight("K2", "K6"), sight("J3", "L4")) == (effect, effect)


def test_l35_bridges():
    drawn = gully("K2", "K8").level("J4", 0).level("H3", 1)
    drawn.line([(546, 281), (579, 300)], art.BRIDGE, width=22, level=0).line(["J4", "L5"], art.ROAD, level=0)
    sight, beneath = Sight(drawn), ("K5", -1)
    assert (sight("J4", "L5"), sight("J5", "L4"), sight("K3", "K7")) == (0, 1, 0)
    assert (sight("K5", beneath), sight(beneath, "K7"), sight(beneath, "I4")) == ("bridge", 0, "depression")


def test_a_path_through_woods_is_woods():
    assert Sight(board().fill("K3", art.WOODS).line(["K1", "K5"], art.PATH, width=4))("K1", "K5") == "woods"


def test_l36_a_unit_upstairs_is_that_much_higher():
    sight = Sight(board().fill("K1", art.STONE_TWO_FLOORS, scale=0.8).fill("K3", art.WOODS, scale=0.8))
    assert [sight(("K1", floor), "K6") for floor in range(3)] == ["woods", "woods", 0]


def test_l37_inside_a_building():
    drawn = board().fill("K2 K3 K4", art.STONE_TWO_FLOORS).stairwell("K2")
    sight = Sight(drawn.fill("O2 O3", art.STONE_ONE_FLOOR, scale=0.7))
    assert [sight(("K2", 1), each) for each in (("K3", 1), "K2", ("K2", 2), "L2")] == [0, 0, 0, 0]
    lines = ((("K2", 1), "K3"), (("K2", 2), "K2"), (("K3", 1), "K3"), (("K2", 2), ("K4", 2)))
    assert [sight(*ends) for ends in lines] == ["floor", "floor", "floor", "stone building"]
    assert (sight(("O2", 1), "O3"), sight(("O2", 1), "O2")) == (0, 0)


def test_l38_a_rowhouse_bar_blocks_between_neighbours():
    sight = Sight(board().fill("K2 K3", art.STONE_ONE_FLOOR).hexside("K2", "K3", art.ROWHOUSE_BAR))
    assert sight("K2", "K3") == sight(("K2", 1), ("K3", 1)) == "rowhouse bar"


def test_l39_the_marketplace_is_open_below():
    sight = Sight(board().fill("K3", art.MARKETPLACE, scale=0.8).fill("K1", art.STONE_ONE_FLOOR, scale=0.8))
    assert (sight("K1", "K6"), sight(("K1", 1), "K6")) == (0, "marketplace")


@pytest.fixture(params=["real", "typed"], scope="module")
def either(request):
    """An orchard in K3, and hills in O1 and S1."""
    real = Sight(board().fill("K3", art.ORCHARD).level("O1", 3).level("S1", 2))
    return real if request.param == "real" else real.repaint(artwork=())


def test_l40_the_strength_of_smoke(either):
    kinds = ({}, {"dispersed": True}, {"grenade": True}, {"white_phosphorus": True})
    assert [either.smoke("K5", **kind)("K4", "K7") for kind in kinds] == [3, 2, 2, 2]
    assert either.smoke("K5", white_phosphorus=True, dispersed=True)("K4", "K7") == 1
    los = either.smoke("K3 K3", grenade=True).los("K1", "K5")
    assert (los.hindrance, los.smoke) == (4, 3)
    assert (either.smoke("L4 L5")("K5", "M5"), either.smoke("K5 K6")("K4", "K7")) == (3, "hindrances")


def test_l41_sight_out_of_smoke_is_worse(either):
    sight = either.smoke("K5")
    assert [sight.los(*ends).hindrance for ends in (("K8", "K5"), ("K5", "K8"), ("K5", "K5"))] == [3, 4, 4]
    sight.but(smoke=(*sight.scenario.smoke, Smoke(hex=sight.read("K6"), dispersed=True)))
    assert (sight.los("K8", "K5").clear, sight.los("K5", "K8").clear) == (True, False)


def test_l42_smoke_has_height(either):
    assert [either.smoke("O3")("O1", each) for each in ("O5", "O6")] == [3, 0]
    assert (either.smoke("O3", white_phosphorus=True)("O1", "O9"), either.smoke("S3")("S1", "S9")) == (2, 3)


def test_a_hex_that_players_have_changed():
    sight = Sight(board().fill("K3 S3", art.WOODS, scale=0.8))
    cleared, rubble, smoke, raised = map(sight.read, ("K3", "L4", "O3", "W3"))
    terrain = {"stone rubble": (rubble,), "smoke": (smoke,), "woods": (sight.read("S3"),)}
    sight.repaint(
        terrain=terrain, levels={1: (raised,)}, repainted=(cleared, rubble, smoke), relevelled=(raised,)
    )
    assert [sight(f"{column}1", f"{column}5") for column in "KOSW"] == [0, 3, "woods", "hill"]
    assert sight("K5", "M5") == "stone rubble"


def test_a_line_across_joined_and_turned_boards():
    scenario, context = laid_out(
        [[board()], [InventedBoard("92").fill("W9", art.WOODS, scale=0.8)]], turned=["92"]
    )
    read = scenario.map.layout.read
    los = scenario.trace(Location(read("91K8")), Location(read("92W7")), context)
    assert los.blocking == (read("92W9"),)


def test_double_blind_sightings_go_by_each_units_floor():
    sight = Sight(board().fill("K1", art.STONE_TWO_FLOORS, scale=0.8).fill("K3", art.WOODS, scale=0.8))
    enemy = Counter(name="B", side=1, hex=sight.read("K6"))
    for floor, is_seen in ((0, False), (2, True)):
        units = (Counter(name="A", side=0, hex=sight.read("K1"), floor=floor), enemy)
        before = sight.scenario.but(double_blind=True, units=units)
        after, _ = before.with_sightings(before, sight.context)
        assert [unit.seen for unit in after.units] == [is_seen, is_seen]
