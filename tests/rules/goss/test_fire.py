import itertools
import json

import pytest

from app.rules.refusals import Refusal
from tests.support.goss import ALLIED, AXIS, Field

TARGET = ["T:rifle:0605"]
BATTERY = [f"G{n}:howitzer-105:0{2 + n // 3}0{4 + n % 3}" for n in range(6)]


def drms(entry):
    return {each["name"]: each["value"] for each in entry["rolls"][0]["modifiers"][1:]}


def spotters(field):
    choices = field.choices("fire", target="0605", guns=[])["spotter"]
    return {field[each["unit"]].name: (each["capacity"], each["guns"]) for each in choices}


def test_each_spotters_capacity():
    eyes = [
        "Co:rifle-company:0505",
        "Dug:rifle-company:0506",
        "Bn:rifle:0604",
        "Fort:rifle:0705",
        "PA:rifle:0706:prepared",
    ]
    works = {"0506": "entrenchment-2", "0705": "fort", "0604": "improved"}
    field = Field.at(
        "artillery",
        [*eyes, "Hill:rifle-company:0305", "Far:rifle:0405", *BATTERY],
        TARGET,
        works=works,
        vantage={"0305": 1},
    )
    assert spotters(field) == {
        "Fort": ("Heavy", 16),
        "PA": ("Heavy", 16),
        "Dug": ("Medium", 3),
        "Bn": ("Medium", 3),
        "Hill": ("Light", 3),
        "Co": ("Light", 2),
    }


@pytest.mark.parametrize(("nation", "most"), [("Allied", [12, 3, 2]), ("Axis", [8, 2, 1])])
def test_other_nations_have_less(nation, most):
    eyes = ["PA:rifle:0505:prepared", "Bn:rifle:0505", "Co:rifle-company:0505"]
    field = Field.at("artillery", eyes + BATTERY, TARGET, allies={"nation": nation})
    assert [guns for _, guns in spotters(field).values()] == most


def test_an_ineligible_gun_says_why():
    guns = [
        "Own:howitzer-105:0205",
        "Spent:howitzer-105:0205",
        "Short:rockets:0105",
        "Road:howitzer-105:0204:strategic",
    ]
    allies = {"corps": ["Asset:howitzer-105:0305"], "other": ["Stranger:howitzer-105:0306"]}
    field = Field.at("artillery", ["Eye:rifle:0505", *guns], TARGET, allies=allies)
    field.edit("Spent", depleted=True)
    choices = field.choices("fire", **field.mission("0605", "Eye", "Own", "Asset"))["guns"]
    assert {field[each["unit"]].name: each.get("why") for each in choices} == {
        "Own": None,
        "Asset": None,
        "Spent": "Spent is depleted.",
        "Short": "Short is 5 hexes away, and its range is 4.",
        "Road": "Road is in Strategic mode.",
        "Stranger": "Stranger is neither with allied division nor an asset of its corps or army.",
    }
    assert field.fire("0605", "Eye", "Asset", "Stranger"), "a Light mission takes any guns"


def test_more_than_light_needs_one_of_the_spotters_own_and_keeps_to_the_cap():
    field = Field.at(
        "artillery",
        ["Eye:rifle:0505", "Own:howitzer-105:0105", "TD:tank-destroyer:0505"],
        TARGET,
        allies={"corps": BATTERY},
    )
    with pytest.raises(Refusal, match="own guns"):
        field.fire("0605", "Eye", "G0", "G1", "G2")
    with pytest.raises(Refusal, match="3 guns at most"):
        field.fire("0605", "Eye", "Own", "G0", "G1", "G2")
    field.fire("0605", "Eye", "Own", "G0", "G1", "TD", faces=[0, 0, 0, 9])
    assert [field[gun].depleted for gun in ("Own", "G0", "G1", "TD")] == [True, True, True, False]


def test_tank_destroyers_alone_make_no_ammunition_check():
    field = Field.at("artillery", ["TD:tank-destroyer:0505"], TARGET)
    assert [roll["label"] for roll in field.fire("0605", "TD", "TD")["rolls"]] == ["Volley of 1"]


def test_one_mission_a_hex_each_point_once_and_a_company_spots_for_one_hex():
    field = Field.at("artillery", ["Eye:rifle-company:0505", *BATTERY], [*TARGET, "U:rifle:0604"])
    field.fire("0605", "Eye", "G0", "G1", decline=True, faces=[0, 0])
    assert (field["G0"].points, field["G1"].points) == (0, 4)
    for mission, why in (
        (("0605", None, "G2"), "has had its artillery"),
        (("0604", "Eye", "G2"), "has spotted"),
        (("0604", None, "G0"), "has fired"),
        (("0505", None, "G2"), "Your own units"),
    ):
        with pytest.raises(Refusal, match=why):
            field.fire(*mission)


