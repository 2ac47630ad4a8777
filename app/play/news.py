"""Waking the dashboards that are open on a campaign. With none open, a table's commit costs one look-up here."""

import asyncio
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

TICK_SECONDS = 0.25


class Follower:
    """One open dashboard."""

    def __init__(self, seat_id: str) -> None:
        self.seat_id = seat_id
        self._tables: set[str] = set()
        self._everything = False
        self._woken = asyncio.Event()

    def stir(self, table_id: str | None) -> None:
        if table_id is None:
            self._everything = True
            self._woken.set()
            return
        if not self._tables:
            # On the clock's own ticks: a delay counted from the first commit would date one that was hidden.
            asyncio.get_running_loop().call_later(-time.monotonic() % TICK_SECONDS, self._woken.set)
        self._tables.add(table_id)

    async def stirred(self) -> set[str] | None:
        """The tables in memory at which something may have changed, or None if anything may have."""
        await self._woken.wait()
        self._woken.clear()
        stirred = None if self._everything else self._tables
        self._tables, self._everything = set(), False
        return stirred


class News:
    def __init__(self) -> None:
        self._followers: dict[str, list[Follower]] = {}

    def stir(self, campaign_id: str, table_id: str | None = None) -> None:
        """Name the table if only its state, or who is at it, has changed."""
        for follower in self._followers.get(campaign_id, ()):
            follower.stir(table_id)

    def recheck(self, seat_ids: Collection[str]) -> None:
        """Their dashboards must show again that they are signed in."""
        for followers in self._followers.values():
            for follower in followers:
                if follower.seat_id in seat_ids:
                    follower.stir(None)

    def present(self, campaign_id: str) -> set[str]:
        return {follower.seat_id for follower in self._followers.get(campaign_id, ())}

    @contextmanager
    def following(self, campaign_id: str, seat_id: str) -> Iterator[Follower]:
        follower = Follower(seat_id)
        self.stir(campaign_id)
        self._followers.setdefault(campaign_id, []).append(follower)
        try:
            yield follower
        finally:
            self._followers[campaign_id].remove(follower)
            if not self._followers[campaign_id]:
                del self._followers[campaign_id]
            self.stir(campaign_id)
