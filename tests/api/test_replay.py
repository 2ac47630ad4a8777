import random
import re

import pytest

from tests.support.drafts import Draft
from tests.support.kawana import initiative
from tests.support.visitor import Visitor


def replay(chair, **query):
    return chair.bot.get(f"{chair.path}/replay", **query)


def put(table, name, x, y=400):
    return table.gm.do({"type": "place", "unit": table.id_of(name), "position": [x, y]})


def position(step, name):
    [unit] = [unit for unit in step["view"]["units"].values() if unit["name"] == name]
    return unit["position"]


def anonymous(value):
    """Ids are random, so two tables differ in those, and in the order of whatever is keyed by them."""
    if isinstance(value, dict):
        return repr(sorted((anonymous(key), anonymous(each)) for key, each in value.items()))
    return repr(list(map(anonymous, value))) if isinstance(value, list) else re.sub("[0-9a-f]{16}", "", str(value))


def test_twins_that_differ_in_hidden_moves_give_a_side_the_same_replay_and_report(server):
    def play(secrets):
        table = server.table()
        enemy, lair = table.players["nationals"], position(replay(table.gm), "Gladius")

        def unseen():
            for _ in range(secrets):
                put(table, "Gladius", lair[0] + random.random(), lair[1])
                enemy.say("Hold still", "side")
                enemy.do({"type": "add_drawing", "shape": "line", "points": [[1, 1], [9, 9]]})

        unseen()
        home = position(replay(table.gm), "Command car")
        put(table, "Command car", home[0] + 1, home[1])
        unseen()
        # The GM rewinds to an entry that only the twin with secrets has.
        kept = table.gm.log()[-1]["id"]
        table.spectator.say("Hello")
        put(table, "Command car", home[0] + 2, home[1])
        unseen()
        table.gm.do({"type": "rewind", "entry": kept})
        unseen()
        enemy.do({"type": "resign"})
        seen = []
        for chair in (table.players["slammers"], table.spectator):
            steps = range(replay(chair)["last"] + 1)
            seen += [replay(chair, step=step) for step in steps]
            seen += [replay(chair, **{"step": step, "from": 2}) for step in steps]
            seen += [chair.bot.request("GET", f"{table.path}/replay", params={"step": len(steps)}).json()]
            seen += [chair.bot.get(f"{table.path}/report")]
        return list(map(anonymous, seen)), replay(table.gm)["last"]

    (plain, few), (secretive, many) = play(0), play(2)
    assert plain == secretive
    assert (few, many) == (5, 5 + 4 * 2 * 3)


def test_what_was_undone_is_shown_as_it_happened_and_says_where_play_resumes(table):
    chair = table.players["slammers"]
    [kept, *_] = put(table, "Blue Three", 300, 900)
    put(table, "Blue Three", 310, 900)
    chair.say("Oops")
    put(table, "Blue Three", 320, 900)
    table.gm.do({"type": "rewind", "entry": kept["id"]})
    steps = [replay(chair, step=step) for step in range(1, 6)]
    assert [position(step, "Blue Three")[0] for step in steps] == [300, 310, 310, 320, 300]
    assert [step.get("resumes") for step in steps] == [None, 5, None, 5, None]
    assert replay(chair, entry=kept["id"])["step"] == 1


def test_a_take_back_is_a_step_that_puts_the_view_back(table):
    table.gm.do({"type": "roll_initiative", "faces": initiative("Hans Wager")})
    chair = table.players["slammers"]
    before = replay(chair)["last"]
    chair.do({"type": "aim", "crew": table.id_of("Hans Wager")})
    chair.do({"type": "take_back"})
    steps = [replay(chair, step=before + n) for n in range(3)]
    assert steps[0]["view"] == steps[2]["view"] != steps[1]["view"]
    assert steps[1]["resumes"] == before + 2
    assert steps[0]["turns"] == [{"step": 1, "text": "Round 1"}]


def test_a_long_game_is_wound_to_and_fro_across_its_snapshots(table):
    unit, start = table.id_of("Blue Three"), position(replay(table.gm), "Blue Three")
    with table.gm.stream() as stream:
        for step in range(1, 431):
            stream.send(str(step), {"type": "place", "unit": unit, "position": [step, start[1]]})
        assert all(stream.next(["result"])["ok"] for _ in range(430))
    for step in (430, 429, 401, 400, 399, 201, 200, 199, 1, 198, 202, 402, 3, 430, 230, 229):
        assert position(replay(table.gm, step=step), "Blue Three") == [step, start[1]]


def test_a_gm_may_look_back_as_a_side_and_keeps_the_moment_on_changing(table):
    slammers, lair = table.players["slammers"], position(replay(table.gm), "Gladius")
    slammers.say("One")
    put(table, "Gladius", lair[0] + 1, lair[1])
    slammers.say("Two")
    assert replay(table.gm, **{"as": "slammers", "step": 2}) == replay(slammers, step=2)
    assert slammers.bot.request("GET", f"{table.path}/replay?as=nationals").status_code == 403
    gm = Visitor.invited(table.campaign, "Gail", role="gm")
    assert 'max="2" value="1"' in gm.get(f"{table.path}/replay?as=slammers&was=gm&step=2").text
    assert Visitor.playing(table, "slammers").get(f"{table.path}/replay?was=nationals&step=0").status_code == 403


def test_at_a_table_with_no_referee_the_gm_looks_back_on_no_more_than_anyone(server):
    table = server.table(refereed=False)
    assert replay(table.gm) == replay(table.spectator)
    table.players["slammers"].do({"type": "resign"})
    assert position(replay(table.gm), "Gladius")


@pytest.mark.parametrize(
    ("query", "status"), [("step=1", 404), ("step=-1", 422), ("from=9", 404), ("entry=x", 404), ("step=0&entry=x", 422)]
)
def test_a_step_that_is_not_there_is_refused(table, query, status):
    assert table.gm.bot.request("GET", f"{table.path}/replay?{query}").status_code == status


def test_the_report_waits_for_the_end_and_names_the_players(table):
    assert table.gm.bot.request("GET", f"{table.path}/report").status_code == 409
    table.players["nationals"].do({"type": "resign"})
    report = table.spectator.bot.get(f"{table.path}/report")
    assert [(side["id"], side["players"]) for side in report["sides"]] == [
        ("slammers", ["Player 0"]),
        ("nationals", ["Player 1"]),
    ]
    assert (report["outcome"]["winner"], report["briefing"]) == ("slammers", table.gm.log()[0]["text"])


def test_the_report_counts_crew_hurt_in_their_vehicle(table):
    hans = table.id_of("Hans Wager")
    table.gm.do({"type": "edit_unit", "unit": hans, "changes": {"now.END": 1}})
    table.gm.do({"type": "finish"})
    losses = table.gm.bot.get(f"{table.path}/report")["sides"][0]["losses"]
    assert losses == [{"side": "slammers", "name": "Hans Wager", "fate": "wounded, in Blue Three", "out": False}]


def test_no_step_is_drawn_on_a_later_map(table):
    draft = Draft.of(table.campaign, ruleset="goss")
    assert draft.bot.request("GET", f"{draft.path}/replay").status_code == 409
    assert "on a draft" in table.gm.attempt({"type": "paint", "brush": "woods", "points": [[1, 1]]}).text
