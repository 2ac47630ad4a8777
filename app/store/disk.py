"""Room on the disk, and writing a file whole or not at all."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from app.rules.refusals import Refusal
from app.store.cluster.control import flush_folder

RESERVE = 512 * 1024 * 1024
"""A full disk would stop every game."""
UNFINISHED = ".unfinished"


class DiskFull(Refusal):
    pass


@dataclass(frozen=True)
class Disk:
    data_dir: Path | None
    """None when the database is not the private one."""

    def require_room(self, size: int = 0) -> None:
        if self.data_dir and shutil.disk_usage(self.data_dir).free < RESERVE + size:
            raise DiskFull("The server's disk is nearly full. The host must free some space first.")


@asynccontextmanager
async def written_whole(path: Path) -> AsyncIterator[IO[bytes]]:
    """A file that only its owner can read, and that has its name only once all of it is on disk."""
    descriptor, name = mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=UNFINISHED)
    unfinished = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            await asyncio.to_thread(os.fsync, descriptor)
        await asyncio.to_thread(unfinished.replace, path)
    finally:
        await asyncio.to_thread(unfinished.unlink, missing_ok=True)
    await asyncio.to_thread(flush_folder, path.parent)
