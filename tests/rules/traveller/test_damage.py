from dataclasses import replace

import pytest

from app.rules.refusals import Refusal
from app.rules.traveller.damage import Impact
from app.rules.traveller.design import Weapon
from app.rules.traveller.gunnery import facing_struck
from tests.support.kawana import Duel, faces, linked
from tests.support.sandbox import GM

SINGLE, DOUBLE, TRIPLE = 1, 7, 19
HULL, WEAPON, SENSORS, DRIVE, ARMOUR = 1, 3, 4, 5, 6
INTERNAL = 5
COMPUTER, POWER_PLANT, DRIVER, FUEL, TURRET_CREW, STRUCTURE = range(1, 7)


def strike(duel, through, *rolls, facing="front", target="Gladius"):
    """A one-die weapon that gets just that much through."""
    weapon = Weapon(name="Probe", skill="", dice=1, bonus=duel[target].armour[facing] + through - 1, range={})
    play = duel.play(GM, [1, *rolls])
    Impact(play, duel[target].id, facing).strike(weapon, 0)
    assert not play.dice.put_by()
    duel.commit(play)
    return duel[target]


def inside(duel, through, location, *rolls, target="Gladius"):
    return strike(duel, through, INTERNAL, location, *rolls, facing="left", target=target)


@pytest.mark.parametrize(
    ("throughs", "groups", "internal"),
    [
        ((1, 3), (1,), 0),
        ((4, 6), (1, 1), 0),
        ((7, 9), (2,), 0),
        ((10, 12), (1, 1, 1), 0),
        ((13, 15), (1, 1, 2), 0),
        ((16, 18), (2, 2), 0),
        ((19, 21), (3,), 0),
        ((22, 24), (3, 1), 0),
        ((25, 27), (3, 2), 0),
        ((28, 30), (3, 2, 1), 0),
        ((31, 33), (3, 3), 0),
        ((34, 42), (3, 3, 1), 0),
        ((43, 54), (3, 3, 2), 0),
        ((55, 60, 66), (3, 3, 2), 1),
        ((67, 78), (3, 3, 2), 2),
        ((79, 90), (3, 3, 2), 3),
    ],
)
def test_the_hits_table(throughs, groups, internal):
    tables = Duel.begun().board.rules
    for through in throughs:
        assert (tables.hits_for(through).groups, tables.hits_for(through).internal) == (groups, (3,) * internal)


def test_an_internal_triple_disables_on_three_faces_and_destroys_on_one():
    conditions = [inside(Duel.begun(), TRIPLE, face).condition for face in range(1, 7)]
    assert conditions == ["disabled", "disabled", "disabled", "destroyed", "fighting", "fighting"]


def test_damage_equal_to_the_armour_is_stopped():
    duel = Duel.begun()
    assert strike(duel, 0) == Duel.begun()["Gladius"]


def test_stripping_stops_at_zero():
    duel = Duel.begun("Hans Wager")
    duel.edit("Gladius", armour=duel["Gladius"].armour | {"front": 39})
    duel.attack([*faces(8), *[1] * 20, HULL], weapons=["main"])
    assert duel["Gladius"].armour == {"front": 0, "left": 90, "right": 90, "rear": 60, "top": 40}


def test_a_miss_strips_nothing_and_linked_weapons_can_part():
    duel = Duel.begun("Hans Wager")
    [entry] = duel.attack(faces(5))
    assert (entry["verdict"], duel["Gladius"].armour["front"]) == ("misses", 140)

    duel = Duel.begun("Hans Wager")
    [entry] = duel.attack(faces(6) + faces(70, 20))
    assert (entry["verdict"], duel["Gladius"].armour["front"]) == ("one hits", 100)


@pytest.mark.parametrize(
    ("origin", "facing"),
    [((10, 0), "front"), ((10, 10), "front"), ((10, 11), "right"), ((0, -10), "left"), ((-10, 1), "rear")],
)
def test_the_facing_struck_follows_from_position_and_heading(origin, facing):
    assert facing_struck(replace(Duel.begun()["Gladius"], position=(0, 0), heading=90), origin) == facing


def test_drive_hits_slow_then_stop_then_fall_on_the_hull():
    duel = Duel.begun()
    after = [strike(duel, SINGLE, DRIVE) for _ in range(4)]
    assert [(each.speed, each.hull) for each in after] == [(67.5, 24), (56.25, 24), (0, 24), (0, 23)]
    assert [each.control for each in after[:2]] == [-1, -2]


