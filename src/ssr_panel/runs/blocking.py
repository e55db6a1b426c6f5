"""Crossing between ordinary and async code."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from threading import Event
from typing import Any, TypeVar

_Value = TypeVar("_Value")


def block_on(work: Coroutine[Any, Any, None], stopping: Event | None = None) -> None:
    """Run to the end in a thread of its own, since a notebook's thread already has a loop.

    Another thread can set `stopping`, which acts as Ctrl-C does but raises CancelledError.
    """
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as pool:
        task = loop.create_task(work)
        running = pool.submit(loop.run_until_complete, task)
        try:
            _wait_for(running, stopping)
        except BaseException:
            # Each Ctrl-C cancels once more, and the work decides how soon to give way.
            while not running.done():
                loop.call_soon_threadsafe(task.cancel)
                with suppress(KeyboardInterrupt):
                    _wait_for(running)
            raise
    running.result()


def _wait_for(running: Future[None], stopping: Event | None = None) -> None:
    # Waiting in slices lets Ctrl-C through on Windows too.
    while not running.done():
        if stopping and stopping.is_set():
            raise asyncio.CancelledError
        wait([running], timeout=0.5)


async def off_the_loop(work: Callable[[], _Value], stopping: Event | None = None) -> _Value:
    """A thread can't be cancelled, so a cancelled caller sets `stopping`, and waits for it."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        if stopping:
            stopping.set()
        while not running.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([running])
        # The caller has gone, so a failure has nobody to go to.
        if not running.cancelled():
            running.exception()
        raise
