import pytest

from tests.support.kawana import EXAMPLE_ORDER, ON_THE_CREST, faces, initiative, linked
from tests.support.server import Server


def test_the_kawana_example_with_real_dice(table):
    gm, gladius = table.gm, table.id_of("Gladius")

    def act(name, kind, **fields):
        while (turn := gm.view()["turn"])["crew"] != table.id_of(name):
            gm.do({"type": "end_turn", "crew": turn["crew"], "round": turn["round"]})
        return gm.do({"type": kind, "crew": turn["crew"], **fields})

    def fire(dice):
        act("Hans Wager", "aim")
        act("Hans Wager", "attack", target=gladius, weapons=["main", "tribarrel"], faces=dice)
        defender = table.players["nationals"]
        [hold] = [action for action in defender.actions() if action["label"] == "Hold steady"]
        attack = defender.do(hold["command"])[0]
        assert attack["real_dice"]
        assert "real dice" in attack["text"]
        tank = table.players["slammers"].view()["units"][gladius]
        return attack["rolls"][0]["total"], tank["armour"]["front"]["now"], tank["hull"]["now"]

    gm.do({"type": "roll_initiative", "faces": initiative(*EXAMPLE_ORDER)})
    act("June Ranson", "coordinate", faces=faces(9))
    chain = gm.actions()[0]
    assert chain["label"] == "Sensor tech scans, then Hans Wager attacks"
    gm.do(chain["command"])
    assert act("Sensor tech", "sensor_scan", faces=faces(6))[0]["rolls"][0]["total"] == 12
    act("Blue Three's driver", "move", to=ON_THE_CREST)
    assert fire(linked(8, 12, 97)) == (11, 96, 24)

    act("Blue Three's driver", "move", to=[560, 870])
    assert act("Hans Wager", "scan_for_trouble", booster=True, faces=faces(11))[0]["rolls"][0]["total"] == 13
    assert fire(linked(10, 20, 95, 6)) == (13, 32, 24)


def test_a_preset_sets_options_and_single_ones_can_be_flipped(server):
    table = server.table(preset="book", options={"effect_adds_damage": False})
    options = table.gm.bot.get(f"{table.path}/rules")["options"]
    assert options == {"effect_adds_damage": False, "strip_after_linked_attack": True, "booster_as_character": False}


def test_a_free_roll_has_its_total_and_dice(table):
    [entry] = table.gm.do({"type": "roll", "expression": "4d6kh3 + d8 >= 15 # luck", "faces": [6, 1, 4, 3, 2]})
    assert (entry["total"], entry["success"]) == (15, True)
    assert [(roll["faces"], roll["dropped"]) for roll in entry["rolls"]] == [([6, 1, 4, 3], [1]), ([2], [])]
    [entry] = table.spectator.do({"type": "roll", "expression": "2DD"})
    assert entry["total"] in range(20, 121, 10)


def test_whispers_reach_their_readers_the_sender_and_the_gms(table):
    slammers, nationals = table.players["slammers"], table.players["nationals"]
    for to in ("all", "side", "gm", "nationals", table.spectator.bot.seat):
        slammers.say(f"to {to}", to)

    def heard(chair):
        return [entry["text"].removeprefix("to ") for entry in chair.log() if entry["kind"] == "say"]

    assert len(heard(slammers)) == len(heard(table.gm)) == 5
    assert heard(nationals) == ["all", "nationals"]
    assert heard(table.spectator) == ["all", table.spectator.bot.seat]


def test_the_gm_places_a_unit_anywhere_on_the_map(table):
    place = {"type": "place", "unit": table.id_of("Blue Three"), "position": [725.5, 430]}
    table.gm.do(place)
    assert table.spectator.view()["units"][place["unit"]]["position"] == [725.5, 430]
    assert table.players["slammers"].attempt(place).status_code == 403
    for position in ([-1, 0], [0, 1e300], "0304"):
        assert "off the map" in table.gm.attempt(place | {"position": position}).json()["detail"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{", 422, "not JSON"),
        (b'{"type": "say", "text": "\\ud800"}', 422, "not JSON"),
        (b'{"type": "say", "text": "\\u0000"}', 422, "NUL"),
        (b"[]", 422, "JSON object"),
        (b"{}", 422, 'needs a "type"'),
        (b'{"type": "charge"}', 422, "no such command"),
        (b'{"type": "say", "txt": "hello"}', 422, "txt"),
        (b'{"type": "say", "text": "  "}', 422, "nothing"),
        (b'{"type": "say", "text": "%s"}' % (b"a" * 4001), 422, "4000"),
        (b'{"type": "say", "text": "%s"}' % (b"a" * 70_000), 413, "64 kB"),
        (b'{"type": "say", "text": "hello", "to": "nobody"}', 404, "no such side or seat"),
        (b'{"type": "roll", "expression": "2d6 + x"}', 422, "character 7"),
        (b'{"type": "roll", "expression": "2d6", "faces": [6, 6]}', 403, "Only a GM"),
        (b'{"type": "rewind", "entry": "any"}', 403, "Only a GM"),
        (b'{"type": "take_back"}', 409, "nothing to take back"),
    ],
    ids=range(15),
)
def test_bad_input_gets_a_problem_and_changes_nothing(table, body, status, words):
    chair = table.players["slammers"]
    answer = chair.bot.request("POST", f"{table.path}/commands", content=body)
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json")
    assert words in answer.json()["detail"]
    assert len(table.gm.log()) == 1


