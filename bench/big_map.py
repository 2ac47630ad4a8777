"""GOSS on a generated map of 3,400 counters: `python -m bench.big_map [SEED]`."""

import asyncio
import json
import os
import random
import shutil
import sys

from playwright.sync_api import sync_playwright

from app.play.hub import Hub
from app.play.seats import load_seats
from app.rules.codec import adapter
from app.rules.goss.ruleset import Goss
from app.rules.goss.scenario import Operation
from app.store.cluster import running_database
from app.store.database import Database
from bench.harness import Timings
from tests.support.server import Chair, Server, reachable_folder
from tests.support.visitor import Visitor

COLUMNS, ROWS, FRONT = 110, 80, 55
DIVISIONS, PER_CORPS = 80, 4
DIVISION = ["headquarters"] + ["rifle"] * 9 + ["tank"] * 4 + ["engineer", "reconnaissance"] + ["howitzer-105"] * 4
SAMPLES = 150


def label(column, row):
    return f"{column:03}{row:03}"


def force(chance, side, facing):
    """Five lines of divisions, the first in contact: 1,700 counters."""

    def behind(depth, row):
        return label(FRONT + (facing < 0) - facing * depth, max(1, min(ROWS, row)))

    army = {"name": f"{side} army", "echelon": "army", "adv": 5, "ammunition": 20, "trucks": 6, "units": []}
    formations = [army]
    for number in range(DIVISIONS):
        line, row, corps = number // 16, 3 + number % 16 * 5, f"{side} corps {number // PER_CORPS}"
        if number % PER_CORPS == 0:
            assets = [[f"C{number}.{n}", "gun-155", behind(9 * line + 6, row + 4 * n)] for n in range(4)]
            units = [*assets, [f"C{number} HQ", "headquarters", behind(9 * line + 8, row + 7)]]
            formations.append({"name": corps, "echelon": "corps", "parent": army["name"], "adv": 4, "units": units})
        units = []
        for n, counter in enumerate(DIVISION):
            depth = 9 * line + (chance.randint(0, 1) if counter == "rifle" else chance.randint(2, 5))
            units.append([f"{number}.{n}", counter, behind(depth, row + (n % 5 - 2 if n else 0))])
        formations.append({"name": f"{side} division {number}", "parent": corps, "units": units})
    sources = [behind(depth, row) for depth in range(8, 50, 9) for row in range(10, ROWS, 20)]
    return {"nation": "US" if facing > 0 else "Axis", "sources": sources, "air": 40, "formations": formations}


def operation(seed):
    chance = random.Random(seed)
    rows = " ".join("".join(chance.choices(".wfrvt", [10, 3, 2, 2, 0.5, 0.3], k=COLUMNS)) for _ in range(ROWS))
    roads = [{"kind": "main", "through": [label(1, row), label(COLUMNS, row)]} for row in range(10, ROWS, 10)]
    roads += [{"kind": "other", "through": [label(column, 1), label(column, ROWS)]} for column in range(5, COLUMNS, 8)]
    hills = [{"at": label(chance.randint(1, COLUMNS), chance.randint(1, ROWS)), "vantage": 1} for _ in range(300)]
    return adapter(Operation).validate_python(
        {
            "id": "big",
            "name": "A front of 3,400 counters",
            "briefing": "",
            "sides": [{"id": side, "name": side.title(), "order": n} for n, side in enumerate(("allied", "axis"))],
            "turns": 3,
            "begins_with": "movement",
            "weather": [{"sky": "clear", "ground": "dry"}] * 3,
            "map": {
                "grid": {"columns": COLUMNS, "rows": ROWS, "digits": 3},
                "rows": rows,
                "roads": roads,
                "places": hills,
            },
            "objectives": [],
            "forces": {"allied": force(chance, "allied", 1), "axis": force(chance, "axis", -1)},
        }
    )


async def create(folder, campaign_id, seed):
    database, big = Database(running_database(folder)), operation(seed)
    [gm] = (await load_seats(database, campaign_id)).values()
    table_id = await Hub(database, 0).create(campaign_id, gm, (Goss([big]), big))
    await database.close()
    return f"/tables/{table_id}"


def send(chair, visitor, timings, what, command, number):
    if number % 2:
        with timings.of(f"{what}: REST"):
            chair.do(command)
    else:
        with timings.of(f"{what}: page"):
            visitor.post(f"{chair.path}/commands", data={"command": json.dumps(command)}).raise_for_status()


def play(chair, gm, visitor, timings, chance):
    def until(phase):
        while gm.view()["turn"].get("phase") != phase:
            command = gm.actions()[-1]["command"]
            with timings.of("ending a phase" if command["type"] == "end_phase" else "answering hits"):
                gm.do(command)

    own = [(key, unit) for key, unit in chair.view()["units"].items() if unit["side"] == "allied"]
    for number, (key, unit) in enumerate(chance.sample(own, SAMPLES)):
        with timings.of("a unit's actions and reach: REST"):
            actions = chair.actions(unit=key)
        with timings.of("a stack's card and reach: page"):
            visitor.get(f"{chair.path}/card", params={"at": unit["position"]}).raise_for_status()
        if actions:
            to = chance.choice(sorted(actions[0]["choices"]["to"]))
            send(chair, visitor, timings, "a move", actions[0]["command"] | {"to": to}, number)
    until("artillery")
    targets = [unit["position"] for unit in chair.view()["units"].values() if unit["side"] == "axis"]
    for number, at in enumerate(targets[:SAMPLES]):
        with timings.of("all actions: REST"):
            chair.actions()
        with timings.of("a mission's card: page"):
            visitor.get(f"{chair.path}/card", params={"at": at}).raise_for_status()
        for action in chair.actions(at=at)[:1]:
            send(chair, visitor, timings, "a mission", action["command"], number)
        if chair.view()["decisions"]:
            chair.do(chair.actions()[0]["command"])
    until("movement")


def open_in_browser(server, path, visitor, name, timings):
    """Usable: live, with its counters painted, and a click on a stack answered with its card."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("SANDTABLE_TEST_BROWSER") or shutil.which("chromium")
        )
        for _ in range(5):
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.context.add_cookies([{"name": "sandtable", "value": visitor.cookies["sandtable"], "url": server.url}])
            with timings.of(f"page usable, cold cache: {name}"):
                page.goto(server.url + path)
                page.wait_for_function("() => document.querySelector('#labels text')")
                page.mouse.click(720, 450)
                page.wait_for_function("() => document.querySelector('#card-form')")
            page.close()


def main(seed=1):
    timings, chance = Timings(), random.Random(seed)
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        campaign = server.campaign()
        path = asyncio.run(create(folder, campaign.path.split("/")[-1], seed))
        gm, chair = Chair(campaign.gm, path), Chair(campaign.seat("Bot"), path)
        campaign.gm.call("PUT", f"{path}/seats/{chair.bot.seat}", {"side": "allied"})
        print(len(gm.view()["units"]), "counters")
        allied, axis = (
            Visitor.invited(campaign, side, table=path.split("/")[-1], side=side) for side in ("allied", "axis")
        )
        open_in_browser(server, path, allied, "a player", timings)
        open_in_browser(server, path, Visitor.host(server), "the GM", timings)
        with allied.stream(path), axis.stream(path), gm.stream():
            play(chair, gm, allied, timings, chance)
    timings.report()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
