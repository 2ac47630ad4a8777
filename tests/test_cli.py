import re
import signal
import subprocess

import pytest
from sqlalchemy import text

from tests.support.server import SANDTABLE, Server, environment, free_port, reachable_folder
from tests.support.visitor import Visitor


def test_the_first_start_prints_a_link_and_any_signal_stops_it_cleanly():
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        [link] = re.findall(r"http://\S+/link/\S+", server.console)
        assert str(folder) in server.console
        assert Visitor(server).post(link, data={"name": "Ada"}).status_code == 303
        assert Visitor.host(server).get("/me").status_code == 200, "`sandtable link` works beside a running server"
        table = server.table()
        for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            with table.gm.stream():
                server.process.send_signal(stop)
                assert server.process.wait(20) == 0
            assert not list(folder.rglob("postmaster.pid"))
            server.start()
        assert server.console.count("/link/") == 1
        assert "Traceback" not in server.console
        assert table.gm.view()["status"] == "playing"


def complaint(*arguments, **settings):
    done = subprocess.run(
        [SANDTABLE, *arguments], env=environment(**settings), capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    [sentence] = done.stderr.splitlines()
    return sentence


def test_a_busy_port_gets_one_sentence(server):
    assert "choose another --port" in complaint("--port", str(server.port))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"host_token": "hunter2"}, "SANDTABLE_HOST_TOKEN"),
        ({"database_url": f"postgresql://me:hunter2@127.0.0.1:{free_port()}/games"}, "Cannot use the database"),
    ],
    ids=["short token", "no database"],
)
def test_a_bad_setting_gets_one_sentence_that_holds_no_secret(settings, words):
    sentence = complaint("serve", "--port", "0", **settings)
    assert words in sentence
    assert "hunter2" not in sentence


async def test_a_newer_versions_database_is_left_alone(database, database_url):
    await database.run(text("UPDATE alembic_version SET version_num = 'future'"))
    assert "newer Sandtable" in complaint("--port", "0", database_url=database_url)
