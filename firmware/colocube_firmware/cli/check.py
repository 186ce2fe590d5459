from pathlib import Path

import click

from colocube_firmware.cli.options import FILE, config_option


@click.command()
@click.argument("file", type=FILE, required=False)
@config_option()
def command(file: Path | None, config_file: Path | None) -> None:
    """Validate a config and print the settings in force, with secrets masked, and each level's odds."""
    from colocube_firmware.config.describe import settings_in_force
    from colocube_firmware.config.last_good import load_whole
    from colocube_firmware.config.load import INSTALLED_CONFIG
    from colocube_firmware.config.room import NO_HOST, MqttSection
    from colocube_firmware.puzzle.odds.estimate import report
    from colocube_firmware.store.database import INSTALLED_STATE

    file = file or config_file
    config = load_whole(file, INSTALLED_STATE if file == INSTALLED_CONFIG else None)
    click.echo(settings_in_force(config))
    if not config.mqtt.host and config.mqtt != MqttSection():
        click.echo(NO_HOST, err=True)
    # As comments, so that the output still reads back as a config.
    click.echo("\n# The odds with these settings:")
    for item in report(config):
        click.echo(f"# {item['level']}: {item['text']}")
        if item["warning"]:
            click.echo(f"Warning, {item['level']}: {item['warning']}", err=True)
