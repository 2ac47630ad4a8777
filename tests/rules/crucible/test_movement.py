import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.refusals import Malformed, Refusal
from tests.support.crucible import BLUE, RED, Field, box, line

FAR = ["X:gladius:150,30"]


def mover(card, *features, red=FAR, others=()):
    return Field.at("movement", [f"A:{card}:20,60", "B:jeep:20,100", *others], red, *features)


@pytest.mark.parametrize(
    ("card", "open_ground", "road"), [("troopers", 15, 20), ("m2a1", 20, 30), ("combat-car", 30, 50), ("jeep", 50, 70)]
)
def test_allowances_and_a_band_more_on_easy_ground(card, open_ground, road):
    for features, most in (((), open_ground), ((line("road", [0, 60], [200, 60]),), road)):
        game = mover(card, *features)
        with pytest.raises(Refusal, match=f"can move {most} cm"):
            game.do("move", unit="A", to=[20.2 + most, 60])
        game.do("move", unit="A", to=[199, 60], clip=True)
        assert game["A"].position == (20 + most, 60)


def test_it_faces_the_way_it_goes_unless_told_otherwise():
    game = mover("m2a1", others=["C:jeep:20,20"])
    game.do("move", unit="A", to=[20, 70])
    game.do("move", unit="C", heading=-45)
    assert (game["A"].heading, game["C"].heading, game["C"].position) == (180, 315, (20, 20))
    with pytest.raises(Malformed, match="off the map"):
        game.do("move", unit="B", to=[20, 121])


@pytest.mark.parametrize(("die", "x"), [(4, 29.95), (5, 38)])
def test_difficult_ground_needs_a_quality_roll_and_a_failure_stops_at_its_edge(die, x):
    game = mover("gladius", box("woods", 30, 40, 60, 80))
    assert game.chances("move", unit="A", to=[38, 60]) == {"A gets through the woods": pytest.approx(1 / 3)}
    game.do("move", unit="A", to=[38, 60], faces=[die])
    assert game["A"].position == (x, 60)


def test_impassable_ground_and_the_bridge_over_it():
    river = line("river", [30, 0], [30, 120])
    with pytest.raises(Refusal, match="cannot cross the river"):
        mover("gun-truck", river).do("move", unit="A", to=[40, 60])
    game = mover("gun-truck", river, line("road", [0, 60], [200, 60]))
    game.do("move", unit="A", to=[40, 60])
    assert game["A"].position == (40, 60)


def test_only_infantry_enter_a_building():
    house = box("building", 28, 57, 34, 63)
    for card, x in (("troopers", 31), ("m2a1", 27.95)):
        game = mover(card, house)
        game.do("move", unit="A", to=[31, 60], clip=True)
        assert game["A"].position == (x, 60)


def test_a_tu_passes_friends_but_not_enemies_and_stops_on_neither():
    game = mover("jeep", red=["X:gladius:50,60"], others=["F:jeep:30,60"])
    with pytest.raises(Refusal, match="F is in the way"):
        game.do("move", unit="A", to=[31, 60])
    game.do("move", unit="A", to=[65, 60], clip=True)
    assert game["A"].position == (46.5, 60)


def test_a_group_keeps_its_formation_at_the_pace_of_the_slowest():
    game = mover("jeep", others=["C:m2a1:24,60", "D:troopers:20,66"])
    assert game.odds("move", unit="A", group=["C", "D"], to=[60, 60], clip=True)["cost"] == "3 activations"
    game.do("move", unit="A", group=["C", "D"], to=[60, 60], clip=True)
    assert [game[name].position for name in "ACD"] == [(35, 60), (39, 60), (35, 66)]
    assert game["blue force"].left == 7


@given(
    st.floats(-1e300, 1e300) | st.floats(0, 120), st.floats(0, 120), st.sampled_from(["jeep", "gun-truck", "gladius"])
)
def test_a_clipped_move_ends_where_its_preview_says_on_the_table_and_clear_of_others(x, y, card):
    game = mover(
        card, box("building", 28, 50, 34, 56), red=["X:gladius:30,70"], others=["C:jeep:24,60", "F:jeep:10,50"]
    )
    move = {"unit": "A", "group": ["C"], "to": [x, y], "clip": True}
    courses = game.odds("move", **move)["courses"]
    game.do("move", **move)
    for name, course in zip("AC", courses, strict=True):
        assert game[name].position == course["end"]
        assert game.board.terrain.holds(course["end"])
        assert not game.board.terrain.inside("building", course["end"])
        assert all(math.dist(course["end"], game[other].position) > 3.4 for other in "ACFX" if other != name)


