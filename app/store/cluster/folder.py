"""The data folder: where it is, who may enter it, and its lock."""

from contextlib import AbstractContextManager
from pathlib import Path

import filelock
import platformdirs

from app.store.cluster.account import Account, is_root
from app.store.cluster.errors import ClusterError, FolderInUse


def default_data_dir() -> Path:
    # Root's home is closed to the user that PostgreSQL runs as.
    return Path("/var/lib/sandtable") if is_root() else platformdirs.user_data_path("sandtable", appauthor=False)


def make_folder(folder: Path) -> None:
    """Create what is missing of a path. Whatever root's umask, PostgreSQL's user can pass through the new folders."""
    for path in [*reversed(folder.parents), folder]:
        if not path.is_dir():
            path.mkdir(0o700, exist_ok=True)
            if is_root():
                path.chmod(0o755)


def admit(account: Account, data_dir: Path) -> None:
    """See that the account can enter the data folder. Only an empty one is ours to open up, and never its parents."""
    if account.can_enter(data_dir):
        return
    closed = next(path for path in [*reversed(data_dir.parents), data_dir] if not account.can_enter(path))
    if closed != data_dir or any(data_dir.iterdir()):
        raise ClusterError(
            f"PostgreSQL does not run as root, and its unprivileged user cannot enter {closed}; "
            f"choose a --data-dir outside it, such as {default_data_dir()}, or run Sandtable as an ordinary user."
        )
    data_dir.chmod(data_dir.stat().st_mode | 0o011)


def lock(data_dir: Path) -> AbstractContextManager[object]:
    """The operating system drops this lock when its holder dies, so holding it proves that no other server lives."""
    try:
        return filelock.FileLock(data_dir / "sandtable.lock", mode=0o600, thread_local=False).acquire(blocking=False)
    except filelock.Timeout:
        raise FolderInUse(
            f"Another Sandtable is using {data_dir}; stop it, or choose another folder with --data-dir."
        ) from None
