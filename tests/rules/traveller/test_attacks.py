"""The DMs on an attack, automatic fire, and what personal weapons do."""

import pytest

from app.rules.refusals import Refusal
from tests.support.kawana import IN_A_BUILDING, IN_WOODS, Duel, faces

BANDS = {"Personal": 1.5, "Close": 3, "Short": 12, "Medium": 50, "Long": 250, "Very Long": 500, "Distant": 501}
X = None


def added(duel, weapon="powergun", **fields):
    """The DMs besides a trooper's own and the range."""
    dms = duel.shot(weapon, **fields)
    return [value for name, value in dms.items() if name not in ("Gun Combat", "DEX 9") and not name.endswith("range")]


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("blade", [0, -2, X, X, X, X, X]),
        ("grenade", [X, 0, -2, -2, X, X, X]),
        ("pistol", [-2, 0, 0, -2, -4, X, X]),
        ("shotgun", [-2, 0, -2, -2, -4, X, X]),
        ("assault-rifle", [-2, 0, 0, 0, -2, -4, -6]),
        ("rifle", [-4, -2, 0, 0, 0, -2, -4]),
        ("buzzbomb", [-4, -2, -2, 0, 0, -2, -4]),
    ],
)
def test_the_range_table(weapon, row):
    for (band, metres), dm in zip(BANDS.items(), row, strict=True):
        duel = Duel.skirmish(metres=metres)
        duel.arm("Ours", weapon)
        if dm is X:
            with pytest.raises(Refusal, match=f"cannot be used at {band} range"):
                duel.shot(weapon)
        else:
            assert duel.shot(weapon)[f"{band} range"] == dm


@pytest.mark.parametrize(("level", "dms"), [(0, []), (1, [-1]), (2, [-2]), (3, [-4])])
def test_cover(level, dms):
    duel = Duel.skirmish()
    duel.do("cover", unit=duel.unit("Theirs").id, cover=level)
    assert added(duel) == dms


@pytest.mark.parametrize(
    ("place", "stance", "dm"),
    [
        (IN_WOODS, "standing", -1),
        (IN_WOODS, "crouched", -2),
        (IN_A_BUILDING, "standing", -2),
        (IN_A_BUILDING, "prone", -4),
    ],
)
def test_terrain_gives_cover_and_keeping_low_improves_it(place, stance, dm):
    duel = Duel.skirmish()
    duel.edit(duel.unit("Theirs").id, position=place, stance=stance)
    duel.edit(duel.unit("Ours").id, position=(place[0], place[1] + 10))
    assert added(duel) == [dm]


@pytest.mark.parametrize(("metres", "dms"), [(12, []), (13, [-2])])
def test_a_prone_target_is_harder_to_hit_from_medium_range_out(metres, dms):
    duel = Duel.skirmish(metres=metres)
    duel.end_turn()
    duel.act("stance", stance="prone")
    duel.next_turn_of("Ours")
    assert added(duel) == dms


@pytest.mark.parametrize(("metres", "dms"), [(9, []), (10, [-1]), (18, [-1])])
def test_a_runner_is_harder_to_hit_until_their_next_turn(metres, dms):
    duel = Duel.skirmish()
    duel.end_turn()
    x, y = duel.unit("Theirs").position
    duel.act("walk", to=[x + metres, y])
    duel.next_turn_of("Ours")
    assert added(duel) == dms
    duel.next_turn_of("Ours")
    assert added(duel) == []


@pytest.mark.parametrize(("level", "dms"), [("day", []), ("dim", [-1]), ("dark", [-4])])
def test_poor_light_hinders_those_without_sensors(level, dms):
    duel, tanks = Duel.skirmish(), Duel.begun("Hans Wager")
    for each in (duel, tanks):
        each.do("light", level=level)
    assert added(duel) == []
    assert tanks.modifiers() == {"Gunner (Turrets), Booster AI": 2, "Medium range": 0}
    duel.edit("Ours", gear=())
    assert added(duel) == dms


def test_smoke_thins_then_clears_and_runs_out():
    duel, seen = Duel.skirmish(metres=50), []
    duel.edit("Ours", smoke=1)
    duel.act("smoke")
    for _ in range(4):
        duel.next_turn_of("Ours")
        seen.append(added(duel))
    assert seen == [[-2], [-1], [-1], []]
    with pytest.raises(Refusal, match="no smoke"):
        duel.act("smoke")


