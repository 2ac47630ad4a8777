"""The commands of a draft that need what rules do not have: its history, and the campaign's maps."""

import asyncio
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from app.play.table import LiveTable, load_state
from app.rules.building.commands import DraftCommand, Undo, Upload, UseMap, note
from app.rules.building.shops import WORKSHOPS
from app.rules.codec import adapter
from app.rules.draft import DRAFT, Draft
from app.rules.game import Play
from app.rules.refusals import Refusal, Unknown
from app.rules.table import PINNED, Pinned
from app.rules.undo import Rewind
from app.store.documents import Documents
from app.store.schema import maps


async def build(table: LiveTable, play: Play[Any, Any], command: DraftCommand) -> None:
    shop = WORKSHOPS[table.board.ruleset.id]
    if isinstance(command, Undo):
        before = play.get(Draft, DRAFT).before
        if before is None:
            raise Refusal("There is nothing to undo.")
        then = await load_state(table.history, table.board.ruleset, before)
        Rewind(type="rewind", entry="").undo(play, then.state, before, table.version + 1)
    elif isinstance(command, UseMap):
        upload = await _upload(table, command.map) if command.map else None
        note(play, await asyncio.to_thread(command.lay, play, shop, upload))
    else:
        note(play, await asyncio.to_thread(command.build, play, shop))


async def _upload(table: LiveTable, map_id: str) -> Upload:
    found = select(maps.c.layout).filter_by(id=map_id, campaign_id=table.heading.campaign_id)
    if (row := await table.history.database.first(found)) is None:
        raise Unknown("There is no such map in this campaign.")
    upload: Upload = adapter(Upload).validate_json(row.layout)
    return upload


async def pin_changes(documents: Documents, play: Play[Any, Any]) -> None:
    """Store the rules data or the terrain that a command has put in place of the table's."""
    if play.rules is not play.board.rules:
        play.put(replace(play.get(Pinned, PINNED), rules=await documents.pin(play.rules)))
    if play.terrain is not play.board.terrain:
        digest = await documents.pin(play.terrain)
        play.put(replace(play.get(Pinned, PINNED), terrain=digest))
        play.put(replace(play.get(Draft, DRAFT), terrain=digest))
