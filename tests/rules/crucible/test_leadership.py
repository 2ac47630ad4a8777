import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.crucible import BLUE, RED, Field

JUNEBUG = {"rank": "captain", "talents": ["Tactical Genius", "Command Material"], "drifts": True}
TANKS = ["A:m2a1:20,60", "B:m2a1:20,70"], ["X:gladius:60,60"]


def test_the_higher_of_a_die_and_leadership_goes_first_and_a_tie_is_rolled_again():
    game = Field.of_forces(*TANKS)
    game.do("begin", faces=[3, 3, 2, 5, 1, 2, 6, 6])
    assert "A tie" in game.texts(BLUE)
    assert (game["turn"].first, game["turn"].side) == ("red", "red")
    assert (game["blue force"].pool, game["red force"].pool) == (7, 16)


@pytest.mark.parametrize(("die", "value"), [(1, 4), (2, 4), (3, 8), (6, 8)])
def test_junebug_drifts_off_on_1_or_2_for_that_turn(die, value):
    game = Field.of_forces(*TANKS, leader=JUNEBUG)
    game.do("begin", faces=[die, 6, 6, 1, 2, 2, 2, 1, 1])
    assert (game["blue force"].leadership, game["blue force"].pool) == (value, 4 + value)
    game.end_turn(faces=[6, 6, 6, 1, 2, 2, 2, 1, 1])
    assert game["blue force"].pool == 12


def test_the_elite_skills_give_their_player_a_pick_with_the_best_first():
    game = Field.of_forces(*TANKS, leader=JUNEBUG)
    game.do("begin", faces=[5, 1, 6, 6, 2, 5, 3, 4, 4])
    picks = game.actions(BLUE)
    assert [(each["label"], each["advised"]) for each in picks] == [("Keep 6, for 14", True), ("Keep 1, for 9", False)]
    assert game.actions(RED) == []
    with pytest.raises(Forbidden):
        game.do(actor=RED, **picks[0]["command"])
    for keep in ([], [0, 1], [2], [-1]):
        with pytest.raises(Refusal, match="Keep 1 of the 2"):
            game.do(**picks[0]["command"] | {"keep": keep})
    game.answer("Keep 1", BLUE)
    assert game["turn"].first == "red"
    assert [each["label"] for each in game.actions(BLUE)] == [
        "Keep 5 and 3, for 16 activations",
        "Keep 2 and 5, for 15 activations",
        "Keep 2 and 3, for 13 activations",
    ]
    game.answer("Keep 2 and 5", BLUE)
    assert (game["blue force"].left, game["red force"].left, game["turn"].side) == (15, 12, "red")


def test_an_activation_is_one_move_and_its_fire():
    game = Field.at("movement", *TANKS)
    game.edit("blue force", left=1)
    game.do("move", unit="A", to=[25, 60])
    assert (game["turn"].phase, game["blue force"].left) == ("shooting", 0)
    with pytest.raises(Refusal, match="takes 1 activation, and blue force has none left"):
        game.do("fire", unit="B", target="X")
    with pytest.raises(Refusal, match="only where leadership buys orders"):
        game.do("fire", unit="A", target="X", aimed=True)
    assert game.odds("fire", unit="A", target="X")["cost"] == "free"


def test_a_second_move_needs_orders():
    game = Field.at("movement", *TANKS)
    game.do("move", unit="A", to=[25, 60])
    with pytest.raises(Refusal, match="has moved this turn"):
        game.do("move", unit="A", to=[30, 60])


def test_orders_cost_1_2_and_4_for_moves_nothing_for_fire_and_2_to_aim():
    game, left = Field.at("movement", ["A:jeep:20,60", "B:jeep:20,70"], TANKS[1], preset="book"), []
    for x in (25, 30, 35):
        game.do("move", unit="A", to=[x, 60])
        left.append(game["blue force"].left)
    with pytest.raises(Refusal, match="all its moves"):
        game.do("move", unit="A", to=[40, 60])
    game.end_phase()
    assert game.chances("fire", unit="B", target="X", aimed=True)["hit"] == pytest.approx(1 - (2 / 6) ** 3)
    game.do("fire", unit="A", target="X", faces=[1, 1, 1])
    left.append(game["blue force"].left)
    game.do("fire", unit="B", target="X", aimed=True, faces=[1, 1, 1])
    assert [*left, game["blue force"].left] == [9, 7, 3, 3, 1]


@pytest.mark.parametrize(("preset", "pool"), [("basic", 8), ("book", 7)])
def test_a_lost_leader_is_replaced_at_2_and_under_orders_each_loss_costs_a_point(preset, pool):
    game = Field.at("shooting", *TANKS, preset=preset)
    game.do("fire", unit="A", target="X", weapons=["main"], faces=[6, 6, 6])
    game.end_turn(faces=[6, 1, 3, 3, 3, 3])
    assert (game["red force"].leadership, game["red force"].pool) == (2, pool)


def test_the_enemy_sees_the_pool_but_neither_what_is_left_nor_the_phase():
    game = Field.at("movement", *TANKS)
    own, other = game.view(BLUE), game.view(RED)
    key = game["blue force"].id
    assert (own["detachments"][key]["left"], own["turn"]["phase"], other["detachments"][key]["pool"]) == (
        10,
        "movement",
        10,
    )
    assert "left" not in other["detachments"][key]
    assert "phase" not in other["turn"]


def test_a_stale_click_ends_nothing_and_the_other_side_must_wait():
    game = Field.at("movement", *TANKS)
    with pytest.raises(Refusal, match="That phase is over"):
        game.do("end_phase", turn=1, phase="orders")
    with pytest.raises(Refusal, match="not the turn of Red"):
        game.end_phase(actor=RED)
    with pytest.raises(Refusal, match="shooting phase, and this is movement"):
        game.do("fire", unit="A", target="X")


@pytest.mark.parametrize("card", ["jeep", "wrenchmobile"])
def test_strip_mines_do_not_show_whether_the_hidden_have_anything_to_fire(card):
    game = Field.at("movement", ["A:wrenchmobile:50,60", f"H:{card}:20,20:hidden"], ["X:m2a1:60,60"])
    game.edit("A", heading=270)
    game.end_phase(faces=[1])
    assert "strip mines" in game.texts(RED)
    assert game.view(RED)["turn"]["side"] == "blue"
