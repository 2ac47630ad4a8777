"""A new table, made ready to be written: from a scenario, or by another table in the course of play."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
from sqlalchemy import Executable, insert, literal, select

from app.ids import new_id
from app.play.table import Heading
from app.rules import referee
from app.rules.audience import Actor
from app.rules.codec import encode
from app.rules.dice.roller import Dice
from app.rules.game import Board, Offshoot, Play
from app.rules.games import RULESETS
from app.rules.geometry.picture import picture_of
from app.rules.offshoots import Origin, branch
from app.rules.state import State
from app.rules.table import Pinned
from app.store.committer import Commit
from app.store.documents import Documents
from app.store.schema import sittings, tables


@dataclass(frozen=True)
class Opening:
    rows: list[Executable]
    commit: Commit


def new_commit(table_id: str, version: int, play: Play[Any, Any], command: str, key: bytes) -> Commit:
    return Commit(
        table_id=table_id,
        version=version,
        seat_id=play.actor.seat,
        key=key,
        reads=play.actor.reads,
        command=command,
        faces=play.dice.rolled,
        changes=encode(play.changes),
        finished=play.finished,
        log=play.logged,
    )


async def open_table(
    documents: Documents,
    board: Board[Any, Any],
    actor: Actor,
    row: Mapping[str, Any],
    command: Mapping[str, Any],
    set_up: Callable[[Play[Any, Any]], None],
) -> Opening:
    play: Play[Any, Any] = Play(board, actor, Dice(secrets.randbelow), new_id, {})
    play.put(Pinned(rules=await documents.pin(board.rules), terrain=await documents.pin(board.terrain)))
    await asyncio.to_thread(set_up, play)
    commit = new_commit(row["id"], 0, play, orjson.dumps({"type": "set_up", **command}).decode(), b"")
    picture = picture_of(board.terrain)
    return Opening([insert(tables).values(ruleset=board.ruleset.id, picture=picture and picture.digest, **row)], commit)


async def open_offshoot(documents: Documents, trunk: Heading, actor: Actor, offshoot: Offshoot) -> Opening:
    """It has a referee if the table that opens it has, and that table's players keep their sides."""
    ruleset = RULESETS[offshoot.ruleset]
    scenario, rules, terrain = branch(ruleset).plan(offshoot.order)

    def set_up(play: Play[Any, Any]) -> None:
        play.put(Origin(table=trunk.id, name=trunk.name))
        referee.brief(play, scenario)
        branch(ruleset).muster(play, offshoot.order)

    row = {"id": offshoot.id, "name": scenario.name, "scenario": scenario.id}
    row_here = row | {"campaign_id": trunk.campaign_id, "refereed": trunk.refereed}
    board = Board(ruleset, rules, terrain, State())
    opening = await open_table(documents, board, actor, row_here, {"scenario": scenario.id}, set_up)
    players = select(literal(offshoot.id), sittings.c.seat_id, sittings.c.side).where(
        sittings.c.table_id == trunk.id, sittings.c.side.in_([side.id for side in scenario.sides])
    )
    opening.rows.append(insert(sittings).from_select(["table_id", "seat_id", "side"], players))
    return opening
