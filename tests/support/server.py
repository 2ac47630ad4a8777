"""A real server in a process of its own, and a bot's way of talking to it. The benchmarks use these too."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from websockets.sync.client import connect

SANDTABLE = str(Path(sys.executable).with_name("sandtable"))
HOST_TOKEN = secrets.token_hex(20)
PATIENCE = 20
UNLIMITED = {"proxy": None, "max_queue": None, "max_size": None}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def reachable_folder():
    """As root, PostgreSQL runs as another user, who cannot enter pytest's own folders."""
    with tempfile.TemporaryDirectory(prefix="sandtable-") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SANDTABLE_")}
    return inherited | {f"SANDTABLE_{name.upper()}": str(value) for name, value in settings.items()}


class Server:
    def __init__(self, *arguments, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        self.host = Bot(self, HOST_TOKEN)
        self._arguments = ["--port", str(self.port), *map(str, arguments)]
        self._environment = environment(**{"host_token": HOST_TOKEN, "rate_limit": 0} | settings)
        self._console = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        command = [SANDTABLE, "serve", "--no-open", *self._arguments]
        self.process = subprocess.Popen(command, env=self._environment, stdout=self._console, stderr=self._console)
        # A first start may have to fetch PostgreSQL.
        deadline = time.monotonic() + 300
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                if self.http.get("/healthz").status_code == 200:
                    return self
            except httpx.TransportError:
                time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.console}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.http.close()
        self._console.close()

    @property
    def console(self):
        self._console.seek(0)
        return self._console.read()

    def host_link(self):
        made = subprocess.run(
            [SANDTABLE, "link", *self._arguments], env=self._environment, capture_output=True, check=True
        )
        return made.stdout.decode().strip()

    def campaign(self, name="Rolling Hot"):
        made = self.host.post("/campaigns", {"name": name})
        path = f"/campaigns/{made['id']}"
        [seat] = Bot(self, made["token"]).get(f"{path}/seats")
        return Campaign(path, Bot(self, made["token"], seat["id"]))

    def table(self, scenario="kawana-duel", **options):
        return self.campaign().table(scenario, **options)


@dataclass
class Bot:
    server: Server
    token: str
    seat: str = ""

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def request(self, method, path, body=None, key=None, **more):
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        return self.server.http.request(method, f"/api/v1{path}", json=body, headers=headers, **more)

    def call(self, method, path, body=None, **more):
        answer = self.request(method, path, body, **more)
        assert answer.is_success, f"{method} {path} {body} gave {answer.status_code} {answer.text}"
        return answer.json() if answer.content else None

    def get(self, path, **params):
        return self.call("GET", path, params=params)

    def post(self, path, body=None, key=None):
        return self.call("POST", path, body, key=key)


@dataclass
class Campaign:
    path: str
    gm: Bot

    def seat(self, name, role="player"):
        made = self.gm.post(f"{self.path}/seats", {"name": name, "role": role})
        return Bot(self.gm.server, made["token"], made["id"])

    def table(self, scenario="kawana-duel", **options):
        """With a player on each side, and a spectator."""
        path = "/tables/" + self.gm.post(f"{self.path}/tables", {"scenario": scenario, **options})["id"]
        sides = self.gm.get(path)["sides"]
        players = {side: self.seat(f"Player {sides[side]['order']}") for side in sides}
        for side, player in players.items():
            self.gm.call("PUT", f"{path}/seats/{player.seat}", {"side": side})
        chairs = {side: Chair(player, path) for side, player in players.items()}
        return Table(self, path, Chair(self.gm, path), chairs, Chair(self.seat("Onlooker", "spectator"), path))


@dataclass
class Chair:
    """One seat at one table."""

    bot: Bot
    path: str

    def view(self):
        return self.bot.get(self.path)

    def actions(self, **params):
        return self.bot.get(f"{self.path}/actions", **params)

    def log(self, **params):
        return self.bot.get(f"{self.path}/log", **{"limit": 500} | params)["entries"]

    def do(self, command, key=None):
        return self.bot.post(f"{self.path}/commands", command, key)["log"]

    def attempt(self, command, key=None):
        return self.bot.request("POST", f"{self.path}/commands", command, key)

    def say(self, text, to="all"):
        return self.do({"type": "say", "text": text, "to": to})

    @property
    def stream_url(self):
        return f"ws://127.0.0.1:{self.bot.server.port}/api/v1{self.path}/stream"

    @contextmanager
    def stream(self):
        with connect(self.stream_url, additional_headers=self.bot.headers, **UNLIMITED) as connection:
            yield Stream(connection)


@dataclass
class Table:
    campaign: Campaign
    path: str
    gm: Chair
    players: dict[str, Chair]
    spectator: Chair

    def id_of(self, name):
        view = self.gm.view()
        [found] = [
            key for part in ("units", "crew") for key, each in view.get(part, {}).items() if each["name"] == name
        ]
        return found


class Stream:
    def __init__(self, connection):
        self.connection = connection
        self.snapshot = self.next()

    def send(self, key, command):
        self.connection.send(json.dumps({"key": key, "command": command}))

    def next(self, types=("snapshot", "update", "result")):
        while (frame := json.loads(self.connection.recv(PATIENCE)))["type"] not in types:
            pass
        return frame

    def drain(self):
        """Every update so far: a refusal, which commits nothing, is answered after them."""
        self.send("drain", None)
        return list(iter(lambda: frame if (frame := self.next())["type"] == "update" else None, None))


def merge(target, patch):
    """RFC 7396."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge(merged.get(key), value)
    return merged
