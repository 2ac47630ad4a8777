from itertools import islice
from random import Random

import pytest

from app.rules.games import scenarios
from tests.support.keeping import counterpart, export, imported, renamed
from tests.support.random_player import moves
from tests.support.server import Chair


def chairs(table):
    return [table.gm, table.spectator, *table.players.values()]


def play(table, count):
    for player, command in islice(moves(Random(7), list(table.players.values()), Chair.actions), count):
        player.do(command)


@pytest.mark.parametrize("scenario", [scenario.id for _, scenario in scenarios()])
def test_an_imported_game_looks_the_same_from_every_seat_and_plays_on(server, scenario):
    table = server.table(scenario)
    play(table, 12)
    copy, new = counterpart(table, imported(server, export(table.campaign)))
    for was, now in zip(chairs(table), chairs(copy), strict=True):
        assert now.view() == renamed(was.view(), new)
        assert now.log() == renamed(was.log(), new)
    before = table.gm.view()
    play(copy, 3)
    assert len(copy.gm.log()) > len(table.gm.log()) or copy.gm.view() != before or before["status"] == "finished"
    assert table.gm.view() == before
