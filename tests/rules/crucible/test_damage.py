import pytest

from app.rules.refusals import Refusal
from tests.support.crucible import BLUE, RED, Field
from tests.support.sandbox import GM


def damaged(result, *more, red=("X:gladius:60,60",)):
    """The main gun hits with no Overkill."""
    game = Field.at("shooting", ["A:m2a1:20,60", "B:jeep:20,90"], list(red), options={"overkill": False})
    game.do("fire", unit="A", target="X", weapons=["main"], faces=[6, 6, result, *more])
    return game


def test_1_stalls_it_for_its_next_turn_to_act_only():
    game = damaged(1)
    with pytest.raises(Refusal, match="stalled"):
        game.skip_to("movement", "red").do("move", unit="X", to=[55, 60])
    with pytest.raises(Refusal, match="stalled"):
        game.skip_to("shooting", "red").do("fire", unit="X", target="A")
    game.end_turn()
    game.skip_to("movement", "red").do("move", unit="X", to=[55, 60])
    assert "stalled" not in game.view()["units"][game["X"].id]


def test_a_vehicle_stalled_after_its_side_has_acted_misses_the_next_turn():
    game = Field.at("shooting", ["A:jeep:20,60"], ["X:gladius:60,60", "Y:jeep:60,90"]).skip_to("shooting", "red")
    game.do("fire", unit="X", target="A", weapons=["coaxial"], faces=[6, 1, 4, 1])
    game.end_turn()
    with pytest.raises(Refusal, match="stalled"):
        game.skip_to("movement").do("move", unit="A", to=[25, 60])


def test_2_immobilises_it_but_it_can_fire():
    game = damaged(2)
    with pytest.raises(Refusal, match="immobilised"):
        game.skip_to("movement", "red").do("move", unit="X", heading=0)
    assert game.skip_to("shooting", "red").do("fire", unit="X", target="A")[0]["kind"] == "fire"


@pytest.mark.parametrize(
    ("result", "picker", "other", "advised"), [(3, RED, BLUE, "Machine gun"), (4, BLUE, RED, "Cannon")]
)
def test_3_and_4_cost_a_weapon_of_the_owners_or_the_attackers_pick(result, picker, other, advised):
    game = damaged(result)
    assert (game.actions(other), game.actions(picker)[0]["label"]) == ([], advised)
    with pytest.raises(Refusal, match="decision is open"):
        game.do("fire", unit="B", target="X")
    game.answer("Cannon", picker)
    assert game["X"].lost == ("main",)
    assert list(game.skip_to("shooting", "red").choices("fire", unit=game["X"].id, target=game["A"].id)["salvos"]) == [
        "coaxial"
    ]


def test_a_last_weapon_is_lost_without_a_question():
    game = damaged(3, red=["X:tank-destroyer:60,60"])
    assert (game["X"].lost, game.view()["decisions"]) == (("main",), {})


def test_a_blast_suppresses_infantry_of_both_sides_within_15_cm_and_does_not_find_the_hidden():
    game = damaged(6, red=["X:gladius:60,60", "Near:riflemen:60,75", "Far:riflemen:60,44", "Low:riflemen:70,60:hidden"])
    assert [game[name].suppressed for name in ("Near", "Far", "Low")] == [True, False, True]
    assert "Low" not in game.texts(BLUE)


CARRIER = ("X:carrier:60,60", "P:riflemen", "Q:riflemen")


@pytest.mark.parametrize(("answer", "aboard"), [("Get out", False), ("Stay", True)])
def test_on_1_to_4_passengers_may_get_out(answer, aboard):
    game = damaged(2, red=CARRIER)
    game.answer(answer, RED)
    assert [bool(game[name].aboard) for name in "PQ"] == [aboard] * 2
    assert len({game[name].position for name in "XPQ"}) == (1 if aboard else 3)


def test_on_5_the_same_weapon_rolls_against_each_passenger():
    game = Field.at("shooting", ["A:jeep:20,60", "B:jeep:20,90"], list(CARRIER))
    game.do("fire", unit="A", target="X", faces=[6, 1, 1, 4, 5, 2, 1])
    assert [(game[name].fate, game[name].suppressed, game[name].aboard) for name in "XPQ"] == [
        ("wrecked", False, None),
        ("removed", False, None),
        (None, True, None),
    ]


def test_on_6_the_passengers_die():
    game = damaged(6, red=CARRIER)
    assert ([game[name].fate for name in "PQ"], game["red force"].lost) == (["removed"] * 2, 3)


def test_a_field_mechanic_mends_one_fault_a_turn_at_point_blank():
    game = damaged(2, red=["X:gladius:60,60", "M:wrenchmobile:64,60", "Far:wrenchmobile:66,60", "R:riflemen:60,64"])
    game.edit("X", lost=("main",))
    game.edit("R", suppressed=True)
    game.skip_to("orders", "red")
    for unit, fault, reason in (
        ("Far", "main", "5 cm"),
        ("X", "main", "no Field Mechanic"),
        ("M", "stalled", "no such fault"),
    ):
        with pytest.raises(Refusal, match=reason):
            game.do("mend", unit=unit, vehicle="X", fault=fault)
    failed = game.twin()
    failed.answer("M: mend X's drive", GM, faces=[2])
    game.answer("M: mend X's drive", GM, faces=[3])
    assert (failed["X"].immobilised, game["X"].immobilised, game["X"].lost) == (True, False, ("main",))
    with pytest.raises(Refusal, match="one repair"):
        game.do("mend", unit="M", vehicle="X", fault="main")


def test_a_second_stall_does_not_lift_the_first():
    game = Field.at("movement", ["A:jeep:50,60", "B:m2a1:20,20"], ["X:m2a1:60,60"])
    game.edit("A", stalled=(1,))
    game.end_phase(faces=[6, 3, 1])
    assert game["A"].stalled == (1, 2)
    with pytest.raises(Refusal, match="stalled"):
        game.do("fire", unit="A", target="X")
