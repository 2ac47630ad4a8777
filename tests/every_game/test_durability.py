import random

from tests.support.random_player import moves
from tests.support.server import Server, reachable_folder


def test_a_server_killed_just_after_an_acknowledgement_has_lost_nothing(scenario):
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        table = server.table(scenario)
        played = moves(random.Random(3), list(table.players.values()), lambda chair: chair.actions())
        for _ in range(12):
            chair, command = next(played)
            chair.do(command)
        chair, command = next(played)
        before = chair.log()
        answer = chair.do(command, key="last words")
        server.kill()

        server.start()
        assert chair.log() == before + answer
        view = table.gm.view()
        assert chair.do(command, key="last words") == answer
        assert table.gm.view() == view
        chair, command = next(played)
        assert chair.attempt(command).status_code == 200
