import pytest

from app.rules.refusals import Refusal
from tests.support.goss import ALLIED, AXIS, Field

FAR = ["Far:rifle:1401"]
FOREST = {"rows": " ".join(["f" * 14] * 10)}


@pytest.mark.parametrize(
    ("at", "supply"), [("0705", "in"), ("0805", "extended"), ("0905", "extended"), ("1005", "out")]
)
def test_twelve_points_to_headquarters_and_a_third_more_is_extended(at, supply):
    field = Field.at("mode", ["HQ:headquarters:0105", f"G:howitzer-105:{at}:strategic"], FAR, map=FOREST)
    gun = field["G"]
    assert (gun.supply, gun.depleted, gun.mode) == (
        supply,
        supply == "out",
        "tactical" if supply == "out" else "strategic",
    )


@pytest.mark.parametrize(("at", "supply"), [("0505", "in"), ("0705", "extended"), ("0805", "out")])
def test_a_unit_is_no_better_supplied_than_its_headquarters(at, supply):
    field = Field.at(
        "mode",
        [f"HQ:headquarters:{at}", f"Foot:rifle:{at}"],
        FAR,
        map=FOREST,
        allies={"corps": ["Top:headquarters:0105"]},
    )
    assert field["Foot"].supply == supply


def test_an_unseen_enemy_cuts_supply_but_the_overlay_does_not_give_it_away():
    field = Field.at("mode", ["Foot:rifle:0605"], ["Raider:rifle:0105"])
    assert (field["Foot"].supply, field["Foot"].attack) == ("out", 3)
    [route] = field.board.ruleset.routes(field.game(ALLIED), None)
    assert (route["state"], route["path"][0], route["path"][-1]) == ("in", "0105", "0605")


def morning(**allies):
    allies = {"other": ["Tank:tank:0205"], "corps": ["Asset:howitzer-105:0205"], "trucks": 4, **allies}
    return Field.at("command", ["Foot:rifle:0205"], FAR, turn=4, allies=allies)


def test_trucks_split_between_amp_and_fuel_up_to_the_cap_and_a_formation_with_none_runs_dry():
    field = morning(ammunition=17, fuel=1)
    field.do("deliver", army=field["allied army"].id, ammunition=4)
    field.until("mode")
    assert (field["allied army"].ammunition, field["allied army"].fuel, field["Tank"].dry) == (20, 1, True)

    field = morning()
    field.until("mode")
    assert (field["allied army"].ammunition, field["allied army"].fuel, field["Tank"].dry) == (7, 1, False)


def test_only_assets_are_reassigned():
    field = morning()
    field.do("assign", ALLIED, unit=field["Asset"].id, formation=field["allied armour"].id)
    assert field["Asset"].command == field["allied armour"].id
    with pytest.raises(Refusal, match="not an asset"):
        field.do("assign", unit=field["Foot"].id, formation=field["allied armour"].id)


def test_one_amp_restocks_three_and_the_rest_recover_on_their_adv():
    field = Field.at("administration", ["Foot:rifle:0505"] + [f"G{n}:howitzer-105:020{n}" for n in range(1, 6)], FAR)
    for n in range(1, 6):
        field.edit(f"G{n}", depleted=True)
    with pytest.raises(Refusal, match="no more than 3"):
        field.do("restock", units=field.ids("G1", "G2", "G3", "G4"))
    field.choose("Restock G1, G2 and G3")
    field.end_phase(faces=[5, 6])
    assert [field[f"G{n}"].depleted for n in range(1, 6)] == [False] * 4 + [True]
    assert field["allied army"].ammunition == 3


def test_a_turns_rest_sheds_one_fatigue():
    field = Field.at("movement", ["Still:rifle:0205", "Busy:rifle:0205"], FAR)
    for name in ("Still", "Busy"):
        field.edit(name, fatigue=2)
    field.do("march", units=field.ids("Busy"), to="0204")
    field.until("mode", "axis")
    assert (field["Still"].fatigue, field["Busy"].fatigue) == (1, 2)


def test_the_sequence_of_a_morning():
    units = ["Foot:rifle:0505", "Tank:tank:0505", "G:howitzer-105:0205"]
    field = Field.at(
        "allocation", units, ["T:rifle:0605", "Pz:panzer:0905", "Gun:horse-105:0905"], turn=4, allies={"air": 4}
    )
    seen = []
    while field["turn"].player == "allied":
        seen.append(f"{field['turn'].acting[0]} {field.phase}")
        field.end_phase()
    assert ", ".join(seen) == (
        "allied allocation, allied command, axis command, allied mode, allied construction, allied movement, "
        "axis exploitation, allied marking, allied air, axis defensive, allied artillery, allied administration"
    )


def test_with_standing_orders_a_whole_player_turn_needs_no_hand_off():
    field = Field.at(
        "mode", ["Foot:rifle:0505", "G:howitzer-155:0205"], ["T:rifle:0605", "Pz:panzer:0905", "Gun:horse-150:0905"]
    )
    field.do("standing_orders", AXIS, side="axis", defensive_fire="attackers", exploitation="pass", hits="advised")
    field.do("standing_orders", ALLIED, side="allied", hits="stand")
    while field["turn"].player == "allied":
        assert field["turn"].waiting == ("allied",)
        advised = next(
            action for action in field.actions(ALLIED) if action.get("advised") or "decision" in action["command"]
        )
        field.do(actor=ALLIED, **advised["command"])
    assert [entry["title"] for entry in field.log(AXIS) if "mission" in entry] == [
        "Artillery on 0505",
        "Artillery on 0605",
    ]


def test_what_a_side_has_to_do_in_its_own_phases_does_not_show_in_how_they_pass():
    def as_the_allies_see_it(**edits):
        axis = ["T:rifle:0605", "Pz:panzer:1205", "Gun:horse-105:1105"]
        field = Field.at("administration", ["Foot:rifle:0505"], axis)
        for name, fields in edits.items():
            field.edit(name, **fields)
        views = [field.view(ALLIED)]
        while field["turn"].number < 3:
            field.end_phase(faces=[9])
            views += [view] if (view := field.view(ALLIED)) != views[-1] else []
        return views, [entry["text"] for entry in field.log(ALLIED)]

    assert as_the_allies_see_it() == as_the_allies_see_it(
        Gun={"depleted": True}, Pz={"mode": "exploitation"}, T={"mode": "strategic"}
    )


def test_objectives_and_steps_decide_it_when_time_is_up():
    objectives = [{"at": "0305", "points": 5, "side": "axis"}, {"at": "0905", "points": 4, "side": "axis"}]
    field = Field.at("movement", ["Foot:rifle:0205"], FAR, turn=6, objectives=objectives)
    field.do("march", units=field.ids("Foot"), to="0305")
    field.edit("staff-allied", steps_lost=2)
    while field.actions():
        field.end_phase()
    assert field.view()["outcome"] == {"text": "Time is up. Victory: Axis, by 6 points to 5.", "winner": "axis"}
