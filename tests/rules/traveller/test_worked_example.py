"""Kawana, in its three versions."""

from tests.support.kawana import EXAMPLE_ORDER, ON_THE_CREST, Duel, faces, linked


def totals(entry):
    return {roll["label"]: roll["total"] for roll in entry["rolls"]}


def tracks(entry):
    return [result["track"] for result in entry["results"] if "track" in result]


def first_round(preset):
    duel = Duel.begun(*EXAMPLE_ORDER, preset=preset, face_to_face=False)
    duel.edit("Gladius driver", dodge="never")

    [coordinated] = duel.act("coordinate", faces=faces(9))
    assert totals(coordinated) == {"Coordinated Action": 10}
    assert coordinated["verdict"] == "a chain of 2 steps"
    duel.name_chain(("Sensor tech", "sensor_scan"), ("Hans Wager", "attack"))

    duel.pass_to("Sensor tech")
    scan, *_ = duel.act("sensor_scan", faces=faces(6))
    assert [each["value"] for each in scan["rolls"][0]["modifiers"]] == [1, 2, 0, 3]
    assert (totals(scan), scan["verdict"]) == ({"Sensor Scan": 12}, "finds Gladius")

    duel.pass_to("Blue Three's driver")
    duel.act("move", to=ON_THE_CREST)
    duel.pass_to("Hans Wager")
    duel.act("aim")
    assert duel.modifiers() == {
        "Gunner (Turrets), Booster AI": 2,
        "Task chain": 1,
        "Aim": 1,
        "Firing on the move": -1,
        "Medium range": 0,
    }
    [attack] = duel.attack(linked(8, 12, 97))
    assert (totals(attack)["20 cm powergun to hit"], totals(attack)["Tribarrel to hit"]) == (11, 9)
    assert attack["verdict"] == "both hit"
    assert tracks(attack) == [(140, 136), (136, 96)]
    assert (duel["Gladius"].armour["front"], duel["Gladius"].hull) == (96, 24)
    return duel, attack


def second_round(duel, *locations):
    duel.pass_to("Blue Three's driver")
    duel.act("move", to=[560, 870])
    duel.pass_to("Hans Wager")
    [scan] = duel.act("scan_for_trouble", booster=True, faces=faces(11))
    assert (totals(scan), scan["verdict"]) == ({"Scan for Trouble": 13}, "+1 to the next attack")
    duel.act("aim")
    attack, *_ = duel.attack(linked(10, 20, 95, *locations))
    assert (totals(attack)["20 cm powergun to hit"], totals(attack)["Tribarrel to hit"]) == (13, 11)
    return attack


def test_basic():
    duel, first = first_round("basic")
    assert (totals(first)["Tribarrel damage"], totals(first)["20 cm powergun damage"]) == (12, 97)

    second = second_round(duel, 6)
    assert "20 cm powergun 95, 3 through" in second["text"]
    assert tracks(second) == [(96, 92), (92, 72), (72, 32)]
    assert (duel["Gladius"].armour["front"], duel["Gladius"].hull) == (32, 24)
    assert duel["Blue Three"].ammunition == {"main": 18}


def test_from_the_articles_94():
    duel, _ = first_round("basic")
    duel.edit("Gladius", armour=duel["Gladius"].armour | {"front": 94})

    second = second_round(duel, 6, 1)
    assert "20 cm powergun 95, 5 through" in second["text"]
    assert tracks(second) == [(94, 90), (90, 70), (24, 23), (70, 30)]
    assert (duel["Gladius"].armour["front"], duel["Gladius"].hull) == (30, 23)


def test_book():
    duel, first = first_round("book")
    assert (totals(first)["Tribarrel damage"], totals(first)["20 cm powergun damage"]) == (13, 100)

    second = second_round(duel, 6, 1)
    assert (totals(second)["Tribarrel damage"], totals(second)["20 cm powergun damage"]) == (23, 100)
    assert "4 through" in second["text"]
    assert [roll["label"] for roll in second["rolls"][-2:]] == ["Single hit", "Single hit"]
    assert (duel["Gladius"].armour["front"], duel["Gladius"].hull) == (32, 23)
