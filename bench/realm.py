"""Hawkmoon's realm, as it ships and with every side at its limits: `python -m bench.realm`."""

import json

from bench.harness import Timings, running_server
from tests.support.visitor import Visitor

TIMES = 15
SCIENCES = ("biology", "chemistry", "electronics", "mechanics")


def crowd(table):
    """Forty more devices, and for each side 20 scientists, 20 laboratories and a great treasury."""
    for number in range(40):
        sciences = SCIENCES[number % 3 : number % 3 + 1 + number % 2] if number else SCIENCES
        table.gm.do({"type": "add_device", "name": f"Engine {number}", "like": "flame-lance", "sciences": sciences})
    for side in table.players:
        table.gm.do({"type": "edit_nation", "nation": side, "gold": 100_000})
        for number in range(17):
            skills = dict.fromkeys(SCIENCES, 80 + number)
            table.gm.do({"type": "add_scientist", "side": side, "name": "A", "int": 9, "pow": 9, "skills": skills})
            table.gm.do({"type": "give", "side": side, "laboratory": SCIENCES[number % 4]})


def measure(server, crowded):
    timings = Timings()
    for _ in range(3 if crowded else TIMES):
        table = server.table("tragic-europe")
        if crowded:
            crowd(table)
        chair, page = table.players["muskovia"], Visitor.playing(table, "muskovia")
        with page.stream(table.path), Visitor.playing(table, "germania").stream(table.path), chair.stream() as stream:
            with timings.of("page: the table"):
                page.get(table.path).raise_for_status()
            for device in ("", "cold-cannon", "acid-cannon", "ornithopter"):
                command = {"type": "begin", "device": device}
                with timings.of("page: the planner"):
                    page.get(f"{table.path}/panels/planner", params={"command": json.dumps(command)}).raise_for_status()
            with timings.of("REST: a plan's odds"):
                chair.bot.post(f"{table.path}/odds", command)
            with timings.of("REST: list the actions"):
                chair.actions()
            with timings.of("REST: begin a project, two pages updated"):
                chair.do({"type": "begin", "device": "cold-cannon"})
            with timings.of("stream: an order"):
                stream.send("order", {"type": "build", "science": "biology"})
                assert stream.next(["result"])["ok"]
            for name, months in (("a year", 12), ("nine years", 108)):
                with timings.of(f"the calendar runs {name}"):
                    table.gm.do({"type": "run_calendar", "wait": months})
    print("At the limits" if crowded else "As it ships")
    timings.report()


if __name__ == "__main__":
    with running_server() as running:
        for each in (False, True):
            measure(running, each)
