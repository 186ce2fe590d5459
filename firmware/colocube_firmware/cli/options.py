"""Options that several subcommands share."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import Config
from colocube_firmware.config.last_good import keep_if_good, load_whole
from colocube_firmware.config.load import installed_config
from colocube_firmware.store.database import default_state_dir
from colocube_hardware.board import Board

if TYPE_CHECKING:
    from colocube_firmware.net.link import Link
    from colocube_hardware.virtual import VirtualBoard

FILE = click.Path(path_type=Path, allow_dash=True, readable=False)


def config_option(installed: bool = True) -> Callable[[Any], Any]:
    fallback = "/etc/colocube/config.toml if installed, else the defaults" if installed else "the defaults"
    default = installed_config if installed else None
    return click.option(
        "--config", "config_file", type=FILE, default=default, help=f"A TOML config. Without it: {fallback}."
    )


def state_dir_option(default: bool = True) -> Callable[[Any], Any]:
    fallback = (
        "/var/lib/colocube if installed, else ~/.local/state/colocube" if default else "a temporary one"
    )
    return click.option(
        "--state-dir",
        type=click.Path(path_type=Path, file_okay=False, readable=False, resolve_path=True),
        default=default_state_dir if default else None,
        help=f"The directory that keeps runs. Without it: {fallback}.",
    )


wait_option = click.option(
    "--wait-for-config", is_flag=True, help="On a bad config, show E-01 until it is fixed. For systemd."
)


def settle_config(
    path: Path | None,
    wait: bool,
    make_board: Callable[[Config], Board],
    state_dir: Path | None = None,
    sim: bool = False,
    port: int | None = None,
) -> Config:
    if not wait:
        return load_whole(path, state_dir)
    from colocube_firmware.service.bad_config import repair_pages, wait_for_config

    path = path and path.absolute()
    return wait_for_config(
        path, make_board, meanwhile=repair_pages(path, state_dir, sim, port), state_dir=state_dir
    )


def pi_board(config: Config) -> Board:
    from colocube_hardware.errors import HardwareError
    from colocube_hardware.pi import PiBoard

    try:
        return PiBoard()
    except HardwareError as error:
        raise Failure(str(error)) from None


def or_saved(config_file: Path | None, state_dir: Path) -> Path | None:
    """A prop that was given no file keeps its settings in the state directory."""
    saved = state_dir / "config.toml"
    return config_file or (saved if os.path.exists(saved) else None)


def editable(config_file: Path | None, state_dir: Path) -> Path | None:
    """The file that the owner's pages edit. Standard input is none."""
    return None if config_file == Path("-") else (config_file or state_dir / "config.toml").absolute()


@asynccontextmanager
async def keep_good_config(link: "Link") -> AsyncIterator[None]:
    import asyncio

    try:
        if link.config_file:
            await asyncio.to_thread(keep_if_good, link.state_dir, link.config_file)
    except OSError as error:
        link.log(f"No copy of the config can be kept in {link.state_dir}: {error.strerror}.")
    yield


def pages(
    link: "Link", board: "VirtualBoard | None" = None, port: int | None = None
) -> AbstractAsyncContextManager[str]:
    """The web server, with the doctor behind its help page and the room behind its Test buttons."""
    from colocube_firmware.net.web.server import serve

    return serve(link, _examine, _try_out, board, port)


def _examine(config_file: Path | None, state_dir: Path, simulated: bool) -> list[tuple[str, str, bool]]:
    from colocube_firmware.tools.doctor.running import examine_running

    return list(examine_running(config_file, state_dir, simulated))


async def _try_out(config: Config, state: dict[str, Any], key: str, entry: int) -> dict[str, Any]:
    from colocube_firmware.net.room.trial import try_out

    return await try_out(config, state, key, entry)
