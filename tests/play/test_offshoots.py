"""A table that another opens: a realm's invasion, fought out as a skirmish."""

import asyncio
from threading import get_ident

import pytest
from sqlalchemy import func, select, text

from app.campaigns.archive.export import left_out
from app.campaigns.campaigns import membership
from app.campaigns.people import the_host
from app.campaigns.seating import give_side
from app.play.hub import Hub
from app.rules.hawkmoon.skirmish import rounds
from app.rules.refusals import Refusal
from app.store.committer import Committer
from app.store.schema import tables
from tests.support.skirmish import defence, invasion, skirmish_id
from tests.support.tables import Live, open_table

RESIGN = {"type": "resign"}


def view(live):
    return live.table.view(live.table.actor(live.gm))


@pytest.fixture
async def realm(database):
    live = await open_table(Hub(database, 0), "tragic-europe")
    await live.do(live.players["germania"], invasion(view(live)))
    return live


async def meet(realm, key=None):
    await realm.do(realm.players["carpathia"], defence(view(realm)), key)
    return Live(realm.hub, await realm.hub.table(skirmish_id(view(realm))), realm.gm, realm.players)


async def results(realm):
    return sum("wins the skirmish" in str(entry) for entry in await realm.table.log(realm.table.actor(realm.gm), 500))


def cut_once(monkeypatch, fault):
    real, faults = Committer.write_together, [ConnectionResetError()]

    async def write(committer, *written):
        stored = await real(committer, *written) if fault == "cut after" or not faults else None
        if faults:
            raise faults.pop()
        return stored

    monkeypatch.setattr(Committer, "write_together", write)


@pytest.mark.parametrize("fault", ["cut before", "cut after", "the realm moved on elsewhere"])
async def test_the_table_is_made_once_and_its_result_taken_in_once(realm, database, monkeypatch, fault):
    async def trouble():
        if fault.startswith("cut"):
            cut_once(monkeypatch, fault)
        else:
            await (await realm.elsewhere()).do(realm.gm, {"type": "say", "text": "Meanwhile"})

    await trouble()
    fight = await meet(realm)
    assert await database.first(select(func.count()).select_from(tables)) == (2,)
    await trouble()
    first = await fight.do(fight.players["carpathia"], RESIGN, "last")
    assert await fight.do(fight.players["carpathia"], RESIGN, "last") == first
    for each in (realm, await realm.elsewhere()):
        assert (await results(each), view(each)["wars"]) == (1, {})
    assert view(await fight.elsewhere())["settled"] == {"kept": True}


async def test_each_nation_keeps_its_colour(realm):
    sides = view(await meet(realm))["sides"]
    assert {key: side["order"] for key, side in sides.items()} == {"germania": 0, "carpathia": 2}


async def test_a_server_that_has_loaded_neither_table_settles_it(realm):
    fight = await (await meet(realm)).elsewhere()
    await fight.do(fight.gm, {"type": "finish", "winner": "germania"})
    assert await results(await realm.elsewhere()) == 1


async def test_a_server_whose_realm_is_from_before_the_opening_settles_it(realm):
    other = (await realm.elsewhere()).hub
    fight = await meet(realm)
    await other.commands.submit(await other.table(fight.table.heading.id), fight.players["germania"], RESIGN)
    assert await results(await realm.elsewhere()) == 1


async def test_both_resigning_at_once_on_two_servers_give_one_result(realm):
    fight = await meet(realm)
    both = zip((fight, await fight.elsewhere()), ("germania", "carpathia"), strict=True)
    answers = await asyncio.gather(
        *(each.do(each.players[side], RESIGN) for each, side in both), return_exceptions=True
    )
    assert sorted(isinstance(answer, Refusal) for answer in answers) == [False, True]
    assert await results(await realm.elsewhere()) == 1


async def test_if_the_realm_cannot_take_the_result_the_skirmish_does_not_end(realm, monkeypatch):
    fight = await meet(realm)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(realm.table.board.ruleset, "settle", lambda *_: 1 / 0)
        await fight.do(fight.players["carpathia"], RESIGN)
    assert view(await fight.elsewhere())["status"] == "playing"
    await fight.do(fight.players["carpathia"], RESIGN)
    assert await results(realm) == 1


