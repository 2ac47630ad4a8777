"""Finding PostgreSQL's programs: installed ones, or else conda-forge's."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from app.store.cluster.account import Account
from app.store.cluster.errors import ClusterError, last_complaint
from app.store.cluster.folder import default_data_dir, make_folder

OLDEST_MAJOR = 15
FETCHED_MAJOR = 18
USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Program Files/PostgreSQL/*/bin",
)


def find_binaries(account: Account, major: int | None) -> Path:
    """The folder of programs for a cluster of this major version, or for a new cluster."""
    installed = {found: folder for folder in reversed([*installed_folders()]) if (found := major_in(folder, account))}
    if major is None:
        major = max((found for found in installed if found >= OLDEST_MAJOR), default=FETCHED_MAJOR)
    return installed.get(major) or fetched(account, major)


def installed_folders() -> Iterator[Path]:
    if pg_ctl := shutil.which("pg_ctl"):
        yield Path(pg_ctl).resolve().parent
    if (pg_config := shutil.which("pg_config")) and (answer := Account().run(pg_config, "--bindir")).returncode == 0:
        yield Path(answer.stdout.strip())
    for pattern in USUAL_FOLDERS:
        yield from Path(Path(sys.base_prefix).anchor).glob(pattern)


def major_in(folder: Path, account: Account) -> int | None:
    """None where there are only client programs, or the account cannot run the server."""
    with suppress(OSError):
        if version := re.search(r"\(PostgreSQL\) (\d+)", account.run(folder / "postgres", "--version").stdout):
            return int(version[1])
    return None


def fetched(account: Account, major: int) -> Path:
    """conda-forge's build, kept in the default data folder so that all of a user's data folders share one download."""
    prefix = default_data_dir() / f"postgresql-{major}"
    marker = prefix / "complete"
    remedy = f"install PostgreSQL {major}, or set SANDTABLE_DATABASE_URL to a database of your own"
    if not marker.exists():
        make_folder(prefix.parent)
        print(f"Fetching PostgreSQL {major} from conda-forge into {prefix} (once, about 40 MB)...", file=sys.stderr)
        command = [sys.executable, "-P", str(Path(__file__).with_name("fetch.py")), str(major), str(marker)]
        fetch = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
        if not marker.exists():
            raise ClusterError(
                f"PostgreSQL could not be fetched ({last_complaint(fetch.stderr)}); connect to the internet, {remedy}."
            )
    folder = prefix / ("Library/bin" if sys.platform == "win32" else "bin")
    if major_in(folder, account) != major:
        raise ClusterError(f"The PostgreSQL in {prefix} does not run; delete that folder to fetch it again, {remedy}.")
    return folder
