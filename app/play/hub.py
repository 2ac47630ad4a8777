"""The tables that this server has in memory."""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from secrets import token_bytes
from typing import Any

from sqlalchemy import Executable, select
from sqlalchemy.exc import IntegrityError

from app.ids import new_id
from app.play.commands import CommandPath, Plays
from app.play.house_rules import rules_for
from app.play.limits import BURST_SECONDS, Throttle
from app.play.news import News
from app.play.opening import new_commit, open_table
from app.play.seats import Seat, actor_for
from app.play.summaries import keep_summaries
from app.play.table import Heading, LiveTable, load_state
from app.play.watcher import TRY_AGAIN
from app.rules import referee
from app.rules.game import Board, Play
from app.rules.games import ROSTER, RULESETS
from app.rules.lending import seal
from app.rules.refusals import Refusal, Unknown
from app.rules.ruleset import Ruleset, Scenario
from app.rules.state import State
from app.rules.table import Pinned
from app.store.committer import Committer
from app.store.database import Database
from app.store.documents import Documents
from app.store.history import History
from app.store.schema import campaigns, tables

IDLE_SECONDS = 300


class Hub:
    def __init__(self, database: Database, rate_limit: int) -> None:
        self.database = database
        throttle = Throttle("commands", rate_limit * BURST_SECONDS, BURST_SECONDS)
        self._committer = Committer(database)
        self.documents = Documents(database)
        self.commands = CommandPath(self._committer, throttle, self.documents, self)
        self.news = News()
        self._tables: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}

    async def create(
        self,
        campaign_id: str,
        gm: Seat,
        game: tuple[Ruleset[Any, Any], Scenario],
        name: str | None = None,
        preset: referee.Preset = "basic",
        options: Mapping[str, bool] | None = None,
        *,
        refereed: bool = True,
    ) -> str:
        ruleset, scenario = game
        rules = await rules_for(self.database, campaign_id, ruleset, preset, options or {})
        board = Board(ruleset, rules, ruleset.terrain(scenario.id), State())
        table_id = new_id()
        row = {"id": table_id, "campaign_id": campaign_id, "name": name or scenario.name, "scenario": scenario.id}
        opening = await open_table(
            self.documents,
            board,
            actor_for(gm, (), None),
            row | {"refereed": refereed, "roster": game == ROSTER},
            {"scenario": scenario.id, "preset": preset, "options": options or {}},
            partial(referee.set_up, scenario=scenario),
        )
        await self._committer.write_together([opening.commit], opening.rows)
        return table_id

    async def open(
        self,
        board: Board[Any, Any],
        gm: Seat,
        row: Mapping[str, Any],
        set_up: Callable[[Play[Any, Any]], None],
        rows: Sequence[Executable],
        others: Plays | None = None,
    ) -> None:
        """A table that a GM has built. `rows` are written with it, and so is what `set_up` does to `others`."""
        opening = await open_table(self.documents, board, actor_for(gm, (), None), row, {}, set_up)
        plays, commits = others or {}, [opening.commit]
        for table, play in plays.items():
            seal(play, table.version + 1)
            commits.append(
                new_commit(table.heading.id, table.version + 1, play, opening.commit.command, token_bytes(16))
            )
            table.in_doubt = True
        if not await self._committer.write_together(commits, [*opening.rows, *rows]):
            raise Refusal("The roster has just changed. Try again.")
        for table in plays:
            await table.catch_up()
        self.news.stir(row["campaign_id"])

    async def roster(self, campaign_id: str, seat: Seat) -> LiveTable:
        """The campaign's one table between fights, made when it is first wanted."""
        kept = select(tables.c.id).where(tables.c.campaign_id == campaign_id, tables.c.roster)
        if not (rows := await self.database.all(kept)):
            with suppress(IntegrityError):
                await self.create(campaign_id, seat, ROSTER)
            rows = await self.database.all(kept)
        return await self.table(rows[0].id)

    async def table(self, table_id: str) -> LiveTable:
        if table_id in self._loading or table_id not in self._tables:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            return await asyncio.shield(self._loading[table_id])
        table = self._tables[table_id]
        table.used = time.monotonic()
        if table.in_doubt:
            async with table.lock:
                await table.catch_up()
        return table

    async def _load(self, table_id: str) -> LiveTable:
        try:
            row = await self.database.first(
                select(tables, campaigns.c.name.label("campaign_name")).join(campaigns).where(tables.c.id == table_id)
            )
            if row is None:
                raise Unknown("There is no such table.")
            ruleset, history = RULESETS[row.ruleset], History(self.database, table_id)
            loaded = await load_state(history, ruleset)
            [pinned] = loaded.state.all(Pinned)
            rules = await self.documents.get(ruleset.rules_type, pinned.rules)
            terrain = await self.documents.get(ruleset.terrain_type, pinned.terrain)
            heading = Heading(
                id=table_id,
                name=row.name,
                campaign_id=row.campaign_id,
                campaign_name=row.campaign_name,
                refereed=row.refereed,
                roster=row.roster,
                stage=row.stage,
            )
            # Listed before its seats are read, so that a revocation meanwhile reaches it.
            table = self._tables[table_id] = LiveTable(
                heading, history, Board(ruleset, rules, terrain, loaded.state), loaded
            )
            table.news, table.documents = self.news, self.documents
            await self._refresh_seats(table)
            return table
        finally:
            del self._loading[table_id]

    def _of(self, campaign_id: str) -> list[LiveTable]:
        return [table for table in self._tables.values() if table.heading.campaign_id == campaign_id]

    def in_memory(self, campaign_id: str) -> dict[str, LiveTable]:
        return {table.heading.id: table for table in self._of(campaign_id)}

    def online(self, campaign_id: str) -> set[str]:
        return {seat for table in self._of(campaign_id) for seat in table.online} | self.news.present(campaign_id)

    async def seats_changed(self, campaign_id: str) -> None:
        self.news.stir(campaign_id)
        await asyncio.gather(*map(self._refresh_seats, self._of(campaign_id)))

    async def _refresh_seats(self, table: LiveTable) -> None:
        try:
            await table.refresh_seats()
        except Exception:
            # Who may see what is now in doubt, so nobody goes on with this copy.
            self._tables.pop(table.heading.id, None)
            for watcher in table.watchers:
                watcher.close(TRY_AGAIN)
            raise

    def disconnect(self, seat_ids: Collection[str], code: int) -> None:
        self.news.recheck(seat_ids)
        for table in self._tables.values():
            for watcher in table.watchers:
                if watcher.actor.seat in seat_ids:
                    watcher.close(code)

    def evict_idle(self, idle_since: float) -> None:
        for table_id, table in list(self._tables.items()):
            if table.used < idle_since and not table.watchers and not table.lock.locked():
                del self._tables[table_id]

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 5)
            before = set(self._tables.values())
            self.evict_idle(time.monotonic() - IDLE_SECONDS)
            await keep_summaries(self.database, before - set(self._tables.values()))
            del before

    async def finish(self) -> None:
        """Let commits and snapshots that are under way end."""
        for table in list(self._tables.values()):
            async with table.lock:
                if table.saving:
                    await table.saving
        await keep_summaries(self.database, list(self._tables.values()))
