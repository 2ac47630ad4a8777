import pytest

from app.rules.refusals import Refusal
from tests.support.sandbox import player
from tests.support.skirmish import CRITICAL, FAILS, FUMBLE, GUN, HIT, MISS, PASSES, metres


def test_the_flame_cannon_sprays_10d6_over_friend_and_foe_in_its_cone(game):
    for name, place in {"Near": metres(20), "Far": metres(49, 8), "Wide": metres(20, 5), "Beyond": metres(54)}.items():
        game.add(name, place)
    game.add("Friend", metres(30), side="castle")
    game.give("flame-cannon")
    game.fire(metres(20), HIT, FAILS, *[1] * 10, 6, PASSES, FAILS, 1)
    assert [game[name].hit_points for name in ("Near", "Friend", "Far", "Wide", "Beyond")] == [6, 11, 1, 11, 11]
    assert game.item.ammunition == 19


def test_a_building_shields_from_the_spray_and_the_crew_stand_clear(game):
    game.add("Sheltered", [68, 90])
    game.add("Loader", [68, 116], side="castle")
    cannon = game.give("flame-cannon")
    game.do("place", unit=cannon, position=[68, 120])
    game.do("place", unit=game["Ana"].id, position=[68, 124])
    assert "Nobody is caught" in game.fire([68, 80], HIT)


def test_a_cannon_fires_once_a_round_and_not_when_empty(game):
    game.add("Mate", metres(0, -4), "gunner", "castle")
    cannon = game.give("flame-cannon")
    game.do("refit", device=cannon, ammunition=2)
    game.fire(metres(20), MISS)
    game.up("Mate")
    with pytest.raises(Refusal, match="ready in round 2"):
        game.fire(metres(20))
    game.next_round()
    game.fire(metres(20), MISS)
    game.next_round()
    with pytest.raises(Refusal, match="no ammunition"):
        game.fire(metres(20))


def test_a_cannon_needs_someone_of_its_side_beside_it(game):
    game.add("Thief", metres(0, -4))
    game.add("Idler", metres(10), side="castle")
    game.give("flame-cannon")
    for name in ("Thief", "Idler"):
        game.up(name)
        with pytest.raises(Refusal, match="no such device at hand"):
            game.fire(metres(20))


def test_a_fumble_with_no_worse_mishap_jams_it_for_a_round(game):
    game.give("flame-cannon")
    assert "jams" in game.fire(metres(20), FUMBLE)
    game.next_round()
    with pytest.raises(Refusal, match="ready in round 3"):
        game.fire(metres(20))


def test_the_acid_cannon_does_1d100_within_10_m_and_its_bubble_lasts_2d6_rounds(game):
    game.add("Inside", metres(60, 10))
    game.add("Outside", metres(60, -10.5))
    game.give("acid-cannon")
    game.fire(metres(60), 50, HIT, FAILS, 70, 3, 1, 2)
    assert game.conditions("Inside", "Outside") == ["dead", "fighting"]
    for _ in range(3):
        assert [area["centre"] for area in game.view()["areas"].values()] == [metres(60)]
        game.next_round()
    assert game.view()["areas"] == {}


def test_acid_burns_a_loose_horse_as_the_round_ends(game):
    game.give("acid-cannon")
    game.fire(metres(60), 50, HIT, 6, 6)
    game.add("Nag", metres(60, 4), "horse")
    whole = game["Nag"].hit_points
    game.next_round()
    assert game["Nag"].hit_points < whole


def test_acid_burns_once_a_turn_whoever_enters_it_or_stays_but_not_whoever_leaves(game):
    for name, place in {"Stays": metres(60, 4), "Leaves": metres(60, -5), "Enters": metres(75)}.items():
        game.add(name, place)
    game.give("acid-cannon")
    game.fire(metres(60), 50, HIT, PASSES, PASSES, 6, 6)
    game.up("Leaves")
    game.act("move", to=metres(60, -15))
    game.end_turn()
    game.up("Stays")
    game.end_turn(3, 1)
    game.up("Enters")
    assert "1D100 damage" in " ".join(game.odds("move", unit=game["Enters"].id, to=metres(65))["notes"])
    game.act("move", 2, 1, to=metres(65))
    game.end_turn()
    assert [game[name].hit_points for name in ("Stays", "Leaves", "Enters")] == [8, 11, 9]


