import asyncio
import json
import threading
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from app.api.frames import JsonFrames
from app.play import watcher as watching
from app.play.commands import Unconfirmed
from app.play.hub import Hub
from app.rules.traveller import turns
from app.store.committer import WRITE, Committer
from app.store.schema import metadata
from tests.support.tables import open_table


def say(words):
    return {"type": "say", "text": words}


@pytest.fixture
async def live(database):
    return await open_table(Hub(database, 0))


async def frames_of(watcher):
    watcher.send("end")
    frames = []
    while (frame := await watcher.next_frame()) != "end":
        frames += [frame] * ('"update"' in frame)
    return frames


def intercept_writes(monkeypatch, database, handle):
    real = database.all

    async def query(statement, parameters=None):
        return await (
            handle(lambda: real(statement, parameters)) if statement is WRITE else real(statement, parameters)
        )

    monkeypatch.setattr(database, "all", query)


async def test_nothing_is_told_or_shown_before_postgresql_has_it(live, database, monkeypatch):
    watcher, gm = await live.table.watch(live.gm, None, JsonFrames()), live.table.actor(live.gm)
    meanwhile = []

    async def look_first(write):
        meanwhile.append((await frames_of(watcher), live.table.view(gm)["turn"]["round"]))
        return await write()

    intercept_writes(monkeypatch, database, look_first)
    await live.do(live.gm, {"type": "roll_initiative"})
    assert meanwhile == [([], 0)]
    assert len(await frames_of(watcher)) == 1


@pytest.mark.parametrize("stored", [True, False])
async def test_a_commit_whose_fate_is_unknown_happens_exactly_once(live, database, monkeypatch, stored):
    watcher = await live.table.watch(live.gm, None, JsonFrames())
    faults = [ConnectionResetError()]

    async def cut_once(write):
        rows = await write() if stored or not faults else None
        if faults:
            raise faults.pop()
        return rows

    intercept_writes(monkeypatch, database, cut_once)
    [entry] = await live.do(live.gm, say("once"))
    assert (await live.texts())[1:] == ["once"]
    [frame] = await frames_of(watcher)
    assert entry["id"] in frame


async def test_a_sender_who_hangs_up_leaves_no_commit_untold(live):
    watcher = await live.table.watch(live.gm, None, JsonFrames())
    sending = asyncio.create_task(live.do(live.gm, say("bye")))
    await asyncio.sleep(0)
    sending.cancel()
    await live.do(live.gm, say("next"))
    assert len(await frames_of(watcher)) == 2


async def test_two_servers_racing_on_a_table_give_one_history(live):
    other = await live.elsewhere()
    for number in range(5):
        await asyncio.gather(live.do(live.gm, say(f"a{number}")), other.do(live.gm, say(f"b{number}")))
    assert sorted((await (await live.elsewhere()).texts())[1:]) == [f"{x}{n}" for x in "ab" for n in range(5)]


async def test_one_tables_failure_does_not_fail_its_batch(live, database):
    others = [await open_table(live.hub) for _ in range(3)]
    await database.run(text("ALTER TABLE entries ADD CHECK (body NOT LIKE '%poison%')"))
    sent = [each.do(each.gm, say("poison" if each is live else "fine")) for each in (*others, live)]
    *fine, failed = await asyncio.gather(*sent, return_exceptions=True)
    assert [log[0]["text"] for log in fine] == ["fine"] * 3
    assert isinstance(failed, Unconfirmed)
    await live.do(live.gm, say("better"))
    assert (await live.texts())[1:] == ["better"]


async def test_a_rule_that_raises_fails_that_command_alone(live, monkeypatch):
    before = dict(live.table.board.state.entities)
    with monkeypatch.context() as patch:
        patch.setattr(turns, "look_around", lambda play: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await live.do(live.gm, {"type": "roll_initiative"})
    assert live.table.board.state.entities == before
    assert await live.do(live.gm, {"type": "roll_initiative"})


async def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(live, monkeypatch):
    monkeypatch.setattr(watching, "BACKLOG", 20_000)
    stalled = await live.table.watch(live.gm, None, JsonFrames())
    for _ in range(10):
        await live.do(live.gm, say("x" * 4000))
    assert stalled.closed.result() == watching.TRY_AGAIN


async def test_an_idle_table_leaves_memory_and_a_watched_one_stays(live):
    watcher = await live.table.watch(live.gm, None, JsonFrames())
    live.hub.evict_idle(time.monotonic() + 1)
    assert await live.hub.table(live.table.heading.id) is live.table
    live.table.leave(watcher)
    live.hub.evict_idle(time.monotonic() + 1)
    assert await live.hub.table(live.table.heading.id) is not live.table


async def test_the_migrations_build_the_schema_that_the_code_expects(database):
    async with database.transaction() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


@pytest.mark.parametrize("fault", ["cut before", "cut after", "roster moved on elsewhere"])
async def test_a_loan_changes_the_encounter_and_the_roster_together_and_once(live, monkeypatch, fault):
    campaign, gm = live.table.heading.campaign_id, live.table.seats[live.gm]
    roster = await live.hub.roster(campaign, gm)
    await live.hub.commands.submit(roster, live.gm, {"type": "add_vehicle", "design": "jeep", "name": "Runabout"})
    [jeep] = roster.view(roster.actor(live.gm))["vehicles"]
    real, faults = Committer.write_together, [ConnectionResetError()]

    async def cut_once(committer, *written):
        stored = await real(committer, *written) if fault == "cut after" or not faults else None
        if faults:
            raise faults.pop()
        return stored

    if fault.startswith("cut"):
        monkeypatch.setattr(Committer, "write_together", cut_once)
    else:
        other = (await live.elsewhere()).hub
        await other.commands.submit(await other.roster(campaign, gm), live.gm, say("Meanwhile"))
    await live.do(live.gm, {"type": "borrow", "assets": [jeep], "side": "slammers"})
    for each in (live, await live.elsewhere()):
        roster = await each.hub.roster(campaign, gm)
        assert roster.view(roster.actor(live.gm))["vehicles"][jeep]["lent"]
        assert (await each.texts()).count("From the roster: Runabout.") == 1


async def test_a_large_commit_is_put_into_words_off_the_event_loop(database):
    live, threads = await open_table(Hub(database, 0), "first-fire-mission"), []

    class Frames(JsonFrames):
        def update(self, *told):
            threads.append(threading.current_thread())
            return super().update(*told)

    watcher = await live.table.watch(live.gm, None, Frames())
    recruit = {"kind": "rifle", "side": "allied", "position": "0304"}
    before = set(live.table.view(watcher.actor)["units"])
    await live.do(live.gm, {"type": "add_units", "units": [recruit] * 500})
    await live.do(live.gm, say("All here"))
    assert [each is threading.current_thread() for each in threads] == [False, True]
    added = json.loads((await frames_of(watcher))[0])["patch"]["units"].keys() - before
    assert (len(added), set(live.table.view(watcher.actor)["units"])) == (500, before | added)
