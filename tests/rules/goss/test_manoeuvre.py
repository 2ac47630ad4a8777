import pytest

from app.rules.refusals import Refusal
from tests.support.goss import ALLIED, AXIS, Field

FAR = ["Far:rifle:1401"]
MUD = {"sky": "clear", "ground": "mud"}


def costs(field, *names):
    return {at: way["cost"] for at, way in field.choices("march", units=field.ids(*names), to="")["to"].items()}


def pair(**more):
    return Field.at("movement", ["Foot:rifle:0505", "Mech:tank:0505"], more.pop("axis", FAR), **more)


@pytest.mark.parametrize(
    ("kind", "foot", "mechanised"),
    [
        ("rough", 1, 2),
        ("town", 1, 2),
        ("woods", 1.5, 3),
        ("forest", 2, 4),
        ("city", 2, 3),
        ("marsh", 3, 5),
        ("sea", None, None),
    ],
)
def test_terrain_costs(kind, foot, mechanised):
    field = pair(terrain={"0504": kind})
    assert (costs(field, "Foot").get("0504"), costs(field, "Mech").get("0504")) == (foot, mechanised)


def test_streams_rivers_and_the_roads_that_bridge_them():
    def across(kind, **roads):
        field = pair(map={"waters": [{"kind": kind, "course": [[5.5, -1], [5.5, 12]]}], **roads})
        return costs(field, "Foot").get("0605"), costs(field, "Mech").get("0605")

    assert across("stream") == (2, 4)
    assert across("river") == (4, None)
    assert across("river", roads=[{"kind": "main", "through": ["0505", "0605"]}]) == (1, 0.5)
    assert across("river", roads=[{"kind": "other", "through": ["0505", "0605"]}]) == (1, 1)


def test_next_to_an_enemy_costs_more_and_mud_doubles_all_but_roads():
    field = pair(axis=["T:rifle:0605"])
    assert (costs(field, "Foot")["0604"], costs(field, "Mech")["0604"], costs(field, "Foot", "Mech")["0604"]) == (
        2,
        3,
        3,
    )
    field = pair(weather=MUD, map={"roads": [{"kind": "other", "through": ["0505", "0501"]}]})
    assert (costs(field, "Foot")["0501"], costs(field, "Foot")["0506"]) == (4, 2)


@pytest.mark.parametrize(
    ("condition", "furthest"),
    [
        ({}, 6),
        ({"mode": "strategic"}, 9),
        ({"fatigue": 1}, 3),
        ({"fatigue": 2}, 2),
        ({"supply": "out"}, 3),
        ({"dry": True}, 3),
        ({"mode": "prepared"}, 1),
    ],
)
def test_allowances(condition, furthest):
    field = pair()
    field.edit("Foot", **condition)
    assert max(costs(field, "Foot").values()) == furthest


def test_a_hex_holds_two_battalions_and_a_company_and_a_unit_moves_once():
    there = ["X:rifle:0504", "Y:rifle:0504", "HQ:headquarters:0504"]
    field = Field.at("movement", ["Foot:rifle:0505", "Mech:tank:0505", "Co:rifle-company:0505", *there], FAR)
    with pytest.raises(Refusal, match="overstack"):
        field.do("march", units=field.ids("Foot"), to="0504")
    field.do("march", units=field.ids("Mech"), to="0504")
    assert "0504" not in costs(field, "Co")
    with pytest.raises(Refusal, match="has moved"):
        field.do("march", units=field.ids("Mech"), to="0503")


def test_a_hidden_enemy_is_no_reason_to_refuse_but_stops_the_move():
    field = pair(axis=["T:rifle:0509"])
    assert "0509" in costs(field, "Foot")
    stopped, seen = field.do("march", ALLIED, units=field.ids("Foot"), to="0509")
    assert (stopped["text"], seen["text"]) == ("Foot: stopped by the enemy at 0508.", "T is seen at 0509.")


