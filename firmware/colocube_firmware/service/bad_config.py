"""Under systemd a bad config must not crash-loop in the dark: show its code, and wait for it to be fixed."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path

from colocube_engine import Color
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import BadConfig, Config
from colocube_firmware.config.last_good import last_good, load_whole
from colocube_firmware.model.faults import BAD_CONFIG
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.signs import sign_picture
from colocube_firmware.service import systemd
from colocube_firmware.service.startup import STOP_SIGNALS
from colocube_hardware.board import Board
from colocube_hardware.cube import LedCube
from colocube_hardware.digits import Digits
from colocube_hardware.display import Display
from colocube_hardware.errors import HardwareError

_DIM = 0.2  # the config's supply_amps may be the very key that is wrong


def wait_for_config(
    path: Path | None,
    make_board: Callable[[Config], Board],
    sleep: Callable[[float], None] = time.sleep,
    meanwhile: AbstractContextManager[object] | None = None,
    state_dir: Path | None = None,
) -> Config:
    """`meanwhile` is entered only if there is something to wait for."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))
    if isinstance(outcome := _load(path, state_dir), Config):
        return outcome
    with meanwhile or nullcontext():
        while isinstance(outcome, BadInput):
            _show_until_changed(outcome, path, state_dir, make_board, sleep)
            outcome = _load(path, state_dir)
    return outcome


@contextmanager
def repair_pages(path: Path | None, state_dir: Path | None, sim: bool, port: int | None) -> Iterator[None]:
    """The owner's way in, by the last good [web] settings. With none, the pages stay off."""
    if not (path and state_dir and (config := last_good(state_dir))):
        yield
        return
    from colocube_firmware.net.web.owner.settings.rescue import Stranded, serving

    with serving(Stranded(config, path, state_dir, _say), sim, port):
        yield


def _show_until_changed(
    bad: BadInput,
    path: Path | None,
    state_dir: Path | None,
    make_board: Callable[[Config], Board],
    sleep: Callable[[float], None],
) -> None:
    _say(f"{bad}\nShowing {BAD_CONFIG} until the config is fixed.")
    systemd.notify("READY=1", f"STATUS={BAD_CONFIG}: {bad.mistakes[0]}")
    config = bad.salvaged if isinstance(bad, BadConfig) else Config()
    with (
        closing(make_board(config)) as board,
        closing(Display(board, config.display)) as display,
        closing(LedCube(board, config.cube)) as cube,
    ):
        sign = sign_picture("E1", Color.YELLOW, Look(sides=config.cube.body == "panels"))
        while str(_load(path, state_dir)) == str(bad):
            with suppress(HardwareError):
                display.show(Digits.text(BAD_CONFIG))
                display.refresh()
            with suppress(HardwareError):
                cube.show(sign, _DIM)
            systemd.notify("WATCHDOG=1")
            sleep(2)


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _load(path: Path | None, state_dir: Path | None) -> Config | BadInput:
    try:
        return load_whole(path, state_dir)
    except BadInput as error:
        return error
