import random
from concurrent.futures import ThreadPoolExecutor

from tests.support.random_player import moves


def test_two_seats_acting_at_once_both_get_an_answer(table):
    """The GM races each player for the same action: either may come first, and the log holds what both were told."""
    told = []
    with ThreadPoolExecutor(2) as pool:
        for chair, command in moves(random.Random(4), list(table.players.values()), lambda each: each.actions(), 20):
            answers = list(pool.map(lambda each, command=command: each.attempt(command), (chair, table.gm)))
            statuses = sorted(answer.status_code for answer in answers)
            assert statuses[0] == 200
            assert statuses[1] in (200, 404, 409), answers
            told += [entry["id"] for answer in answers if answer.is_success for entry in answer.json()["log"]]
    readers = (table.gm, *table.players.values())
    assert len(told) == len(set(told))
    assert set(told) <= {entry["id"] for reader in readers for entry in reader.log()}


def test_commands_sent_without_waiting_on_two_streams_each_run_in_order(table):
    first, second = list(table.players.values())[:2]
    with first.stream() as one, second.stream() as two:
        for number in range(30):
            one.send(str(number), {"type": "say", "text": f"one {number}"})
            two.send(str(number), {"type": "say", "text": f"two {number}"})
        for stream in (one, two):
            results = [stream.next(["result"]) for _ in range(30)]
            assert results == [{"type": "result", "key": str(number), "ok": True} for number in range(30)]
    said = [entry["text"] for entry in table.gm.log() if entry["kind"] == "say"]
    for word in ("one", "two"):
        assert [text for text in said if text.startswith(word)] == [f"{word} {number}" for number in range(30)]
