import pytest

from app.rules.goss.fire.volleys import volleys
from app.rules.goss.losses import after_retreat
from tests.support.goss import Field

GUNS = ["Eye:rifle:0505", "A:howitzer-155:0205", "B:howitzer-105:0205", "C:howitzer-105:0204", "D:howitzer-155:0204"]


def guns_on(*stack, **more):
    return Field.at("artillery", GUNS, [f"{name}:{counter}:0605" for name, counter in enumerate(stack)], **more)


def strengths(entry):
    return [volley["strength"] for volley in entry["mission"]["volleys"]]


def test_twenty_points_are_two_eights_and_a_four():
    field = guns_on("rifle")
    assert strengths(field.fire("0605", "Eye", "A", "B", "C")) == [8, 8, 4]
    assert volleys(field.board.rules.fire, 36) == [8, 8, 8, 8, 4]


def test_the_first_scenario_opens_with_that_mission():
    game = Field.of("first-fire-mission")
    assert game.odds(**game.actions()[0]["command"])["title"] == "20 points: volleys of 8, 8, 4"


def test_sixteen_points_and_two_amp_are_four_eights_and_deplete_two_beyond_the_roll():
    field = guns_on("rifle")
    entry = field.fire("0605", "Eye", "A", "D", intensive=2, faces=[0, 0, 0, 0, 0])
    assert strengths(entry) == [8, 8, 8, 8]
    assert entry["mission"]["ammunition"] == "rolled 3 against ADV 5: 2 guns depleted; 2 AmP spent"
    assert (field["A"].depleted, field["D"].depleted, field["allied army"].ammunition) == (True, True, 2)


def test_a_full_volley_at_drm_0_and_a_roll_of_0_is_one_as():
    entry = guns_on("rifle").fire("0605", "Eye", "A", faces=[0, 0])
    assert entry["mission"]["drm"] == 0
    assert entry["mission"]["volleys"] == [{"strength": 8, "die": 0, "value": 8, "hits": 0, "shifts": 1}]


@pytest.mark.parametrize(("preset", "left"), [("basic", [1, 2, 2, 3, 3, 4]), ("book", [0, 1, 1, 2, 2, 3])])
def test_what_a_retreat_leaves_of_one_to_six_hits(preset, left):
    tables = guns_on("rifle", preset=preset).board.rules
    assert [after_retreat(tables, hits) for hits in range(1, 7)] == left


@pytest.mark.parametrize(("preset", "drm"), [("book", -6), ("basic", -8)])
def test_three_tank_companies_in_a_town_and_entrenchment_2(preset, drm):
    field = guns_on("tank", "tank", "tank", preset=preset, terrain={"0605": "town"}, works={"0605": "entrenchment-2"})
    assert field.fire("0605", "Eye", "A")["mission"]["drm"] == drm


def test_a_tank_company_and_two_battalions_in_a_city_and_entrenchment_3():
    field = guns_on("tank", "rifle", "rifle", preset="book", terrain={"0605": "city"}, works={"0605": "entrenchment-3"})
    assert field.fire("0605", "Eye", "A")["mission"]["drm"] == -5


def test_mixed_armour_in_woods_and_an_improved_position_under_volleys_of_eight_and_six():
    field = guns_on("tank", "rifle", "rifle", preset="book", terrain={"0605": "woods"}, works={"0605": "improved"})
    mission = field.fire("0605", "Eye", "A", "B", faces=[7, 5, 0])["mission"]
    assert (mission["drm"], [volley["value"] for volley in mission["volleys"]], mission["hits"]) == (-1, [14, 10], 3)


def test_adv_5_three_volleys_and_a_roll_of_6_deplete_three():
    field = guns_on("rifle")
    field.fire("0605", "Eye", "A", "B", "C", faces=[0, 0, 0, 6])
    assert [field[gun].depleted for gun in "ABCD"] == [True, True, True, False]


def test_the_results_table():
    table = guns_on("rifle").board.rules.fire
    results = [f"{table.result(value).hits}{'s' * table.result(value).shifts}" for value in range(7, 25)]
    assert " ".join(results) == "0 0s 0s 1 1 1s 1s 2 2 2 2s 2s 2s 3 3 3s 4 4"