def test_a_weapon_is_picked_at_random_then_damaged_then_destroyed():
    duel = Duel.begun("Hans Wager")
    strike(duel, SINGLE, WEAPON, 1, target="Blue Three")
    assert duel.modifiers()["20 cm powergun damaged"] == -2
    tank = strike(duel, DOUBLE, WEAPON, 1, target="Blue Three")
    assert (tank.can_fire("main"), tank.can_fire("tribarrel"), tank.hull) == (False, True, 39)
    assert [action["command"]["weapons"] for action in duel.actions() if "target" in action] == [["tribarrel"]]


def test_sensor_hits_hinder_then_end_scans():
    duel = Duel.begun("Sensor tech")
    strike(duel, SINGLE, SENSORS, target="Command car")
    assert duel.modifiers("sensor_scan")["Sensors damaged"] == -2
    strike(duel, SINGLE, SENSORS, target="Command car")
    assert "Sensor Scan" not in duel.groups
    assert strike(duel, SINGLE, SENSORS, target="Command car").hull == 17


def test_computer_hits_take_the_booster_offline_then_hinder_checks():
    duel = Duel.begun("Hans Wager")
    inside(duel, SINGLE, COMPUTER, target="Blue Three")
    assert duel.modifiers() == {"Gunner (Turrets)": 1, "Medium range": 0}
    assert not [action for action in duel.actions() if action["command"].get("booster")]
    inside(duel, SINGLE, COMPUTER, target="Blue Three")
    assert duel.modifiers()["Computer damaged"] == -2


def test_a_power_plant_hit_costs_each_of_the_crew_one_turn():
    duel = Duel.begun("Gladius gunner", "Hans Wager")
    duel.end_turn()
    inside(duel, SINGLE, POWER_PLANT)
    turns = []
    while duel["turn"].round < 4:
        turns += [(duel["turn"].round, duel.up)] * duel.up.startswith("Gladius")
        duel.end_turn()
    assert turns[:3] == [(2, "Gladius commander"), (2, "Gladius driver"), (3, "Gladius gunner")]


def test_the_driver_and_the_turret_crew_take_what_got_through():
    duel = Duel.begun()
    inside(duel, 3, DRIVER)
    inside(duel, 2, TURRET_CREW, 4)
    ends = [duel[f"Gladius {who}"].characteristics["END"] for who in ("commander", "gunner", "driver")]
    assert ends == [7, 5, 4]


def test_a_fire_burns_structure_each_round_until_it_is_put_out():
    duel = Duel.begun("Gladius driver")
    assert inside(duel, DOUBLE, FUEL).speed == 37.5
    duel.act("fight_fire", faces=faces(6))
    duel.end_turn()
    duel.pass_to("Gladius driver")
    assert duel["Gladius"].structure == 23
    duel.act("fight_fire", faces=faces(7))
    duel.end_turn()
    duel.pass_to("Gladius driver")
    assert (duel["Gladius"].structure, duel["Gladius"].burning) == (23, False)


def test_with_hull_at_zero_every_hit_is_internal():
    duel = Duel.begun()
    duel.edit("Gladius", hull=1)
    tank = strike(duel, TRIPLE, HULL, STRUCTURE)
    assert (tank.hull, tank.structure) == (0, 22)
    assert strike(duel, SINGLE, STRUCTURE).structure == 21


def test_no_structure_is_destruction_and_nothing_more_is_rolled():
    duel = Duel.begun()
    duel.edit("Gladius", hull=0, structure=2)
    tank = strike(duel, 33, STRUCTURE)
    assert (tank.structure, tank.condition) == (0, "destroyed")


def test_a_side_that_can_no_longer_attack_has_lost():
    duel = Duel.begun("Hans Wager")
    duel.edit("Gladius", armour=duel["Gladius"].armour | {"front": 90})
    duel.attack(linked(12, 8, 93, WEAPON))
    assert duel.view()["status"] == "finished"
    assert duel.view()["outcome"]["winner"] == "slammers"
    assert duel.actions() == []


@pytest.mark.parametrize(
    ("facing", "column"),
    [
        ("front", "Hull, Hull, Weapon, Sensors, Drive, Armour"),
        ("left", "Hull, Drive, Drive, Weapon, Internal, Armour"),
        ("right", "Hull, Drive, Drive, Weapon, Internal, Armour"),
        ("rear", "Hull, Drive, Power Plant, Fuel, Internal, Armour"),
        ("top", "Hull, Weapon, Sensors, Turret Crew, Internal, Armour"),
    ],
)
def test_the_location_table(facing, column):
    duel, rolled = Duel.begun(), []
    probe = Weapon(name="Probe", skill="", dice=1, bonus=duel["Gladius"].armour[facing])
    for face in range(1, 7):
        impact = Impact(duel.play(GM, [1, face]), duel["Gladius"].id, facing)
        impact.strike(probe, 0)
        rolled.append(impact.rolls[1]["result"])
    assert ", ".join(rolled) == column


