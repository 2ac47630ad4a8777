import random

import pytest

from app.rules.games import ROSTER, scenarios
from app.web.frames import macros
from tests.support.random_player import moves
from tests.support.sandbox import GM, Sandbox, player


def every_entry_is_drawn(game):
    for actor in (GM, *map(player, game.sides)):
        log = game.log(actor)
        assert macros("table/log.html").entries(None, game.view(actor), actor, log).count('id="entry-') == len(log)


@pytest.mark.parametrize("scenario", [each.id for _, each in scenarios()])
def test_whatever_random_play_logs_can_be_drawn(scenario):
    game = Sandbox.of(scenario)
    for move in moves(random.Random(1), [player(side) for side in game.sides], game.actions, 250):
        game.commit(game.resolve(*move))
    every_entry_is_drawn(game)


def test_a_hidden_vehicles_shot_in_a_chase_can_be_drawn_without_its_dice():
    scene = Sandbox(*ROSTER)
    for name, npc in (("Hound", True), ("Hare", False)):
        scene.do("add_vehicle", design="gladius", name=name, npc=npc)
        for post in ("driver", "gunner"):
            scene.do("save_character", name=f"{name} {post}", npc=npc)
            scene.do("assign_post", crew=scene[f"{name} {post}"].id, unit=scene[name].id, post=[post])
    scene.do("chase", pursuer=scene["Hound"].id, quarry=scene["Hare"].id)
    scene.do("chase_turn", faces=[6, 6, 1, 1])
    scene.do("chase_attack", crew=scene["Hound gunner"].id, weapon="main", faces=[1, 1])
    assert scene.log(player("party"))[-1]["rolls"] == []
    every_entry_is_drawn(scene)
