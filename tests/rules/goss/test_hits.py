import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.goss.hits import inflict
from app.rules.goss.losses import share_steps
from app.rules.goss.sequence import advance
from app.rules.refusals import Refusal
from tests.support.goss import ALLIED, AXIS, Field
from tests.support.sandbox import GM

STACK = ["A:rifle:0605", "B:rifle:0605"]
PASS, FAIL = [5], [6]


def hit(hits, stack=STACK, allied=("Eye:rifle:0505",), **more):
    field = Field.at("movement", allied, [*stack, "HQ:headquarters:0907"], **more)
    return again(field, hits)


def again(field, hits, at="0605"):
    play = field.play(GM)
    inflict(play, "axis", at, [field[key] for key in field.board.state.filed(f"at {at}")], hits)
    play.run()
    advance(play)
    field.commit(play)
    return field


def state(field, *names):
    return [(field[name].steps, field[name].fatigue, field[name].shifts, field[name].position) for name in names]


def test_basic_lets_a_standing_stack_take_any_two_hits_as_fatigue():
    field = hit(3)
    assert field.labels(ALLIED) == []
    field.choose("Stand: 2 as fatigue, 1 on the units")
    field.choose("B loses 1 step")
    assert state(field, "A", "B") == [(3, 2, 0, "0605"), (2, 2, 0, "0605")]
    assert not any("fatigue" in label for label in again(field, 1).labels())


def test_the_book_takes_two_steps_first_from_a_stack_that_holds():
    field = hit(5, preset="book")
    field.choose("Stand: 5 on the units, with a check", faces=PASS)
    assert {label.partition("takes ")[2] for label in field.labels()} == {"", "1 fatigue", "2 fatigue"}
    field.choose("A loses 2 steps; B loses 1 step; the stack takes 2 fatigue")
    assert state(field, "A", "B") == [(1, 2, 0, "0605"), (2, 2, 0, "0605")]


def test_a_failed_check_retreats_with_an_as_and_no_halving():
    field = hit(3, [*STACK, "C:rifle-company:0605"], preset="book")
    field.choose("Stand: 3 on the units, with a check", faces=FAIL)
    assert [unit["name"] for unit in field.view(AXIS)["units"].values() if unit["name"] == "C"] == []
    assert state(field, "A", "B") == [(2, 0, 1, "0706")] * 2


def test_with_nowhere_to_go_it_stands_even_if_it_fails():
    ring = [f"E{at}:rifle:{at}" for at in ("0505", "0506", "0604", "0606", "0705", "0706")]
    field = hit(2, allied=ring, preset="book")
    [stand] = field.labels()
    field.choose(stand, faces=FAIL)
    assert state(field, "A", "B") == [(2, 0, 1, "0605")] * 2


def test_an_entrenchment_3_takes_the_first_hit_and_needs_no_check():
    field = hit(2, ["A:rifle:0605"], preset="book", works={"0605": "entrenchment-3"})
    log = field.choose("Stand: 1 on the works, 1 on the units")
    assert (field["works-0605"].level, field["A"].steps) == ("entrenchment-2", 2)
    assert not any("rolls" in entry for entry in log)


@pytest.mark.parametrize(("preset", "after"), [("basic", (2, 2, 0, "0706")), ("book", (2, 1, 1, "0706"))])
def test_a_retreat_takes_a_step_a_unit_then_fatigue_and_loses_the_rest(preset, after):
    field = hit(7 if preset == "book" else 10, preset=preset)
    field.choose(next(label for label in field.labels() if label.startswith("Retreat to 0706")))
    assert state(field, "A", "B") == [after] * 2


def test_a_retreat_is_away_from_the_enemy_and_toward_headquarters_and_may_overstack():
    field = hit(1, [*STACK, "C:rifle:0706", "D:rifle:0706"], preset="book")
    assert [label.split(":")[0] for label in field.labels()[1:]] == ["Retreat to 0706"]
    with pytest.raises(Refusal, match="cannot take its hits that way"):
        field.do("take_hits", decision=field.actions()[0]["command"]["decision"], retreat="0604")
    field.choose("Retreat to 0706: 0 hits left, and an AS")
    assert state(field, "A") == [(3, 0, 1, "0706")]


@given(st.integers(0, 9), st.lists(st.sampled_from(["A", "B", "Co", "Gun"])))
def test_nobody_loses_a_second_step_until_all_have_lost_one_and_guns_lose_theirs_last(steps, first):
    field = Field.at("movement", ["Eye:rifle:0505"], ["Gun:horse-105:0605", *STACK, "Co:rifle-company:0605"])
    units = [field[name] for name in ("A", "B", "Co", "Gun")]
    lost = share_steps(units, steps, field.ids(*first))
    assert lost.total() == min(steps, 8)
    assert all(lost[unit.id] <= unit.steps for unit in units)
    assert (lost[units[3].id] == 1) == (steps >= 4)
    assert max(lost.values(), default=0) < 2 or all(lost[unit.id] for unit in units)


def test_many_stacks_are_answered_in_one_command_or_by_standing_order():
    field = again(hit(1, [*STACK, "C:rifle:0604"]), 1, "0604")
    assert len(field.view(AXIS)["decisions"]) == 2
    field.choose("Take all hits as advised")
    assert (field["A"].fatigue, field["C"].fatigue, field.view()["decisions"]) == (1, 1, {})

    field.do("standing_orders", AXIS, side="axis", hits="retreat")
    assert again(field, 1)["A"].position != "0605"


def test_hits_on_an_empty_hex_make_the_firer_wait_just_the_same():
    views = []
    for at in ("0905", "1305"):
        field = Field.at("artillery", ["Eye:rifle:0205", "G:howitzer-155:0205"], [f"T:rifle-company:{at}"])
        field.fire("0905", None, "G", faces=[9, 0])
        field.end_phase()
        views.append((field.view(ALLIED), field.log(ALLIED)))
    assert views[0] == views[1]
    assert views[0][0]["turn"]["waiting"] == ["axis"]
