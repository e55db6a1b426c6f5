"""A cap on spending that requests in flight can't overshoot."""

import asyncio

from ssr_panel.errors import SSRError


class Budget:
    """Each request holds the most that it could cost, from before it is sent until it is billed."""

    def __init__(self, cap: float, spent: float) -> None:
        self._cap, self._spent = cap, spent
        self._holds = 0
        self._held = 0.0
        self._released = asyncio.Event()

    async def hold(self, *amounts: float) -> None:
        """Wait until there is room for all of them. Each is then released on its own."""
        total = sum(amounts)
        while total and self._spent + self._held + total > self._cap:
            if not self._holds:
                raise SSRError(
                    f"The next request could take the run past its cap of ${self._cap:g}, against "
                    f"which ${self._spent:.4f} has been counted. Raise --max-cost to go on."
                )
            self._released.clear()
            await self._released.wait()
        self._holds += len(amounts)
        self._held += total

    def release(self, amount: float) -> None:
        self._holds -= 1
        self._held = self._held - amount if self._holds else 0.0
        self._released.set()

    def spend(self, dollars: float) -> None:
        self._spent += dollars