def test_shot_n_of_the_acid_cannon_splashes_its_crew_on_n_percent_until_it_is_repaired(game):
    game.add("Target", metres(60))
    cannon = game.give("acid-cannon")
    game.do("refit", device=cannon, shots=5)
    game.fire(metres(60), 7, MISS)
    game.next_round()
    assert game.odds(**game.shot(metres(60)))["chances"][-1]["chance"] == pytest.approx(0.07)
    assert "splashes the crew" in game.fire(metres(60), 7, 40, 1, 2, 2)
    assert game.conditions("Ana", "Target") == ["dead", "fighting"]
    assert [area["centre"] for area in game.view()["areas"].values()] == [list(GUN)]
    assert (game.item.shots, game.item.repaired().shots) == (7, 0)


def test_the_cold_cannon_makes_1d10_enemies_dodge_or_freeze(game):
    for number in (1, 2, 3):
        game.add(f"Foe {number}", metres(60, 4 * number))
    game.add("Friend", metres(60), side="castle")
    game.give("cold-cannon")
    game.fire(metres(60), HIT, 2, 36, 35)
    assert game.conditions("Foe 1", "Foe 2", "Foe 3", "Friend") == ["dead", "fighting", "fighting", "fighting"]


def test_by_the_book_it_makes_1d10_spots_of_4_m_that_are_escaped_on_dex_times_3(book):
    book.give("cold-cannon")
    spots = book.odds(**book.shot(metres(60)))["shape"]["circles"]
    assert (len(spots), {spot["radius"] for spot in spots}) == (10, {4})
    book.add("Friend", metres(60), side="castle")
    book.add("Eighth", spots[7]["centre"])
    book.add("Tenth", spots[9]["centre"])
    book.fire(metres(60), HIT, 9, 37, 36)
    assert book.conditions("Friend", "Eighth", "Tenth") == ["dead", "fighting", "fighting"]


def test_a_fumble_bursts_the_cold_cannon_for_1d10_within_10_m_and_half_in_cold_gear(game):
    game.add("Wrapped", metres(9), side="castle")
    game.add("Clear", metres(11, 3), side="castle")
    game.change("Wrapped", warmsuit=True)
    game.give("cold-cannon")
    game.fire(metres(60), FUMBLE, 5)
    assert [game[name].hit_points for name in ("Ana", "Wrapped", "Clear")] == [6, 9, 11]
    game.next_round()
    with pytest.raises(Refusal, match="is broken"):
        game.fire(metres(60))


def test_the_sonic_cannon_kills_beasts_and_takes_20_percent_off_skills_while_inside(game):
    rider = game.add("Rider", metres(60), mounted=True)
    game.add("Hound", metres(60, 10), "war-beast")
    game.add("Guard", metres(63), side="castle")
    game.give("sonic-cannon")
    assert "Rider is unhorsed" in game.fire(metres(60), HIT, 3)
    assert game.conditions("Rider", "Rider’s horse", "Hound") == ["fighting", "dead", "dead"]
    game.up("Rider")
    blow = {"unit": rider, "target": game["Guard"].id, "weapon": "sword"}
    inside = game.odds("attack", **blow)
    assert [each["value"] for each in inside["modifiers"]] == [60, -20]
    assert "Dodge 15%" in inside["notes"][0]
    game.do("place", unit=rider, position=metres(30))
    game.do("place", unit=game["Guard"].id, position=metres(33))
    assert [each["value"] for each in game.odds("attack", **blow)["modifiers"]] == [60]


def test_a_horse_ridden_into_the_shriek_dies_there(game):
    game.add("Rider", metres(20), mounted=True)
    game.give("sonic-cannon")
    game.fire(metres(50), HIT, 3)
    game.up("Rider")
    game.act("move", to=metres(60))
    assert (game["Rider’s horse"].condition, game["Rider"].horse) == ("dead", "")
    assert list(game["Rider"].position) == metres(50)


