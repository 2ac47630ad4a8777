"""Losses, for the after-action report."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from app.rules.losses import Loss, Witnessed
from app.rules.traveller.character import PHYSICAL, Health


def losses(seen: Witnessed) -> Iterator[Loss]:
    yield from _vehicles(seen)
    for before, now in seen.crew:
        if _state(now) > _state(before):
            ride = seen.last_seen.get(now["unit"], {})
            fate = f"{now['health']}, in {ride['name']}" if "hull" in ride else now["health"]
            yield Loss(side=now["side"], name=now["name"], fate=fate, out=now["health"] != "wounded")


def _state(person: Mapping[str, Any]) -> tuple[int, int]:
    """Higher is worse. Only their own side can tell that one who came wounded has been wounded again."""
    scores = person["sheet"]["characteristics"] if "sheet" in person else {}
    wounds = sum(track["full"] - track["now"] for name, track in scores.items() if name in PHYSICAL)
    return get_args(Health).index(person["health"]), wounds


def _vehicles(seen: Witnessed) -> Iterator[Loss]:
    for key, unit in seen.last_seen.items():
        before = seen.first_seen[key]
        if "hull" not in unit:
            continue
        if unit["condition"] != "fighting":
            fate, out = unit["condition"], True
        else:
            hurt = [track for track in ("hull", "structure") if unit[track]["now"] < before[track]["now"]]
            harm = [f"{track} {unit[track]['now']} of {unit[track]['full']}" for track in hurt]
            parts = [part for name, part in unit["damage"].items() if part != before["damage"].get(name)]
            fate, out = ", ".join([*harm, *(f"{part['name'].lower()} hit" for part in parts)]), False
        if fate:
            yield Loss(side=unit["side"], name=unit["name"], fate=fate, out=out)
