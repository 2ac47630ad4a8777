"""Export, import and backup of a long campaign, and importing sheets: `python -m bench.keeping [COMMITS ...]`.

The history is a real game's, played at random and then repeated. Meanwhile another table sends commands.
"""

import json
import secrets
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import contextmanager
from itertools import cycle, islice
from random import Random

import psutil

from bench.harness import Timings, summary
from tests.support.actors import BLOCK
from tests.support.keeping import export, members
from tests.support.random_player import moves
from tests.support.server import SANDTABLE, Chair, Server, environment, reachable_folder

PLAYED = 200
HOUR = 3600


def played(server):
    table = server.table("kawana-ambush")
    for player, command in islice(moves(Random(1), list(table.players.values()), Chair.actions), PLAYED):
        player.do(command)
    return members(export(table.campaign))


def lengthen(files, commits, path):
    """Gives its unpacked size."""
    manifest = json.loads(files["campaign.json"])
    manifest["tables"][0]["commits"] = commits
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, body in (files | {"campaign.json": json.dumps(manifest)}).items():
            if not name.startswith("tables/"):
                archive.writestr(name, body)
                continue
            first, *rest = body.splitlines(keepends=True)
            with archive.open(name, "w") as history:
                history.write(first)
                for line in islice(cycle(rest), commits - 1):
                    commit = json.loads(line)
                    for old in (commit["key"], *(each["entry"]["id"] for each in commit["log"])):
                        line = line.replace(old.encode(), secrets.token_hex(len(old) // 2).encode())
                    history.write(line)
        return sum(member.file_size for member in archive.infolist())


@contextmanager
def measured(name, server, bystander):
    process, done, waits = psutil.Process(server.process.pid), threading.Event(), []
    memory = [process.memory_info().rss]

    def play():
        while not done.wait(0.02):
            start = time.perf_counter()
            bystander.say("Meanwhile")
            waits.append(time.perf_counter() - start)
            memory.append(process.memory_info().rss)

    player, start = threading.Thread(target=play), time.perf_counter()
    player.start()
    try:
        yield
    finally:
        took = time.perf_counter() - start
        done.set()
        player.join()
    others = summary(waits) if waits else ""
    print(f"  {name:<22}{took:7.2f} s   memory +{(max(memory) - memory[0]) / 1e6:3.0f} MB   others: {others}")


def measure(server, files, commits, folder):
    bystander, path = server.table().gm, folder / "campaign"
    print(f"{commits:,} commits, {lengthen(files, commits, path) / 1e6:,.0f} MB unpacked")
    with measured("import", server, bystander), path.open("rb") as file:
        made = server.host.call("POST", "/campaigns/import", files={"file": file}, timeout=HOUR)
    campaign = f"/campaigns/{made['id']}"
    with measured("first view", server, bystander):
        server.host.get(f"/tables/{server.host.get(f'{campaign}/tables')[0]['id']}")
    with measured("a new table", server, bystander):
        server.host.post(f"{campaign}/tables", {"scenario": "kawana-duel"})
    request = server.http.stream("GET", f"/api/v1{campaign}/export", headers=server.host.headers)
    with measured("export", server, bystander), request as answer:
        size = sum(map(len, answer.raise_for_status().iter_bytes()))
    print(f"  {'the file':<22}{size / 1e6:7.1f} MB")
    with measured("backup", server, bystander):
        command = [SANDTABLE, "backup", folder / "backup", "--data-dir", folder]
        subprocess.run(command, env=environment(), check=True, capture_output=True)
    with measured("to the bin", server, bystander):
        server.host.call("DELETE", campaign)
    with measured("delete for good", server, bystander):
        server.host.call("DELETE", f"/bin/{made['id']}", timeout=HOUR)


def measure_sheets(server):
    timings = Timings()
    for count in (1, 500) * 5:
        campaign, file = server.campaign(), {"file": (BLOCK * count).encode()}
        campaign.gm.post(f"{campaign.path}/roster")
        for name, preview in (("preview", True), ("import", False)):
            with timings.of(f"{name} of {count} typed characters"):
                campaign.gm.call("POST", f"{campaign.path}/characters/import", files=file, params={"preview": preview})
    timings.report()


if __name__ == "__main__":
    with reachable_folder() as scratch, Server("--data-dir", scratch) as running:
        game = played(running)
        with measured("at rest", running, running.table().gm):
            time.sleep(2)
        for length in map(int, sys.argv[1:] or (1_000, 10_000, 100_000)):
            measure(running, game, length, scratch)
        measure_sheets(running)
