"""How often something may be done."""

import time
from collections.abc import Callable

from cachetools import LRUCache


class Limit:
    """Each key may go `burst` times at once, and then `per_second` times a second (a token bucket)."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._spent: LRUCache[str, tuple[float, float]] = LRUCache(10_000)  # how much, as of when

    def allows(self, key: str = "") -> bool:
        return self._owed(key) + 1 <= self._burst

    def spend(self, key: str = "") -> None:
        self._spent[key] = self._owed(key) + 1, self._clock()

    def _owed(self, key: str) -> float:
        spent, when = self._spent.get(key, (0.0, 0.0))
        return max(spent - (self._clock() - when) * self._per_second, 0.0)
