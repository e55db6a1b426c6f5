"""Runs that go on in the background, for callers that can't wait for them."""

import asyncio
import threading
import time
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

from ssr_panel.errors import SSRError
from ssr_panel.runs.result import rebuild
from ssr_panel.runs.run import arun
from ssr_panel.study.schema import Study


class BackgroundRun:
    """It is its run's `Watcher`. Other threads may read its fields."""

    def __init__(self, study: Study, folder: Path, max_cost: float) -> None:
        self.done = self.total = 0
        self.max_cost, self.last_note = max_cost, ""
        self.error: SSRError | None = None
        self.has_begun, self.has_ended = threading.Event(), threading.Event()
        self._stops = 0
        self._asking_since = time.monotonic()
        work = copy_context().run
        threading.Thread(
            target=work, args=(self._work, study, folder, max_cost), daemon=True
        ).start()

    @property
    def state(self) -> str:
        return "stopping" if self._stops else "running"

    @property
    def seconds_left(self) -> float | None:
        elapsed = time.monotonic() - self._asking_since
        return elapsed / self.done * (self.total - self.done) if self.done >= 8 else None

    def stop(self) -> None:
        """The answers so far are kept. A second stop doesn't wait for those in flight."""
        self._stops += 1

    def begin(self, panel: str) -> None:
        self.has_begun.set()

    def note(self, message: str) -> None:
        self.last_note = message

    def advance(self, done: int, total: int) -> None:
        if not done:
            self._asking_since, self.last_note = time.monotonic(), ""
        self.done, self.total = done, total

    def _work(self, study: Study, folder: Path, max_cost: float) -> None:
        async def until_stopped() -> None:
            running = asyncio.create_task(arun(study, folder, max_cost=max_cost, progress=self))
            while not running.done():
                if running.cancelling() < self._stops:
                    running.cancel()
                await asyncio.wait([running], timeout=0.1)
            await running

        try:
            asyncio.run(until_stopped())
        except asyncio.CancelledError:
            with suppress(SSRError):
                rebuild(folder)
        except SSRError as error:
            self.error = error
        except Exception as error:
            self.error = SSRError(f"The run failed unexpectedly ({type(error).__name__}).")
            raise
        finally:
            self.has_ended.set()
            self.has_begun.set()
