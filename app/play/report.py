"""The after-action report, made of what its reader saw and was told."""

import asyncio
from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.play.replay import stands
from app.play.table import LiveTable
from app.play.tape import Tape, read_changes, shown_kinds
from app.rules.audience import Actor
from app.rules.codec import entity_from
from app.rules.entries import LASTING, Entry
from app.rules.losses import Loss, Reckoner, Witnessed
from app.rules.refusals import Refusal
from app.rules.table import OutcomeView
from app.rules.undo import undone

LONGEST_STORY = 20_000
"""Entries of the log. A longer one is told from this far before its end."""

SECTIONS = ("units", "crew")
Sightings = dict[str | None, dict[str, Mapping[str, Any]]]
"""By section, then by id."""


class SideReport(TypedDict):
    id: str
    name: str
    players: list[str]
    losses: list[Loss]


class Chapter(TypedDict):
    title: str
    side: NotRequired[str]
    entries: list[Entry]


class Report(TypedDict):
    name: str
    campaign: str
    game: str
    briefing: str
    outcome: OutcomeView
    referees: list[str]
    sides: list[SideReport]
    start: dict[str, Any]
    end: dict[str, Any]
    story: list[Chapter]
    abridged: bool


async def report_of(table: LiveTable, actor: Actor) -> Report:
    if table.view(actor)["status"] != "finished":
        raise Refusal("The report is written once the game is finished.")
    version, struck = table.version, undone(table.board.state)
    tape = Tape(table.history, table.board, actor.audience)
    await tape.wind(0)
    start = tape.view
    await tape.wind(version)
    end = tape.view
    page = await table.history.page(actor.reads, LONGEST_STORY, up_to=version)
    log = [entry for at, entry in page if stands(struck, at) and entry["kind"] not in LASTING]
    briefings = await table.history.of_kind("briefing", actor.reads, 0, 0)
    first_seen, last_seen = await _sightings(table, actor, version)
    crew = [(each, last_seen["crew"][key]) for key, each in first_seen["crew"].items()]
    seen = Witnessed(
        start=start, end=end, first_seen=first_seen["units"], last_seen=last_seen["units"], log=log, crew=crew
    )
    ruleset: object = table.board.ruleset
    losses = await asyncio.to_thread(list, ruleset.losses(seen)) if isinstance(ruleset, Reckoner) else []
    losses.sort(key=lambda loss: (not loss["out"], loss["name"], loss["fate"]))
    seats = table.seats.values()
    return Report(
        name=table.heading.name,
        campaign=table.heading.campaign_name,
        game=table.board.ruleset.name,
        briefing="\n\n".join(entry["text"] for _, entry in briefings),
        outcome=end["outcome"],
        referees=[seat.name for seat in seats if seat.role == "gm" and table.heading.refereed],
        sides=[
            SideReport(
                id=key,
                name=side["name"],
                players=[seat.name for seat in seats if seat.side == key],
                losses=[loss for loss in losses if loss["side"] == key],
            )
            for key, side in sorted(end["sides"].items(), key=lambda pair: pair[1]["order"])
        ],
        start=start,
        end=end,
        story=_chapters(log),
        abridged=len(page) == LONGEST_STORY,
    )


async def _sightings(table: LiveTable, actor: Actor, last: int) -> tuple[Sightings, Sightings]:
    """Each unit and character as the reader first and last saw it, in the game as it stands."""
    units = {name: kind for name, kind in shown_kinds(table.board).items() if kind.section in SECTIONS}
    struck = undone(table.board.state)
    first_seen: Sightings = {section: {} for section in SECTIONS}
    last_seen: Sightings = {section: {} for section in SECTIONS}

    def look(rows: list[tuple[int, str]]) -> None:
        for version, text in rows:
            for key, pair in read_changes(units, text).items() if stands(struck, version) else ():
                if pair and (unit := entity_from(units, *pair).view(actor.audience)):
                    section = units[pair[0]].section
                    first_seen[section].setdefault(key, unit)
                    last_seen[section][key] = unit

    async for page in table.history.pages(0, last):
        await asyncio.to_thread(look, page)
    return first_seen, last_seen


def _chapters(log: list[Entry]) -> list[Chapter]:
    chapters = [Chapter(title="Opening", entries=[])]
    for entry in log:
        if entry["kind"] == "round":
            chapters.append(Chapter(title=entry["text"], entries=[]))
            if "side" in entry:
                chapters[-1]["side"] = entry["side"]
        elif entry["kind"] != "briefing":
            chapters[-1]["entries"].append(entry)
    return chapters if chapters[0]["entries"] else chapters[1:]
