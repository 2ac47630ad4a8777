import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from app.rules import referee
from app.rules.building import hexes
from app.rules.building.commands import Upload
from app.rules.building.shops import WORKSHOPS
from app.rules.crucible.movement import plan
from app.rules.crucible.sight import Sight
from app.rules.geometry.hexes import HexGrid
from app.rules.geometry.measured import Feature
from app.rules.geometry.plane import ahead
from app.rules.goss.staff import staff
from app.rules.hawkmoon.skirmish.paths import trace
from app.rules.refusals import Refusal
from app.rules.traveller.actions.driving import plot
from app.rules.traveller.sight import obstacle
from tests.support.sandbox import GM, Sandbox

DIGEST = "0" * 64


def build(table, type, upload=None, **fields):  # noqa: A002
    play, shop = table.play(GM), WORKSHOPS[table.board.ruleset.id]
    command = referee.read_command(table.board.ruleset, {"type": type, **fields})
    command.lay(play, shop, upload) if upload else command.build(play, shop)
    table.commit(play)
    table.board = replace(table.board, terrain=play.terrain)
    return play.terrain


def paint(table, brush, *points, **more):
    return build(table, "paint", brush=brush, points=list(points), **more)


def cleared(scenario):
    table = Sandbox.of(scenario)
    build(table, "erase", points=None)
    return table


SEES = {
    "kawana-duel": lambda game, *line: obstacle(game, *line) is None,
    "kawana-crucible": lambda game, *line: Sight(game).clear(*line),
    "castle-defence": lambda game, *line: game.terrain.in_sight(*line),
}


@pytest.mark.parametrize("scenario", SEES)
@pytest.mark.parametrize("brush", ["wall", "door", "building"])
def test_what_is_painted_blocks_sight_until_it_is_erased(scenario, brush):
    table, line = cleared(scenario), ((5, 30), (80, 30))
    paint(table, brush, [40, 10], [40, 50], [60, 50], [60, 10])
    assert not SEES[scenario](table.game(), *line)
    build(table, "erase", points=[[39, 30]], within=2)
    assert SEES[scenario](table.game(), *line)


@pytest.mark.parametrize(("brush", "passes"), [("wall", False), ("door", True)])
def test_a_wall_stops_a_move_and_a_door_does_not(brush, passes):
    table = cleared("castle-defence")
    paint(table, brush, [10, 140], [10, 160])
    assert (trace(table.game(), "castle", (4, 150), (20, 150), 20, (), climbs=True).end[0] > 10) == passes


def walled_in(scenario, gap):
    table = cleared(scenario)
    unit = table["Blue Three"]
    paint(table, "wall", *(ahead(unit.position, unit.heading + turn, gap) for turn in (-45, 45)))
    return table.game(), unit, ahead(unit.position, unit.heading, 2 * gap)


def test_a_wall_stops_a_vehicle():
    with pytest.raises(Refusal, match="A wall is in the way"):
        plot(*walled_in("kawana-duel", 5), None)
    game, unit, beyond = walled_in("kawana-crucible", 6)
    [way] = plan(game, [unit], beyond, None)
    assert way.length < 6 * math.cos(math.pi / 4)
    assert "a wall" in way.short


def test_any_scribble_is_a_shape_that_the_rules_can_measure():
    table, dice = cleared("kawana-crucible"), random.Random(3)
    for brush in ("woods", "building", "hill", "road", "river", "crest", "wall") * 3:
        terrain = paint(table, brush, *([dice.uniform(0, 90), dice.uniform(0, 90)] for _ in range(9)))
    assert 0 < terrain.depth("woods", (0, 0), (90, 90)) < math.dist((0, 0), (90, 90))
    assert terrain.meets_off_road("building", (0, 0), (90, 90)) is not None


def test_the_eraser_takes_only_the_topmost_kind():
    table = cleared("kawana-duel")
    for brush in ("building", "woods"):
        paint(table, brush, [0, 0], [99, 0], [99, 99], [0, 99])
    assert [each.kind for each in build(table, "erase", points=[[50, 50]]).features] == ["woods"]


def test_a_new_scale_takes_everything_along():
    table = Sandbox.of("castle-defence")
    terrain = build(table, "set_scale", points=[[0, 0], [30, 40]], distance=100)
    assert (terrain.width, terrain.height, terrain.objective.position) == (340, 330, (170, 76))
    assert (terrain.walls[0][0], terrain.labels[0].position) == ((160, 132), (44, 164))
    assert (table["Flame Cannon"].position, table["gate"].ends) == ((170, 120), ((160, 132), (180, 132)))
    assert table["entries"].places["castle"] == (170, 90)


