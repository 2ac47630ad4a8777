"""Two games that differ only in what a side cannot know look the same to it."""

import random
from dataclasses import replace

from app.api.problems import explain
from app.rules.codec import plain
from app.rules.entries import readable
from app.rules.refusals import Refusal
from app.rules.views import LiveView
from tests.support.random_player import moves
from tests.support.sandbox import GM, Sandbox, player


def frame(game, play, actor):
    """What a commit would send that seat. The ids of new entries are random, so they are left out."""
    patch, _ = LiveView(game.board, actor.audience).update(game.board.state.entities, play.changes)
    return plain(patch), [entry["text"] for entry in readable(play.logged, actor.reads)]


def somewhere(game, actor, chance):
    """Places anywhere on the map, and across the side's own lines of supply."""
    terrain = game.board.terrain
    if not hasattr(terrain, "grid"):
        return [[chance.uniform(0, terrain.width), chance.uniform(0, terrain.height)] for _ in range(20)]
    lines = [at for route in game.board.ruleset.routes(game.game(actor), None) for at in route["path"]]
    return chance.sample(sorted(terrain.grid.axial), 20) + chance.sample(lines, min(len(lines), 20))


def tamper(game, actor, chance):
    """A twin in which the other side has done, or the GM has changed, things that this seat is told nothing of."""
    twin, changed = game.twin(), 0
    twin._ids.seed(chance.random())  # so that what only the twin makes has no id that the game is yet to use
    enemies = [player(side) for side in game.sides if side != actor.side]
    places = somewhere(game, actor, chance)
    for _ in range(12):
        units, known = twin.view()["units"], twin.view(actor)["units"]
        hidden = sorted(units.keys() - known.keys())
        wishes = [(enemy, action["command"]) for enemy in enemies for action in twin.actions(enemy)]
        if hidden:
            unit = chance.choice(hidden)
            wishes += [(GM, {"type": "place", "unit": unit, "position": chance.choice(places)})] * (len(wishes) + 1)
            twin.board.state.apply({unit: replace(twin[unit], name=f"Renamed {changed}")})
            changed += 1
        if wishes:
            play = twin.resolve(*chance.choice(wishes))
            if frame(twin, play, actor) == ({}, []):
                twin.commit(play)
                changed += 1
    return twin, changed


def probes(game, actor, chance):
    """Offered commands, and the same with a field swapped for another from the game, hidden ones among them."""
    everything = game.view()["units"]
    spare = [*everything, *(unit["position"] for unit in everything.values()), "nothing"]
    offered = [action["command"] for side in game.sides for action in game.actions(player(side))]
    for command in chance.sample(offered, min(len(offered), 8)):
        yield command
        for field in sorted(command.keys() - {"type"}):
            value = chance.choice(spare)
            yield command | {field: [value] if isinstance(command[field], list) and field != "to" else value}


def answer(ask):
    try:
        return ask()
    except (Refusal, ValueError) as error:
        return explain(error)


def test_twins_give_a_side_the_same_views_actions_odds_refusals_and_frames(seeded):
    assert sum(play_with_twins(seeded(place), place) for place in (0, 1)), "the twins never differed"


def play_with_twins(game, place):
    chance, actor, differences = random.Random(place), player(game.sides[place]), 0
    for number, move in enumerate(moves(chance, [player(side) for side in game.sides], game.actions, 150)):
        if number < 12 or number % 12 == 0:
            twin, changed = tamper(game, actor, chance)
            differences += changed
            assert (twin.view(actor), twin.actions(actor)) == (game.view(actor), game.actions(actor))
            routes = [list(each.board.ruleset.routes(each.game(actor), None)) for each in (game, twin)]
            assert routes[0] == routes[1]
            for command in probes(game, actor, chance):
                compare(game, twin, actor, command)
        game.commit(game.resolve(*move))
    return differences


def compare(game, twin, actor, command):
    for ask in (Sandbox.odds, Sandbox.choices):
        assert answer(lambda ask=ask: ask(game, actor=actor, **command)) == answer(
            lambda ask=ask: ask(twin, actor=actor, **command)
        )
    pair = game.twin(), twin.twin()
    pair[1].random.setstate(pair[0].random.getstate())
    pair[1]._ids.setstate(pair[0]._ids.getstate())
    first, second = (answer(lambda each=each: each.resolve(actor, command)) for each in pair)
    if isinstance(first, dict) or isinstance(second, dict):
        assert first == second, command
    else:
        # Hidden facts may change an outcome, but only of a command that owns up to having revealed something.
        assert (first.final or bool(first.dice.rolled)) == (second.final or bool(second.dice.rolled)), command
        assert first.final or first.dice.rolled or frame(game, first, actor) == frame(twin, second, actor), command
