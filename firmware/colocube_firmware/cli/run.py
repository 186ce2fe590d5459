from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from colocube_firmware.cli.options import (
    config_option,
    editable,
    keep_good_config,
    or_saved,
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
    from colocube_firmware.store.own_book import NOTICE, with_own_book

    config = settle_config(or_saved(config_file, state_dir), wait_for_config, pi_board, state_dir)
    board = pi_board(config)  # it touches no pin yet, and refuses another machine before any file is made
    config_file = editable(config_file, state_dir)
    config, unprinted = with_own_book(config, config_file, state_dir)

    def book_notice(link: "Link") -> AbstractAsyncContextManager[object]:
        link.report("book", NOTICE if unprinted else None)
        return nullcontext()

    serve(config, board, state_dir, [book_notice, console, keep_good_config], config_file)


def console(link: "Link") -> AbstractAsyncContextManager[object]:
    return pages(link) if link.config.web.enabled else nullcontext()