def test_the_hallucinocannon_tests_pow_times_5_maddens_kills_on_a_fumble_and_fires_once(game):
    for number in range(4):
        game.add(f"Foe {number}", metres(60, 4 * number))
    game.give("hallucinocannon")
    game.fire(metres(60), HIT, 15, 45, 46, 3, 99)
    assert game.conditions(*(f"Foe {number}" for number in range(4))) == ["fighting", "freeze", "dead", "fighting"]
    game.next_round()
    with pytest.raises(Refusal, match="an hour to reload"):
        game.fire(metres(60))
    game.exactly([], type="finish")


def test_by_the_book_it_tests_int_and_hours_later_int_times_5_or_death(book):
    for number in range(3):
        book.add(f"Foe {number}", metres(60, 4 * number))
    book.give("hallucinocannon")
    book.fire(metres(60), HIT, 100, 9, 10, 3, FUMBLE, 3)
    assert book.conditions("Foe 0", "Foe 1", "Foe 2") == ["fighting", "freeze", "freeze"]
    resigned = book.twin()
    book.exactly([45, 46], type="finish")
    assert book.conditions("Foe 1", "Foe 2") == ["fighting", "dead"]
    assert sum("Hours later" in entry["text"] for entry in resigned.do("resign", player("bandits"))) == 2


def test_a_critical_doubles_the_damage_and_ignores_armour(game):
    game.add("Knight", metres(60), "captain")
    game.give("acid-cannon")
    game.fire(metres(60), 50, CRITICAL, FAILS, 4, 1, 1)
    assert game["Knight"].hit_points == 17 - 8


@pytest.mark.parametrize(("place", "why"), [([10, 60], "reaches 120 m"), ([64, 86], "building")])
def test_a_shot_out_of_range_or_sight_is_refused(game, place, why):
    game.give("acid-cannon")
    with pytest.raises(Refusal, match=why):
        game.fire(place)


def hands(game, count, profile):
    for number in range(count):
        game.add(f"{profile} {number}", metres(-4 if number > 1 else 0, -4 + number * 2), profile, "castle")
    game.up("Ana")


def test_three_men_haul_a_flame_cannon_10_m_and_it_takes_the_move_of_each(game):
    cannon = game.give("flame-cannon")
    hands(game, 1, "soldier")
    with pytest.raises(Refusal, match="a horse or 3 men"):
        game.act("haul", device=cannon, to=metres(30))
    hands(game, 1, "archer")
    game.act("haul", device=cannon, to=metres(30))
    assert list(game[cannon].position) == metres(10)
    assert all(game[name].within(6, metres(10)) for name in ("Ana", "soldier 0", "archer 0"))
    game.add("Foe", metres(50), "technician")
    game.fire(metres(30), MISS)
    assert game["turn"].up == game["archer 0"].id
    with pytest.raises(Refusal, match="no move left"):
        game.act("move", to=metres(30))


def test_a_horse_hauls_it_20_m_but_not_over_a_wall(game):
    cannon = game.give("flame-cannon")
    hands(game, 1, "horse")
    game.act("haul", device=cannon, to=metres(30))
    assert list(game[cannon].position) == metres(20)
    for name, place in {cannon: [75, 74], "Ana": [75, 78], "horse 0": [79, 74]}.items():
        game.do("place", unit=game[name].id, position=place)
    game.next_round()
    game.act("haul", device=cannon, to=[75, 55])
    assert 66 < game[cannon].position[1] < 68


def test_the_acid_cannon_takes_three_technicians_besides_its_gunner(game):
    cannon = game.give("acid-cannon")
    for count, profile in ((1, "horse"), (1, "soldier"), (2, "technician")):
        hands(game, count, profile)
    with pytest.raises(Refusal, match="3 technicians"):
        game.act("haul", device=cannon, to=metres(30))
    hands(game, 1, "gunner")
    game.act("haul", device=cannon, to=metres(30))
    assert list(game[cannon].position) == metres(10)
    assert all(game[name].within(6, metres(10)) for name in ("Ana", "technician 0", "technician 1", "gunner 0"))
