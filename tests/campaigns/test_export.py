import json
import random
import socket
import zipfile
from unittest.mock import Mock

import pytest
from sqlalchemy import select

from app.campaigns import campaigns, people, size
from app.campaigns.archive import export as exporting
from app.campaigns.archive import importing, reader
from app.play.hub import Hub
from app.play.limits import TooLarge
from app.rules.refusals import Refusal
from app.store import disk
from app.store.schema import commits, entries, snapshots
from tests.support.keeping import counterpart, export, ids, imported, members, roster_of, upload, zipped
from tests.support.random_player import moves
from tests.support.server import Chair
from tests.support.tables import open_table
from tests.support.visitor import Visitor


def texts(chair):
    return [entry["text"] for entry in chair.log()]


def paused(server):
    """The server's dice are its own, so a game may end without one."""
    for seed in range(20):
        table = server.table("first-fire-mission")
        for player, command in moves(random.Random(seed), list(table.players.values()), Chair.actions):
            player.do(command)
            if waiting := table.gm.view()["decisions"]:
                return table, waiting
    raise AssertionError("No game paused.")


def test_a_game_paused_at_a_decision_plays_on_from_it(server):
    table, waiting = paused(server)
    copy, _ = counterpart(table, imported(server, export(table.campaign)))
    key, decision = min(waiting.items(), key=lambda pair: (pair[1].get("at", ""), pair[0]))
    player = copy.players[decision["side"]]
    assert player.actions() == table.players[decision["side"]].actions()
    player.do(next(action["command"] for action in player.actions() if key in action["command"].values()))
    assert key not in copy.gm.view()["decisions"]
    assert key in table.gm.view()["decisions"]


def test_whispers_keep_their_readers_however_often_the_file_is_imported(server, table):
    table.players["slammers"].say("For you alone", table.spectator.bot.seat)
    file = export(table.campaign)
    first, second = imported(server, file), imported(server, file)
    third = imported(server, export(second))
    for campaign in (first, second, third):
        copy, _ = counterpart(table, campaign)
        told = ["For you alone" in texts(chair) for chair in (copy.gm, copy.spectator, copy.players["slammers"])]
        assert told == [True, True, True]
        assert "For you alone" not in texts(copy.players["nationals"])
        assert table.spectator.bot.request("GET", copy.path).status_code == 404
    assert len({key for each in (table.campaign, first, second, third) for key in ids(each, "tables")}) == 4


def test_loans_and_owners_follow_the_new_ids(server, table):
    roster, player = roster_of(table.campaign), table.players["slammers"]
    Chair(player.bot, roster.path).do({"type": "save_character", "name": "Ada", "pattern": "trooper"})
    [ada] = roster.view()["crew"]
    table.gm.do({"type": "borrow", "assets": [ada], "side": "slammers"})
    copy, _ = counterpart(table, imported(server, export(table.campaign)))
    assert roster_of(copy.campaign).view()["crew"][ada]["owner"] == copy.players["slammers"].bot.seat
    copy.gm.do({"type": "finish"})
    copy.gm.do({"type": "settle"})
    assert not roster_of(copy.campaign).view()["crew"][ada]["lent"]
    assert roster.view()["crew"][ada]["lent"]


def test_history_can_still_be_rewound_and_a_repeated_key_is_still_known(server, table):
    start, unit = table.gm.view(), next(iter(table.gm.view()["units"]))
    command = {"type": "place", "unit": unit, "position": [50.0, 50.0]}
    mark, first = table.gm.log()[-1]["id"], table.gm.do(command, "once")
    copy, _ = counterpart(table, imported(server, export(table.campaign)))
    assert copy.gm.do(command, "once") == first
    copy.gm.do({"type": "rewind", "entry": mark})
    assert copy.gm.view() == start


def test_the_file_holds_no_credentials_and_a_link_gives_a_seat_back(server, table):
    visitor = Visitor.playing(table, "nationals")
    visitor.post("/me/password", data={"login": "exported-login", "password": "correct horse"})
    files = members(export(table.campaign))
    assert {key for seat in json.loads(files["campaign.json"])["seats"] for key in seat} == {
        *("id", "name", "role", "revoked", "created")
    }
    for secret in (table.gm.bot.token, visitor.cookies["sandtable"], "exported-login", "argon2"):
        assert secret.encode() not in b"".join(files.values())
    campaign = imported(server, zipped(files))
    seats = campaign.gm.get(f"{campaign.path}/seats")
    assert [seat["vacant"] for seat in seats] == [False, True, True, True, True]
    assert visitor.get(campaign.path).status_code == 404
    assert visitor.post(campaign.gm.post(f"{campaign.path}/seats/{seats[-1]['id']}/link")["path"]).status_code == 303
    [key] = ids(campaign, "tables")
    assert visitor.get(f"/tables/{key}").status_code == 200
    assert campaign.gm.get(f"/tables/{key}/seats")[-1]["side"] == "nationals"


