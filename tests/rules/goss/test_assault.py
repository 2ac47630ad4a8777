from itertools import pairwise

import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.goss import ALLIED, AXIS, Field

ATTACKERS = ["A:rifle:0505:prepared", "B:rifle:0506:prepared", "G:howitzer-155:0205"]


def marked(defenders=("T:grenadier:0605",), **more):
    field = Field.at("marking", ATTACKERS, [*defenders, "HQ:headquarters:0905"], **more)
    field.do("mark", target="0605", units=field.ids("A", "B"))
    return field


def working(entry):
    return [result["text"] for result in entry["results"]]


def test_the_ratio_rounds_down_and_shifts_move_the_column():
    field = marked(
        ["T:grenadier:0605", "U:grenadier-company:0605"], terrain={"0605": "woods"}, works={"0605": "improved"}
    )
    field.until("artillery")
    field.fire("0605", "A", "G", faces=[2, 0])
    field.until("assault")
    assert field.odds("assault", ALLIED, target="0605")["title"] == "12 against 6: 2:1, on column 2:1"
    [entry] = field.do("assault", target="0605", faces=[56, 26])
    assert working(entry) == [
        *("12 against 8: 1:1", "Prepared Assault +1", "Woods −1", "Improved position −1", "AS on the defender +1"),
        "Column 1:1",
    ]
    assert ([roll["total"] for roll in entry["rolls"]], entry["verdict"]) == ([56, 31], "1 hit dealt, 1 taken")


def test_an_as_on_the_attacker_night_and_a_defender_on_the_march():
    field = marked(["T:grenadier:0605:strategic"], turn=3)
    field.edit("B", shifts=2)
    field.until("assault")
    assert working(field.do("assault", target="0605")[0])[2:] == [
        *("Night −1", "Defender in Strategic mode +2", "AS on the attacker −2", "Column 2:1")
    ]


def test_a_better_column_is_never_worse():
    for worse, better in pairwise(marked().board.rules.assault.columns):
        for roll in range(1, 131):
            assert sum(roll >= n for n in better.on_defender) >= sum(roll >= n for n in worse.on_defender)
            assert sum(roll >= n for n in better.on_attacker) <= sum(roll >= n for n in worse.on_attacker)


def test_the_defender_retreats_the_attacker_advances_and_the_as_is_cleared():
    field = marked(objectives=[{"at": "0605", "points": 1, "side": "axis"}])
    field.edit("T", shifts=1)
    field.until("assault")
    field.end_phase(faces=[50, 1])
    field.choose(next(label for label in field.labels(AXIS) if label.startswith("Retreat")))
    field.choose("Advance into 0605")
    assert (field["A"].position, field["B"].position, field["objective-0605"].side) == ("0605", "0605", "allied")
    field.until("mode", "axis")
    assert (field["T"].shifts, field.view()["assaults"]) == (0, {})


def test_marked_units_lose_their_cover_and_if_they_retreat_their_assault():
    field = marked(["T:grenadier:0605", "Gun:horse-150:0905"], terrain={"0505": "city"})
    assert field.view(AXIS)["assaults"]["assault-0605"]["origins"] == ["0505", "0506"]
    field.until("defensive")
    assert field.fire("0505", "T", "Gun", faces=[3, 0])["mission"]["drm"] == 0
    field.end_phase()
    field.choose(next(label for label in field.labels(ALLIED) if label.startswith("Retreat")))
    assert (field["A"].assaulting, field["B"].assaulting) == (None, "0605")


@pytest.mark.parametrize(("answer", "hits"), [("Agree", (3, 0)), ("Keep the house result", (0, 2))])
def test_the_books_result_stands_in_if_the_defender_agrees(answer, hits):
    field = marked()
    field.until("assault")
    field.do("assault", target="0605", faces=[1, 100])
    field.do("enter_result", ALLIED, target="0605", on_defender=3, on_attacker=0)
    with pytest.raises(Forbidden):
        field.do(actor=ALLIED, **field.actions(AXIS)[0]["command"])
    field.choose(answer)
    assert field["assault-0605"].hits == hits


def test_fatigue_2_bars_attacking_and_quarters_defence():
    field = Field.at("marking", ATTACKERS, ["T:grenadier:0605"])
    field.edit("A", fatigue=2)
    assert field["A"].defence == 2
    with pytest.raises(Refusal, match="fatigue 2"):
        field.do("mark", target="0605", units=field.ids("A"))


def test_attackers_shelled_to_fatigue_2_make_no_assault():
    field = marked(["T:grenadier:0605", "Gun:horse-150:0905"])
    field.until("defensive")
    field.fire("0505", "T", "Gun", faces=[7, 0])
    field.end_phase()
    field.choose("Stand: 2 as fatigue")
    assert (field["A"].assaulting, field["assault-0605"].origins) == (None, ("0506",))


def test_an_agreed_result_cannot_be_taken_back():
    field = marked()
    field.until("assault")
    field.do("assault", target="0605")
    field.do("enter_result", target="0605", on_defender=0, on_attacker=1)
    field.choose("Agree", actor=AXIS)
    with pytest.raises(Refusal, match="nothing to take back"):
        field.do("take_back", AXIS)
