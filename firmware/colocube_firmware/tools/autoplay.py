"""The solver at the buttons, for `sim --autoplay`. It presses the mock pins as a player would."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from colocube_engine import Half, NotNow, soonest
from colocube_engine.module import Module
from colocube_firmware.model.commands import Command, Resume, Start
from colocube_firmware.net.link import Link
from colocube_firmware.tools.rig import TAP_SECONDS
from colocube_hardware.virtual import VirtualBoard

_THINK_SECONDS = 3.0  # long enough to see each cube
_LOOK_SECONDS = 1.0
_ADMIRE_SECONDS = 10.0
_MARGIN = 0.2


@asynccontextmanager
async def autoplay(link: Link, board: VirtualBoard) -> AsyncIterator[None]:
    task = asyncio.create_task(_play(link, board))
    try:
        yield
    finally:
        task.cancel()


async def _play(link: Link, board: VirtualBoard) -> None:
    studied: Module | None = None
    while True:
        run = link.snapshot.run
        if run and run.over:
            await asyncio.sleep(_ADMIRE_SECONDS)
        if run is None or (run.over and link.snapshot.run is run):
            await _try(link, Start())
        elif run.paused_by == "power":
            await _try(link, Resume())
        elif run.status == "running" and (run.game is not studied or run.deaf_for(link.now())):
            studied = None if run.deaf_for(link.now()) else run.game
            await asyncio.sleep(_MARGIN if run.game.patience else _THINK_SECONDS)
            continue
        elif run.status == "running" and (advice := soonest(run, link.now(), lead=_MARGIN)):
            if advice.wait > _LOOK_SECONDS:
                await asyncio.sleep(min(advice.wait - _LOOK_SECONDS / 2, _LOOK_SECONDS))
                continue
            await asyncio.sleep(advice.wait + _MARGIN / 4)
            # A busy machine may have overslept, and a person may have pressed meanwhile.
            fresh = link.snapshot.run is run and soonest(run, link.now(), lead=_MARGIN / 2)
            if not fresh or fresh.wait or link.snapshot.frame.seconds != fresh.shown:
                continue
            await _tap(board, fresh.option.half)
        await asyncio.sleep(_LOOK_SECONDS)


async def _try(link: Link, command: Command) -> None:
    with suppress(NotNow):
        await link.command(command)


async def _tap(board: VirtualBoard, half: Half) -> None:
    board.set_button(half, True)
    await asyncio.sleep(TAP_SECONDS)
    board.set_button(half, False)
