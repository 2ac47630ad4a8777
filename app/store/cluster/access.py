"""How the cluster is reached: a socket that only its owner can open, or on Windows loopback and a password."""

import re
import secrets
import socket
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import URL

from app.store.cluster.account import Account
from app.store.cluster.postmaster import Postmaster

USES_TCP = sys.platform == "win32"
LOOPBACK = "127.0.0.1"
ROLE = "sandtable"
DATABASE = "postgres"
SOCKET_PORT = 5432
# A socket's path ends at 107 bytes on Linux and 103 on macOS, of which its name takes 14.
# Commas, quotes and the like mean something in PostgreSQL's settings and in a URL.
FIT_FOR_A_SOCKET = re.compile(r"[\w ./-]{1,89}", re.ASCII)


def password_file(cluster: Path) -> Path:
    return cluster.with_name("postgres.password")


def initdb_options(cluster: Path) -> list[str]:
    if not USES_TCP:
        return [f"--username={ROLE}", "--auth-local=trust", "--auth-host=reject"]
    password_file(cluster).write_text(secrets.token_urlsafe(32))
    return [f"--username={ROLE}", "--auth=scram-sha-256", f"--pwfile={password_file(cluster)}"]


def listening_settings(cluster: Path, account: Account) -> dict[str, str | int | Path]:
    if USES_TCP:
        with socket.create_server((LOOPBACK, 0)) as probe:
            return {"listen_addresses": LOOPBACK, "port": probe.getsockname()[1], "unix_socket_directories": ""}
    socket_dir = cluster
    if not FIT_FOR_A_SOCKET.fullmatch(str(cluster)):
        # Not $TMPDIR, which may be just as long, or closed to the account.
        socket_dir = Path(mkdtemp(prefix="sandtable-", dir="/tmp"))
        account.take(socket_dir)
    return {
        "listen_addresses": "",
        "port": SOCKET_PORT,
        "unix_socket_directories": socket_dir,
        "unix_socket_permissions": "0700",
    }


def is_reachable(postmaster: Postmaster) -> bool:
    folder = postmaster.socket_dir
    return postmaster.ready and (folder is None or (folder / f".s.PGSQL.{postmaster.port}").exists())


def remove_socket_dir(cluster: Path, postmaster: Postmaster) -> None:
    if postmaster.socket_dir and postmaster.socket_dir != cluster:
        with suppress(OSError):
            postmaster.socket_dir.rmdir()


def url_of(cluster: Path, postmaster: Postmaster) -> URL:
    url = URL.create("postgresql+asyncpg", ROLE, database=DATABASE)
    if USES_TCP:
        return url.set(host=LOOPBACK, port=postmaster.port, password=password_file(cluster).read_text())
    return url.set(query={"host": str(postmaster.socket_dir), "port": str(postmaster.port)})
