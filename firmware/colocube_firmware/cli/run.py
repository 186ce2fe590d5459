from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from colocube_firmware.cli.options import (
    config_option,
    editable,
    keep_good_config,
    pages,
    pi_board,
    settle_config,
    state_dir_option,
    wait_option,
)

if TYPE_CHECKING:
    from colocube_firmware.net.link import Link


@click.command()
@config_option()
@state_dir_option()
@wait_option
def command(config_file: Path | None, state_dir: Path, wait_for_config: bool) -> None:
    """Run the prop on a Raspberry Pi."""
    from colocube_firmware.service.startup import serve

    config = settle_config(config_file, wait_for_config, pi_board, state_dir)
    board = pi_board(config)  # it touches no pin yet, and refuses another machine before any file is made
    serve(config, board, state_dir, [console, keep_good_config], editable(config_file, state_dir))


def console(link: "Link") -> AbstractAsyncContextManager[object]:
    return pages(link) if link.config.web.enabled else nullcontext()
