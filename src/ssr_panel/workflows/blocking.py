"""Crossing between ordinary and async code."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any, TypeVar

_Value = TypeVar("_Value")


def block_on(work: Coroutine[Any, Any, None]) -> None:
    """Run to the end in a thread of its own, since a notebook's thread already has a loop."""
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as pool:
        task = loop.create_task(work)
        running = pool.submit(loop.run_until_complete, task)
        try:
            # Waiting in slices lets Ctrl-C through on Windows too.
            while not running.done():
                with suppress(TimeoutError):
                    running.exception(timeout=0.5)
        finally:
            loop.call_soon_threadsafe(task.cancel)
    running.result()


async def off_the_loop(work: Callable[[], _Value]) -> _Value:
    """A thread can't be cancelled, so a cancelled caller waits for it before cleaning up."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.gather(running, return_exceptions=True)
        raise