def test_a_table_with_no_referee_is_left_out_until_it_is_finished(server):
    table = server.table(refereed=False, name="Grudge match")
    campaign, key = table.campaign, table.path.split("/")[-1]
    table.players["nationals"].say("The secret plan", "side")
    answer = campaign.gm.request("GET", f"{campaign.path}/export")
    assert answer.headers["Sandtable-Left-Out"] == f"{key}; reason=unrefereed"
    assert list(members(answer.content)) == ["campaign.json"]
    assert campaign.gm.get(f"{campaign.path}/export/left-out") == [
        {"id": key, "name": "Grudge match", "reason": "unrefereed"}
    ]
    assert [each["name"] for each in upload(server, answer.content).json()["left_out"]] == ["Grudge match"]
    table.players["nationals"].do({"type": "resign"})
    assert len(ids(imported(server, export(campaign)), "tables")) == 1


def test_only_a_gm_exports_and_only_the_host_imports(server, table):
    assert table.spectator.bot.request("GET", f"{table.campaign.path}/export").status_code == 403
    file = {"file": export(table.campaign)}
    assert table.gm.bot.request("POST", "/campaigns/import", files=file).status_code == 403
    assert Visitor.invited(table.campaign, "Ben", role="gm").post("/campaigns/import", files=file).status_code == 403


@pytest.mark.parametrize(("length", "signed", "status"), [(10**9, False, b"401"), (3 * 10**9, True, b"413")])
def test_an_upload_is_refused_before_any_of_it_is_sent(server, length, signed, status):
    head = f"Authorization: Bearer {server.host.token}\r\n" * signed + f"Content-Length: {length}\r\n"
    head += "Content-Type: multipart/form-data; boundary=x\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as line:
        line.sendall(f"POST /api/v1/campaigns/import HTTP/1.1\r\nHost: here\r\n{head}\r\n".encode())
        assert line.recv(100).split()[1] == status


def test_an_upload_that_breaks_off_is_no_fault_of_the_servers(server):
    head = f"Authorization: Bearer {server.host.token}\r\nContent-Type: multipart/form-data; boundary=x\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as line:
        line.sendall(
            f"POST /api/v1/campaigns/import HTTP/1.1\r\nHost: here\r\n{head}Content-Length: 99\r\n\r\n".encode()
        )
    server.campaign()
    assert "ClientDisconnect" not in server.console


@pytest.fixture(scope="module")
def file(server):
    table = server.table()
    table.gm.say("Hello")
    return export(table.campaign)


def edited(prefix, change):
    return lambda file: zipped(
        {name: change(body) if name.startswith(prefix) else body for name, body in members(file).items()}
    )


def swapped(prefix, old, new):
    return edited(prefix, lambda body: body.replace(old, new))


BAD_FILES = {
    "empty": (lambda file: b"", "not a Sandtable campaign"),
    "text": (lambda file: b"name,side\n", "not a Sandtable campaign"),
    "another archive": (lambda file: zipped({"word/document.xml": b""}), "not a Sandtable campaign"),
    "another's manifest": (lambda file: zipped({"campaign.json": b"[]"}), "not a Sandtable campaign"),
    "cut short": (lambda file: file[:-200], "cut short"),
    "newer": (swapped("campaign", b'"version": 1', b'"version": 2'), "newer Sandtable"),
    "unknown game": (swapped("campaign", b'"traveller"', b'"chess"'), "a game of chess"),
    "no GM": (swapped("campaign", b'"gm"', b'"player"'), "damaged"),
    "unknown side": (swapped("campaign", b'"nationals"', b'"martians"'), "damaged"),
    "commit missing": (edited("tables", lambda body: body.splitlines()[0]), "damaged: the history of"),
    "commit twice": (edited("tables", lambda body: body + body), "damaged: the history of"),
    "entries twice": (edited("tables", lambda body: (body.splitlines()[0] + b"\n") * 2), "damaged"),
    "unknown entity": (swapped("tables", b'["side",', b'["sled",'), "damaged"),
    "entry with no text": (swapped("tables", b'"text":"Hello"', b'"text":7'), "damaged"),
    "NUL": (swapped("tables", b'"readers":["all"]', b'"readers":["\\u0000"]'), "damaged"),
    "other rules": (swapped("documents", b'"success":8', b'"success":2'), "damaged: a table's rules"),
    "no documents": (lambda file: zipped({k: v for k, v in members(file).items() if "docu" not in k}), "damaged"),
    "another method": (lambda file: zipped(members(file), zipfile.ZIP_BZIP2), "damaged"),
    "bomb": (edited("tables", lambda body: b" " * 10_000_000), "unpacks to far more"),
}


