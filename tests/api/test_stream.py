import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.server import Bot, Chair, merge


def close_code(stream):
    with pytest.raises(ConnectionClosed) as closed:
        stream.next()
    return closed.value.rcvd.code


def test_a_snapshot_then_an_update_then_the_senders_result(table):
    for number in range(105):
        table.gm.say(str(number))
    unit = table.id_of("Blue Three")
    with table.gm.stream() as stream:
        assert stream.snapshot == {"type": "snapshot", "view": table.gm.view(), "log": table.gm.log(limit=100)}
        stream.send("k", {"type": "place", "unit": unit, "position": [1, 2]})
        assert stream.next()["patch"] == {"units": {unit: {"position": [1, 2]}}}
        assert stream.next() == {"type": "result", "key": "k", "ok": True}
        stream.send("k", {"type": "place", "unit": unit, "position": [1, 2]})
        assert stream.next() == {"type": "result", "key": "k", "ok": True}


@pytest.mark.parametrize("text", ["nonsense", "[]", '{"command": {}}', '{"key": "k", "command": {"type": "?"}}'])
def test_a_bad_frame_gets_a_problem_and_the_stream_goes_on(table, text):
    with table.gm.stream() as stream:
        stream.connection.send(text)
        assert stream.next()["problem"]["status"] == 422
        stream.send("\0" * 500, {"type": "say", "text": "still here"})
        assert stream.next(["result"])["ok"]


@pytest.mark.parametrize(("frame", "code"), [(b"{}", 1003), ("x" * 70_000, 1009)], ids=["binary", "oversized"])
def test_a_binary_or_oversized_frame_closes_it(table, frame, code):
    with table.gm.stream() as stream:
        stream.connection.send(frame)
        assert close_code(stream) == code


def test_strangers_are_turned_away_at_the_handshake(server, table):
    for bot, status in ((Bot(server, "nonsense"), 401), (server.campaign().gm, 404)):
        with pytest.raises(InvalidStatus) as refused, Chair(bot, table.path).stream():
            pass
        assert refused.value.response.status_code == status


def test_who_is_online(table):
    def online(seats):
        return [seat["name"] for seat in seats if seat["online"]]

    with table.spectator.stream() as stream:
        assert online(stream.next(["presence"])["seats"]) == ["Onlooker"]
        with table.players["slammers"].stream():
            assert online(stream.next(["presence"])["seats"]) == ["Player 0", "Onlooker"]
            assert online(table.gm.bot.get(f"{table.campaign.path}/seats")) == ["Player 0", "Onlooker"]
        assert online(stream.next(["presence"])["seats"]) == ["Onlooker"]


def test_a_change_of_side_reaches_an_open_stream(table):
    chair = table.players["nationals"]
    with chair.stream() as stream:
        table.gm.bot.call("PUT", f"{table.path}/seats/{chair.bot.seat}", {"side": "slammers"})
        assert merge(stream.snapshot["view"], stream.next()["patch"]) == table.players["slammers"].view()
        table.gm.say("secret", "nationals")
        assert stream.drain() == []


@pytest.mark.parametrize(("method", "suffix"), [("DELETE", ""), ("POST", "/reissue")])
def test_revoking_or_reissuing_a_seat_closes_its_sockets_and_ends_its_token(table, method, suffix):
    chair = table.players["nationals"]
    view = chair.view()
    with chair.stream() as stream:
        made = table.gm.bot.call(method, f"{table.campaign.path}/seats/{chair.bot.seat}{suffix}")
        assert close_code(stream) == 4401
    assert chair.bot.request("GET", table.path).status_code == 401
    if suffix:
        assert Bot(chair.bot.server, made["token"]).get(table.path) == view
