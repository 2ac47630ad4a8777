import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.kawana import JOINING, Duel, faces
from tests.support.sandbox import player

SLAMMERS, NATIONALS = player("slammers"), player("nationals")


def test_initiative_ties_go_to_dex_then_to_whoever_joined_first():
    duel = Duel.of("kawana-duel")
    for name, dex in (("Gladius driver", 8), ("Sensor tech", 9)):
        duel.edit(name, characteristics=duel[name].characteristics | {"DEX": dex})
    duel.do("roll_initiative", faces=faces(7) * 8)
    first = ["Sensor tech", "Gladius driver"]
    assert duel["Sensor tech"].initiative == 8
    assert duel.finish_round() == duel.finish_round() == first + [name for name in JOINING if name not in first]
    with pytest.raises(Refusal, match="already"):
        duel.do("roll_initiative")


def test_three_minors_or_one_of_each():
    duel = Duel.begun("Gladius gunner")
    duel.act("aim")
    assert "Attack" in duel.groups
    duel.act("aim")
    with pytest.raises(Refusal, match="no significant action"):
        duel.attack([], "Blue Three", ["main"])
    duel.act("aim")
    assert duel.up == "Hans Wager", "a turn with nothing left ends by itself"

    duel.pass_to("Gladius gunner")
    duel.attack(faces(2), "Blue Three", ["main"])
    assert {action.get("hint") for action in duel.actions()} & {"minor", "significant"} == {"minor"}


def test_aim_builds_to_six_across_rounds_and_is_lost_by_anything_else():
    duel = Duel.begun("Hans Wager")
    for _ in range(2):
        for _ in range(3):
            duel.act("aim")
        duel.finish_round()
    assert duel.modifiers()["Aim"] == 6
    assert "Aim" not in duel.groups
    duel.act("scan_for_trouble", booster=True)
    assert duel.modifiers()["Aim"] == 6
    duel.act("scan_for_trouble")
    assert "Aim" not in duel.modifiers()


def test_the_booster_acts_once_a_round_in_any_crew_members_turn():
    duel = Duel.begun("Blue Three's driver", "Hans Wager")
    duel.act("scan_for_trouble", booster=True, faces=faces(2))
    duel.end_turn()
    assert duel.modifiers()["Scan for Trouble"] == -2
    with pytest.raises(Refusal, match="has acted this round"):
        duel.act("move", to=[540, 890], booster=True)
    duel.attack(faces(2))
    assert duel["Blue Three"].scan is None
    duel.finish_round()
    assert {"Booster: scan", "Booster: drive"} <= duel.groups


def test_only_the_side_whose_turn_it_is_may_act():
    duel = Duel.begun("Hans Wager")
    assert duel.actions(NATIONALS) == []
    with pytest.raises(Forbidden, match="Task Force Ranson"):
        duel.act("aim", actor=NATIONALS)
    with pytest.raises(Refusal, match="not Gladius gunner's turn"):
        duel.do("aim", NATIONALS, crew=duel["Gladius gunner"].id)
    with pytest.raises(Refusal, match="not at the driver station"):
        duel.act("evade")


def test_a_stale_end_turn_is_refused():
    duel = Duel.begun("Hans Wager")
    duel.finish_round()
    with pytest.raises(Refusal, match="round 2"):
        duel.act("end_turn", round=1)


def test_the_holder_wins_when_time_runs_out():
    duel = Duel.begun()
    for _ in range(10 * len(JOINING)):
        duel.end_turn()
    assert duel.view()["outcome"]["winner"] == "nationals"


def test_a_chain_has_as_many_steps_as_the_effect_and_at_least_two():
    duel = Duel.begun("June Ranson")
    duel.act("coordinate", faces=faces(6))
    assert duel.view()["decisions"] == {}
    for roll, most in ((7, 2), (9, 2), (12, 5)):
        duel = Duel.begun("June Ranson")
        duel.act("coordinate", faces=faces(roll))
        assert duel.actions()[0]["choices"]["steps"]["max"] == most
        with pytest.raises(Refusal, match="steps"):
            duel.name_chain(*[("Hans Wager", "attack")] * (most + 1))
        with pytest.raises(Refusal, match="your crew"):
            duel.name_chain(("Gladius gunner", "attack"), ("Hans Wager", "attack"))


def test_a_chain_runs_in_order_and_lapses_after_the_next_round():
    duel = Duel.begun("June Ranson", "Hans Wager", "Sensor tech")
    duel.act("coordinate", faces=faces(9))
    duel.name_chain(("Sensor tech", "sensor_scan"), ("Hans Wager", "attack"))
    assert duel.view(NATIONALS)["chains"] == {}
    duel.pass_to("Hans Wager")
    assert "Task chain" not in duel.modifiers()
    duel.attack(faces(2))
    duel.pass_to("Sensor tech")
    duel.act("sensor_scan", faces=faces(8))
    duel.pass_to("Hans Wager")
    assert duel.modifiers()["Task chain"] == 2
    duel.finish_round()
    duel.pass_to("Hans Wager")
    assert "Task chain" not in duel.modifiers()


def test_the_target_is_asked_before_the_dice_and_a_dodge_costs_initiative():
    duel = Duel.begun("Hans Wager", "Gladius driver", "Sensor tech", "June Ranson", "Gladius gunner")
    duel.edit("Gladius driver", dodge="ask")
    assert not any("rolls" in entry for entry in duel.attack(faces(6)))
    assert duel.actions(SLAMMERS) == []
    assert [each["chance"] for each in duel.view(NATIONALS)["decisions"][duel.decision]["chances"]] == [
        21 / 36,
        26 / 36,
    ]
    with pytest.raises(Refusal, match="decision"):
        duel.act("aim")
    with pytest.raises(Forbidden):
        duel.do("dodge", SLAMMERS, decision=duel.decision, dodge=False)

    *_, attack = duel.do("dodge", NATIONALS, decision=duel.decision, dodge=True)
    assert (attack["rolls"][0]["total"], attack["verdict"], attack["real_dice"]) == (7, "misses", True)
    assert duel.finish_round()[:4] == ["Hans Wager", "Sensor tech", "June Ranson", "Gladius driver"]
    assert duel.finish_round()[:2] == ["Hans Wager", "Gladius driver"]


def test_a_standing_order_answers_and_the_dodger_is_at_minus_one():
    duel = Duel.begun("Hans Wager")
    duel.do("standing_order", NATIONALS, crew=duel["Gladius driver"].id, dodge="always")
    assert "dodge" not in duel.view(SLAMMERS)["crew"][duel["Gladius driver"].id]
    *_, attack = duel.attack(faces(6))
    assert attack["rolls"][0]["total"] == 7
    duel.pass_to("Gladius driver")
    assert duel.modifiers("evade") == {"Drive": 1, "Has reacted": -1}


@pytest.mark.parametrize(("tactics", "leadership", "used"), [(2, 1, "Tactics (military)"), (1, 2, "Leadership")])
def test_a_commander_coordinates_with_the_better_of_tactics_and_leadership_and_int(tactics, leadership, used):
    duel = Duel.begun("June Ranson")
    skills, scores = {"Tactics (military)": tactics, "Leadership": leadership}, duel["June Ranson"].characteristics
    duel.edit("June Ranson", skills=skills, characteristics=scores | {"INT": 9})
    assert duel.modifiers("coordinate") == {used: 2, "INT 9": 1}
