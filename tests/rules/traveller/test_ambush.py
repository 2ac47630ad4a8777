"""The ambush at Kawana, with everyone doing the obvious."""

import pytest

from tests.support.sandbox import Sandbox


def begun(preset="basic", seed=0, **options):
    game = Sandbox.of("kawana-ambush", preset, seed, **options)
    for crew in game.view()["crew"]:
        game.edit(crew, dodge="never")
    game.do("roll_initiative")
    return game


def do_the_obvious(game):
    return game.do("obvious", crew=game["turn"].up[0], round=game["turn"].round)


def winner(game):
    while not game.game().finished:
        do_the_obvious(game)
    return game["outcome"].winner


def turn_of(game, name):
    """What the log tells of their next turn, when all before them have passed."""
    while game[name].id not in game["turn"].up:
        game.do("end_turn", crew=game["turn"].up[0], round=game["turn"].round)
    return " ".join(entry["text"] for entry in do_the_obvious(game))


@pytest.mark.parametrize(("preset", "options"), [("basic", {}), ("book", {"booster_as_character": True})])
def test_either_side_can_win(preset, options):
    winners = (winner(begun(preset, seed, **options)) for seed in range(12))
    first = next(winners)
    assert {first, next((other for other in winners if other != first), None)} == {"slammers", "nationals"}


def test_a_tank_hunter_fires_at_a_vehicle_and_a_rifleman_at_those_on_foot():
    told = turn_of(begun(), "Village 1")
    assert "Village 2 fires on Car Two" in told
    assert any(f"Village 1 fires on {name}" in told for name in ("Point", "Slack", "Doc"))


def test_a_driver_with_no_enemy_in_sight_advances():
    game = begun()
    _, south = game["Blue Three"].position
    turn_of(game, "Blue Three's driver")
    assert game["Blue Three"].position[1] < south


def test_a_driver_turns_the_front_armour_to_a_gun_on_the_flank():
    game = begun()
    game.edit("Gladius 1", position=(162.0, 330.0), seen_by=("nationals", "slammers"))
    game.edit("Blue Three", position=(262.0, 330.0), heading=0)
    turn_of(game, "Blue Three's driver")
    assert (game["Blue Three"].position, game["Blue Three"].heading) == ((262, 330), 270)


def test_the_commander_takes_the_gun_when_the_gunner_is_down():
    game = begun()
    gunner = game["Gladius 2 gunner"]
    game.edit(gunner.id, characteristics=gunner.characteristics | {"END": 0, "STR": 0})
    assert "Gladius 2 fires on" in turn_of(game, "Gladius 2 commander")