@pytest.mark.parametrize(
    ("location", "second"),
    [(COMPUTER, (75, 0)), (POWER_PLANT, (37.5, 0)), (DRIVER, (75, -2))],
)
def test_an_internal_system_is_hurt_by_a_second_hit_disables_on_a_third_then_costs_structure(location, second):
    duel = Duel.begun()
    _, two, three, four = (inside(duel, SINGLE, location) for _ in range(4))
    assert (two.speed, two.control) == second
    assert [(each.condition, each.structure) for each in (two, three, four)] == [
        ("fighting", 24),
        ("disabled", 24),
        ("disabled", 23),
    ]


def test_fuel_leaks_then_burns_then_explodes_and_the_wreck_throws_out_its_crew():
    duel = Duel.begun()
    after = [inside(duel, SINGLE, FUEL), inside(duel, SINGLE, FUEL)]
    assert [(each.speed, each.burning) for each in after] == [(37.5, False), (37.5, True)]
    assert inside(duel, SINGLE, FUEL, *faces(3, 3), *faces(14, 3), *faces(7, 3)).condition == "destroyed"
    duel.end_turn()
    crew = [duel[f"Gladius {who}"] for who in ("commander", "gunner", "driver")]
    assert [(each.wounds, duel[each.figure].down) for each in crew] == [(3, False), (14, True), (7, False)]


def test_a_disabled_vehicle_neither_moves_nor_fires():
    duel = Duel.begun("Blue Three's driver", "Hans Wager")
    inside(duel, TRIPLE, COMPUTER, target="Blue Three")
    with pytest.raises(Refusal, match="disabled"):
        duel.act("move", to=[540, 890])
    duel.pass_to("Hans Wager")
    with pytest.raises(Refusal, match="disabled"):
        duel.attack([])


def test_a_passenger_is_not_turret_crew():
    duel = Duel.begun()
    duel.edit("Gladius commander", stations=())
    inside(duel, 2, TURRET_CREW)
    assert (duel["Gladius commander"].wounds, duel["Gladius gunner"].wounds) == (0, 2)


def test_a_weapon_hit_on_an_unarmed_vehicle_falls_on_the_hull():
    duel = Duel.begun()
    duel.edit("Gladius", design=replace(duel["Gladius"].design, weapons={}), ammunition={})
    assert strike(duel, SINGLE, WEAPON).hull == 23


def test_power_lost_in_ones_own_turn_costs_the_next():
    duel = Duel.begun("Gladius driver")
    inside(duel, SINGLE, POWER_PLANT)
    duel.finish_round()
    assert ["Gladius driver" in duel.finish_round() for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("roll", "speed", "hull"), [(6, 56.25, 22), (7, 67.5, 23)])
def test_a_repair_mends_one_system_hit_or_one_hull(roll, speed, hull):
    duel = Duel.begun("Gladius driver")
    strike(duel, DOUBLE, DRIVE)
    strike(duel, DOUBLE, HULL)
    for part in ("Drive", "Hull"):
        duel.act("repair", part=part, faces=faces(roll))
        duel.next_turn_of("Gladius driver")
    assert (duel["Gladius"].speed, duel["Gladius"].hull) == (speed, hull)


@pytest.mark.parametrize("part", ["Armour", "front", "Structure", "Hull", "Drive"])
def test_armour_and_structure_need_a_workshop_and_the_undamaged_needs_nothing(part):
    duel = Duel.begun("Gladius driver")
    strike(duel, SINGLE, ARMOUR)
    inside(duel, SINGLE, STRUCTURE)
    with pytest.raises(Refusal, match="no such damage"):
        duel.act("repair", part=part)


@pytest.mark.parametrize(
    ("adds", "strips_after", "through"), [(False, False, 1), (True, False, 5), (False, True, -3), (True, True, 1)]
)
def test_the_two_damage_options_each_on_its_own(adds, strips_after, through):
    duel = Duel.begun("Hans Wager", effect_adds_damage=adds, strip_after_linked_attack=strips_after)
    duel.edit("Gladius", armour=duel["Gladius"].armour | {"front": 100})
    [entry] = duel.attack(linked(10, 8, 97, HULL, HULL))
    [roll] = [roll for roll in entry["rolls"] if roll["label"] == "20 cm powergun damage"]
    assert roll["result"].endswith(f": {through} through" if through > 0 else ": stopped")
    assert duel["Gladius"].armour["front"] == 56
