import csv
import io

import pytest

from app.play.missions import as_csv


@pytest.fixture
def table(server):
    """After an artillery and a naval mission, with their hits taken."""
    table = server.table("first-fire-mission")
    artillery, naval = (action["command"] for action in table.gm.actions(at="0604"))
    table.gm.do(artillery | {"faces": [7, 5, 9, 4]})
    table.gm.do(table.gm.actions()[0]["command"])
    table.gm.do(naval | {"target": "0606", "faces": [0]})
    table.gm.do(table.gm.actions()[-1]["command"])
    table.players["axis"].do({"type": "take_all_hits", "side": "axis"})
    return table


def cards(chair, **params):
    return chair.bot.get(f"{chair.path}/missions", **params)["missions"]


def test_one_card_a_mission_with_each_readers_share(table):
    firer, target, onlooker, referee = (
        cards(chair)[0] for chair in (*table.players.values(), table.spectator, table.gm)
    )
    assert [(each["strength"], each["die"]) for each in onlooker["mission"]["volleys"]] == [(8, 7), (8, 5), (4, 9)]
    assert (firer["mission"]["ammunition"], firer["aftermath"]) == (
        "rolled 6 against ADV 5: 1 gun depleted",
        ["Depleted: 1st FA."],
    )
    assert target["aftermath"] == ["The stack takes 2 fatigue.", "I Gren loses 1 step."]
    assert referee["aftermath"] == firer["aftermath"] + target["aftermath"]
    for card in (target, onlooker):
        assert not card["mission"].keys() & {"ammunition", "guns", "spotter"}
    assert (onlooker["aftermath"], onlooker["mission"]["formations"]) == ([], [])


def test_filters_find_nothing_that_the_reader_was_not_told(table):
    allied, axis = table.players.values()
    formations = {each["name"]: key for key, each in table.gm.view()["formations"].items()}

    def targets(chair, **params):
        return [card["mission"]["target"] for card in cards(chair, **params)]

    assert targets(allied, turn=1) == ["0604", "0606"]
    assert targets(allied, turn=2) == []
    assert targets(allied, hex="0606") == targets(allied, formation=formations["First Army"]) == ["0606"]
    assert targets(allied, limit=1, before=cards(allied)[1]["id"]) == targets(allied, hex="0203") == ["0604"]
    assert targets(axis, hex="0203") == targets(axis, formation=formations["First Army"]) == []


def test_the_csv(table):
    chair = table.players["allied"]
    answer = chair.bot.request("GET", f"{table.path}/missions.csv", params={"hex": "0604"})
    [row] = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert [row[key] for key in ("turn", "target", "volleys", "dice", "drm", "hits")] == [
        "Day 1 AM",
        "0604",
        "8 8 4",
        "7 5 9",
        "-2",
        "3",
    ]

    card = cards(chair)[0]
    card["mission"]["spotter"] = "=1+1"
    assert ",'=1+1," in as_csv([card]).decode()


def test_a_rewound_mission_is_struck_out_and_so_are_its_results(table):
    table.gm.do({"type": "rewind", "entry": table.gm.log()[0]["id"]})
    assert [(card["struck"], card["aftermath"]) for card in cards(table.gm)] == [(True, [])] * 2


def test_the_recap_is_what_a_seat_was_told_since_its_last_move(table):
    allied, axis = table.players.values()
    allied.do({"type": "standing_orders", "side": "allied", "hits": "stand"})
    allied.say("Back tomorrow")
    table.gm.do({"type": "place", "unit": table.id_of("Reserve"), "position": "0503"})
    assert [entry["text"] for entry in allied.bot.get(f"{table.path}/recap")["entries"]] == [
        "Back tomorrow",
        "Reserve is seen at 0503.",
    ]
    assert axis.bot.get(f"{table.path}/routes", at="0503")[0]["path"][-1] == "0503"


def test_the_crucibles_missions_are_in_the_same_log_and_csv(server):
    table = server.table("kawana-hybrid")
    table.gm.do({"type": "begin", "faces": [1, 1, 1, 6, 2, 2, 2, 3, 3]})
    table.gm.do({"type": "end_phase", "turn": 1, "phase": "movement"})
    table.gm.do({"type": "fire_mortar", "unit": table.id_of("Ridge mortar"), "to": [70, 60]})
    while table.gm.view()["turn"]["number"] == 1:
        table.gm.do(table.gm.actions()[-1]["command"])
    for chair in (table.gm, table.spectator, *table.players.values()):
        [card] = chair.bot.get(f"{table.path}/missions")["missions"]
        assert (card["mission"]["guns"], card["mission"]["rounds"]) == (["Ridge mortar"], 3)
    assert "Mortar fire" in table.gm.bot.request("GET", f"{table.path}/missions.csv").text
