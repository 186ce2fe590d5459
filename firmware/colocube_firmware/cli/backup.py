import os
import shutil
from contextlib import suppress
from pathlib import Path

import click

from colocube_firmware.cli.options import config_option, or_saved, state_dir_option
from colocube_firmware.common.errors import BadInput, Failure


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, readable=False))
@config_option()
@state_dir_option()
def command(file: Path, config_file: Path | None, state_dir: Path) -> None:
    """Write the config, the runs and the theme to the zip FILE. The prop may be running."""
    try:
        config_file = or_saved(config_file, state_dir)
        if not state_dir.is_dir():
            raise BadInput(f"There is no {state_dir} to back up. Is --state-dir right?")
        runs = _write(file, config_file, state_dir)
    except OSError as error:
        advice = " Try sudo." if isinstance(error, PermissionError) else ""
        raise Failure(f"No backup was made: {error}.{advice}") from None
    click.echo(f"{file} holds the settings, the theme and {runs:,} {'run' if runs == 1 else 'runs'}.")
    click.echo("It also holds the prop's passwords and its code book, so keep it to yourself.")


def _write(file: Path, config_file: Path | None, state_dir: Path) -> int:
    """An earlier backup of that name stays until this one is whole."""
    from tempfile import TemporaryDirectory
    from zipfile import is_zipfile

    from colocube_firmware.common.disk import sync
    from colocube_firmware.store.backup import write_backup

    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent} to put the backup in.")
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or is_zipfile(file))):
        raise BadInput(f"{file} exists and is not a zip, so it is left alone. Choose another name.")
    # Not in /tmp, which on a Pi may be memory.
    with TemporaryDirectory(prefix=".colocube-backup-", dir=file.parent) as scratch:
        part = Path(scratch, "backup.zip")
        part.touch(0o600)
        with part.open("wb") as target:
            runs = write_backup(target, config_file, state_dir, Path(scratch))
        sync(part)
        _give_to_sudoer(part)
        part.replace(file)
    sync(file.parent)
    return runs


def _give_to_sudoer(file: Path) -> None:
    """Only its owner may read it, and that must be whoever will copy it off the Pi."""
    with suppress(KeyError, ValueError, OSError):  # no sudo, or a stick that knows no owners
        shutil.chown(file, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