@pytest.mark.parametrize(
    ("armour", "roll", "damage", "wounds"),
    [
        ("None", 5, 10, 10),
        ("Jack", 7, 10, 9),
        ("Cloth", 5, 9, 0),
        ("Battle dress", 10, 3, 0),
        ("Battle dress", 11, 3, 1),
    ],
)
def test_a_wound_is_dice_and_effect_less_armour_and_at_least_one_on_effect_six(armour, roll, damage, wounds):
    duel = Duel.skirmish()
    duel.arm("Ours", "rifle")
    duel.edit("Theirs", armour=armour)
    duel.attack(faces(roll) + faces(damage, 3), "Theirs", ["rifle"])
    assert (duel["Theirs"].wounds, duel["Ours"].loaded) == (wounds, {"rifle": 9})


def test_the_fallen_lose_their_turns_and_are_no_target():
    duel = Duel.skirmish()
    duel.attack(faces(5) + faces(13, 4), "Theirs", ["powergun"])
    assert (duel["Theirs"].health, duel.unit("Theirs").down) == ("unconscious", True)
    assert "Theirs" not in duel.finish_round()
    with pytest.raises(Refusal, match="out of the fight"):
        duel.shot("powergun")


def test_a_burst_adds_auto_to_the_damage():
    duel = Duel.skirmish()
    duel.arm("Ours", "assault-rifle")
    duel.attack(faces(5) + faces(6, 3), "Theirs", ["assault-rifle"], mode="burst")
    assert (duel["Theirs"].wounds, duel["Ours"].loaded["assault-rifle"]) == (6 + 4 - 3, 26)


def test_full_auto_makes_half_auto_attacks_with_skill_one_at_most():
    duel = Duel.skirmish()
    duel.arm("Ours", "assault-rifle")
    entries = duel.attack((faces(6) + faces(5, 3)) * 2, "Theirs", ["assault-rifle"], mode="auto")
    assert [entry["rolls"][0]["total"] for entry in entries] == [8, 8]
    assert (duel["Theirs"].wounds, duel["Ours"].loaded["assault-rifle"]) == (4, 18)


@pytest.mark.parametrize(("mode", "attacks", "left"), [("single", 1, 239), ("burst", 1, 236), ("auto", 2, 228)])
def test_a_vehicles_automatic_weapon(mode, attacks, left):
    duel = Duel.skirmish("calliope", "gladius", 100)
    entries = duel.attack(faces(2) * attacks, "Theirs", ["main"], mode=mode)
    assert (len(entries), duel["Ours"].ammunition) == (attacks, {"main": left})


@pytest.mark.parametrize(
    ("weapons", "mode", "why"),
    [
        (["rifle"], "single", "must draw"),
        (["rifle"], "burst", "not automatic"),
        (["assault-rifle"], "auto", "short of ammunition"),
        (["assault-rifle", "rifle"], "single", "can be linked"),
    ],
)
def test_what_a_weapon_cannot_do(weapons, mode, why):
    duel = Duel.skirmish()
    duel.arm("Ours", "assault-rifle", "rifle")
    duel.edit("Ours", loaded={"assault-rifle": 11, "rifle": 10})
    with pytest.raises(Refusal, match=why):
        duel.attack([], "Theirs", weapons, mode=mode)


@pytest.mark.parametrize(
    ("heading", "stance", "facing", "left", "hull"),
    [
        (270, "standing", "front", 124, 24),
        (0, "standing", "left", 74, 24),
        (90, "standing", "rear", 44, 23),
        (270, "upstairs", "top", 24, 21),
    ],
)
def test_a_buzzbomb_against_a_tank(heading, stance, facing, left, hull):
    duel = Duel.skirmish("tank-hunter", "gladius", 50)
    duel.edit("Theirs", heading=heading)
    duel.edit(duel.unit("Ours").id, stance=stance)
    duel.attack([*faces(7), *faces(61 - 24, 16), 1], "Theirs", ["buzzbomb"])
    assert (duel["Theirs"].armour[facing], duel["Theirs"].hull) == (left, hull)


def test_a_combat_cars_gunners_use_heavy_weapons_and_each_gun_fires_once_a_round():
    duel = Duel.skirmish("combat-car", "gladius", 300)
    first, second, _ = duel["turn"].up
    assert duel.shot("left") == {"Heavy Weapons": 1, "Medium range": -2}
    duel.attack(faces(2), "Theirs", ["left"], by=first)
    with pytest.raises(Refusal, match="has fired this round"):
        duel.attack(faces(2), "Theirs", ["left"], by=second)
    assert duel.attack(faces(9), "Theirs", ["right"], by=second)[0]["verdict"] == "hits"
