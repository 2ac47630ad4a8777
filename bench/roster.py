"""The scene between fights, with a party's roster and a full one: `python -m bench.roster`."""

from bench.harness import Timings, running_server
from tests.support.server import Chair
from tests.support.visitor import Visitor

TIMES = 15


def measure(server, size):
    campaign, timings = server.campaign(), Timings()
    roster = Chair(campaign.gm, "/tables/" + campaign.gm.post(f"{campaign.path}/roster")["id"])
    for number in range(size - TIMES):
        roster.do({"type": "save_character", "pattern": "trooper", "name": f"Trooper {number}"})
    first, second = (Visitor.invited(campaign, name) for name in ("Ada", "Ben"))
    with first.stream(roster.path), second.stream(roster.path):
        for number in range(TIMES):
            with timings.of("a new character, two pages updated"):
                roster.do({"type": "save_character", "name": f"Recruit {number}"})
            crew = next(iter(roster.view()["crew"]))
            with timings.of("an edit, two pages updated"):
                roster.do({"type": "save_character", "crew": crew, "credits": number + 1})
            with timings.of("a check"):
                roster.do({"type": "check", "crew": crew, "skill": "Recon"})
            with timings.of("page: a sheet's dialog"):
                first.get(f"{roster.path}/panels/character", params={"about": crew}).raise_for_status()
            with timings.of("page: the whole roster"):
                first.get(roster.path).raise_for_status()
            fight = campaign.table().gm
            with timings.of("borrow"):
                fight.do({"type": "borrow", "assets": [crew], "side": "slammers"})
            fight.do({"type": "finish"})
            with timings.of("settle"):
                fight.do({"type": "settle"})
    print(f"{size} on the roster")
    timings.report()


if __name__ == "__main__":
    with running_server() as running:
        for count in (20, 500):
            measure(running, count)
