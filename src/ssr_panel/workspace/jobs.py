"""Runs that go on in the background, for callers that can't wait for them."""

import asyncio
import threading
import time
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

# By name, so that they load as the server starts and not during its first request.
from ssr_panel import SSRError, Study, arun, rebuild
from ssr_panel.runs.options import Options

_ANSWERS_TO_ESTIMATE_FROM = 8
_SECONDS_BETWEEN_CHECKS = 0.1


class BackgroundRun:
    """A run in a thread of its own, and that run's `Watcher`. Other threads may read its fields."""

    def __init__(self, study: Study, folder: Path, options: Options) -> None:
        self.done = 0
        self.total = 0
        self.max_cost = options.max_cost
        self.last_note = ""
        self.error: SSRError | None = None
        self.has_begun = threading.Event()
        self.has_ended = threading.Event()
        self._study = study
        self._folder = folder
        self._same_model = options.same_model
        self._stops = 0
        self._asking_since = time.monotonic()
        # The context holds the fence that keeps the run to the workspace's files.
        context = copy_context()
        threading.Thread(target=context.run, args=(self._work,), daemon=True).start()

    @property
    def state(self) -> str:
        return "stopping" if self._stops else "running"

    @property
    def seconds_left(self) -> float | None:
        if self.done < _ANSWERS_TO_ESTIMATE_FROM:
            return None
        elapsed = time.monotonic() - self._asking_since
        return elapsed / self.done * (self.total - self.done)

    def stop(self) -> None:
        """The answers so far are kept. A second stop doesn't wait for those in flight."""
        self._stops += 1

    def begin(self, panel: str) -> None:
        self.has_begun.set()

    def note(self, message: str) -> None:
        self.last_note = message

    def advance(self, done: int, total: int) -> None:
        if not done:
            self._asking_since = time.monotonic()
            self.last_note = ""
        self.done, self.total = done, total

    def _work(self) -> None:
        try:
            asyncio.run(self._run_until_stopped())
        except asyncio.CancelledError:
            # A cancelled run writes no report of the answers that it has.
            with suppress(SSRError):
                rebuild(self._folder)
        except SSRError as error:
            self.error = error
        except Exception as error:
            self.error = SSRError(f"The run failed unexpectedly ({type(error).__name__}).")
            raise
        finally:
            self.has_ended.set()
            self.has_begun.set()

    async def _run_until_stopped(self) -> None:
        """Cancel the run once for each stop."""
        running = asyncio.create_task(
            arun(
                self._study,
                self._folder,
                max_cost=self.max_cost,
                same_model=self._same_model,
                progress=self,
            )
        )
        while not running.done():
            if running.cancelling() < self._stops:
                running.cancel()
            await asyncio.wait([running], timeout=_SECONDS_BETWEEN_CHECKS)
        await running
