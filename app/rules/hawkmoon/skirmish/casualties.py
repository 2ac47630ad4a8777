"""Losses, for the after-action report."""

from collections.abc import Iterator

from app.rules.losses import Loss, Witnessed

FATES = {"wounded": "out with a major wound", "dead": "dead", "fled": "fled"}


def losses(seen: Witnessed) -> Iterator[Loss]:
    for key, unit in seen.last_seen.items():
        if fate := FATES.get(unit.get("condition", "")):
            yield Loss(side=unit["side"], name=unit["name"], fate=fate, out=True)
        elif unit.get("hit_points", 0) < seen.first_seen[key].get("hit_points", 0):
            fate = f"{unit['hit_points']} of {unit['full']} hit points"
            yield Loss(side=unit["side"], name=unit["name"], fate=fate, out=False)
