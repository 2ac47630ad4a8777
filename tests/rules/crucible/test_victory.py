import math

import pytest

from app.rules.codec import decode, encode
from app.rules.referee import kinds
from tests.support.crucible import Field, play_keenly
from tests.support.sandbox import Sandbox, player

GOALS = [
    {"name": "Hill", "position": [50, 60], "holder": "red"},
    {"name": "Ford", "position": [120, 60], "holder": "red"},
]


def test_a_side_that_has_lost_two_thirds_is_beaten_at_once():
    game = Field.at(
        "shooting",
        ["A:m2a1:20,60"],
        [f"{name}:riflemen:60,{y}" for name, y in (("X", 50), ("Y", 60), ("Z", 70))],
        reserves=False,
    )
    game.do("fire", unit="A", target="X", weapons=["main"], faces=[6, 6])
    assert game.view()["status"] == "playing"
    game.do("fire", unit="A", target="Y", faces=[6, 1, 1, 6])
    assert game.view()["outcome"] == {"winner": "blue", "text": "Red lost 2 of 3 TUs, and broke. Victory: Blue."}


@pytest.mark.parametrize(
    ("blue", "red", "holder"),
    [
        ("40,60", "80,60", "blue"),
        ("30,60", "80,60", "red"),
        ("40,60", "60,60", None),
        ("40,60:hidden", "80,60", "red"),
    ],
)
def test_an_objective_goes_to_the_only_side_in_plain_view_near_it(blue, red, holder):
    game = Field.at("assault", [f"A:jeep:{blue}"], [f"X:gladius:{red}"], objectives=GOALS)
    game.end_turn()
    assert (game["Hill"].holder, game.view()["status"]) == (holder, "playing")


def test_taking_every_objective_and_holding_them_for_a_turn_wins():
    game = Field.at("assault", ["A:jeep:50,60", "B:jeep:120,60"], ["X:gladius:80,20"], objectives=GOALS)
    game.end_turn()
    assert game.view()["status"] == "playing"
    game.end_turn()
    assert game.view()["outcome"]["winner"] == "blue"


def test_the_defenders_do_not_win_early_by_taking_back_their_own():
    game = Field.at("assault", ["A:jeep:50,60"], ["X:gladius:80,20"], objectives=GOALS)
    game.end_turn()
    game.do("place", unit="A", position=[10, 60])
    game.do("place", unit="X", position=[50, 60])
    game.end_turn()
    game.end_turn()
    assert (game["Hill"].holder, game.view()["status"]) == ("red", "playing")


@pytest.mark.parametrize(("x", "lost", "winner"), [(10, 1, "red"), (50, 1, "blue"), (50, 0, None)])
def test_when_time_is_up_objectives_decide_and_then_losses(x, lost, winner):
    game = Field.at("assault", [f"A:jeep:{x},60"], ["X:gladius:80,20"], objectives=GOALS, turns=1)
    game.edit("red force", lost=lost)
    game.end_turn()
    assert game.view()["outcome"].get("winner") == winner


def test_rolling_hot_has_sixty_units_and_each_side_sees_fifty():
    game = Sandbox.of("rolling-hot")
    assert [len(view["units"]) for view in (game.view(), *(game.view(player(side)) for side in game.sides))] == [
        60,
        50,
        50,
    ]


@pytest.mark.parametrize(("scenario", "preset"), [("rolling-hot", "basic"), ("kawana-hybrid", "book")])
def test_a_hard_fought_battle_keeps_its_books_straight(scenario, preset):
    game = Sandbox.of(scenario, preset, 3)
    for _ in play_keenly(game):
        view = game.view()
        units = view["units"].values()
        for key, each in view["detachments"].items():
            assert 0 <= each["left"] <= each["pool"]
            assert each["lost"] == sum(unit["detachment"] == key and "fate" in unit for unit in units)
        for unit in (unit for unit in units if "aboard" in unit):
            carrier = view["units"][unit["aboard"]]
            assert math.dist(unit["position"], carrier["position"]) == 0
            assert "fate" not in carrier
        assert not any("fate" in unit and "hidden" in unit for unit in units)
    assert any("fate" in unit for unit in units)
    entities = game.board.state.entities
    assert decode(kinds(game.board.ruleset), encode(entities)) == entities
