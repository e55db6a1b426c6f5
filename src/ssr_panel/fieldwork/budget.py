"""A cap on spending that requests in flight can't overshoot, for answers and embeddings alike."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from ssr_panel.errors import Message, Setting, SSRError


class Budget:
    """Each request holds the most that it could cost, from before it is sent until it is billed."""

    def __init__(self, cap: float, spent: float = 0.0, *, is_cached: bool = False) -> None:
        """`is_cached` says that what it buys is cached, which its error then tells the user."""
        self._cap, self._spent = cap, spent
        self._is_cached = is_cached
        self._holds = 0
        self._held = 0.0
        # Embedders are called from threads.
        self._lock = Lock()
        self._released = asyncio.Event()

    async def hold(self, *amounts: float) -> None:
        """Wait until there is room for all of them. Each is then released on its own."""
        while not self._try_to_hold(*amounts):
            if not self._holds:
                raise self._exhausted()
            self._released.clear()
            await self._released.wait()

    @contextmanager
    def holding(self, amount: float) -> Iterator[None]:
        """For a caller that can't wait: without room now, it stops."""
        if not self._try_to_hold(amount):
            raise self._exhausted()
        try:
            yield
        finally:
            self.release(amount)

    def release(self, amount: float) -> None:
        with self._lock:
            self._holds -= 1
            self._held = self._held - amount if self._holds else 0.0
        self._released.set()

    def spend(self, dollars: float) -> None:
        with self._lock:
            self._spent += dollars

    @property
    def left(self) -> float:
        return max(self._cap - self._spent, 0.0)

    def _try_to_hold(self, *amounts: float) -> bool:
        total = sum(amounts)
        with self._lock:
            if total and self._spent + self._held + total > self._cap:
                return False
            self._holds += len(amounts)
            self._held += total
            return True

    def _exhausted(self) -> SSRError:
        ending = ": what was paid for is cached." if self._is_cached else "."
        return SSRError(
            f"The next request could take the cost past its cap of ${self._cap:g}, against which "
            f"${self._spent:.4f} has been counted.",
            Message("Raise ", Setting("max_cost"), " to go on", ending),
        )
