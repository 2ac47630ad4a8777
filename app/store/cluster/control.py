"""Creating, starting and stopping a cluster with PostgreSQL's own programs."""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from app.store.cluster import access
from app.store.cluster.account import Account
from app.store.cluster.errors import ClusterError, last_complaint
from app.store.cluster.postmaster import clear_stale_locks, live_postmaster

LOG = "server.log"
# Recovery after a power cut, or a last checkpoint, can outlast pg_ctl's own minute on a slow disk.
PATIENCE = "--timeout=600"
shell_line = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


@dataclass(frozen=True)
class Cluster:
    folder: Path
    binaries: Path
    account: Account

    def create(self) -> None:
        """Build the cluster under another name, so that an interrupted initdb leaves nothing that looks like one."""
        data_dir = self.folder.parent
        for abandoned in data_dir.glob("postgres.unfinished-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        staging = Path(mkdtemp(prefix="postgres.unfinished-", dir=data_dir))
        self.account.take(staging)
        options = ["--encoding=UTF8", "--locale=C", *access.initdb_options(self.folder)]
        initdb = self.account.run(self.binaries / "initdb", *options, cluster=staging)
        if initdb.returncode:
            raise ClusterError(
                f"PostgreSQL could not create its files ({last_complaint(initdb.stdout)}); "
                f"check that {data_dir} is on a local disk with free space, or choose another --data-dir."
            )
        staging.rename(self.folder)
        flush_folder(data_dir)

    def start(self) -> None:
        clear_stale_locks(self.folder)
        self.account.take(self.folder)
        # A restored copy may have a wider mode, which PostgreSQL refuses.
        self.folder.chmod(0o700)
        log = self.folder / LOG
        if log.exists():
            log.replace(log.with_suffix(".previous.log"))
        settings = access.listening_settings(self.folder, self.account)
        # pg_ctl hands its paths to a shell as they are, so the only ones it gets are quoted here.
        options = shell_line(["-D", str(self.folder), *(f"--{name}={value}" for name, value in settings.items())])
        pg_ctl = self._pg_ctl("start", f"--log={LOG}", f"--options={options}")
        if pg_ctl.returncode:
            output = log.read_text("utf-8", errors="replace") if log.exists() else pg_ctl.stdout
            raise ClusterError(f"PostgreSQL did not start ({last_complaint(output)}); see {log} for what to put right.")

    def stop(self) -> None:
        if (postmaster := live_postmaster(self.folder)) is None:
            return
        pg_ctl = self._pg_ctl("stop", "--mode=fast")
        if live_postmaster(self.folder):
            raise ClusterError(
                f"PostgreSQL did not stop ({last_complaint(pg_ctl.stdout)}); "
                f"end the process named in {self.folder / 'postmaster.pid'}."
            )
        access.remove_socket_dir(self.folder, postmaster)

    def _pg_ctl(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self.account.run(self.binaries / "pg_ctl", "--wait", PATIENCE, *arguments, cluster=self.folder)


def flush_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows cannot open a folder for this."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