def test_fatigue_halves_barrage_and_then_stops_it():
    field = Field.at("artillery", ["Eye:rifle:0505", "G:gun-155:0205"], TARGET)
    field.edit("G", fatigue=1)
    assert field["G"].points == 4
    field.edit("G", fatigue=2)
    with pytest.raises(Refusal, match="fatigue 2"):
        field.fire("0605", "Eye", "G")


def test_unobserved_fire_is_light_at_minus_four_and_the_book_allows_it_only_by_scenario():
    field = Field.at("artillery", BATTERY, TARGET)
    with pytest.raises(Refusal, match="2 guns at most"):
        field.fire("0605", None, "G0", "G1", "G2")
    assert drms(field.fire("0605", None, "G0")) == {"Unobserved": -4}
    with pytest.raises(Refusal, match="needs a spotter"):
        Field.at("artillery", BATTERY, TARGET, preset="book").fire("0605", None, "G0")
    assert Field.at("artillery", BATTERY, TARGET, preset="book", unobserved_fire=True).fire("0605", None, "G0")


def test_night_a_higher_spotter_and_strategic_mode_which_gives_up_cover():
    more = {"terrain": {"0605": "city"}, "works": {"0605": "fort"}, "vantage": {"0505": 1}, "turn": 3}
    field = Field.at("artillery", ["Eye:rifle:0505", *BATTERY], ["T:rifle:0605:strategic"], **more)
    expected = {"Spotter on a higher vantage point": 1, "Night": -1, "Target in Strategic mode": 4}
    assert drms(field.fire("0605", "Eye", "G0")) == expected


@pytest.mark.parametrize(("preset", "drm"), [("basic", -10), ("book", -8)])
def test_the_drm_is_held_to_ten_and_in_the_book_a_fort_excludes_terrain(preset, drm):
    more = {"terrain": {"0605": "city"}, "works": {"0605": "fort"}, "preset": preset}
    field = Field.at("artillery", ["Eye:rifle:0505", *BATTERY], ["T:grenadier:0605"], **more)
    assert field.fire("0605", "Eye", "G0")["mission"]["drm"] == drm


def test_extended_supply_adds_two_and_the_firer_picks_who_is_depleted():
    field = Field.at("artillery", ["Eye:rifle:0505", *BATTERY], TARGET)
    field.edit("G0", supply="extended")
    field.fire("0605", "Eye", "G0", "G1", "G2", faces=[0, 0, 0, 2])
    assert (field.labels(ALLIED), field.view(AXIS)["decisions"]) == (["Deplete G0", "Deplete G1", "Deplete G2"], {})
    field.choose("Deplete G2")
    assert [field[f"G{n}"].depleted for n in range(3)] == [False, False, True]


def test_the_odds_equal_every_roll_of_the_dice():
    field = Field.at("artillery", ["Eye:rifle:0505", *BATTERY], TARGET, terrain={"0605": "woods"})
    mission = {"type": "fire", **field.mission("0605", "Eye", "G0", "G1")}
    rolled = [
        field.resolve(field.game().actor, mission | {"faces": list(dice)})
        for dice in itertools.product(range(10), repeat=2)
    ]
    missions = [play.logged[0].entry["mission"] for play in rolled]
    hits, shifts, depleted = (spread["chances"] for spread in field.odds(**mission)["spreads"])
    assert hits == pytest.approx([sum(each["hits"] == n for each in missions) / 100 for n in range(len(hits))])
    assert shifts == pytest.approx([sum(each["shifts"] == n for each in missions) / 100 for n in range(3)])
    assert depleted == pytest.approx([0.5, 0.1, 0.4])


def test_each_side_gets_only_its_share():
    field = Field.at("artillery", ["Eye:rifle:0305", *BATTERY], [*TARGET, "Tiger:panzer:0605"], vantage={"0305": 1})
    assert "Mixed armour" not in json.dumps(field.odds("fire", ALLIED, **field.mission("0605", "Eye", "G0")))
    field.fire("0605", "Eye", "G0", faces=[9, 9])
    [firer], [target] = ([each for each in field.log(side) if "mission" in each] for side in (ALLIED, AXIS))
    assert (drms(firer), firer["mission"]["guns"]) == ({"Net DRM": -1}, ["G0"])
    assert drms(target) == {"Mixed armour": -2, "Spotter on a higher vantage point": 1}
    assert not any(word in json.dumps(target) for word in ("Eye", "G0", "0305", "0204", "ADV", "allied division"))


@pytest.mark.parametrize(("sky", "flying"), [("clear", 7), ("partial overcast", 3), ("overcast", 1), ("storm", 0)])
def test_how_many_air_points_fly(sky, flying):
    field = Field.at("allocation", BATTERY, TARGET, turn=4, allies={"air": 9}, weather={"sky": sky, "ground": "dry"})
    field.do("allocate_air", side="allied", am=7)
    assert field["staff-allied"].air == flying


def air_field(*axis, **more):
    eyes = ["Eye:rifle:0505", "Co:rifle-company:0505", "PA:rifle:0506:prepared"]
    return Field.at("air", eyes, axis or TARGET, allies={"air": 24}, **more)


