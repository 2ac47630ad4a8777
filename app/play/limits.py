"""How much, and how fast."""

import math
import time

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from app.rules.refusals import Refusal

COMMAND_BYTES = 64 * 1024
SHEETS_BYTES = 10 * 1024**2
SHEET_ROWS = 20_000
SHEET_COLUMNS = 200
CAMPAIGN_BYTES = 2 * 1024**3
UPLOAD_HEADROOM = 256 * 1024**2
"""For what a campaign's file holds besides its history."""
BURST_SECONDS = 2


def in_units(size: int) -> str:
    power = min(3, max(1, (size.bit_length() - 1) // 10))
    return f"{size / 1024**power:.0f} {' kMG'[power]}B"


class TooLarge(Refusal):
    pass


class TooFast(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} s.")
        self.seconds = seconds


class Throttle:
    """At most `amount` in any `seconds`, for each key. An amount of 0 lifts the limit."""

    def __init__(self, what: str, amount: int, seconds: int) -> None:
        self._what = what
        self._limit = RateLimitItemPerSecond(amount, seconds)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def hit(self, key: str) -> None:
        if self._limit.amount and not self._limiter.hit(self._limit, key):
            reset = self._limiter.get_window_stats(self._limit, key).reset_time
            raise TooFast(self._what, max(1, math.ceil(reset - time.time())))
