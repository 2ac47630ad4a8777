import random

from tests.support.random_player import moves
from tests.support.server import merge
from tests.support.visitor import Visitor


def test_a_replay_is_what_the_stream_showed_and_the_report_tells_it(table):
    chance, (side, chair) = random.Random(3), list(table.players.items())[1]
    with chair.stream() as stream:
        for mover, command in moves(chance, list(table.players.values()), lambda each: each.actions(), 20):
            mover.do(command)
        table.gm.do({"type": "rewind", "entry": table.gm.log()[0]["id"]})
        for mover, command in moves(chance, list(table.players.values()), lambda each: each.actions(), 5):
            mover.do(command)
        for player in table.players.values():
            player.attempt({"type": "resign"})
        frames = [stream.snapshot, *stream.drain()]
    views = [stream.snapshot["view"]]
    for frame in frames[1:]:
        views.append(merge(views[-1], frame["patch"]))

    first = chair.bot.get(f"{table.path}/replay")
    assert (first["step"], first["last"], first["view"]) == (0, len(frames) - 1, views[0])
    visitor, had = Visitor.playing(table, side), 0
    for step in [*range(1, len(frames)), *chance.sample(range(len(frames)), 5)]:
        found = chair.bot.get(f"{table.path}/replay", **{"step": step, "from": had})
        assert merge(views[had], found["patch"]) == views[step]
        assert [entry["id"] for entry in found["log"]] == [entry["id"] for entry in frames[step]["log"]]
        if step % 4 == 0:
            assert f'data-step="{step}"' in visitor.get(f"{table.path}/replay/step?step={step}&from={had}").text
        had = step

    report = chair.bot.get(f"{table.path}/report")
    assert (report["start"], report["end"], report["outcome"]) == (views[0], views[-1], views[-1]["outcome"])
    standing = [entry for entry in chair.log() if not entry.get("struck")]
    told = [entry for entry in standing if entry["kind"] not in ("briefing", "round", "undo")]
    assert [entry for chapter in report["story"] for entry in chapter["entries"]] == told
    pages = [visitor.get(f"{table.path}/{name}") for name in ("replay", "report")]
    assert [page.status_code for page in pages] == [200, 200]
    for hidden in table.gm.view()["units"].keys() - {key for view in views for key in view["units"]}:
        assert hidden not in str(report) + pages[0].text + pages[1].text
