"""The private database from a server's start to its exit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL

from app.store.cluster.access import is_reachable, url_of
from app.store.cluster.account import account_for
from app.store.cluster.binaries import find_binaries
from app.store.cluster.control import Cluster
from app.store.cluster.errors import ClusterError, explaining_os_errors
from app.store.cluster.folder import admit, lock, make_folder
from app.store.cluster.postmaster import live_postmaster


@contextmanager
def private_database(data_dir: Path) -> Iterator[URL]:
    """Lock the data folder and run its cluster, which is created on first use."""
    data_dir = data_dir.resolve()
    with ExitStack() as on_exit:
        with explaining_os_errors(data_dir):
            folder = cluster_folder(data_dir)
            account = account_for(folder)
            make_folder(data_dir)
            admit(account, data_dir)
            on_exit.enter_context(lock(data_dir))
            major = major_of(folder)
            cluster = Cluster(folder, find_binaries(account, major), account)
            if major is None:
                cluster.create()
            on_exit.callback(cluster.stop)
            # The lock is ours, so a PostgreSQL that runs here was left by a crash.
            orphan = live_postmaster(folder)
            if not (orphan and is_reachable(orphan)):
                cluster.stop()
                cluster.start()
        yield running_database(data_dir)


def running_database(data_dir: Path) -> URL:
    """The address of the cluster that a live server runs in this data folder."""
    with explaining_os_errors(data_dir):
        folder = cluster_folder(data_dir)
        postmaster = live_postmaster(folder)
        if not (postmaster and is_reachable(postmaster)):
            raise ClusterError(f"No database is running in {data_dir}; try again once Sandtable has started there.")
        return url_of(folder, postmaster)


def cluster_folder(data_dir: Path) -> Path:
    return (data_dir / "postgres").resolve()


def major_of(folder: Path) -> int | None:
    """The major version of PostgreSQL that made the cluster, if there is one."""
    if not folder.exists():
        return None
    try:
        return int((folder / "PG_VERSION").read_text())
    except (FileNotFoundError, ValueError):
        raise ClusterError(
            f"{folder} is not a PostgreSQL cluster; restore it from a backup, or move it away to start afresh."
        ) from None
