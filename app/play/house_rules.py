"""A campaign's house rules as they are stored, and as its tables get them."""

import asyncio
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import orjson
from sqlalchemy import Executable, select, update
from sqlalchemy.dialects.postgresql import insert

from app.play.table import LiveTable
from app.rules import referee
from app.rules.codec import FORMAT
from app.rules.game import Play
from app.rules.games import RULESETS
from app.rules.house.applying import Revision, require_needs, take_effect
from app.rules.house.books import RULEBOOKS
from app.rules.house.checking import NOT_SAVED
from app.rules.house.command import ApplyRules
from app.rules.house.edits import Edit, Edits, HouseRules
from app.rules.refusals import Forbidden, Malformed, Refusal
from app.rules.ruleset import Ruleset
from app.rules.undo import note_action
from app.store.database import Database
from app.store.schema import house_rules

T = TypeVar("T")
SHIPPED = HouseRules(RULEBOOKS)


@lru_cache(maxsize=16)
def _read(text: str) -> HouseRules:
    return HouseRules(RULEBOOKS, edits) if (edits := orjson.loads(text)) else SHIPPED


def _stored(campaign_id: str) -> Any:
    return select(house_rules.c.edits).filter_by(campaign_id=campaign_id)


def first_row(campaign_id: str, edits: Edits) -> Executable:
    row = insert(house_rules).values(campaign_id=campaign_id, format=FORMAT, edits=orjson.dumps(edits).decode())
    return row.on_conflict_do_nothing()


def imported(edits: Edits) -> dict[str, Edit]:
    """A file's are checked like any others. This blocks."""
    try:
        return dict(SHIPPED.with_all(edits).edits) if edits else {}
    except Refusal as refusal:
        reason = str(refusal).removeprefix(NOT_SAVED)
        raise Malformed(f"That campaign's house rules cannot be played, so nothing was imported. {reason}") from None


async def house_rules_of(database: Database, campaign_id: str) -> HouseRules:
    row = await database.first(_stored(campaign_id))
    return _read(row.edits) if row else SHIPPED


async def change(database: Database, campaign_id: str, edit: Callable[[HouseRules], tuple[HouseRules, T]]) -> T:
    """One edit at a time, so that each is checked against what the last one left."""
    async with database.transaction() as connection:
        await connection.execute(first_row(campaign_id, {}))
        before = (await connection.execute(_stored(campaign_id).with_for_update())).scalar_one()
        after, result = await asyncio.to_thread(edit, _read(before))
        text = orjson.dumps(after.edits).decode()
        await connection.execute(update(house_rules).filter_by(campaign_id=campaign_id).values(edits=text))
    return result


async def option_defaults(database: Database, campaign_id: str) -> dict[str, dict[str, bool]]:
    """By ruleset, the options that the campaign has set."""
    house = await house_rules_of(database, campaign_id)
    return {key: house.options(ruleset) for key, ruleset in RULESETS.items()}


async def rules_for(
    database: Database,
    campaign_id: str,
    ruleset: Ruleset[Any, Any],
    preset: referee.Preset,
    flipped: Mapping[str, bool],
) -> Any:
    """A new table's. The campaign's options come before the preset's, and `flipped` before both."""
    house = await house_rules_of(database, campaign_id)
    options = referee.choose_options(ruleset, preset, house.options(ruleset) | dict(flipped))
    return await asyncio.to_thread(house.rules, ruleset, options) if house.edits else ruleset.rules(options)


async def apply_rules(table: LiveTable, play: Play[Any, Any], command: ApplyRules) -> None:
    if not play.actor.refereed:
        raise Forbidden("This table has no referee, so it keeps the rules that it began with.")
    play.require_umpire("apply house rules")
    revision = Revision(await house_rules_of(table.history.database, table.heading.campaign_id), play, command.options)

    def resolve() -> None:
        revision.require_possible(command.rules)
        take_effect(play, revision)
        note_action(play, table.version + 1)

    await asyncio.to_thread(resolve)


def require_playable(table: LiveTable, play: Play[Any, Any]) -> None:
    require_needs(SHIPPED.book_of(table.board.ruleset), play, table.heading.name)