def test_a_body_of_no_stated_length_is_held_to_the_limit_too(table):
    answer = table.gm.bot.request("POST", f"{table.path}/commands", content=iter([b" " * 40_000] * 2))
    assert (answer.status_code, answer.json()["status"]) == (413, 413)


def test_a_repeated_key_gives_the_first_answer_and_does_nothing(table):
    one, other = table.players.values()
    roll = {"type": "roll", "expression": "100d100"}
    first = one.do(roll, key="k")
    assert one.do({"to": "all"} | roll, key="k") == first
    assert one.attempt(roll | {"expression": "d4"}, key="k").status_code == 422
    assert other.do(roll, key="k") != first, "a key belongs to its seat"

    begun = one.do({"type": "roll_initiative"}, key="once")
    assert one.do({"type": "roll_initiative"}, key="once") == begun, "looked up before a refusal"
    assert one.attempt({"type": "roll_initiative"}, key="twice").status_code == 409
    assert [entry["kind"] for entry in table.gm.log()].count("roll") == 2


def test_the_log_pages_both_ways(table):
    ids = [table.gm.log()[0]["id"]] + [table.gm.say(str(number))[0]["id"] for number in range(6)]

    def page(**params):
        return [ids.index(entry["id"]) for entry in table.spectator.log(**params)]

    assert page(limit=3) == [4, 5, 6]
    assert page(limit=2, before=ids[4]) == [2, 3]
    assert page(limit=2, after=ids[1]) == [2, 3]
    assert page(before=ids[0]) == page(after=ids[6]) == []
    assert table.gm.bot.request("GET", f"{table.path}/log", params={"limit": 501}).status_code == 422


def test_a_rewind_restores_the_game_and_strikes_out_what_it_undid_and_can_itself_be_undone(table):
    gm, player = table.gm, table.players["slammers"]
    start, briefing = gm.view(), gm.log()[0]
    begun = gm.do({"type": "roll_initiative"})
    fighting = gm.view()
    player.say("Lucky")
    with player.stream() as stream:
        gm.do({"type": "rewind", "entry": briefing["id"]})
        [update] = stream.drain()

    assert gm.view() == start
    struck = [entry for entry in player.log() if entry.get("struck")]
    assert [entry["kind"] for entry in struck] == ["initiative", "initiative", "round"]
    assert update["struck"] == [entry["id"] for entry in struck]
    assert gm.attempt({"type": "rewind", "entry": briefing["id"]}).status_code == 409

    gm.do({"type": "rewind", "entry": begun[-1]["id"]})
    assert gm.view() == fighting
    assert not any(entry.get("struck") for entry in gm.log())


def test_a_take_back_is_struck_out_in_the_log(table):
    player = table.players["slammers"]
    table.gm.do({"type": "roll_initiative", "faces": initiative("Hans Wager")})
    before = player.view()
    player.do({"type": "aim", "crew": table.id_of("Hans Wager")})
    player.do({"type": "take_back"})
    assert player.view() == before
    assert [entry["text"] for entry in table.spectator.log() if entry.get("struck")] == ["Hans Wager aims: +1."]


def test_a_gm_can_view_the_table_as_a_side_and_nobody_else_can(table):
    slammers = table.players["slammers"]
    assert table.gm.bot.get(table.path, **{"as": "slammers"}) == slammers.view() != table.gm.view()
    assert slammers.bot.request("GET", table.path, params={"as": "nationals"}).status_code == 403


def test_too_many_commands_are_refused_for_that_seat_alone(database_url):
    with Server(database_url=database_url, rate_limit=1) as server:
        table = server.table()
        answers = [table.gm.attempt({"type": "say", "text": "again"}, key=str(n)) for n in range(20)]
        refused = [answer for answer in answers if answer.status_code == 429]
        assert answers[0].status_code == answers[1].status_code == 200
        assert int(refused[0].headers["Retry-After"]) >= 1
        assert table.gm.do({"type": "say", "text": "again"}, key="0") == answers[0].json()["log"]
        assert table.spectator.say("not me")
