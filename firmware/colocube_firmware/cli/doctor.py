from pathlib import Path

import click

from colocube_firmware.cli.options import config_option, state_dir_option
from colocube_firmware.common.errors import Failure


@click.command()
@config_option()
@state_dir_option()
def command(config_file: Path | None, state_dir: Path) -> None:
    """Check the Pi, the config and the room's links, and give the fix for each failure."""
    from colocube_firmware.tools.doctor.examine import examine
    from colocube_firmware.tools.doctor.machine import Machine

    failures = 0
    for what, seen, ok in examine(Machine(), config_file, state_dir):
        failures += not ok
        mark = click.style("ok  ", "green") if ok else click.style("FAIL", "red", bold=True)
        click.echo(f"{mark}  {what:<12} {seen}")
    if failures:
        raise Failure(f"{failures} {'check' if failures == 1 else 'checks'} failed.")
    click.echo("Every check passed.")
