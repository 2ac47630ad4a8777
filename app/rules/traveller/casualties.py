"""Losses, for the after-action report."""

from collections.abc import Iterator

from app.rules.losses import Loss, Witnessed


def losses(seen: Witnessed) -> Iterator[Loss]:
    for key, unit in seen.last_seen.items():
        before = seen.first_seen[key]
        if "hull" not in unit:
            fate, out = "down" if unit["down"] else "", True
        elif unit["condition"] != "fighting":
            fate, out = unit["condition"], True
        else:
            hurt = [track for track in ("hull", "structure") if unit[track]["now"] < before[track]["now"]]
            harm = [f"{track} {unit[track]['now']} of {unit[track]['full']}" for track in hurt]
            parts = [part for name, part in unit["damage"].items() if part != before["damage"].get(name)]
            fate, out = ", ".join([*harm, *(f"{part['name'].lower()} hit" for part in parts)]), False
        if fate:
            yield Loss(side=unit["side"], name=unit["name"], fate=fate, out=out)
