"""The dashboard, and orders of battle: `python -m bench.dashboard`."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psutil

from bench.harness import Timings, running_server, summary
from tests.support.server import Chair
from tests.support.visitor import Visitor

TABLES = 30
COMMANDS = 300
PAGES = 20


@contextmanager
def cpu(server, name, times=1):
    """The server's own, which other work on the machine does not blur."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    yield
    print(f"{name:<44}{1000 * (sum(process.cpu_times()[:2]) - before) / times:8.1f} ms of CPU", flush=True)


def dashboards(server):
    campaign, timings = server.campaign(), Timings()
    table = campaign.table()
    for _ in range(TABLES - 1):
        campaign.gm.post(f"{campaign.path}/tables", {"scenario": "kawana-duel"})
    gm, unit = Visitor.invited(campaign, "Gail", role="gm"), table.id_of("Blue Three")
    with cpu(server, f"page of {TABLES} tables, none summarised yet"):
        gm.get(campaign.path).raise_for_status()
    with cpu(server, f"page of {TABLES} tables", PAGES):
        for _ in range(PAGES):
            with timings.of(f"page of {TABLES} tables"):
                gm.get(campaign.path).raise_for_status()
    for opened in (0, 1, 8, 0):
        with ExitStack() as stack:
            for _ in range(opened):
                stack.enter_context(gm.stream(campaign.path)).recv()
            time.sleep(1)
            with cpu(server, f"a command, {opened} dashboards open", COMMANDS):
                for step in range(COMMANDS):
                    table.gm.do({"type": "place", "unit": unit, "position": [100 + step, 100]})
    timings.report()


def orders(server, rows):
    campaign = server.campaign()
    draft = Chair(campaign.gm, "/tables/" + campaign.gm.post(f"{campaign.path}/drafts", {"ruleset": "goss"})["id"])
    lines = (f"Unit {n};rifle;{'blue' if n % 2 else 'red'};{100 * (1 + n % 4) + 1 + n // 4 % 9};2" for n in range(rows))
    sheet = {"file": "\n".join(["Name;Type;Side;Hex;Steps", *lines]).encode()}
    for name, preview in (("preview", True), ("import", False)):
        path, others, start = f"{draft.path}/order-of-battle?preview={preview}", [], time.perf_counter()
        with cpu(server, f"{name} of {rows} rows"), ThreadPoolExecutor() as pool:
            sent = pool.submit(draft.bot.call, "POST", path, files=sheet, timeout=300)
            while not sent.done():
                asked = time.perf_counter()
                server.http.get("/healthz")
                others.append(time.perf_counter() - asked)
                time.sleep(0.05)
            assert sent.result()["errors"] == []
        print(f"  {time.perf_counter() - start:.2f} s; meanwhile {summary(others)}, worst {1000 * max(others):.0f} ms")


if __name__ == "__main__":
    with running_server() as running:
        for count in (100, 10_000):
            orders(running, count)
        dashboards(running)
