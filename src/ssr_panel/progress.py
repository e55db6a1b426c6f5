"""Notes and progress, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.text import Text

from ssr_panel.errors import SPELLER, Speller, worded

_SECONDS_BETWEEN_LINES = 15
_ANSWERS_TO_ESTIMATE_FROM = 24
_SECONDS_TO_ESTIMATE_FROM = 120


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
    if seconds < 90 * 60:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h"


class ConsoleWatcher:
    """A live bar on a terminal. Elsewhere, as in a log or a notebook, a line now and then."""

    def __init__(self, *, rating: bool = False) -> None:
        self._rating = rating
        # Read now, since notes can come from threads that have another context.
        self._spell = SPELLER.get()
        self._console = Console(stderr=True, force_jupyter=False)
        self._bar = Progress(
            TextColumn("Rating" if rating else "Asking"),
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_interactive,
        )
        self._task = self._bar.add_task("")
        self._began = self._last_line = time.monotonic()

    def begin(self, panel: str) -> None:
        self.note(f"Panel: {panel}")

    def note(self, message: str) -> None:
        self._console.print(Text(printable(worded(message, self._spell))), soft_wrap=True)

    def advance(self, done: int, total: int) -> None:
        now = time.monotonic()
        if not done:
            self._began = self._last_line = now
            self._bar.start()
        elapsed = now - self._began
        left = _time_left(done, total, elapsed)
        self._bar.update(self._task, completed=done, total=total, description=left)
        if done == total:
            if not self._rating:
                self.note(f"Asked for {done:,} answers in {duration(elapsed)}.")
        elif self._bar.disable and now - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = now
            unit = "rows" if self._rating else "answers"
            self.note(f"{done:,} of {total:,} {unit}, {left}.")

    def close(self) -> None:
        self._bar.stop()


def _time_left(done: int, total: int, elapsed: float) -> str:
    # The first answers of a batch come late and together, so they give a wild estimate.
    has_enough_answers = done >= min(_ANSWERS_TO_ESTIMATE_FROM, total / 4)
    if done and (has_enough_answers or elapsed > _SECONDS_TO_ESTIMATE_FROM):
        return f"about {duration(elapsed / done * (total - done))} left"
    return "estimating the time left"


@contextmanager
def watching(progress: Watcher | bool, *, rating: bool = False) -> Iterator[Watcher]:
    """The caller's own watcher, or the console's for True, or a silent one for False."""
    if not isinstance(progress, bool):
        yield progress
    elif not progress:
        yield Silent()
    else:
        watcher = ConsoleWatcher(rating=rating)
        try:
            yield watcher
        finally:
            watcher.close()


@contextmanager
def notes_worded_by(spell: Speller) -> Iterator[None]:
    """Within this, new messages, console watchers and logged warnings use a front end's terms.

    That includes the watchers that the library makes for itself, as a `Rater` does.
    """
    logger = logging.getLogger("ssr_panel")
    handler = _WordingHandler(spell)
    logger.addHandler(handler)
    outer = SPELLER.set(spell)
    try:
        yield
    finally:
        SPELLER.reset(outer)
        logger.removeHandler(handler)


class _WordingHandler(logging.Handler):
    def __init__(self, spell: Speller) -> None:
        super().__init__(logging.WARNING)
        self._spell = spell

    def emit(self, record: logging.LogRecord) -> None:
        # Formatting a `Message` would drop its settings, so one is logged with no arguments.
        message = record.msg
        if record.args or not isinstance(message, str):
            message = record.getMessage()
        print(printable(worded(message, self._spell)), file=sys.stderr)
