"""What the GM's hand costs the rules, in CPU time, on a small map and on 3,400 counters: `python -m bench.hand`."""

import random
import time

from app.rules.goss.ruleset import Goss
from app.rules.hand.adding import problems
from app.rules.hand.overview import editable, overview, pieces
from app.rules.hand.protocol import Recruit
from bench.big_map import operation
from tests.support.sandbox import Sandbox

MANY = 6000


def timed(name, work, *args, **fields):
    start = time.process_time()
    work(*args, **fields)
    print(f"  {name:<36}{1000 * (time.process_time() - start):8.1f} ms")


def one_at_a_time(game):
    unit = next(key for key, each in game.view()["units"].items() if each["role"] == "artillery")
    game.add(kind="rifle", side="allied")
    timed("the panel", overview, game.game())
    timed("the list of units", pieces, game.game())
    timed("a unit's form", editable, game.game(), unit, game.seats)
    timed("adding one", game.add, kind="rifle", side="allied")
    timed("editing", game.do, "edit_unit", unit=unit, changes={"fatigue": 1})
    timed("hiding", game.do, "hide_unit", unit=unit)
    timed("removing", game.do, "remove_unit", unit=unit)


def main():
    big, chance = operation(1), random.Random(1)
    for game in (Sandbox.of("first-fire-mission"), Sandbox(Goss([big]), big)):
        print(f"{len(game.view()['units'])} counters")
        one_at_a_time(game)
    rear = [at for at in sorted(game.board.terrain.grid.axial) if at < "050"]
    units = [
        {"kind": "rifle", "side": "allied", "position": chance.choice(rear), "group": f"Division {number // 20}"}
        for number in range(MANY)
    ]
    timed(f"checking {MANY:,}", problems, game.game(), [Recruit(**each) for each in units], game.seats)
    timed(f"adding {MANY:,}", game.do, "add_units", units=units)


if __name__ == "__main__":
    main()