@pytest.mark.parametrize(("spoil", "words"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_gets_a_sentence_and_changes_nothing(server, file, spoil, words):
    before = server.host.get("/campaigns")
    answer = upload(server, spoil(file))
    assert answer.status_code == (413 if "unpacks" in words else 422)
    assert words in answer.json()["detail"]
    assert server.host.get("/campaigns") == before


def test_a_changed_byte_is_refused_or_does_no_harm(tmp_path, file):
    def read(data):
        (tmp_path / "file").write_bytes(data)
        with (tmp_path / "file").open("rb") as stream:
            batches = list(reader.CampaignFile(stream).batches())
        return [row[-1] for batch in batches for row in batch.entries + batch.documents]

    right, refused = read(file), 0
    for place in [*random.Random(1).sample(range(len(file)), 150), *range(len(file) - 200, len(file))]:
        try:
            assert read(file[:place] + bytes([file[place] ^ 0x55]) + file[place + 1 :]) == right
        except Refusal:
            refused += 1
    assert refused > 150


async def exported(live, path):
    database = live.hub.database
    host = await people.the_host(database)
    member = await campaigns.membership(database, host, live.table.heading.campaign_id)
    stream = exporting.chunks(database, await exporting.manifest_of(database, member))
    first = await anext(stream)
    await live.do(live.gm, {"type": "say", "text": "Said during the export"})
    path.write_bytes(first + b"".join([chunk async for chunk in stream]))
    return host


async def test_a_long_history_comes_back_row_for_row_with_snapshots(database, monkeypatch, tmp_path):
    monkeypatch.setattr(exporting, "PAGE_COMMITS", 7)
    monkeypatch.setattr(exporting, "PAGE_BYTES", 2000)
    monkeypatch.setattr(reader, "BATCH_BYTES", 3000)
    monkeypatch.setattr(reader, "SNAPSHOT_EVERY", 20)
    live, reports = await open_table(Hub(database, 0)), []
    unit = next(iter(live.table.view(live.table.actor(live.gm))["units"]))
    for number in range(50):
        await live.do(live.gm, {"type": "place", "unit": unit, "position": [number + 0.1, 50.0]})
    host = await exported(live, tmp_path / "file")
    with (tmp_path / "file").open("rb") as stream:
        made = await importing.import_campaign(database, disk.Disk(None), host, stream, reports.append)
    [listed] = await campaigns.tables_of(database, await campaigns.membership(database, host, made.id))
    copy = await live.hub.table(listed.id)

    async def rows(table, source, *columns):
        query = select(*source.c[columns]).where(source.c.table_id == table.heading.id).order_by(*source.primary_key)
        return await database.all(query)

    for columns in ((commits, "key", "command", "faces", "created"), (entries, "id", "tags", "body")):
        assert await rows(copy, *columns) == (await rows(live.table, *columns))[:-1]
    assert await rows(copy, snapshots, "version") == [(20,), (40,)]
    assert copy.view(copy.actor(made.seat_id)) == live.table.view(live.table.actor(live.gm))
    assert reports == sorted(reports) and reports[0] < 0.5 < reports[-1] <= 1


async def test_the_limits_of_size_and_of_the_disk(database, monkeypatch, tmp_path):
    live = await open_table(Hub(database, 0))
    host = await exported(live, tmp_path / "file")
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: Mock(free=disk.RESERVE + 1000))
    with (tmp_path / "file").open("rb") as stream:
        with pytest.raises(disk.DiskFull):
            await importing.import_campaign(database, disk.Disk(tmp_path), host, stream)
        monkeypatch.setattr(reader, "CAMPAIGN_BYTES", 1000 - reader.UPLOAD_HEADROOM)
        with pytest.raises(TooLarge):
            await importing.import_campaign(database, disk.Disk(None), host, stream)
    monkeypatch.setattr(size, "CAMPAIGN_BYTES", 1000)
    with pytest.raises(Refusal, match="Move old tables to the bin"):
        await exported(live, tmp_path / "file")
