"""The backups that the private database gets unasked, in the data folder."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from sqlalchemy import select

from app.store.backup import SUFFIX, back_up
from app.store.database import Database
from app.store.disk import UNFINISHED, Disk
from app.store.schema import campaigns

KEPT = 7
"""Of each occasion."""
LOOK_SECONDS = 600

Occasion = Literal["daily", "before-upgrade", "before-restore"]

logger = logging.getLogger(__name__)


def stamp(now: datetime) -> str:
    return f"{now:%Y-%m-%d-%H%M%S}"


@dataclass
class Rotation:
    database: Database
    data_dir: Path
    trouble: str | None = None
    """Why today's backup could not be made."""

    @property
    def folder(self) -> Path:
        return self.data_dir.resolve() / "backups"

    def kept(self, occasion: Occasion) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob(f"{occasion}-????-??-??-??????{SUFFIX}"))

    async def make(self, occasion: Occasion, now: datetime, spare: Path | None = None) -> Path:
        """An old one goes only once the new one is on disk."""
        self.folder.mkdir(0o700, exist_ok=True)
        for abandoned in self.folder.glob(f"{occasion}-*{UNFINISHED}"):
            abandoned.unlink()
        path = self.folder / f"{occasion}-{stamp(now)}{SUFFIX}"
        older = [each for each in self.kept(occasion) if each not in (path, spare)]
        Disk(self.data_dir).require_room(older[-1].stat().st_size if older else 0)
        await back_up(self.database, path)
        for old in older[: 1 - KEPT]:
            old.unlink()
        return path

    async def see_to_today(self, now: datetime) -> None:
        """An empty database gets none, or a fresh start after a loss would push out the backups that can undo it."""
        due = not any(self.folder.glob(f"daily-{now:%Y-%m-%d}-*{SUFFIX}"))
        try:
            if due and await self.database.first(select(campaigns.c.id).limit(1)):
                await self.make("daily", now)
            self.trouble = None
        except Exception as error:
            if self.trouble != str(error):
                logger.warning("Today's backup could not be made, and will be tried again: %s", error)
            self.trouble = str(error)

    async def keep_daily(self) -> None:
        while True:
            await self.see_to_today(datetime.now(UTC))
            await asyncio.sleep(LOOK_SECONDS)