@pytest.mark.parametrize(
    ("more", "seen"),
    [
        ({}, ["One"]),
        ({"terrain": {"0505": "town"}}, ["One", "Two"]),
        ({"vantage": {"0505": 1}}, ["One", "Three", "Two"]),
        ({"vantage": {"0505": 1}, "weather": {"sky": "overcast", "ground": "dry"}}, ["One", "Two"]),
        ({"vantage": {"0505": 1}, "turn": 3}, ["One"]),
        ({"vantage": {"0505": 1}, "terrain": {"0507": "town"}}, ["One", "Two"]),
        ({"options": {"open_map": True}}, ["Four", "One", "Three", "Two"]),
    ],
)
def test_a_side_sees_only_top_counters_within_spotting_range(more, seen):
    line = ["One:rifle:0506", "Under:panzer:0506", "Two:rifle:0507", "Three:rifle:0508", "Four:rifle:0509"]
    assert pair(axis=line, **more).seen(ALLIED) == seen


def test_a_unit_is_not_told_that_it_is_seen_and_is_lost_to_sight_again():
    field = pair(axis=["T:rifle:0508"], vantage={"0505": 1})
    before = field.view(AXIS)
    field.do("march", units=field.ids("Foot", "Mech"), to="0504")
    assert (field.seen(ALLIED), field.view(AXIS)) == ([], before)


def test_digging_takes_one_three_and_five_turns_and_the_last_needs_engineers():
    field = Field.at("construction", ["Foot:rifle:0205", "Sapper:engineer:0205"], FAR)
    levels = []
    for digger in ("Foot", "Foot", "Foot", "Sapper", "Sapper"):
        if digger == "Sapper":
            assert field.labels() == ["Sapper digs", "End construction"]
        field.do("dig", unit=field[digger].id)
        levels.append(field["works-0205"].level)
        assert field[digger].moved
        field.until("construction" if len(levels) < 5 else "movement")
    assert levels == ["improved", "improved", "entrenchment-2", "entrenchment-2", "entrenchment-3"]
    assert field.view(AXIS)["works"] == {}


def test_exploitation_is_for_mechanised_units_at_half_in_the_enemys_turn_and_draws_fire():
    field = Field.at(
        "movement", ["Eye:rifle:0505", "G:howitzer-105:0205"], ["Pz:panzer:1205:exploitation", "T:rifle:0504"]
    )
    field.end_phase()
    assert (field.phase, max(costs(field, "Pz").values())) == ("exploitation", 6)
    with pytest.raises(Refusal, match="not in Exploitation"):
        field.do("march", units=field.ids("T"), to="0503")
    field.do("place", unit=field["Pz"].id, position="0605")
    field.end_phase()
    assert field.labels() == ["Artillery on 0605", "End fire on exploiters"]
    assert "phase" not in field.view(AXIS)["turn"]


def test_modes():
    field = Field.at("mode", ["Foot:rifle:0205", "Mech:tank:0205"], FAR)
    with pytest.raises(Refusal, match="Only mechanised"):
        field.do("mode", units=field.ids("Foot"), mode="exploitation")
    field.do("mode", units=field.ids("Mech"), mode="prepared")
    field.until("movement")
    assert max(costs(field, "Mech").values()) == 2


def test_sides_set_up_unseen_in_their_own_zones():
    field = Field.of("hurtgen-schmidt")
    before = field.view(AXIS)
    field.do("deploy", ALLIED, units=field.ids("2 Rgr"), to="0903")
    with pytest.raises(Refusal, match="outside your set-up zone"):
        field.do("deploy", ALLIED, units=field.ids("2 Rgr"), to="1003")
    assert (field.view(AXIS), field.seen(AXIS)) == (before, [])
    field.until("allocation")
    assert field.seen(AXIS)
    assert 95 <= len(field.view()["units"]) <= 105


def test_a_cheap_detour_does_not_use_up_a_prepared_assaults_two_hexes():
    field = Field.at("movement", ["Mech:tank:0505:prepared"], FAR, terrain={"0504": "forest"})
    assert costs(field, "Mech")["0503"] == 5
