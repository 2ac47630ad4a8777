"""Minor actions on foot, first aid, and getting into, around and out of vehicles."""

import pytest

from app.rules.refusals import Refusal, Unknown
from tests.support.kawana import IN_A_BUILDING, IN_THE_OPEN, Duel, faces

HANS, DRIVER = "Hans Wager", "Blue Three's driver"
X, Y = IN_THE_OPEN


def wound(duel, name, damage):
    duel.edit(name, characteristics=duel[name].hurt(damage).characteristics)


def beside_the_tank(kind="trooper", metres=10):
    duel = Duel.skirmish(kind)
    duel.edit("Blue Three", position=(X, Y - metres))
    return duel


@pytest.mark.parametrize(("metres", "minors", "significant"), [(6, 2, 1), (7, 1, 0), (12, 1, 0), (18, 0, 0)])
def test_each_six_metres_takes_a_minor_action(metres, minors, significant):
    duel = Duel.skirmish()
    duel.act("walk", to=[X, Y - metres])
    assert duel.unit("Ours").position == (X, Y - metres)
    assert (duel["Ours"].minors_left, duel["Ours"].significant_left) == (minors, significant)


def test_nobody_walks_further_than_their_actions_allow_or_while_prone():
    duel = Duel.skirmish()
    with pytest.raises(Refusal, match="up to 18 m"):
        duel.act("walk", to=[X, Y - 19])
    duel.act("stance", stance="prone")
    with pytest.raises(Refusal, match="get up"):
        duel.act("walk", to=[X, Y - 1])


def test_upstairs_is_only_in_a_building():
    duel = Duel.skirmish()
    with pytest.raises(Refusal, match="not in a building"):
        duel.act("stance", stance="upstairs")
    duel.edit(duel.unit("Ours").id, position=IN_A_BUILDING)
    duel.act("stance", stance="upstairs")
    assert (duel.unit("Ours").stance, duel["Ours"].minors_left) == ("upstairs", 2)


def test_drawing_and_reloading_are_minor_and_spares_run_out():
    duel = Duel.skirmish()
    duel.act("draw", weapon="buzzbomb")
    for _ in range(2):
        duel.attack(faces(2), "Theirs", ["buzzbomb"])
        assert duel.up == "Theirs"
        duel.next_turn_of("Ours")
        with pytest.raises(Refusal, match="short of ammunition"):
            duel.shot("buzzbomb")
        duel.act("reload")
    duel.attack(faces(2), "Theirs", ["buzzbomb"])
    duel.next_turn_of("Ours")
    with pytest.raises(Refusal, match="nothing to load"):
        duel.act("reload")


@pytest.mark.parametrize(("roll", "wounds"), [(2, 14), (5, 14), (6, 12), (9, 6), (12, 0)])
def test_first_aid_heals_twice_its_effect(roll, wounds):
    duel = beside_the_tank("medic")
    wound(duel, HANS, 14)
    duel.act("first_aid", patient=duel[HANS].id, faces=faces(roll))
    assert duel[HANS].wounds == wounds
    assert (HANS in duel.finish_round()) == (wounds < 14)


@pytest.mark.parametrize(("damage", "metres", "why"), [(0, 10, "unhurt"), (21, 10, "dead"), (5, 11, "within 10 m")])
def test_first_aid_needs_a_living_patient_close_by(damage, metres, why):
    duel = beside_the_tank("medic", metres)
    wound(duel, HANS, damage)
    with pytest.raises(Refusal, match=why):
        duel.act("first_aid", patient=duel[HANS].id)


def test_first_aid_is_given_once_for_each_wounding():
    duel = Duel.skirmish("medic")
    wound(duel, "Ours", 7)
    duel.act("first_aid", patient=duel["Ours"].id, faces=faces(6))
    duel.pass_to("Theirs")
    duel.next_turn_of("Ours")
    assert "First aid" not in duel.groups
    duel.end_turn()
    duel.attack(faces(7) + faces(10, 3), "Ours", ["assault-rifle"])
    duel.next_turn_of("Ours")
    assert "First aid" in duel.groups


def test_changing_station_swaps_with_whoever_had_it():
    duel = Duel.begun(DRIVER)
    with pytest.raises(Refusal, match="no such post"):
        duel.act("station", post=["sensors"])
    duel.act("station", post=["gunner"])
    assert (duel[DRIVER].stations, duel[HANS].stations) == (("gunner",), ("driver",))
    assert "Attack" in duel.groups
    assert "Move" not in duel.groups


@pytest.mark.parametrize(("damage", "ours", "his"), [(0, (), ("gunner",)), (14, ("gunner",), ())])
def test_one_who_mounts_takes_a_vacant_post_or_rides(damage, ours, his):
    duel = beside_the_tank()
    wound(duel, HANS, damage)
    figure = duel.unit("Ours").id
    duel.act("mount", unit=duel["Blue Three"].id)
    assert (duel.unit("Ours").name, duel["Ours"].stations, duel[HANS].stations) == ("Blue Three", ours, his)
    assert figure not in duel.view()["units"]


def test_one_mounts_only_a_friendly_vehicle_that_is_near_and_standing():
    duel = beside_the_tank()
    duel.edit("Blue Three", moving=True)
    for name, why in (("Blue Three", "moving"), ("Command car", "within 10 m")):
        with pytest.raises(Refusal, match=why):
            duel.act("mount", unit=duel[name].id)
    with pytest.raises(Unknown):
        duel.act("mount", unit=duel["Gladius"].id)


def test_one_who_dismounts_can_mount_again():
    duel = Duel.begun(HANS)
    duel.act("dismount")
    assert (duel.unit(HANS).kind, duel[HANS].stations) == ("figure", ())
    duel.act("mount", unit=duel["Blue Three"].id)
    assert (duel[HANS].stations, duel[HANS].minors_left) == (("gunner",), 1)


def test_nobody_dismounts_from_a_moving_vehicle():
    duel = Duel.begun(DRIVER)
    duel.act("move", to=[560, 870])
    with pytest.raises(Refusal, match="bail out instead"):
        duel.act("dismount")


@pytest.mark.parametrize(("moving", "roll", "wounds"), [(False, 2, 0), (True, 11, 0), (True, 10, 5)])
def test_bailing_out_hurts_only_on_a_failure_from_a_moving_vehicle(moving, roll, wounds):
    duel = Duel.begun(HANS)
    duel.edit("Blue Three", moving=moving)
    duel.act("bail_out", faces=faces(roll) + faces(5))
    assert (duel.unit(HANS).stance, duel[HANS].wounds, duel[HANS].significant_left) == ("prone", wounds, 0)


def test_one_knocked_out_by_the_fall_ends_their_turn():
    duel = Duel.begun(HANS)
    duel.edit("Blue Three", moving=True)
    wound(duel, HANS, 7)
    duel.act("bail_out", faces=faces(2) + faces(7))
    assert (duel.unit(HANS).down, duel.up) == (True, DRIVER)
