"""Notes and progress, on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.text import Text

_SECONDS_BETWEEN_LINES = 15
_ANSWERS_TO_ESTIMATE_FROM = 24


class Watcher(Protocol):
    """Told what a job is doing. Pass your own as `progress` to follow a run."""

    def begin(self, panel: str) -> None:
        """The study is valid. `panel` says who will answer, and what their prompts hold."""

    def note(self, message: str) -> None: ...

    def advance(self, done: int, total: int) -> None:
        """`done` of the `total` answers that were missing are in."""


class Silent:
    def begin(self, panel: str) -> None:
        pass

    def note(self, message: str) -> None:
        pass

    def advance(self, done: int, total: int) -> None:
        pass


def printable(text: str) -> str:
    """Without the control characters by which text could drive a terminal."""
    return "".join(char if char == "\n" or not _is_control(char) else " " for char in text)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class ConsoleWatcher:
    """A live bar on a terminal. Elsewhere, as in a log or a notebook, a line now and then."""

    def __init__(self, *, rating: bool = False) -> None:
        self._rating = rating
        self._console = Console(stderr=True, force_jupyter=False)
        self.bar = Progress(
            TextColumn("Rating" if rating else "Asking"),
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_interactive,
        )
        self._task = self.bar.add_task("")
        self._began = self._last_line = time.monotonic()

    def begin(self, panel: str) -> None:
        self.note(f"Panel: {panel}")

    def note(self, message: str) -> None:
        self._console.print(Text(printable(message)), soft_wrap=True)

    def advance(self, done: int, total: int) -> None:
        now = time.monotonic()
        if not done:
            self._began = self._last_line = now
            self.bar.start()
        elapsed = now - self._began
        left = "estimating the time left"
        # The first answers of a batch come late and together, so they give a wild estimate.
        if done and (done >= min(_ANSWERS_TO_ESTIMATE_FROM, total / 4) or elapsed > 120):
            left = f"about {duration(elapsed / done * (total - done))} left"
        self.bar.update(self._task, completed=done, total=total, description=left)
        if done == total:
            if not self._rating:
                self.note(f"Asked for {done:,} answers in {duration(elapsed)}.")
        elif self.bar.disable and now - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = now
            self.note(f"{done:,} of {total:,} {'rows' if self._rating else 'answers'}, {left}.")


@contextmanager
def watching(progress: Watcher | bool, *, rating: bool = False) -> Iterator[Watcher]:
    if not isinstance(progress, bool):
        yield progress
    elif not progress:
        yield Silent()
    else:
        watcher = ConsoleWatcher(rating=rating)
        try:
            yield watcher
        finally:
            watcher.bar.stop()
