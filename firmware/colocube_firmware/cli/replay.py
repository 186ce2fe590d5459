import json
from pathlib import Path

import click

from colocube_firmware.cli.options import FILE


@click.command()
@click.argument("file", type=FILE)
def command(file: Path) -> None:
    """Play a script through the virtual board in virtual time. FILE may be "-"."""
    from colocube_firmware.common.textfile import read_text, source_name
    from colocube_firmware.puzzle.scripts.reading import MAX_SCRIPT_BYTES, Tap, parse_script
    from colocube_firmware.tools.replay import play

    name = source_name(file)
    instructions = parse_script(read_text(file, MAX_SCRIPT_BYTES), name)
    if not any(isinstance(instruction.what, Tap) for instruction in instructions):
        click.echo(f"{name}: it has no press, so there is nothing to print.", err=True)
    for result in play(instructions, name):
        click.echo(json.dumps(result))
