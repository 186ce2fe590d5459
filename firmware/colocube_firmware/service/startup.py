"""Puts the prop together on a board and runs it until a signal. `run` and `sim` differ only in the board."""

import gc
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, closing, nullcontext
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.prop.handlers import HANDLERS
from colocube_firmware.prop.requests import Report
from colocube_firmware.prop.state import Prop
from colocube_firmware.service import systemd
from colocube_firmware.service.games import activity_named
from colocube_firmware.service.inbox import Item, Stop
from colocube_firmware.service.log import Log
from colocube_firmware.service.loop import Loop
from colocube_firmware.service.network import Network, Part
from colocube_firmware.store.history import History
from colocube_firmware.store.keeper import Keeper
from colocube_firmware.store.writer import Writer
from colocube_hardware.board import Board

if TYPE_CHECKING:
    from colocube_firmware.net.link import Link

STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGINT", "SIGHUP")]


def _room(link: "Link") -> AbstractAsyncContextManager[object]:
    from colocube_firmware.service.room_links import room_links  # it needs asyncio, which is slow to import

    return room_links(link)


def serve(
    config: Config, board: Board, state_dir: Path, parts: Sequence[Part], config_file: Path | None = None
) -> None:
    """The owner's pages edit `config_file`."""
    clock = time.monotonic
    inbox: SimpleQueue[Item] = SimpleQueue()
    failures: list[Failure] = []

    def report(part: str, message: str | None) -> None:
        inbox.put(Report(part, message, clock()))

    def network_failed(error: Exception) -> None:
        if isinstance(error, Failure):
            failures.append(error)
            inbox.put(Stop())
        else:
            report("network", Text("The console and the room's links stopped: {cause}", cause=repr(error)))

    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: inbox.put(Stop()))
    # The loop gets the interpreter back from a busy thread this soon. The default is 5 ms.
    sys.setswitchinterval(0.0002)
    # aiohttp only keeps its signals in such lists, and their C++ library would take 1 MiB.
    os.environ["FROZENLIST_NO_EXTENSIONS"] = "1"

    with ExitStack() as stack:
        log = stack.enter_context(closing(Log()))
        # Before the drivers, so that a second instance is refused without touching a pin.
        writer = Writer(state_dir, config.prop.history, report)
        stack.callback(writer.close)
        stack.enter_context(closing(board))
        keeper = Keeper(writer)
        prop = Prop(config, keeper, clock(), time.time, activity_named, HANDLERS)
        loop = Loop(prop, keeper, board, clock, time.time, inbox)
        loop.listeners.append(log.listen)
        loop.heartbeat = lambda: systemd.notify("WATCHDOG=1")
        history = History(writer.path, writer.found_damage)
        network = stack.enter_context(
            closing(Network(loop, inbox.put, history, log.write, network_failed, config_file, log.recent))
        )
        stack.callback(loop.close)  # first to close, so that the prop goes dark at once

        loop.turn()
        systemd.notify("READY=1", "STATUS=Running")
        log.write(f'Colocube "{config.prop.id}" is ready ({config.preset}), and {loop.snapshot.status}.')
        network.start([_room, *parts, _settle_memory])
        loop.run()
        systemd.notify("STOPPING=1")
    if failures:
        raise failures[0]


def _settle_memory(link: "Link") -> AbstractAsyncContextManager[object]:
    """What start-up made lives for good. Unless it is frozen, a full collection delays a tick by 36 ms."""
    gc.freeze()
    gc.set_threshold(700)  # small collections again, which are over before a tick could be late
    return nullcontext()