def test_a_universal_vtt_file_sets_the_scale_and_replaces_the_last_ones_walls():
    table, wall = cleared("kawana-duel"), Feature(kind="wall", points=((2, 4), (2, 5)))
    for _ in range(2):
        terrain = build(table, "use_map", Upload(digest=DIGEST, aspect=1.2, across=10, walls=(wall,)), map="x")
    assert (terrain.picture.width, terrain.picture.height) == (terrain.width, terrain.height) == (15, 18)
    assert [each.points for each in terrain.features] == [((3, 6), (3, 7.5))]
    assert all(terrain.holds(unit["position"]) for unit in table.view()["units"].values())


@pytest.mark.parametrize(
    ("scenario", "command", "words"),
    [
        ("kawana-duel", {"type": "resize", "width": 9, "height": 9}, "leave Blue Three, Command car.* off the map"),
        ("kawana-duel", {"type": "resize", "width": 1e5, "height": 900}, "from 5 to 20,000 m"),
        ("kawana-duel", {"type": "paint", "brush": "woods", "points": [[1, 1], [5, 5]]}, "takes 3 different"),
        ("kawana-duel", {"type": "paint", "brush": "woods", "points": [[1, 1], [5, 5], [9, 9]]}, "covers none"),
        ("kawana-duel", {"type": "paint", "brush": "lava", "points": [[1, 1]]}, "takes: woods, building"),
        ("kawana-duel", {"type": "paint", "brush": "label", "points": [[1, 1]]}, "what it is called"),
        ("kawana-duel", {"type": "set_grid", "rows": 5}, "no hexes"),
        ("hurtgen-schmidt", {"type": "set_grid", "rows": 5}, "off the map"),
        ("hurtgen-schmidt", {"type": "set_grid", "rows": 100}, "up to 99"),
        ("hurtgen-schmidt", {"type": "paint", "brush": "river", "points": ["0101", "0103"]}, "along hexsides"),
        ("tragic-europe", {"type": "erase", "points": None}, "cannot be changed"),
    ],
)
def test_a_refusal_names_its_cause(scenario, command, words):
    with pytest.raises(Refusal, match=words):
        build(Sandbox.of(scenario), **command)


def test_painted_hexes_roads_and_rivers_are_what_a_move_meets():
    table = cleared("hurtgen-schmidt")
    paint(table, "forest", "0104")
    paint(table, "main-road", "0101", "0106")
    assert paint(table, "river", "0104", "0103").exits("0103")["0104"] == ("0104", "forest", "main", "river")
    terrain = build(table, "erase", points=["0104"], brush="main-road")
    assert [road.hexes for road in terrain.roads] == [("0101", "0102", "0103"), ("0105", "0106")]
    assert build(table, "erase", points=["0104"]).exits("0103")["0104"] == ("0104", "clear", None, None)


def test_numbering_the_hexes_afresh_does_not_move_them():
    table = cleared("hurtgen-schmidt")
    before = table.board.terrain.grid.centre("0203")
    assert build(table, "set_grid", first_column=0, columns=26).grid.centre("0103") == before


def test_a_side_with_no_painted_supply_draws_it_from_the_edge_behind_it():
    table = cleared("hurtgen-schmidt")
    paint(table, "supply:axis", "2510")
    WORKSHOPS["goss"].begin(play := table.play(GM))
    assert ({at[:2] for at in staff(play, "allied").sources}, staff(play, "axis").sources) == ({"01"}, ("2510",))


@pytest.mark.parametrize("top", ["flat", "pointed"])
@pytest.mark.parametrize("staggered", ["even", "odd"])
def test_on_any_grid_a_road_is_unbroken_and_the_picture_lies_where_it_was_pointed(top, staggered):
    grid, dice = HexGrid(columns=7, rows=6, first_column=0, top=top, staggered=staggered), random.Random(1)
    for _ in range(100):
        road = grid.joined(ends := dice.sample(sorted(grid.axial), 2))
        assert [road[0], road[-1]] == ends
        assert all(grid.distance(*step) == 1 for step in pairwise(road))
    picture = hexes.aligned(grid, DIGEST, (0.1, 0.2), (0.9, 0.7))
    for at, (across, down) in {"0001": (0.1, 0.2), "0606": (0.9, 0.7)}.items():
        there = (picture.x + across * picture.width, picture.y + down * picture.height)
        assert there == pytest.approx(grid.centre(at), abs=0.02)
