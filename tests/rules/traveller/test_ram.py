from dataclasses import replace

import pytest

from app.rules.refusals import Refusal
from tests.support.kawana import Duel, faces

HULL = 1


def ram(duel, *dice):
    return duel.act("ram", by="Ours driver", target=duel.unit("Theirs").id, faces=list(dice))[0]


@pytest.mark.parametrize(("speed", "dice"), [(60, 6), (61, 7), (75, 8)])
def test_a_die_for_each_ten_kilometres_an_hour_rounded_up(speed, dice):
    duel = Duel.skirmish("gladius", "gladius", 50)
    duel.edit("Ours", design=replace(duel["Ours"].design, speed=speed))
    assert [len(roll["faces"]) for roll in ram(duel, *faces(7))["rolls"]] == [2, dice, dice]


@pytest.mark.parametrize(("roll", "hulls"), [(7, (7, 6)), (6, (8, 8))])
def test_a_drive_check_brings_the_same_damage_on_both(roll, hulls):
    duel = Duel.skirmish("gun-truck", "gun-truck", 50)
    duel.edit("Theirs", heading=0)
    ram(duel, *faces(roll), *faces(11, 10), HULL, HULL, HULL)
    assert (duel["Ours"].hull, duel["Theirs"].hull) == hulls
    assert (duel["Ours driver"].significant_left, duel["Ours driver"].minors_left) == (0, 0)


def test_someone_on_foot_can_be_run_down():
    duel = Duel.skirmish("gladius", "rifleman", 50)
    ram(duel, *faces(7), *faces(24, 8))
    assert (duel["Theirs"].health, duel["Ours"].hull) == ("dead", 24)


@pytest.mark.parametrize(("metres", "why"), [(140, "can go 125 m"), (-50, "90°"), (-4, "90°")])
def test_the_target_must_be_within_the_vehicles_move(metres, why):
    with pytest.raises(Refusal, match=why):
        ram(Duel.skirmish("gladius", "gladius", metres))


def test_the_driver_needs_a_minor_action_to_control_the_vehicle_too():
    duel = Duel.skirmish("gladius", "gladius", 50)
    duel.edit("Ours driver", minors_spent=1)
    with pytest.raises(Refusal, match="whole turn"):
        ram(duel)