async def test_no_rewind_or_take_back_crosses_the_opening_or_the_result(realm):
    async def rewind(live, entry):
        await live.do(live.gm, {"type": "rewind", "entry": entry["id"]})

    async def mark(live):
        return (await live.do(live.gm, {"type": "say", "text": "Here"}))[0]

    before = await mark(realm)
    fight = await meet(realm)
    with pytest.raises(Refusal, match="cannot be rewound"):
        await rewind(realm, before)
    during, start = await mark(realm), await mark(fight)
    await fight.do(fight.gm, {"type": "obvious", "unit": view(fight)["turn"]["up"]})
    await rewind(fight, start)
    await fight.do(fight.players["germania"], RESIGN)
    for live, entry in ((realm, during), (fight, start)):
        with pytest.raises(Refusal, match="cannot be rewound"):
            await rewind(live, entry)
        with pytest.raises(Refusal, match="nothing to take back"):
            await live.do(live.players["germania"], {"type": "take_back"})


async def test_a_realm_that_has_ended_meanwhile_is_left_as_it_is(realm):
    fight = await meet(realm)
    await realm.do(realm.gm, {"type": "finish"})
    await fight.do(fight.players["carpathia"], RESIGN)
    assert (view(fight)["settled"], await results(realm)) == ({"kept": False}, 0)


@pytest.fixture
async def duel(database):
    """A realm with no referee, and its skirmish."""
    live = await open_table(Hub(database, 0), "tragic-europe", refereed=False)

    def seen_by(side):
        return live.table.view(live.table.actor(live.players[side]))

    await live.do(live.players["germania"], invasion(seen_by("germania")))
    await live.do(live.players["carpathia"], defence(seen_by("carpathia")))
    return live, Live(live.hub, await live.hub.table(skirmish_id(seen_by("germania"))), live.gm, live.players)


async def test_with_no_referee_a_finished_skirmish_keeps_its_secrets_while_the_realm_goes_on(duel, database):
    realm, fight = duel
    member = await membership(database, await the_host(database), realm.table.heading.campaign_id)
    await fight.do(fight.players["carpathia"], RESIGN)
    assert "workings" not in str(view(fight)) + str(view(await fight.elsewhere()))
    with pytest.raises(Refusal, match="Only a referee"):
        fight.table.actor(fight.gm, "carpathia")
    with pytest.raises(Refusal, match="consent"):
        await give_side(fight.hub, fight.table, fight.table.actor(fight.gm), fight.gm, "carpathia")
    assert len(await left_out(database, member)) == 2
    for side in ("carpathia", "muskovia", "hermit", "germania"):
        if not realm.table.game(realm.table.actor(realm.gm)).finished:
            await realm.do(realm.players[side], RESIGN)
    assert await left_out(database, member) == []


async def test_an_abandoned_skirmish_is_claimed_and_the_realm_has_the_result(duel, database):
    realm, fight = duel
    now = view(fight)
    absent = now["units"][now["turn"]["up"]]["side"]
    [waiting] = set(fight.table.sides) - {absent}
    with pytest.raises(Refusal, match="30 days"):
        await fight.do(fight.players[waiting], {"type": "claim"})
    await database.run(text("UPDATE commits SET created = created - interval '31 days'"))
    with pytest.raises(Refusal, match="waiting for you"):
        await fight.do(fight.players[absent], {"type": "claim"})
    await fight.do(fight.players[waiting], {"type": "claim"})
    home = await realm.elsewhere()
    assert view(home)["wars"] == {}
    assert f"{waiting.title()} wins" in " ".join(await home.texts())
    assert view(fight)["settled"] == {"kept": True}


async def test_a_run_of_turns_is_played_off_the_event_loop(realm, monkeypatch):
    fight, threads = await meet(realm), []
    monkeypatch.setattr(rounds, "improvise", lambda *a, real=rounds.improvise: threads.append(get_ident()) or real(*a))
    await fight.do(fight.gm, {"type": "obvious", "unit": view(fight)["turn"]["up"], "onward": True})
    assert threads
    assert get_ident() not in threads
