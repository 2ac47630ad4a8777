"""Losses, for the after-action report. Nobody is told the enemy's, so a counter that is gone may only be hidden."""

from collections.abc import Iterator

from app.rules.losses import Loss, Witnessed


def losses(seen: Witnessed) -> Iterator[Loss]:
    known = {staff["side"] for staff in seen.end["staffs"].values()}
    told = " ".join(entry["text"] for entry in seen.log if entry["kind"] == "loss").lower()
    for key, unit in seen.last_seen.items():
        gone = key not in seen.end["units"]
        if gone and unit["side"] in known:
            out = f"{unit['name']} is destroyed".lower() in told
            yield Loss(side=unit["side"], name=unit["name"], fate="destroyed" if out else "taken off the map", out=out)
        elif unit["steps"] < seen.first_seen[key]["steps"]:
            fate = f"{unit['steps']} of {unit['full_steps']} steps left{' when last seen' if gone else ''}"
            yield Loss(side=unit["side"], name=unit["name"], fate=fate, out=False)
