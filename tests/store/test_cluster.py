import asyncio
import os
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from app.store.cluster import ClusterError, FolderInUse, access, binaries, private_database, running_database
from app.store.cluster.account import Account, account_for

SERVER = """
import pathlib, signal, sys
from app.store.cluster import private_database
with private_database(pathlib.Path(sys.argv[1])):
    signal.signal(signal.SIGINT, lambda *_: None)
    print("ready", flush=True)
    sys.stdin.readline()
"""


def ask(url, statement):
    async def execute():
        engine = create_async_engine(url, isolation_level="AUTOCOMMIT")
        try:
            async with engine.connect() as connection:
                result = await connection.execute(text(statement))
                return result.scalar() if result.returns_rows else None
        finally:
            await engine.dispose()

    return asyncio.run(execute())


def postmaster_pid(data_dir):
    return int((data_dir / "postgres/postmaster.pid").read_text().split()[0])


@contextmanager
def reachable_folder():
    """pytest's own temporary folders are closed to the user that root drops to."""
    with TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


@contextmanager
def server_process(data_dir):
    command = [sys.executable, "-c", SERVER, data_dir]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], start_new_session=True, **pipes) as server:
        assert server.stdout.readline() == "ready\n"
        yield server


@pytest.fixture(autouse=True)
def usual_umask():
    """The user that root drops to must be able to enter the folders that these tests make."""
    previous = os.umask(0o022)
    yield
    os.umask(previous)


@pytest.fixture
def scratch():
    with reachable_folder() as folder:
        yield folder


@pytest.fixture(scope="module")
def data_dir():
    """One stopped cluster with a row in it, since initdb is slow."""
    with reachable_folder() as folder:
        with private_database(folder) as url:
            ask(url, "CREATE TABLE saved AS SELECT 'Straße 🎲' AS name")
        yield folder


def test_data_outlives_a_clean_stop(data_dir):
    with private_database(data_dir) as url:
        assert ask(url, "SELECT name FROM saved") == "Straße 🎲"
    assert not (data_dir / "postgres/postmaster.pid").exists()
    assert "database system is shut down" in (data_dir / "postgres/server.log").read_text()


def test_the_database_is_durable_private_and_able_to_make_others(data_dir):
    with private_database(data_dir) as url:
        assert [ask(url, f"SHOW {name}") for name in ("fsync", "synchronous_commit")] == ["on", "on"]
        assert ask(url, "SHOW listen_addresses") == ""
        socket = Path(url.query["host"], ".s.PGSQL.5432").stat()
        assert stat.S_IMODE(socket.st_mode) == 0o700
        assert socket.st_uid != 0
        ask(url, "CREATE DATABASE another")
        assert ask(url.set(database="another"), "SHOW server_encoding") == "UTF8"


def test_an_error_in_the_app_passes_through_and_stops_the_database(data_dir):
    with pytest.raises(OSError, match="port taken"), private_database(data_dir):
        raise OSError("port taken")
    with pytest.raises(ClusterError, match="No database is running"):
        running_database(data_dir)


def test_a_live_servers_folder_is_refused_but_its_database_can_be_reached(data_dir):
    with server_process(data_dir):
        with pytest.raises(FolderInUse), private_database(data_dir):
            pass
        assert ask(running_database(data_dir), "SELECT count(*) FROM saved") == 1


def test_ctrl_c_leaves_the_database_up_until_the_app_has_finished(data_dir):
    with server_process(data_dir) as server:
        os.killpg(server.pid, signal.SIGINT)
        assert os.getsid(postmaster_pid(data_dir)) != os.getsid(server.pid)
        assert ask(running_database(data_dir), "SELECT count(*) FROM saved") == 1
    assert not (data_dir / "postgres/postmaster.pid").exists()


def test_a_cluster_left_by_a_killed_server_is_adopted_and_then_stopped(data_dir):
    with server_process(data_dir) as server:
        server.kill()
    orphan = postmaster_pid(data_dir)
    with private_database(data_dir) as url:
        assert postmaster_pid(data_dir) == orphan
        assert ask(url, "SELECT count(*) FROM saved") == 1
    assert not (data_dir / "postgres/postmaster.pid").exists()


def test_a_left_cluster_that_lost_its_socket_is_restarted(data_dir):
    with server_process(data_dir) as server:
        server.kill()
    (data_dir / "postgres/.s.PGSQL.5432").unlink()
    with private_database(data_dir) as url:
        assert ask(url, "SELECT count(*) FROM saved") == 1


def test_a_commit_survives_the_death_of_every_process(data_dir):
    with server_process(data_dir) as server:
        ask(running_database(data_dir), "CREATE TABLE last_words AS SELECT 7 AS roll")
        server.kill()
    postmaster = psutil.Process(postmaster_pid(data_dir))
    postmaster.suspend()
    for process in [*postmaster.children(), postmaster]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
            while process.status() != psutil.STATUS_ZOMBIE:
                os.sched_yield()
    with private_database(data_dir) as url:
        assert ask(url, "SELECT roll FROM last_words") == 7