def test_infantry_mount_ride_and_dismount():
    game = mover("combat-car", others=["T:troopers:20,64", "U:troopers:24,60", "V:troopers:20,50"])
    game.do("mount", unit="T", carrier="A")
    for unit, reason in (("U", "no room"), ("V", "more than 5 cm"), ("B", "Only infantry")):
        with pytest.raises(Refusal, match=reason):
            game.do("mount", unit=unit, carrier="A")
    game.do("move", unit="A", to=[45, 60])
    assert game["T"].position == (45, 60)
    with pytest.raises(Refusal, match="once this turn"):
        game.do("dismount", unit="T")
    with pytest.raises(Refusal, match="inside a vehicle"):
        game.skip_to("shooting", "red").do("fire", unit="X", target="T")
    game.end_turn()
    game.skip_to("movement").do("dismount", unit="T")
    assert (game["T"].aboard, game["T"].position) == (None, (41.4, 60))


def test_a_move_stops_on_finding_a_hidden_enemy_within_15_cm_which_the_preview_did_not_know():
    game = mover("jeep", red=["X:gladius:60,69:hidden", "Y:gladius:60,90:hidden"])
    assert game.odds("move", unit="A", to=[70, 60], actor=BLUE)["courses"][0]["end"] == (70, 60)
    game.do("move", unit="A", to=[70, 60], actor=BLUE)
    assert (game["A"].position, game["X"].hidden, game["Y"].hidden) == ((48, 60), False, True)


@pytest.mark.parametrize(("y", "hidden"), [(66, True), (74, False)])
def test_a_hidden_tu_is_revealed_by_moving_in_sight_with_its_passengers(y, hidden):
    blue = ["A:combat-car:20,60:hidden", "P:troopers", "B:jeep:20,20"]
    game = Field.at("movement", blue, ["X:gladius:100,60"], box("building", 30, 0, 40, 69), reserves=False)
    told = game.log(RED)
    assert ("A would be seen." in game.odds("move", unit="A", to=[20, y])["notes"]) != hidden
    game.do("move", unit="A", to=[20, y], actor=BLUE)
    assert (game["A"].hidden, game["P"].hidden, game.log(RED) == told) == (hidden, hidden, hidden)


def test_a_move_can_be_taken_back_only_when_no_enemy_is_hidden():
    game = mover("jeep")
    game.do("move", unit="A", to=[30, 60], actor=BLUE)
    game.do("take_back", actor=BLUE)
    assert (game["A"].position, game["blue force"].left) == ((20, 60), 10)
    game = mover("jeep", red=["X:gladius:150,30:hidden"])
    game.do("move", unit="A", to=[30, 60], actor=BLUE)
    with pytest.raises(Refusal, match="nothing to take back"):
        game.do("take_back", actor=BLUE)


def test_a_tu_that_stops_short_backs_off_from_a_friend_who_stands_there():
    game = mover("jeep", red=["X:gladius:60,69:hidden"], others=["F:jeep:49,60"])
    game.do("move", unit="A", to=[70, 60])
    assert (game["A"].position, game["X"].hidden) == ((45.5, 60), False)


def test_a_column_closes_up_behind_a_leader_that_is_held_up():
    game = mover("m2a1", box("woods", 32, 40, 60, 80), others=["C:m2a1:25,60"])
    game.do("move", unit="A", group=["C"], to=[40, 60], faces=[1, 1])
    assert game["C"].position[0] - game["A"].position[0] == pytest.approx(3.5, abs=0.06)
    assert game["C"].position[0] == pytest.approx(32, abs=0.1)


def test_all_of_a_group_stop_for_an_enemy_that_one_of_them_finds():
    game = mover("jeep", red=["X:gladius:65,60:hidden"], others=["C:jeep:25,69"])
    game.do("move", unit="C", group=["A"], to=[70, 69])
    assert [game[name].position for name in "AC"] == [(50, 60), (53, 69)]


def test_the_preview_names_the_known_enemies_in_sight_from_where_it_would_end():
    game = mover("jeep", box("building", 30, 50, 36, 70), red=["X:gladius:90,60", "Y:gladius:90,20:hidden"])
    for each in range(4):
        game.edit(f"red reserve {each}", fate="blown up")
    assert game.odds("move", unit="A", heading=0)["notes"] == ["In sight from there: no known enemy."]
    assert game.odds("move", unit="A", to=[20, 30])["notes"] == ["In sight from there: X."]
