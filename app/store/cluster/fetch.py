"""A program, `fetch.py MAJOR MARKER`: install conda-forge's PostgreSQL in the marker's folder, then write the marker.

It has a process of its own so that rattler's threads and memory stay out of the server.
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import filelock
import rattler


async def install(major: str, prefix: Path, cache: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


def main(major: str, marker: Path) -> None:
    prefix = marker.parent
    cache = prefix / "downloads"
    # What root installs, PostgreSQL's unprivileged user must be able to run.
    os.umask(0o022)
    with filelock.FileLock(prefix.with_suffix(".lock")):
        if marker.exists():
            return
        shutil.rmtree(prefix, ignore_errors=True)
        asyncio.run(install(major, prefix, cache))
        shutil.rmtree(cache, ignore_errors=True)
        marker.touch()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
