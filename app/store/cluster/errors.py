"""What can go wrong with the private database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class ClusterError(Exception):
    """The message is one plain sentence that includes the remedy."""


class FolderInUse(ClusterError):
    """Another live Sandtable holds the data folder's lock."""


@contextmanager
def explaining_os_errors(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ClusterError(
            f"Sandtable cannot use {error.filename or data_dir} ({error.strerror or error}); "
            "run it as the user who owns that folder, or choose another with --data-dir."
        ) from error


def last_complaint(output: str) -> str:
    """The line of a program's output that best says why it failed."""
    lines = output.strip().splitlines() or ["it gave no reason"]
    complaints = [line for line in lines if any(mark in line for mark in ("FATAL:", "PANIC:", "error:"))]
    return (complaints or lines)[-1].strip().rstrip(".")
