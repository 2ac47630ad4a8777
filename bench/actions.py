"""Every action of seeded random games, through REST, the stream and the page: `python -m bench.actions [SCENARIO]`."""

import json
import random
import sys

from bench.harness import Timings, running_server
from tests.support.random_player import moves
from tests.support.visitor import Visitor

COMMANDS = 600


def by_rest(table, timings):
    def send(side, command):
        chair = table.players[side]
        with timings.of("REST: odds"):
            chair.bot.post(f"{table.path}/odds", command)
        with timings.of("REST: command"):
            chair.do(command)
        with timings.of("REST: view"):
            chair.view()

    yield send


def by_stream(table, timings):
    with table.gm.stream() as stream:
        keys = iter(range(10**9))

        def send(_, command):
            with timings.of("stream: command to result"):
                stream.send(str(next(keys)), command)
                assert stream.next(["result"])["ok"]

        yield send


def by_page(table, timings):
    visitors = {side: Visitor.playing(table, side) for side in table.players}
    first, second = list(visitors.values())[:2]
    with first.stream(table.path), second.stream(table.path):

        def send(side, command):
            form = {"command": json.dumps(command)}
            group = next(each["group"] for each in table.players[side].actions() if each["command"] == command)
            with timings.of("page: card with odds"):
                visitors[side].get(f"{table.path}/card", params=form | {"group": group}).raise_for_status()
            with timings.of("page: command, both sides' HTML rendered"):
                visitors[side].post(f"{table.path}/commands", data=form).raise_for_status()

        yield send


def main(scenario="kawana-duel"):
    timings, chance = Timings(), random.Random(7)
    with running_server() as server:
        for way in (by_rest, by_stream, by_page):
            done = 0
            while done < COMMANDS:
                table = server.table(scenario)

                def actions_of(side, table=table):
                    with timings.of("REST: actions"):
                        return table.players[side].actions()

                for send in way(table, timings):
                    for side, command in moves(chance, list(table.players), actions_of, COMMANDS - done):
                        send(side, command)
                        done += 1
    timings.report()


if __name__ == "__main__":
    main(*sys.argv[1:])
