"""The operating-system user that PostgreSQL runs as, since it refuses to run as root."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from app.store.cluster.errors import ClusterError

if sys.platform == "win32":
    DETACHED = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
else:
    import pwd

    DETACHED = 0


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


@dataclass(frozen=True)
class Account:
    """With no ids, the user who runs Sandtable."""

    uid: int | None = None
    gid: int | None = None

    def run(self, *command: str | Path, cluster: Path | None = None) -> subprocess.CompletedProcess[str]:
        """Run a program out of reach of the terminal's Ctrl+C, and of the caller's PostgreSQL and locale settings."""
        env = {name: value for name, value in os.environ.items() if not name.startswith(("PG", "SANDTABLE_"))}
        env |= {"LC_ALL": "C", "TZ": "UTC"}
        if cluster:
            env["PGDATA"] = str(cluster)
        # A file, because on Windows the server inherits pg_ctl's output and would hold a pipe open.
        with TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
            status = subprocess.call(
                command,
                cwd=cluster or os.sep,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                user=self.uid,
                group=self.gid,
                extra_groups=None if self.uid is None else [],
                start_new_session=True,
                creationflags=DETACHED,
            )
            output.seek(0)
            return subprocess.CompletedProcess(command, status, output.read())

    def can_enter(self, folder: Path) -> bool:
        return self.uid is None or self.run("/bin/sh", "-c", 'cd "$0"', folder).returncode == 0

    def take(self, folder: Path) -> None:
        """Become the owner of a folder that root made or restored, and of all that it holds."""
        if self.uid is not None and folder.stat().st_uid == 0:
            # The folder itself comes last, so an interrupted change is taken up again.
            for path in [*folder.rglob("*"), folder]:
                if not path.is_symlink():
                    shutil.chown(path, self.uid, self.gid)


def account_for(cluster: Path) -> Account:
    """Root drops to the cluster's owner, or for a new cluster to `postgres`, or failing that to `nobody`."""
    if not is_root():
        return Account()
    if cluster.exists() and (owner := cluster.stat()).st_uid != 0:
        return Account(owner.st_uid, owner.st_gid)
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            user = pwd.getpwnam(name)
            return Account(user.pw_uid, user.pw_gid)
    raise ClusterError("PostgreSQL does not run as root and there is no user `nobody`; run Sandtable as another user.")
