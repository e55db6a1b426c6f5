"""How many requests a model gets at once, found as TCP finds a link's capacity."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ssr_panel.models.protocols import Pace

_BACK_OFF = 0.7
_SPREAD, _WIDEST_GAP_SECONDS = 0.95, 0.02
_FIRST_REQUEST_ALONE_SECONDS = 2.0
_SHORTEST_TIMEOUT_SECONDS = 20.0
_REPLIES_TO_LEARN_FROM = 5


class Throttle:
    """Doubles each round trip until the provider pushes back, then cuts and creeps up again."""

    def __init__(self, pace: Pace, *, timeout: float | None = None) -> None:
        self._pace, self._fixed_timeout = pace, timeout
        self._limit = float(pace.first)
        # The first request to a provider goes alone, so that a bad key or price shows on one.
        self._alone_until = time.monotonic() + _FIRST_REQUEST_ALONE_SECONDS if pace.timeout else 0.0
        self._next_send = self._last_cut = self._slowest = 0.0
        self._fastest = math.inf
        self._open = self._replies = 0
        self._closed = False
        self._changed = asyncio.Event()
        self._queue = asyncio.Lock()

    @property
    def limit(self) -> int:
        return int(self._limit)

    @property
    def slowest(self) -> float:
        """The seconds that the slowest reply so far took."""
        return self._slowest

    def timeout(self, earlier_failures: int) -> float | None:
        """Once the model's speed is known, a request ten times slower than its worst is hung."""
        longest = self._pace.timeout
        if longest is None:
            return None
        if self._fixed_timeout:
            return self._fixed_timeout
        if self._replies < _REPLIES_TO_LEARN_FROM or not self._pace.steady:
            return longest
        learned = max(_SHORTEST_TIMEOUT_SECONDS, 10 * self._slowest)
        return min(longest, learned * (1 + earlier_failures))

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._queue:
            while not self._closed and (wait := self._wait()):
                self._changed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._changed.wait()
            self._open += 1
            if self._replies and self._pace.timeout:
                # Requests sent in a bunch come back in a bunch, and queue for the processor on
                # every round. Spread over the round trip, they don't.
                gap = min(_SPREAD * self._fastest / self._limit, _WIDEST_GAP_SECONDS)
                self._next_send = max(self._next_send + gap, time.monotonic())
        try:
            yield
        finally:
            self._open -= 1
            self._changed.set()

    def _wait(self) -> float:
        now = time.monotonic()
        if self._open and now < self._alone_until:
            return self._alone_until - now
        if self._open >= self.limit:
            # A request that ends wakes the queue sooner.
            return 60.0
        return max(0.0, self._next_send - now)

    def answered(self, seconds: float) -> None:
        self._alone_until = 0.0
        self._replies += 1
        self._fastest, self._slowest = min(self._fastest, seconds), max(self._slowest, seconds)
        # A server that queues requests never refuses one. It only gets slower.
        allowed = self._fixed_timeout or self._pace.timeout
        if not allowed:
            return
        is_well_in_time = seconds < allowed / 8
        is_as_fast_as_ever = seconds < min(2 * self._fastest, allowed / 2)
        if is_well_in_time or is_as_fast_as_ever:
            growth = 1 / self._limit if self._last_cut else 1
            self._limit = min(self._limit + growth, self._pace.most)

    def overloaded(self, sent_at: float) -> None:
        # A first request that is refused alone says nothing of how many can go together, and
        # those sent before the last cut all report the same overload.
        if (self._replies or self._open > 1) and sent_at > self._last_cut:
            self._limit = max(1.0, self._limit * _BACK_OFF)
            self._last_cut = time.monotonic()

    def pause(self, seconds: float) -> None:
        self._next_send = max(self._next_send, time.monotonic() + seconds)

    def close(self) -> None:
        """Let everyone through, to find that the run has stopped."""
        self._closed = True
        self._changed.set()
