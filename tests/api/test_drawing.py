import pytest

from app.rules.drawings import MOST_DRAWINGS, MOST_POINTS
from tests.support.kawana import initiative
from tests.support.server import Server
from tests.support.visitor import Visitor, read_until

LINE = {"type": "add_drawing", "shape": "line", "points": [[10, 10], [40, 30]]}
ERASE = {"type": "erase_drawings"}


def drawings(chair):
    return chair.view()["drawings"]


def signal(chair, kind="ping", points=([5, 5],), **more):
    return chair.bot.request("POST", f"{chair.path}/signals", {"kind": kind, "points": list(points), **more})


def test_a_sides_drawings_and_signals_reach_only_that_side_and_the_referee(table):
    ours, theirs = table.players.values()
    with (
        theirs.stream() as enemy,
        table.spectator.stream() as gallery,
        table.gm.stream() as referee,
        Visitor.playing(table, "nationals").stream(table.path) as page,
    ):
        for chair in (ours, table.gm):
            chair.do(LINE)
            signal(chair, points=[[77, 7]]).raise_for_status()
            signal(chair, "ruler", [[77, 7], [1, 1]]).raise_for_status()
        signal(ours, to="all").raise_for_status()
        public = {"type": "signal", "kind": "ping", "points": [[5, 5]], "to": "all", "side": "slammers"}
        for stream in (enemy, gallery):
            assert stream.next(["signal", "update"]) == public | {"seat": ours.bot.seat, "name": "Player 0"}
        assert [referee.next(["signal"])["kind"] for _ in range(5)] == ["ping", "ruler", "ping", "ruler", "ping"]
        received = read_until(page, '"type":"signal"')
    assert "data-drawing" not in received
    assert "[77" not in received
    assert [len(drawings(chair)) for chair in (table.gm, ours, theirs, table.spectator)] == [2, 1, 0, 0]
    [key] = drawings(ours)
    assert theirs.attempt(ERASE | {"drawing": key}).text == theirs.attempt(ERASE | {"drawing": "0" * 16}).text
    assert table.spectator.attempt(LINE).status_code == signal(table.spectator).status_code == 409


def test_one_erases_ones_own_and_a_referee_anyones(table):
    ours, theirs = table.players.values()
    for chair in (ours, ours, theirs, table.spectator):
        chair.do(LINE | {"to": "all"})
    own = [key for key, each in drawings(ours).items() if each["seat"] == ours.bot.seat]
    assert theirs.attempt(ERASE | {"drawing": own[0]}).status_code == 403
    assert theirs.attempt(ERASE | {"everyones": True}).status_code == 403
    ours.do(ERASE | {"drawing": own[0]})
    theirs.do(ERASE)
    assert sorted(each["seat"] for each in drawings(ours).values()) == sorted([ours.bot.seat, table.spectator.bot.seat])
    table.gm.do(ERASE | {"everyones": True})
    assert drawings(table.gm) == {}


def test_a_drawing_is_no_move_so_it_stops_no_take_back_and_outlasts_a_rewind(table):
    [*_, kept] = table.gm.do({"type": "roll_initiative", "faces": initiative("Hans Wager")})
    chair, move = table.players["slammers"], {"type": "aim", "crew": table.id_of("Hans Wager")}
    chair.do(move)
    for each in table.players.values():
        each.do(LINE | {"to": "all"})
    chair.do({"type": "take_back"})
    chair.do(move)
    table.gm.say("News")
    chair.do(LINE)
    assert [entry["text"] for entry in chair.bot.get(f"{table.path}/recap")["entries"]] == ["News"]
    table.gm.do({"type": "rewind", "entry": kept["id"]})
    assert len(drawings(chair)) == 3
    chair.do(ERASE)
    chair.do(move)
    table.gm.do({"type": "rewind", "entry": kept["id"]})
    assert len(drawings(chair)) == 1


@pytest.mark.parametrize(
    "fault",
    [
        {"points": [[1, 1]]},
        {"points": [[1, 1], [1, 1]]},
        {"points": [[1, 1], [-1, 1]]},
        {"points": ["0101", "0202"]},
        {"points": [[n, n] for n in range(MOST_POINTS + 1)]},
        {"shape": "circle", "points": [[1, 1], [2, 2], [3, 3]]},
        {"to": "nationals"},
    ],
)
def test_a_bad_drawing_is_refused(table, fault):
    assert table.gm.attempt(LINE | fault).status_code == 422


def test_each_seat_has_a_limit_of_its_own(table):
    ours, theirs = table.players.values()
    for _ in range(MOST_DRAWINGS):
        ours.do(LINE)
    assert "Erase some first" in ours.attempt(LINE).json()["detail"]
    theirs.do(LINE)


def test_on_a_hex_map_a_hex_stands_for_its_centre_and_the_realm_takes_points(server):
    gm = server.table("first-fire-mission").gm
    gm.do(LINE | {"points": ["0101", [60, 70]]})
    assert [each["points"] for each in drawings(gm).values()] == [[[50, 43.3], [60, 70]]]
    assert signal(gm, points=["9999"]).status_code == signal(gm, points=[[1e6, 1]]).status_code == 422
    assert signal(gm, "ruler", ["0101"]).status_code == 422
    gm = server.table("tragic-europe").gm
    gm.do(LINE)
    assert len(drawings(gm)) == 1


def test_pings_are_limited_and_cost_no_commands(new_database):
    with Server(database_url=new_database(), rate_limit=20) as server:
        table = server.table()
        statuses = [signal(table.gm).status_code for _ in range(12)]
        assert (statuses[:4], 429 in statuses) == ([204] * 4, True)
        assert signal(table.players["slammers"]).status_code == 204
        table.gm.say("Still here")
