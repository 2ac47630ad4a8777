"""Reading a table's fire-mission log."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from app.play.spreadsheets import safe_csv
from app.play.table import LiveTable
from app.rules.audience import Actor
from app.rules.missions import MISSION, MissionCard, aftermath_tags
from app.rules.undo import undone

COLUMNS = (
    *("turn", "side", "type", "target", "formations", "spotter", "guns", "volleys", "dice", "drm", "values"),
    *("rounds", "shot down", "hits", "AS", "ammunition", "aftermath", "undone"),
)


@dataclass(frozen=True, kw_only=True)
class Filter:
    turn: int | None = None
    formation: str | None = None
    hex: str | None = None

    @property
    def tags(self) -> list[str]:
        return [MISSION, *(f"{name}:{value}" for name, value in vars(self).items() if value)]


async def mission_cards(
    table: LiveTable, actor: Actor, wanted: Filter, limit: int | None, before: str | None = None
) -> list[MissionCard]:
    """Oldest first: the last `limit` that match."""
    struck = undone(table.board.state)
    found = await table.history.page(actor.reads, limit, before, tags=wanted.tags)
    if not found:
        return []
    aftermath = defaultdict(list)
    tags = aftermath_tags(entry["mission"]["id"] for _, entry in found)
    for version, entry in await table.history.tagged_since(found[0][0], actor.reads, tags):
        for mission in () if struck.mark(entry, version).get("struck") else entry["follows"]:
            aftermath[mission].append(entry["text"])
    return [
        cast(MissionCard, {**struck.mark(entry, version), "aftermath": aftermath[entry["mission"]["id"]]})
        for version, entry in found
    ]


def as_csv(cards: list[MissionCard]) -> bytes:
    rows: list[Sequence[object]] = [COLUMNS]
    for card in cards:
        mission, volleys = card["mission"], card["mission"]["volleys"]
        row = (
            *(mission["when"], card["side"], mission["type"], mission["target"], "; ".join(mission["formations"])),
            *(mission.get("spotter", ""), "; ".join(mission.get("guns", ()))),
            " ".join(str(volley["strength"]) for volley in volleys),
            " ".join(str(volley["die"]) for volley in volleys),
            mission.get("drm", ""),
            " ".join(str(volley["value"]) for volley in volleys),
            *(mission.get("rounds", ""), mission.get("shot_down", "")),
            *(mission["hits"], mission["shifts"], mission.get("ammunition", ""), " ".join(card["aftermath"])),
            "yes" if card.get("struck") else "",
        )
        rows.append(row)
    return safe_csv(rows)
