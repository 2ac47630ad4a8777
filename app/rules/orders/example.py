"""A sheet to start from, made of the table's own library, sides and map, which imports there as it stands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from app.rules.hand.protocol import Pattern, Recruit
from app.rules.orders.columns import Vocabulary
from app.rules.refusals import Refusal
from app.rules.state import Entity

CALLSIGNS = (("Able", "Baker", "Charlie"), ("X-ray", "Yoke", "Zebra"))
A_SIDE = len(CALLSIGNS[0])


def _varied(patterns: Sequence[Pattern]) -> list[Pattern]:
    """The first of each shelf, and then the rest."""
    firsts = list({each["shelf"]: each for each in reversed(patterns)}.values())
    return sorted(patterns, key=lambda each: each not in firsts)


def example(words: Vocabulary) -> Iterator[Sequence[object]]:
    hand, play = words.hand, words.rehearsal()
    place = ("position",) if words.hexes else ("x", "y")
    wanted = ("name", "kind", "side", *place, "count", "hidden", "group", "owner", "arrives")
    labels = {each["value"]: each["label"] for each in words.fields if each["value"] in wanted}
    yield list(labels.values())
    patterns, (now, last) = (
        _varied([each for each in words.patterns.values() if "marker" not in each]),
        hand.turns(play),
    )
    for order, (side, side_name) in enumerate(list(words.labels["side"].items())[:2]):
        made = 0
        for pattern in patterns:
            with suppress(Refusal):
                name, group = CALLSIGNS[order][made], f"{CALLSIGNS[order][0]} {hand.group_word.lower()}"
                added = hand.add(
                    play, Recruit(kind=pattern["kind"], side=side, name=name, group=group * ("group" in labels))
                )
                piece, made = hand.piece(play, play.get(Entity, added[0])), made + 1
                at = piece.get("position", "") if piece else ""
                row: dict[str, object] = {"name": name, "kind": pattern["name"], "side": side_name, "group": group}
                row |= {"position": at} if isinstance(at, str) else {"x": round(at[0], 1), "y": round(at[1], 1)}
                row |= {"count": 1, "hidden": "no", "arrives": now + 2 if made == A_SIDE and now + 2 <= last else ""}
                yield [row.get(key, "") for key in labels]
            if made == A_SIDE:
                break
