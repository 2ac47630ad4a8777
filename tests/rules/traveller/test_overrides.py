"""The GM's hand in a fight, and who plays whom."""

from dataclasses import replace

import pytest

from app.rules.refusals import Forbidden, Unknown
from tests.support.kawana import JOINING, Duel
from tests.support.sandbox import GM, player

ANN, BOB = (replace(player("slammers"), seat=f"seat-{name.lower()}", name=name) for name in ("Ann", "Bob"))
ENEMY = player("nationals")


@pytest.fixture
def duel():
    """Initiative runs from 12 down to 5 in the order of joining, and it is the third turn: June Ranson's, on 10."""
    duel = Duel.begun()
    duel.seats |= {each.seat: each.name for each in (ANN, BOB, ENEMY)}
    duel.pass_to("June Ranson")
    return duel


def rest_of_the_round(duel):
    number, order = duel["turn"].round, []
    while duel["turn"].round == number:
        order.append(duel[duel.up].team or duel.up)
        duel.end_turn()
    return order


def squad_joins(duel, faces=(6, 6), **fields):
    duel.add(side="nationals", kind="rifleman", name="Squad", count=3, faces=list(faces), **fields)


@pytest.mark.parametrize(("faces", "place"), [((6, 6), 1), ((1, 1), 6)])
def test_newcomers_take_their_place_among_those_still_to_act_and_nobody_loses_the_turn(duel, faces, place):
    duel.act("aim")
    squad_joins(duel, faces)
    assert (duel.up, duel["June Ranson"].aim) == ("June Ranson", 1)
    expected = JOINING[2:]
    expected.insert(place, "Squad")
    assert rest_of_the_round(duel) == expected


def test_a_vehicle_joins_with_a_crew_at_every_post(duel):
    duel.add(side="nationals", kind="combat-car", name="Reserve", faces=[3, 3])
    crew = [each for each in duel.view()["crew"].values() if each["unit"] == duel["Reserve"].id]
    assert sorted(tuple(each["stations"]) for each in crew) == sorted(duel["Reserve"].design.posts)
    assert {each["name"] for each in crew} == {"Reserve gunner 1", "Reserve gunner 2", "Reserve driver"}
    assert {(each["team"], each["initiative"]) for each in crew} == {("Reserve", 6)}
    assert duel.up == "June Ranson"


def test_those_who_join_before_the_fight_roll_with_everyone_else():
    duel = Duel.of("kawana-duel")
    squad_joins(duel, ())
    assert duel["Squad 1"].initiative is None
    duel.do("roll_initiative")
    assert rest_of_the_round(duel).count("Squad") == 1


def test_the_other_side_learns_nothing_of_those_who_join_hidden(duel):
    before = duel.view(ANN), duel.log(ANN)
    squad_joins(duel, hidden=True)
    assert (duel.view(ANN), duel.log(ANN)) == before
    assert duel["Squad 1"].id in duel.view(ENEMY)["crew"]


def test_a_vehicle_that_joins_in_plain_view_is_not_taken_for_the_hidden_one():
    duel = Duel.begun(face_to_face=False)
    duel.add(side="nationals", kind="jeep", name="Scout", faces=[1, 1])
    assert "Recon" in {action["group"] for action in duel.actions(ANN)}
    assert duel.view(ANN)["sides"]["nationals"]["strength"] == 2
    duel.do("remove_unit", unit=duel["Scout"].id)
    assert duel.view(ANN)["sides"]["nationals"]["strength"] == 1


def test_a_team_is_one_entry_in_which_each_member_has_their_own_actions(duel):
    squad_joins(duel)
    duel.end_turn()
    members = [duel[f"Squad {number}"].id for number in (1, 2, 3)]
    assert list(duel["turn"].up) == members
    for _ in range(3):
        duel.do("aim", ENEMY, crew=members[0])
    assert {action["command"]["crew"] for action in duel.actions(ENEMY)} >= set(members[1:])
    duel.end_turn()
    assert rest_of_the_round(duel) == JOINING[3:]


def test_a_second_team_of_the_same_name_is_numbered_on_from_the_first(duel):
    squad_joins(duel)
    squad_joins(duel)
    assert [duel[f"Squad {n}"].team for n in range(1, 7)] == ["Squad"] * 3 + ["Squad 2"] * 3


def test_the_leaving_of_those_who_have_acted_changes_nobodys_turn(duel):
    duel.do("remove_unit", unit=duel["Blue Three"].id)
    assert rest_of_the_round(duel) == JOINING[2:]
    assert rest_of_the_round(duel) == JOINING[2:]


def test_the_leaving_of_those_still_to_act_changes_nobodys_turn(duel):
    duel.pass_to("Hans Wager")
    duel.do("remove_unit", unit=duel["Command car"].id)
    assert rest_of_the_round(duel) == JOINING[:2] + JOINING[5:]


