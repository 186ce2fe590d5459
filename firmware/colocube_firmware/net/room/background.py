"""Runs the room's tasks, and gives them a moment for last words at shut-down."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any

PARTING_SECONDS = 0.5


@asynccontextmanager
async def running(
    jobs: Iterable[Coroutine[Any, Any, None]], partings: Iterable[Callable[[], Awaitable[None]]]
) -> AsyncIterator[None]:
    """Run `jobs` until the block ends, and a moment longer if `partings` have last words to send."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield
    finally:
        last_words = [asyncio.ensure_future(parting()) for parting in partings]
        await asyncio.wait(last_words, timeout=PARTING_SECONDS)
        for task in (*last_words, *tasks):
            task.cancel()
        await asyncio.wait(tasks, timeout=PARTING_SECONDS)


async def within(seconds: float | None, event: asyncio.Event) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await event.wait()
    except TimeoutError:
        return False
