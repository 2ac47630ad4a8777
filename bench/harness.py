"""What the benchmarks share."""

import math
import time
from collections import defaultdict
from contextlib import contextmanager

from tests.support.server import Server, reachable_folder


@contextmanager
def running_server():
    with reachable_folder() as folder, Server("--data-dir", folder) as server:
        yield server


def summary(seconds):
    ordered = sorted(seconds)
    figures = (f"p{rank} {1000 * ordered[math.ceil(rank / 100 * len(ordered)) - 1]:6.1f} ms" for rank in (50, 95, 99))
    return f"{'   '.join(figures)}   n={len(ordered)}"


class Timings:
    def __init__(self):
        self._seconds = defaultdict(list)

    @contextmanager
    def of(self, name):
        start = time.perf_counter()
        yield
        self._seconds[name].append(time.perf_counter() - start)

    def report(self):
        for name, seconds in self._seconds.items():
            print(f"{name:<44}{summary(seconds)}")
