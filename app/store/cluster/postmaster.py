"""Reading postmaster.pid, and telling whether the process that it names still serves the cluster."""

from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Postmaster:
    port: int
    socket_dir: Path | None
    ready: bool


def live_postmaster(cluster: Path) -> Postmaster | None:
    try:
        lines = (cluster / "postmaster.pid").read_text("utf-8", errors="replace").splitlines()
        # PostgreSQL writes the first five lines at once, and the rest as it starts up.
        pid, port, socket_dir = int(lines[0]), int(lines[3]), lines[4]
    except (FileNotFoundError, IndexError, ValueError):
        return None
    if not serves(pid, cluster):
        return None
    return Postmaster(port, Path(socket_dir) if socket_dir else None, ready=lines[-1].strip() == "ready")


def serves(pid: int, cluster: Path) -> bool:
    """A live pid proves nothing: pids are reused, and a copied folder's file names the original's server."""
    try:
        process = psutil.Process(pid)
        if not process.name().startswith(("postgres", "postmaster")) or process.status() == psutil.STATUS_ZOMBIE:
            return False
        try:
            return Path(process.cwd()) == cluster
        except psutil.AccessDenied:
            # In a container, root may not see the working folder of another user's process.
            return str(cluster) in process.cmdline()
    except psutil.Error:
        return False


def clear_stale_locks(cluster: Path) -> None:
    """PostgreSQL would take any live process with the recorded pid for a rival, and refuse to start."""
    for path in [cluster / "postmaster.pid", *cluster.glob(".s.PGSQL.*")]:
        path.unlink(missing_ok=True)
