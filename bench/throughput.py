"""Commands a second: `python -m bench.throughput [SCENARIO]`.

Each table has a GM who sends and five players who watch. A command places a unit that everyone sees, and is done when
the last player has its update; only then is that table's next one sent.
"""

import asyncio
import json
import sys
import time

import psutil
import uvloop
from websockets.asyncio.client import connect

from bench.harness import running_server, summary
from tests.support.visitor import Visitor

TABLES, WATCHERS, SECONDS = 50, 5, 4


def sockets_for(table, html):
    """The address and headers of each seat's socket, the GM's first."""
    sides = list(table.players)
    yield table.gm.stream_url, table.gm.bot.headers
    for number in range(WATCHERS):
        side = sides[number % len(sides)]
        if html:
            visitor = Visitor.invited(table.campaign, f"Eye {number}", table=table.path.split("/")[-1], side=side)
            visitor.close()
            yield table.gm.stream_url.replace("/api/v1", ""), {"Cookie": f"sandtable={visitor.cookies['sandtable']}"}
        else:
            yield table.gm.stream_url, table.players[side].bot.headers


class Load:
    def __init__(self, table, html):
        self.units = [(key, unit["position"]) for key, unit in table.spectator.view()["units"].items()]
        self.seats = list(sockets_for(table, html))
        self.sent = self.accepted = self.waiting = 0
        self.done = None

    async def open(self):
        self.sockets = [await connect(url, additional_headers=headers, proxy=None) for url, headers in self.seats]
        self.readers = [asyncio.create_task(self.read(socket)) for socket in self.sockets]

    async def read(self, socket):
        sender = socket is self.sockets[0]
        async for frame in socket:
            if sender:
                self.accepted += '"ok":true' in frame
            elif self.waiting and "The GM places" in frame:
                self.waiting -= 1
                if not self.waiting:
                    self.done.set_result(None)

    async def run(self, seconds, pause=0):
        latencies, end = [], time.perf_counter() + seconds
        while (start := time.perf_counter()) < end:
            unit, (x, y) = self.units[self.sent % len(self.units)]
            command = {"type": "place", "unit": unit, "position": [x + 1 + self.sent // len(self.units) % 2, y]}
            self.sent += 1
            self.waiting, self.done = WATCHERS, asyncio.get_running_loop().create_future()
            await self.sockets[0].send(json.dumps({"key": str(self.sent), "command": command}))
            await self.done
            latencies.append(time.perf_counter() - start)
            if pause:
                await asyncio.sleep(pause)
        return latencies


async def measure(name, loads, process):
    for load in loads:
        await load.open()
    await asyncio.sleep(0.5)
    await asyncio.gather(*(load.run(1) for load in loads))
    print(f"{name}, one table, 20 ms apart:  {summary(await loads[0].run(SECONDS, 0.02))}")
    cpu, start = sum(process.cpu_times()[:2]), time.perf_counter()
    latencies = [each for run in await asyncio.gather(*(load.run(SECONDS) for load in loads)) for each in run]
    rate, cpu = len(latencies) / (time.perf_counter() - start), sum(process.cpu_times()[:2]) - cpu
    print(f"{name}, {TABLES} tables flat out:      {summary(latencies)}")
    print(f"{name}: {rate:,.0f} commands a second, {1000 * cpu / len(latencies):.2f} ms of the server's CPU each")
    await asyncio.sleep(0.5)
    for load in loads:
        assert load.accepted == load.sent
        await asyncio.gather(*(socket.close() for socket in load.sockets))


def main(scenario="kawana-duel"):
    with running_server() as server:
        for name, html in (("JSON", False), ("HTML", True)):
            loads = [Load(server.table(scenario), html) for _ in range(TABLES)]
            uvloop.run(asyncio.wait_for(measure(name, loads, psutil.Process(server.process.pid)), 120))


if __name__ == "__main__":
    main(*sys.argv[1:])