def test_when_the_one_whose_turn_it_is_leaves_the_next_in_order_is_up(duel):
    duel.do("remove_unit", unit=duel["Command car"].id)
    assert rest_of_the_round(duel) == JOINING[5:]


def test_a_team_keeps_its_turn_when_one_of_it_leaves(duel):
    squad_joins(duel)
    duel.end_turn()
    duel.do("remove_unit", unit=duel["Squad 1"].figure)
    assert duel.view()["turn"]["crew"] == duel["Squad 2"].id
    duel.do("end_turn", crew=duel["Squad 2"].id, round=1)
    assert rest_of_the_round(duel) == JOINING[3:]


def test_setting_initiative_reorders_those_still_to_act_and_lets_nobody_act_twice(duel):
    for name, initiative in (("Gladius driver", 20), ("June Ranson", 1), ("Hans Wager", 0)):
        duel.do("set_initiative", crew=duel[name].id, initiative=initiative)
    assert rest_of_the_round(duel) == ["June Ranson", "Gladius driver", *JOINING[3:7]]
    assert rest_of_the_round(duel) == ["Gladius driver", JOINING[1], *JOINING[3:7], "June Ranson", "Hans Wager"]


def test_setting_initiative_moves_a_whole_team_to_that_count_whatever_modifies_it(duel):
    squad_joins(duel)
    duel.edit("Squad 3", shifted=-2)
    duel.do("set_initiative", crew=duel["Squad 2"].id, initiative=3)
    assert [duel[f"Squad {number}"].count for number in (1, 2, 3)] == [3, 3, 3]


def test_only_a_gm_overrides(duel):
    tank, wager = duel["Blue Three"].id, duel["Hans Wager"].id
    for kind, fields in {
        "add_units": {"units": [{"side": "slammers", "kind": "trooper"}]},
        "remove_unit": {"unit": tank},
        "set_initiative": {"crew": wager, "initiative": 20},
        "light": {"level": "dark"},
        "cover": {"unit": tank, "cover": 3},
    }.items():
        with pytest.raises(Forbidden, match="Only a GM"):
            duel.do(kind, ANN, **fields)


def test_a_character_that_a_seat_plays_is_refused_to_another_seat_of_the_side(duel):
    ranson = duel["June Ranson"].id
    assert duel.actions(BOB) == duel.actions(ANN) != []
    duel.do("play", ANN, crew=ranson, seat=ANN.seat)
    assert duel.actions(BOB) == []
    with pytest.raises(Forbidden, match="another player's"):
        duel.do("aim", BOB, crew=ranson)
    for seat in (BOB.seat, None):
        with pytest.raises(Forbidden, match="Only a GM"):
            duel.do("play", BOB, crew=ranson, seat=seat)
    for actor in (ANN, GM):
        duel.do("aim", actor, crew=ranson)
    assert duel[ranson].aim == 2


@pytest.mark.parametrize(("actor", "seat"), [(ANN, None), (GM, BOB.seat)])
def test_a_character_can_be_given_up_or_handed_on_by_the_gm(duel, actor, seat):
    ranson = duel["June Ranson"].id
    duel.do("play", ANN, crew=ranson, seat=ANN.seat)
    duel.do("play", actor, crew=ranson, seat=seat)
    duel.do("aim", BOB, crew=ranson)
    assert (duel[ranson].owner, duel[ranson].aim) == (seat, 1)


def test_the_character_of_a_seat_that_has_gone_can_be_taken(duel):
    ranson = duel["June Ranson"].id
    duel.do("play", ANN, crew=ranson, seat=ANN.seat)
    del duel.seats[ANN.seat]
    duel.do("play", BOB, crew=ranson, seat=BOB.seat)
    assert duel[ranson].owner == BOB.seat


def test_a_team_is_played_as_one(duel):
    squad_joins(duel)
    duel.do("play", ENEMY, crew=duel["Squad 2"].id, seat=ENEMY.seat)
    assert {duel[f"Squad {number}"].owner for number in (1, 2, 3)} == {ENEMY.seat}


def test_nobody_plays_an_enemy_and_nobody_is_given_to_an_unknown_seat(duel):
    ranson = duel["June Ranson"].id
    with pytest.raises(Forbidden):
        duel.do("play", ENEMY, crew=ranson, seat=ENEMY.seat)
    with pytest.raises(Unknown, match="no such seat"):
        duel.do("play", crew=ranson, seat="seat-nobody")


def test_a_newcomer_in_plain_view_does_not_tell_how_many_came_hidden(duel):
    def seen(game):
        game.add(side="nationals", kind="rifleman", name="Scout", position=[900, 900], faces=[3, 3])
        scout, view = game["Scout"], game.view(ANN)
        return [view["crew"][scout.id]["order"], view["crew"][scout.id]["rank"], view["units"][scout.figure]["order"]]

    other = duel.twin()
    other.add(side="nationals", kind="rifleman", name="Lurkers", count=5, hidden=True)
    assert seen(duel) == seen(other)
