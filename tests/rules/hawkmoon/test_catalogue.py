from dataclasses import fields

import pytest

from app.rules.codec import adapter, plain
from app.rules.dice.roller import Dice
from app.rules.hawkmoon.catalogue import OPTIONS, Catalogue, Device, catalogue
from app.rules.hawkmoon.stock import fitting_flaws, new_item, roll_flaws
from app.rules.hawkmoon.throws import throw, totals

SHIPPED = catalogue(dict.fromkeys(OPTIONS, False))
DEVICES = SHIPPED.devices
FLAWS = {flaw.name: flaw for flaw in SHIPPED.flaws}


def scripted(*faces):
    return Dice(lambda sides: 0, faces)


def test_at_80_percent_8_are_critical_72_succeed_19_fail_and_1_fumbles():
    assert SHIPPED.d100.chances(80) == {"critical": 0.08, "success": 0.72, "failure": 0.19, "fumble": 0.01}


@pytest.mark.parametrize(
    ("skill", "face", "grade"),
    [
        *((5, 1, "critical"), (5, 2, "success"), (79, 7, "critical"), (79, 8, "success"), (0, 1, "failure")),
        *((49, 99, "fumble"), (50, 99, "failure"), (150, 99, "success"), (150, 100, "fumble")),
    ],
)
def test_the_edges_of_the_percentile_roll(skill, face, grade):
    assert SHIPPED.d100.roll(scripted(face), "Skill", skill).grade == grade


def test_dice_never_total_less_than_nothing():
    assert throw(scripted(1), "Armour", "1D4-2")["total"] == 0
    assert totals("1D4-2") == {0: 0.5, 1: 0.25, 2: 0.25}


@pytest.mark.parametrize("damage", ["lots", "2d6*3", "500d6"])
def test_a_device_whose_dice_cannot_be_worked_out_is_refused(damage):
    with pytest.raises(ValueError, match="damage"):
        adapter(Device).validate_python({"id": "x", "name": "X", "kind": "lance", "damage": damage})


def test_wraith_folk_and_balance_items_are_never_built_and_only_the_balances_are_the_gms():
    unbuilt = {device.name: device.gm_only for device in DEVICES.values() if not device.buildable}
    assert unbuilt == {
        **dict.fromkeys(("Lockpick Ray", "Sonic Screwdriver", "Slow Armor"), False),
        **dict.fromkeys(("Mad God’s Amulet", "Runestaff", "Sword of the Dawn"), True),
    }


def test_four_lances_are_lost_and_flame_weapons_are_at_home_everywhere():
    lost = {device.id for device in DEVICES.values() if device.lost}
    assert lost == {"acid-lance", "cold-lance", "sonic-lance", "hallucino-lance"}
    assert {key for key, device in DEVICES.items() if device.at_home_in("carpathia")} == {"flame-cannon", "flame-lance"}


def test_house_marks_name_real_fields_and_the_catalogue_survives_storing():
    assert {name for device in DEVICES.values() for name in device.house} <= {each.name for each in fields(Device)}
    assert adapter(Catalogue).validate_python(plain(SHIPPED)) == SHIPPED


def test_rolled_flaws_differ_and_each_can_harm_the_device():
    flaws, _ = roll_flaws(SHIPPED, DEVICES["flame-cannon"], scripted(1, 1), 2)
    assert [flaw.name for flaw in flaws] == ["Small canister", "Short range"]
    assert new_item("x", DEVICES["flame-cannon"], flaws).ammunition == 10
    assert not {"Small canister", "Backlash"} & {f.name for f in fitting_flaws(SHIPPED, DEVICES["hallucinocannon"])}
    assert FLAWS["Fragile"] not in fitting_flaws(SHIPPED, DEVICES["flame-lance"])
