"""Limits on guessing passwords, and on the memory that checking them takes."""

import math
import time
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from tidenet.errors import Throttled

PER_ACCOUNT = parse("10 per 15 minutes")
PER_ADDRESS = parse("100 per 15 minutes")
HASHES_AT_ONCE = 2

T = TypeVar("T")


class Throttle:
    def __init__(self) -> None:
        self._attempts = MovingWindowRateLimiter(MemoryStorage())
        self._hashing = CapacityLimiter(HASHES_AT_ONCE)

    def count(self, limit: RateLimitItem, key: str) -> None:
        """Called before the check, so that attempts sent all at once gain nothing."""
        if not self._attempts.hit(limit, key):
            free_at = self._attempts.get_window_stats(limit, key).reset_time
            seconds = max(1, math.ceil(free_at - time.time()))
            minutes = math.ceil(seconds / 60)
            remedy = f"Try again in {minutes} min, or ask an admin for a password link."
            raise Throttled("password", "There have been too many attempts.", remedy, seconds)

    def forgive(self, key: str) -> None:
        self._attempts.clear(PER_ACCOUNT, key)

    async def hashing(self, work: Callable[[], T]) -> T:
        """Those who wait for their turn hold no thread, so other requests go on."""
        return await to_thread.run_sync(work, limiter=self._hashing)
