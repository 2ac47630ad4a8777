"""Losses, for the after-action report."""

from collections.abc import Iterator

from app.rules.entries import counted
from app.rules.losses import Loss, Witnessed


def losses(seen: Witnessed) -> Iterator[Loss]:
    for unit in seen.last_seen.values():
        harm = ["immobilised"] if unit.get("immobilised") else []
        harm += [f"{counted(len(unit['lost']), 'weapon')} lost"] if unit.get("lost") else []
        if fate := unit.get("fate") or ", ".join(harm):
            yield Loss(side=unit["side"], name=unit["name"], fate=fate, out="fate" in unit)
