import pytest

from app.rules.refusals import Refusal
from tests.support.crucible import BLUE, Field
from tests.support.sandbox import GM

TEAMS = ["A:troopers:56,60", "B:troopers:60,56", "C:troopers:56.5,62", "Far:troopers:40,60"]


@pytest.mark.parametrize(("faces", "lost"), [([2, 2, 3, 3, 2, 1, 2, 2], "XY"), ([1, 1, 3, 3], "AB")])
def test_infantry_sum_a_die_and_a_factor_each_the_lower_is_destroyed_and_ties_roll_again(faces, lost):
    game = Field.at("assault", TEAMS, ["X:riflemen:60,60", "Y:riflemen:64,60", "Z:riflemen:70,60"])
    game.do("assault", unit="A", group=["B"], target="X", faces=faces)
    assert "".join(name for name in "ABCXYZ" if game[name].fate) == lost


def test_only_infantry_within_point_blank_and_one_to_each_side_of_a_vehicle():
    game = Field.at("assault", [*TEAMS, "T:m2a1:64,60"], ["X:tank-destroyer:60,60"])
    for unit, group, reason in (("Far", [], "more than 5 cm"), ("T", [], "Only infantry"), ("A", ["C"], "each side")):
        with pytest.raises(Refusal, match=reason):
            game.do("assault", unit=unit, group=group, target="X")
    assert game.actions(BLUE)[0]["command"]["group"] == [game["B"].id]


def test_reaching_that_sides_defence_gives_a_damage_roll_with_no_overkill():
    game = Field.at("assault", TEAMS, ["X:tank-destroyer:60,60"])
    entry = game.do("assault", unit="A", group=["B"], target="X", faces=[3, 4, 6, 6, 2])[0]
    assert [roll["result"] for roll in entry["rolls"]] == ["10 against 11", "15 against 7", "2, immobilised"]
    with pytest.raises(Refusal, match="has made its assault"):
        game.do("assault", unit="A", target="X")


def test_a_vehicles_defences_fire_first():
    game = Field.at("assault", TEAMS, ["X:m2a1:60,60"])
    # The mines miss A and the tribarrel suppresses it; the mines miss B, who goes in.
    entry = game.do("assault", unit="A", group=["B"], target="X", faces=[2, 1, 1, 3, 1, 2, 4, 3, 5])[0]
    assert entry["verdict"] == "A suppressed; X destroyed"


@pytest.mark.parametrize("target", ["guards", "gladius", "combat-car"])
def test_the_odds_are_those_of_the_dice(target):
    game, tries = Field.at("assault", TEAMS, [f"X:{target}:60,60", "Y:militia:64,60"]), 2000
    command, key = game.ids({"type": "assault", "unit": "A", "group": ["B"], "target": "X"}), game["X"].id
    lost = sum(bool(game.resolve(GM, command).get(type(game["X"]), key).fate) for _ in range(tries))
    chances = game.chances(**command)
    assert lost / tries == pytest.approx(chances.get("destroyed", chances.get("they are destroyed")), abs=0.03)


def test_the_odds_give_each_attackers_chance_of_being_stopped_first():
    game = Field.at("assault", ["A:troopers:56,60"], ["X:gladius:60,60"])
    assert game.chances("assault", unit="A", target="X")["A is stopped first"] == pytest.approx(3 / 4)
