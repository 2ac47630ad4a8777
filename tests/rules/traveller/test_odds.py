import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules.dice.sums import at_least
from tests.support.kawana import Duel
from tests.support.sandbox import GM


def linked_attack(preset, armour, aim):
    duel = Duel.begun("Hans Wager", preset=preset)
    duel.edit("Gladius", armour=duel["Gladius"].armour | {"front": armour})
    duel.edit("Hans Wager", aim=aim)
    target = duel["Gladius"].id
    return duel, {"type": "attack", "crew": duel["turn"].up[0], "target": target, "weapons": ["main", "tribarrel"]}


@given(st.integers(1, 20), st.integers(2, 10), st.integers(-5, 130))
@settings(max_examples=40)
def test_sums_equal_icepools(count, sides, total):
    assert at_least(total, count, sides) == pytest.approx(float((count @ icepool.d(sides)).probability(">=", total)))


@given(st.sampled_from(["basic", "book"]), st.integers(0, 150), st.integers(0, 6))
@settings(max_examples=25)
def test_the_attack_card_equals_icepool(preset, armour, aim):
    duel, command = linked_attack(preset, armour, aim)
    book = preset == "book"

    def through(roll, dm, dice, armour):
        effect = roll + aim + dm - 8
        return dice @ icepool.d6 + dice + book * effect > armour if effect >= 0 else False

    def main_through(roll):
        return through(roll, 2, 20, armour - 4 * (not book and roll + aim >= 8))

    to_hit = 2 @ icepool.d6
    expected = [
        to_hit + aim + 2 >= 8,
        to_hit.map(main_through),
        to_hit + aim >= 8,
        to_hit.map(lambda roll: through(roll, 0, 4, armour)),
    ]
    shown = [each["chance"] for each in duel.odds(**command)["chances"]]
    assert shown == pytest.approx([float(die.probability(True)) for die in expected])


def test_the_dice_bear_the_card_out():
    duel, command = linked_attack("basic", 96, 1)
    hit, through, *_ = (each["chance"] for each in duel.odds(**command)["chances"])
    rolls = [duel.resolve(GM, command).logged[0].entry["rolls"] for _ in range(1500)]
    damage = [roll for each in rolls for roll in each if roll["label"] == "20 cm powergun damage"]
    assert len(damage) / 1500 == pytest.approx(hit, abs=0.035)
    assert sum("through" in roll["result"] for roll in damage) / 1500 == pytest.approx(through, abs=0.04)


def test_no_shipped_secondary_gets_through_where_its_main_gun_might_not():
    """The card leaves a secondary's Armour hits out, which is exact only while this holds."""
    for design in Duel.begun().board.rules.library.vehicles.values():
        main, *others = design.weapons.values()
        assert not design.turret or all(6 * other.dice + other.bonus <= main.dice + main.bonus for other in others)
