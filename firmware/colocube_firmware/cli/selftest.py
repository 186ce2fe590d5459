from contextlib import closing
from pathlib import Path

import click

from colocube_firmware.cli.options import config_option, pi_board, state_dir_option


@click.command()
@config_option()
@state_dir_option()
def command(config_file: Path | None, state_dir: Path) -> None:
    """Walk through every face, colour, segment, tone and button on a Raspberry Pi."""
    from colocube_firmware.config import load_config
    from colocube_firmware.tools.doctor.guide import prop_to_ourselves, run_selftest

    with prop_to_ourselves(state_dir):
        config = load_config(config_file)
        with closing(pi_board(config)) as board:
            run_selftest(config, board, click.echo)
