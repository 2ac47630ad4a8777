"""Joining a table with a short log and with a long one: `python -m bench.joining`."""

from bench.harness import Timings, running_server
from tests.support.visitor import Visitor

LENGTHS = (200, 100_000)


def fill(table, entries):
    with table.gm.stream() as stream:
        for first in range(0, entries, 200):
            for number in range(first, first + 200):
                stream.send(str(number), {"type": "say", "text": f"Entry {number:06}"})
            for _ in range(200):
                assert stream.next(["result"])["ok"]


def main():
    timings = Timings()
    with running_server() as server:
        tables = {length: server.table() for length in LENGTHS}
        for length, table in tables.items():
            fill(table, length)
        visitors = {length: Visitor.playing(table, "slammers") for length, table in tables.items()}
        server.stop()
        server.start()
        server.table().gm.view()
        for length, table in tables.items():
            with timings.of(f"first load from PostgreSQL, {length:,} entries"):
                table.gm.view()
        for _ in range(100):
            for length, table in tables.items():
                with timings.of(f"stream snapshot, {length:,} entries"), table.spectator.stream():
                    pass
                with timings.of(f"page, {length:,} entries"):
                    visitors[length].get(table.path).raise_for_status()
    timings.report()


if __name__ == "__main__":
    main()
