import asyncio
import io
import shutil
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
import typer
from sqlalchemy import select, text
from typer.testing import CliRunner

from app.cli import cli
from app.cli.opening import Place, opened
from app.paths import MIGRATIONS
from app.play.hub import Hub
from app.rules.refusals import Malformed, Refusal
from app.store import database as databases
from app.store import disk
from app.store.backup import Backup, back_up
from app.store.database import Database
from app.store.rotation import Rotation
from app.store.schema import metadata
from tests.support.keeping import ids, members, zipped
from tests.support.server import Server, reachable_folder
from tests.support.tables import open_table

MONDAY = datetime(2030, 1, 7, tzinfo=UTC)


async def contents(database):
    return {
        name: await database.all(select(each).order_by(*each.primary_key)) for name, each in metadata.tables.items()
    }


async def restore(file, url):
    database = Database(url)
    try:
        await Backup(io.BytesIO(file)).restore(database, private=False)
    finally:
        await database.close()


def sandtable(*arguments, typed=""):
    return CliRunner().invoke(cli, list(map(str, arguments)), input=typed, env={"SANDTABLE_DATABASE_URL": None})


def test_from_the_command_line_with_a_private_database(tmp_path):
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        table = server.table()
        table.gm.say("Before")
        assert sandtable("backup", tmp_path, "--data-dir", folder).exit_code == 0
        [file] = tmp_path.iterdir()
        assert file.stat().st_mode & 0o077 == 0
        table.gm.say("After")
        assert sandtable("export", "rolling hot", tmp_path / "one", "--data-dir", folder).exit_code == 0
        assert "stop it" in sandtable("restore", file, "--data-dir", folder, "--yes").stderr
        server.stop()
        assert "backed up in" in sandtable("restore", file, "--data-dir", folder, typed="y\n").stdout
        assert "Imported" in sandtable("import", tmp_path / "one", "--data-dir", folder).stdout
        server.start()
        assert table.players["slammers"].log()[-1]["text"] == "Before", "old tokens work again"
        newest = server.host.get("/campaigns")[0]["id"]
        [key] = ids(Mock(gm=server.host, path=f"/campaigns/{newest}"), "tables")
        assert server.host.get(f"/tables/{key}/log")["entries"][-1]["text"] == "After"
        [undo] = folder.glob("backups/before-restore-*.backup")
        assert b"After" in members(undo.read_bytes())["entries.copy"]
        assert list(folder.glob("backups/daily-*"))


async def test_a_backup_restores_row_for_row_and_a_bad_one_changes_nothing(database, database_url, tmp_path):
    live = await open_table(Hub(database, 0))
    await live.do(live.gm, {"type": "say", "text": "Tab\t, line\n\\. back\\slash \\N, ∑ 🎲"})
    await back_up(database, tmp_path / "file")
    file, then = (tmp_path / "file").read_bytes(), await contents(database)
    await database.run(text("CREATE TABLE not_ours AS SELECT 1 AS one"))
    await open_table(live.hub)
    now = await contents(database)
    with pytest.raises(Refusal, match="stop it first"):
        await restore(file, database_url)
    parts = members(file)
    spoilt = {
        "cut short": file[:-100],
        "not a Sandtable backup": zipped({"campaign.json": b"{}"}),
        "newer": zipped(parts | {"backup.json": parts["backup.json"].replace(b'"0001"', b'"9999"')}),
        "table of entries": zipped(parts | {"entries.copy": parts["entries.copy"] * 2}),
        "table of seats": zipped({name: body for name, body in parts.items() if name != "seats.copy"}),
        "table of commits": zipped(parts, 0).replace(b"set_up", b"set_UP"),
    }
    for words, bad in spoilt.items():
        await database.close()
        await asyncio.sleep(0.05)
        with pytest.raises(Malformed, match=words):
            await restore(bad, database_url)
        assert await contents(database) == now
    await database.close()
    await asyncio.sleep(0.05)
    await restore(file, database_url)
    assert await contents(database) == then
    assert await database.all(text("SELECT one FROM not_ours")) == [(1,)]


async def test_daily_backups_rotate_and_a_failure_costs_none(database, tmp_path, monkeypatch):
    backups = Rotation(database, tmp_path)
    await backups.see_to_today(MONDAY)
    assert backups.kept("daily") == [], "an empty database gets none"
    await open_table(Hub(database, 0))
    for hours in range(0, 9 * 24, 12):
        await backups.see_to_today(MONDAY + timedelta(hours=hours))
    week = [f"daily-2030-01-{day:02}-000000.backup" for day in range(9, 16)]
    assert [path.name for path in backups.kept("daily")] == week
    with monkeypatch.context() as patch:
        patch.setattr(disk.os, "fsync", Mock(side_effect=OSError("No space left on device")))
        await backups.see_to_today(MONDAY + timedelta(days=9))
    assert "No space" in backups.trouble
    assert sorted(path.name for path in backups.folder.iterdir()) == week
    await backups.see_to_today(MONDAY + timedelta(days=9))
    assert backups.trouble is None


async def test_a_migration_waits_for_a_backup_which_a_later_version_restores(
    database, database_url, new_database, tmp_path, monkeypatch
):
    await open_table(Hub(database, 0))
    then, later = await contents(database), shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', {databases.revisions()[0]!r}\n"
        "def upgrade(): op.execute('ALTER TABLE people ADD COLUMN added int DEFAULT 7')"
    )
    monkeypatch.setattr(databases, "MIGRATIONS", later)
    with monkeypatch.context() as patch, pytest.raises(typer.Exit):
        patch.setattr(disk.shutil, "disk_usage", lambda _: Mock(free=0))
        await opened(Place(database_url, tmp_path)).__aenter__()
    for _ in range(2):
        async with opened(Place(database_url, tmp_path)) as found:
            [path] = found.backups.kept("before-upgrade")
    assert b"added" not in members(path.read_bytes())["backup.json"]
    await restore(path.read_bytes(), url := new_database())
    async with opened(Place(url, None), migrate=False) as found:
        assert await contents(found.database) == then
        assert await found.database.all(text("SELECT added FROM people")) == [(7,)]