def strike(field, spotter, *faces):
    return field.do("air_strike", target="0605", spotter=field[spotter].id, points=4, faces=list(faces))[0]


def test_a_hex_takes_no_one_or_two_air_missions_by_capacity():
    field = air_field()
    with pytest.raises(Refusal, match="0 air missions"):
        strike(field, "Co")
    assert strike(field, "Eye", 7, 2)["mission"]["volleys"][0]["value"] == 10
    with pytest.raises(Refusal, match="1 air mission"):
        strike(field, "Eye")
    strike(field, "PA", 0, 0)
    assert field["staff-allied"].air == 4


def test_the_error_roll_drifts_at_eight_and_aborts_at_nine_with_woods_and_flak():
    def outcome(*faces):
        flak = [f"F{n}:eighty-eight:0605" for n in range(3)]
        return strike(air_field(*flak, terrain={"0605": "woods"}), "Eye", *faces)["title"]

    assert outcome(4, 0) == "Air strike on 0605"
    assert outcome(5, 3, 0) == "Air strike on 0604, astray from 0605"
    assert strike(air_field(), "Eye", 9)["verdict"] == "aborted"


@pytest.mark.parametrize("preset", ["basic", "book"])
def test_stray_bombs_hit_ones_own_without_showing_the_enemy_that_they_are_there(preset):
    seen = []
    for at in ("0706", "0101"):
        eyes = ["Eye:rifle:0305", f"Tank:tank:{at}"]
        field = Field.at("air", eyes, ["T:rifle:0303"], allies={"air": 8}, vantage={"0305": 1}, preset=preset)
        strike(field, "Eye", 8, 6, 9)
        assert [each["at"] for each in field.view(ALLIED)["decisions"].values()] == ["0706"] * (at == "0706")
        seen.append((field.view(AXIS)["turn"], field.log(AXIS)[-1]["text"]))
    assert seen[0] == seen[1]


def test_guns_of_several_corps_check_against_the_lowest_adv_in_any_order():
    field = Field.at("artillery", ["Eye:rifle:0505", *BATTERY], TARGET, allies={"other": ["X:howitzer-105:0305"]})
    field.edit("allied armour", adv=3)
    odds = [field.odds("fire", **field.mission("0605", "Eye", *guns))["spreads"] for guns in (["G0", "X"], ["X", "G0"])]
    assert odds[0] == odds[1]
    assert odds[0][2]["chances"][0] == pytest.approx(0.3)


def test_a_gun_cannot_join_a_mission_only_to_fire_nothing():
    field = Field.at("artillery", ["Eye:rifle:0505", "Big:howitzer-155:0305", *BATTERY], TARGET)
    with pytest.raises(Refusal, match="G0 would fire nothing"):
        field.fire("0605", "Eye", "Big", "G0", decline=True)


@pytest.mark.parametrize(
    ("spotter", "allowed", "refused"),
    [
        ("Co", ["D1"], ["D1", "D2"]),
        ("Eye", ["D1", "D2"], ["CL"]),
        ("PA", ["CL", "D1"], ["BB", "D1"]),
        ("PA", ["BB"], ["CL", "D1", "D2"]),
    ],
)
def test_how_many_ships_a_hex_takes_each_with_its_own_volley(spotter, allowed, refused):
    fleet = ["D1:destroyer:0501", "D2:destroyer:0401", "CL:light-cruiser:0301", "BB:battleship:0101"]
    field = Field.at("artillery", ["Eye:rifle:0505", "Co:rifle-company:0505", "PA:rifle:0506:prepared", *fleet], TARGET)
    with pytest.raises(Refusal, match="capacity"):
        field.do("naval_fire", target="0605", spotter=field[spotter].id, ships=field.ids(*refused))
    [entry] = field.do("naval_fire", target="0605", spotter=field[spotter].id, ships=field.ids(*allowed))
    assert [volley["strength"] for volley in entry["mission"]["volleys"]] == [
        field[ship].counter.barrage for ship in allowed
    ]


def test_basic_sums_air_and_artillery_and_the_defenders_fire_lands_between():
    field = Field.at("air", ["Eye:rifle:0505", *BATTERY], [*TARGET, "Gun:horse-150:0905"], allies={"air": 8})
    strike(field, "Eye", 0, 2)
    field.end_phase()
    assert (field.phase, field.view()["decisions"]) == ("defensive", {})
    field.fire("0505", "T", "Gun", faces=[3, 0])
    field.end_phase()
    field.choose("Stand: 1 as fatigue")
    assert (field.phase, field["Eye"].fatigue) == ("artillery", 1)
    field.fire("0605", "Eye", "G0", faces=[8, 0])
    field.end_phase()
    assert [each["question"] for each in field.view(AXIS)["decisions"].values()] == [
        "3 hits on 0605: T. Retreat or stand?"
    ]
