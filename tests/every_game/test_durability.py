import random
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat

from app.rules.games import scenarios
from tests.support.random_player import moves
from tests.support.server import Server, reachable_folder


def test_a_server_killed_just_after_an_acknowledgement_has_lost_nothing():
    """One server has a table of every scenario, and takes their last commands together."""
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        games = []
        for _, scenario in scenarios():
            table = server.table(scenario.id)
            chairs = list(table.players.values())
            # A duel can be over in a few lucky shots, and then there is only talk.
            talk = repeat((chairs[0], {"type": "say", "text": "Well fought"}))
            played = chain(moves(random.Random(3), chairs, lambda chair: chair.actions()), talk)
            for _ in range(12):
                chair, command = next(played)
                chair.do(command)
            chair, command = next(played)
            games.append((table, played, chair, command, chair.log()))
        with ThreadPoolExecutor(len(games)) as pool:
            answers = list(pool.map(lambda game: game[2].do(game[3], key="last words"), games))
            server.kill()

        server.start()
        for (table, played, chair, command, before), answer in zip(games, answers, strict=True):
            assert chair.log() == before + answer
            view = table.gm.view()
            assert chair.do(command, key="last words") == answer
            assert table.gm.view() == view
            chair, command = next(played)
            assert chair.attempt(command).status_code == 200
