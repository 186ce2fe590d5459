import threading
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from colocube_firmware.cli.options import (
    config_option,
    editable,
    keep_good_config,
    or_saved,
    pages,
    settle_config,
    state_dir_option,
    wait_option,
)

if TYPE_CHECKING:
    from colocube_firmware.config import Config
    from colocube_firmware.net.link import Link
    from colocube_hardware.virtual import VirtualBoard


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Overrides web.port; 0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--autoplay", is_flag=True, help="Let the solver play.")
@config_option(installed=False)
@state_dir_option(default=False)
@wait_option
def command(
    port: int | None,
    no_browser: bool,
    autoplay: bool,
    config_file: Path | None,
    state_dir: Path | None,
    wait_for_config: bool,
) -> None:
    """Run the same service on a virtual board, with a playable page."""
    from colocube_firmware.service.startup import serve

    if state_dir:
        config_file = or_saved(config_file, state_dir)
    config = settle_config(config_file, wait_for_config, virtual_board, state_dir, sim=True, port=port)
    board = virtual_board(config)

    @asynccontextmanager
    async def page(link: "Link") -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            address = await stack.enter_async_context(pages(link, board, port))
            if autoplay:
                from colocube_firmware.tools.autoplay import autoplay as solver

                await stack.enter_async_context(solver(link, board))
            if not no_browser:
                threading.Thread(target=_open_browser, args=(address,), daemon=True).start()
            yield

    with ExitStack() as cleanup:
        if state_dir is None:
            from tempfile import TemporaryDirectory

            state_dir = Path(cleanup.enter_context(TemporaryDirectory(prefix="colocube-")))
        serve(config, board, state_dir, [page, keep_good_config], editable(config_file, state_dir))


def virtual_board(config: "Config") -> "VirtualBoard":
    from colocube_hardware.virtual import VirtualBoard

    return VirtualBoard(config.wiring, time.monotonic)


def _open_browser(address: str) -> None:
    import os
    import sys
    import webbrowser

    # Without a desktop, webbrowser would start a text browser over the log.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(address)
