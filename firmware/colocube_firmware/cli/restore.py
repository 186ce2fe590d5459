import os
from pathlib import Path

import click

from colocube_firmware.cli.options import config_option, editable, state_dir_option
from colocube_firmware.common.errors import BadInput, Failure

_RUNNING = (
    "The prop is running, so nothing has changed. Restore from its Backup page, at /owner#backups, which "
    'keeps the box locked. Or run "sudo systemctl stop colocube", which lets a maglock go, then this command '
    'again, then "sudo systemctl start colocube".'
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, readable=False))
@config_option()
@state_dir_option()
def command(file: Path, config_file: Path | None, state_dir: Path) -> None:
    """Replace the config, the runs and the theme with those in the backup FILE."""
    from colocube_firmware.store.claim import AlreadyRunning
    from colocube_firmware.store.restore import NOTES, restore_stopped
    from colocube_firmware.store.swap import replaced

    if (config_file := editable(config_file, state_dir)) is None:
        raise BadInput("--config must be a file, since the backup's settings are written to it.")
    try:
        source = file.open("rb")
    except OSError as error:
        raise BadInput(f"{file}: can't be read: {error.strerror}.") from None
    try:
        with source:
            done = restore_stopped(source, state_dir, config_file)
    except AlreadyRunning as error:
        if not os.access(state_dir, os.R_OK):
            raise Failure(f"{state_dir} belongs to another user. Try sudo.") from error
        raise Failure(_RUNNING) from error
    except OSError as error:
        raise Failure(f"The restore stopped: {error}. Put that right, and run it again.") from None
    runs = done.contents.runs
    click.echo(
        f"Restored {runs:,} {'run' if runs == 1 else 'runs'}, the theme, and the settings in {config_file}."
    )
    for note in done.notes:
        click.echo(NOTES[note])
    click.echo(f"What it replaced is kept in {[*replaced(state_dir).values()][-1]}.")
    click.echo("The prop will start reset and locked.")
