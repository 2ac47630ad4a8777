"""Stepping through a short game, a long one and the big GOSS map: `python -m bench.replay`."""

import asyncio
import os
import random
import shutil
from itertools import pairwise

from playwright.sync_api import sync_playwright

from bench.big_map import create
from bench.harness import Timings
from tests.support.server import Chair, Server, reachable_folder
from tests.support.visitor import Visitor

LENGTHS = (500, 20_000)
BIG_MOVES = 300
STEPS = 60

# From a press of the button to the frame after the step is drawn.
PRESS = """async (button) => {
  const before = document.querySelector("[data-step]");
  document.getElementById(button).click();
  while (document.querySelector("[data-step]") === before) await new Promise((done) => setTimeout(done));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def send_all(gm, commands):
    with gm.stream() as stream:
        for first in range(0, len(commands), 100):
            for number, command in enumerate(commands[first : first + 100], first):
                stream.send(str(number), command)
            assert all(stream.next(["result"])["ok"] for _ in commands[first : first + 100])


def duel(server, length, chance):
    """Every other commit is hidden from the side that looks back."""
    table = server.table()
    units = table.gm.view()["units"]
    movers = [table.id_of(name) for name in ("Command car", "Gladius")] * (length // 2)
    places = ([units[key]["position"][0] + chance.random(), units[key]["position"][1]] for key in movers)
    send_all(table.gm, [{"type": "place", "unit": key, "position": at} for key, at in zip(movers, places, strict=True)])
    return table.players["slammers"], Visitor.playing(table, "slammers")


def big_map(server, folder, chance):
    campaign = server.campaign()
    path = asyncio.run(create(folder, campaign.path.split("/")[-1], 1))
    gm, chair = Chair(campaign.gm, path), Chair(campaign.seat("Bot"), path)
    campaign.gm.call("PUT", f"{path}/seats/{chair.bot.seat}", {"side": "allied"})
    own = [key for key, unit in chair.view()["units"].items() if unit["side"] == "allied"]
    for key in chance.sample(own, BIG_MOVES):
        for action in chair.actions(unit=key)[:1]:
            chair.do(action["command"] | {"to": chance.choice(sorted(action["choices"]["to"]))})
    for _ in range(20):
        gm.do(gm.actions()[-1]["command"])
    return chair, Visitor.invited(campaign, "Visitor", table=path.split("/")[-1], side="allied")


def measure(name, chair, visitor, browser, timings, chance):
    path = f"{chair.path}/replay"
    with timings.of(f"{name}: first opening"):
        last = chair.bot.get(path)["last"]
    middle = last // 2
    walk = [*range(middle, middle + STEPS), *range(middle + STEPS, middle - 1, -1)]
    for what, steps in (("step", walk), ("jump", chance.sample(range(last), STEPS))):
        for had, step in pairwise(steps):
            with timings.of(f"{name}: {what}, REST"):
                chair.bot.get(path, **{"step": step, "from": had})
            with timings.of(f"{name}: {what}, page"):
                visitor.get(f"{path}/step", params={"step": step, "from": had}).raise_for_status()
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.context.add_cookies([{"name": "sandtable", "value": visitor.cookies["sandtable"], "url": visitor.server.url}])
    page.goto(f"{visitor.server.url}{path}?step={middle}")
    page.wait_for_selector("[data-step]")
    for button in ["forward"] * 20 + ["back"] * 20:
        with timings.of(f"{name}: step, to the paint"):
            page.evaluate(PRESS, button)
    page.close()
    chair.do({"type": "resign"})
    with timings.of(f"{name}: the report's page"):
        visitor.get(f"{chair.path}/report").raise_for_status()


def main():
    timings, chance = Timings(), random.Random(1)
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        games = {f"{length:,} commits": duel(server, length, chance) for length in LENGTHS}
        games["3,400 counters"] = big_map(server, folder, chance)
        with sync_playwright() as playwright:
            path = os.environ.get("SANDTABLE_TEST_BROWSER") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path)
            for name, (chair, visitor) in games.items():
                measure(name, chair, visitor, browser, timings, chance)
    timings.report()


if __name__ == "__main__":
    main()
