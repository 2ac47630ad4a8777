"""Exact chances for the sum of like dice."""

from functools import lru_cache
from itertools import accumulate


@lru_cache(maxsize=256)
def ways(count: int, sides: int = 6) -> tuple[int, ...]:
    """How many rolls give each total, from 0 up."""
    totals = [1]
    for _ in range(count):
        running = list(accumulate(totals + [0] * sides, initial=0))
        totals = [running[total] - running[max(0, total - sides)] for total in range(len(totals) + sides)]
    return tuple(totals)


def chances(count: int, sides: int = 6) -> dict[int, float]:
    return {total: number / sides**count for total, number in enumerate(ways(count, sides)) if number}


def at_least(total: int, count: int, sides: int = 6) -> float:
    rolls: int = sides**count
    return sum(ways(count, sides)[max(0, total) :]) / rolls
