"""Losses, for the after-action report: what a power held at the start and no longer does."""

from collections.abc import Iterator

from app.rules.losses import Loss, Witnessed


def losses(seen: Witnessed) -> Iterator[Loss]:
    nations = {nation["key"]: nation for nation in seen.end["nations"].values()}
    for key, deposit in seen.end["deposits"].items():
        holder = seen.start["deposits"].get(key, deposit)["holder"]
        if holder != deposit["holder"] and holder in seen.end["sides"] and deposit["access"] == "conquest":
            yield Loss(
                side=holder, name=deposit["name"], fate=f"taken by {nations[deposit['holder']]['name']}", out=True
            )
    for before in seen.start["nations"].values():
        side, troops = before["key"], nations.get(before["key"], before)["troops"]
        if side in seen.end["sides"] and troops < before["troops"]:
            yield Loss(side=side, name="Troops", fate=f"{troops} of {before['troops']} left", out=False)
