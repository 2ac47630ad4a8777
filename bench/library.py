"""The library and house rules, as shipped and with three full shelves: `python -m bench.library`."""

from bench.harness import Timings, running_server
from tests.support.library import add, edit
from tests.support.visitor import Visitor

TIMES = 8


def measure(server, own):
    campaign, timings = server.campaign(), Timings()
    for number in range(own):
        for shelf, like in (("traveller/vehicles", "ursa"), ("crucible/cards", "m2a1"), ("goss/counters", "rifle")):
            add(campaign, shelf, like, name=f"Mark {number}")
    table, gm = campaign.table("rolling-hot"), Visitor.invited(campaign, "Gail", role="gm")
    pages = {
        "the shelves": f"{campaign.path}/library/traveller",
        "a vehicle's form": f"{campaign.path}/library/traveller/vehicles/ursa",
        "a rules table": f"{campaign.path}/rules/traveller/ranges",
        "what applying would change": f"{table.path}/rules",
    }
    for number in range(TIMES):
        with timings.of("save a rule"):
            edit(campaign, "crucible/damage", blast=20 + number)
        with timings.of("save a vehicle"):
            add(campaign, "traveller/vehicles", "ursa", name=f"Trial {number}")
        for name, path in pages.items():
            with timings.of(f"page: {name}"):
                gm.get(path).raise_for_status()
        with timings.of("apply"):
            table.gm.do({"type": "apply_rules"})
    print(f"{3 * own} of the GM's own")
    timings.report()


if __name__ == "__main__":
    with running_server() as running:
        for count in (0, 170):
            measure(running, count)
