"""A skirmish at its limit of figures, and an invasion's way there and back: `python -m bench.skirmish`."""

import random

from bench.actions import by_page, by_rest
from bench.harness import Timings, running_server
from tests.support.random_player import moves
from tests.support.server import Chair
from tests.support.skirmish import defence, invasion, skirmish_id


def crowded(server):
    """The castle, with 160 more men."""
    table = server.table("castle-defence")
    for side, north in (("castle", 50), ("bandits", 100)):
        for profile in ("soldier", "archer") * 2:
            table.gm.do(
                {"type": "add_units", "units": [{"kind": profile, "side": side, "count": 20, "position": [85, north]}]}
            )
    return table


def main():
    timings = Timings()
    with running_server() as server:
        for way in (by_rest, by_page):
            table = crowded(server)

            def actions_of(side, table=table):
                with timings.of("REST: actions"):
                    return table.players[side].actions()

            for send in way(table, timings):
                for side, command in moves(random.Random(7), list(table.players), actions_of, 300):
                    send(side, command)
        for _ in range(20):
            realm = server.table("tragic-europe")
            attacker, defender = realm.players["germania"], realm.players["carpathia"]
            attacker.do(invasion(attacker.view()))
            meeting = defence(defender.view())
            with timings.of("invasion: opening the skirmish"):
                defender.do(meeting)
            fight = Chair(defender.bot, f"/tables/{skirmish_id(defender.view())}")
            with timings.of("invasion: ending it, with the settlement"):
                fight.do({"type": "resign"})
    timings.report()


if __name__ == "__main__":
    main()