def test_a_stranger_with_the_recorded_pid_is_left_alone(data_dir):
    cluster = data_dir / "postgres"
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=account_for(cluster).uid) as stranger:
        for name in ("postmaster.pid", ".s.PGSQL.5432.lock"):
            (cluster / name).write_text(f"{stranger.pid}\n{cluster}\n1\n5432\n{cluster}\n\n0 0\nready\n")
        with private_database(data_dir) as url:
            assert ask(url, "SELECT count(*) FROM saved") == 1
        assert stranger.poll() is None


def test_a_pid_file_emptied_by_a_power_cut_is_cleared(data_dir):
    (data_dir / "postgres/postmaster.pid").write_text("")
    with private_database(data_dir) as url:
        assert ask(url, "SELECT count(*) FROM saved") == 1


def test_a_copy_of_a_live_folder_gets_a_server_of_its_own(data_dir, scratch):
    with private_database(data_dir) as original:
        shutil.copytree(data_dir, scratch / "copy", ignore=shutil.ignore_patterns(".s.PGSQL.5432"))
        with private_database(scratch / "copy") as copy:
            ask(copy, "DELETE FROM saved")
        assert ask(original, "SELECT count(*) FROM saved") == 1


def test_a_first_start_copes_with_an_odd_path_a_foreign_environment_and_an_interrupted_initdb(scratch, monkeypatch):
    data_dir = scratch / ("long " * 25) / 'Jörg\'s "$HOME", 戦'
    abandoned = data_dir / "postgres.unfinished-1"
    abandoned.mkdir(parents=True)
    (abandoned / "PG_VERSION").write_text("15\n")
    for name, value in {"LC_ALL": "xx_XX.ISO-8859-1", "PGPORT": "1", "PGDATA": str(abandoned)}.items():
        monkeypatch.setenv(name, value)
    with private_database(data_dir) as url:
        assert ask(url.render_as_string(), "SHOW server_encoding") == "UTF8"
        socket_dir = Path(url.query["host"])
        assert stat.S_IMODE(socket_dir.stat().st_mode) == 0o700
    assert not socket_dir.exists()
    assert not abandoned.exists()


def test_windows_way_in_is_loopback_and_a_password(scratch, monkeypatch):
    monkeypatch.setattr(access, "USES_TCP", True)
    with private_database(scratch) as url:
        assert ask(url, "SHOW listen_addresses") == "127.0.0.1"
        with pytest.raises(Exception, match="password authentication failed"):
            ask(url.set(password="wrong"), "SELECT 1")


def test_a_folder_that_cannot_be_reached_is_named_and_left_closed(scratch):
    closed = scratch / "closed"
    closed.mkdir(0o600)
    with pytest.raises(ClusterError, match=f"{closed}.*--data-dir"), private_database(closed / "data"):
        pass
    assert stat.S_IMODE(closed.stat().st_mode) == 0o600


def test_an_empty_private_folder_will_do(scratch):
    scratch.chmod(0o700)
    with private_database(scratch) as url:
        assert ask(url, "SELECT 1") == 1
    assert not scratch.stat().st_mode & (stat.S_IROTH | stat.S_IWOTH)


def test_a_folder_that_is_no_cluster_is_left_as_it_is(scratch):
    (scratch / "postgres").mkdir()
    (scratch / "postgres/notes.txt").write_text("mine")
    with pytest.raises(ClusterError, match="not a PostgreSQL cluster"), private_database(scratch):
        pass
    assert (scratch / "postgres/notes.txt").read_text() == "mine"


def test_a_failed_start_says_why_and_frees_the_folder(data_dir):
    settings = data_dir / "postgres/postgresql.auto.conf"
    settings.write_text("shared_buffers = plenty\n")
    try:
        with pytest.raises(ClusterError, match=r"did not start .*contains errors"), private_database(data_dir):
            pass
    finally:
        settings.write_text("")
    with private_database(data_dir) as url:
        assert ask(url, "SELECT count(*) FROM saved") == 1


@pytest.mark.parametrize(
    ("installed", "cluster", "chosen"),
    [
        ([15, 17, 16], None, "installed-17"),
        ([15, 17], 15, "installed-15"),
        ([17], 16, "fetched-16"),
        ([13], None, "fetched-18"),
    ],
)
def test_binaries_match_the_cluster_and_are_fetched_only_when_none_do(
    installed, cluster, chosen, tmp_path, monkeypatch
):
    for major in installed:
        program = tmp_path / f"installed-{major}" / "postgres"
        program.parent.mkdir()
        program.write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {major}.1 (Debian {major}.1-1)'\n")
        program.chmod(0o755)
    monkeypatch.setattr(binaries, "installed_folders", lambda: [tmp_path / "clients-only", *tmp_path.iterdir()])
    monkeypatch.setattr(binaries, "fetched", lambda _, major: Path(f"fetched-{major}"))
    assert binaries.find_binaries(Account(), cluster).name == chosen
