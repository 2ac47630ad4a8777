"""A scenario as one file to share: a ZIP archive.

scenario.json           the `ScenarioFile`
pictures/DIGEST.webp    the picture under its map, if it has one
"""

import asyncio
import io
import re
import secrets
from contextlib import suppress
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import orjson
from pydantic import BaseModel, Field
from sqlalchemy import insert, select

from app.campaigns.archive.maps import MapRecord, picture_name, unpacked
from app.campaigns.campaigns import Membership
from app.campaigns.drafts import Plan, as_it_stands, begin, make_draft, workshop
from app.campaigns.maps import DECODER, LISTED
from app.campaigns.names import Name
from app.campaigns.size import require_room
from app.ids import new_id
from app.play.house_rules import SHIPPED
from app.play.hub import Hub
from app.play.seats import actor_for
from app.play.table import LiveTable
from app.rules import games, referee
from app.rules.audience import ALL, GMS, ONLOOKERS, REFEREE, REFEREES, Audience
from app.rules.building import hexes, measured
from app.rules.building.commands import Briefing
from app.rules.building.copying import OF_ONE_TABLE, unowned
from app.rules.building.shops import WORKSHOPS
from app.rules.codec import adapter, decode, encode
from app.rules.command import Id
from app.rules.dice.roller import Dice
from app.rules.game import Play
from app.rules.geometry.hexmap import HexMap
from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.picture import picture_of
from app.rules.refusals import Malformed, Refusal
from app.rules.table import Side
from app.rules.views import LiveView
from app.store.database import Database
from app.store.schema import maps
from app.store.zips import Archive, damaged

KIND = "sandtable-scenario"
VERSION = 1
"""Raise it with any change to this layout, or to `codec.FORMAT`."""
MANIFEST = "scenario.json"
SUFFIX = ".scenario"
MOST_ENTITIES = 30_000
LONGEST_MANIFEST = 32 * 1024**2

_SIDE_ID = re.compile(r"[\w-]{1,64}")


class ScenarioFile(BaseModel):
    kind: str = KIND
    version: int = VERSION
    name: Name
    briefing: Briefing
    ruleset: Id
    map: MapRecord | None
    rules: dict[str, Any]
    terrain: dict[str, Any]
    entities: dict[Id, tuple[str, dict[str, Any]]] = Field(max_length=MOST_ENTITIES)


async def packed(database: Database, table: LiveTable) -> bytes:
    """With its own rules data, and nothing of the campaign's people."""
    workshop(table)
    plan, row = as_it_stands(table), None
    if picture := picture_of(plan.terrain):
        kept = select(maps).filter_by(campaign_id=table.heading.campaign_id, digest=picture.digest)
        row = await database.first(kept.where(LISTED))

    def pack() -> bytes:
        manifest = ScenarioFile(
            name=plan.name,
            briefing=plan.briefing,
            ruleset=plan.ruleset.id,
            map=MapRecord(name=row.name, layout=orjson.loads(row.layout)) if row else None,
            rules=adapter(plan.ruleset.rules_type).dump_python(plan.rules, mode="json"),
            terrain=adapter(plan.ruleset.terrain_type).dump_python(plan.terrain, mode="json"),
            entities=orjson.loads(
                encode({each.id: unowned(each) for each in plan.entities if each.kind not in OF_ONE_TABLE})
            ),
        )
        with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            if row:
                archive.writestr(picture_name(row.digest), row.picture, ZIP_STORED)
        return out.getvalue()

    return await asyncio.to_thread(pack)


async def import_scenario(hub: Hub, member: Membership, file: IO[bytes]) -> str:
    """It becomes a saved scenario."""
    member.require_gm()
    plan, row = await asyncio.get_running_loop().run_in_executor(DECODER, _read, file, member)
    if row and await hub.database.first(
        select(maps.c.id).filter_by(campaign_id=member.campaign.id, digest=row["digest"]).where(LISTED)
    ):
        row = None
    await require_room(hub.database, member.campaign.id, len(row["picture"]) if row else 0)
    return await make_draft(hub, member, plan, "scenario", [insert(maps).values(row)] if row else [])


def _read(file: IO[bytes], member: Membership) -> tuple[Plan, dict[str, Any] | None]:
    archive = Archive(file, f"scenario. Choose a file that Share made, ending in {SUFFIX}")
    if any(each.filename == MANIFEST and each.file_size > LONGEST_MANIFEST for each in archive.zip.infolist()):
        raise damaged("the scenario")
    text = archive.manifest(MANIFEST, KIND, VERSION)
    with archive.checking("the scenario"):
        found = ScenarioFile.model_validate_json(text)
        if found.ruleset not in WORKSHOPS:
            raise Malformed(f"{found.name} is a game of {found.ruleset}, which this Sandtable lacks: upgrade it.")
        ruleset = games.RULESETS[found.ruleset]
        entities = decode(referee.kinds(ruleset), orjson.dumps(found.entities).decode())
        plan = Plan(
            name=found.name,
            briefing=found.briefing,
            ruleset=ruleset,
            rules=adapter(ruleset.rules_type).validate_python(found.rules),
            terrain=adapter(ruleset.terrain_type).validate_python(found.terrain),
            entities=[unowned(each) for key, each in entities.items() if each and each.id == key],
        )
        picture = picture_of(plan.terrain)
        if len(plan.entities) < len(entities) or (picture and picture.digest) != (
            found.map and found.map.layout.digest
        ):
            raise ValueError
    SHIPPED.require_within_limits(plan.ruleset, plan.rules)
    try:
        _rehearse(plan, member)
    except Exception:
        raise damaged("its map or its forces") from None
    return plan, unpacked(archive, found.map, member.campaign.id) if found.map else None


def _rehearse(plan: Plan, member: Membership) -> None:
    """Each part may be well formed and the whole not: do what a table would, and see whether anything raises."""
    if isinstance(plan.terrain, MeasuredMap):
        measured.check(plan.terrain).sightline((0, 0), (1, 1))
    elif isinstance(plan.terrain, HexMap) and hexes.fitted(plan.terrain) != plan.terrain:
        raise ValueError
    sides = [each.id for each in plan.entities if isinstance(each, Side)]
    if (
        len(sides) < 2
        or not all(_SIDE_ID.fullmatch(side) for side in sides)
        or {ALL, GMS, REFEREES, ONLOOKERS} & {*sides}
    ):
        raise ValueError
    board, gm = plan.board(), actor_for(member.seat, (), None)
    play: Play[Any, Any] = Play(board, gm, Dice(secrets.randbelow), new_id, {})
    plan.lay_out(play)
    if isinstance(plan.terrain, HexMap):
        measured.require_all_on(play, plan.terrain.grid.axial.__contains__)
    WORKSHOPS[plan.ruleset.id].check(play)
    board.state.apply(play.changes)
    for audience in (REFEREE, *(Audience.of([side]) for side in sides)):
        LiveView(board, audience)
    play = Play(plan.board(), gm, Dice(secrets.randbelow), new_id, {})
    # A scenario may be shared before it is ready.
    with suppress(Refusal):
        begin(plan, play)
        referee.actions(play)
