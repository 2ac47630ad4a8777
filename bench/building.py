"""Uploading maps and painting, on a small draft and a large one: `python -m bench.building`."""

import random
import threading
import time

from PIL import Image

from bench.harness import Timings, running_server
from tests.support.drafts import Draft, send_map
from tests.support.maps import saved
from tests.support.visitor import Visitor

TIMES = 15


def uploads(server):
    campaign = server.campaign()
    for width, height, kind in (
        (2000, 1500, "PNG"),
        (6000, 4000, "JPEG"),
        (14000, 10500, "JPEG"),
        (14000, 10800, "JPEG"),
    ):
        mottled = Image.effect_noise((width // 30, height // 30), 60).convert("RGB").resize((width, height))
        file, timings = saved(mottled, kind), Timings()
        sender = threading.Thread(target=send_map, args=(campaign, file))
        with timings.of(f"{width * height / 1e6:.0f} megapixels, {len(file) / 1e6:.0f} MB of {kind}"):
            sender.start()
            while sender.is_alive():
                with timings.of("  /healthz meanwhile"):
                    server.http.get("/healthz")
                time.sleep(0.02)
        timings.report()


def painting(server, size, counters):
    campaign, timings, dice = server.campaign(), Timings(), random.Random(1)
    draft, gm = Draft.of(campaign, ruleset="goss"), Visitor.invited(campaign, "Gwen", role="gm")
    draft.do({"type": "set_grid", "columns": size, "rows": size})
    hexes = [f"{column:02}{row:02}" for column in range(1, size + 1) for row in range(1, size + 1)]
    draft.paint("woods", *dice.sample(hexes, len(hexes) // 2))
    for first in range(0, counters, 500):
        places = dice.sample(hexes, min(500, counters - first))
        units = [
            {"kind": "rifle", "side": "red" if at > hexes[len(hexes) // 2] else "blue", "position": at} for at in places
        ]
        draft.do({"type": "add_units", "units": units})
    for _ in range(TIMES):
        stroke = {"type": "paint", "brush": "forest", "points": dice.sample(hexes, 10)}
        with timings.of("REST: a stroke"):
            draft.do(stroke)
        with timings.of("REST: undo"):
            draft.do({"type": "undo"})
        with timings.of("page: a stroke, and the map again"):
            gm.post(f"{draft.path}/map", json=stroke).raise_for_status()
    with timings.of("start"):
        draft.start()
    print(f"{size} by {size} hexes, {counters} counters")
    timings.report()


if __name__ == "__main__":
    with running_server() as running:
        painting(running, 20, 40)
        painting(running, 99, 2000)
        uploads(running)
