"""The `colocube` command. Each subcommand is a module here with a click command named `command`."""

import gc
import sys
from importlib import import_module

import click

from colocube_firmware.common.errors import Failure, did_you_mean, quoted

SUBCOMMANDS = (
    "run", "sim", "replay", "check", "runs", "doctor", "selftest", "manual", "book", "dice", "irc", "bench",
    "backup", "restore",
)  # fmt: skip


class _Subcommands(click.Group):
    """Imports only the subcommand that was asked for, so the prop lights up sooner."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            raise click.UsageError(
                f"No such command {quoted(cmd_name)}.{did_you_mean(cmd_name, SUBCOMMANDS)}", ctx
            )
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="colocube")
def colocube() -> None:
    """Run the Uncolored Cube prop, on a Raspberry Pi or in a simulator."""


def main() -> None:
    gc.set_threshold(20_000)  # imports leave little garbage, and looking for it takes 5% of the start
    try:
        colocube(prog_name="colocube")
    except Failure as failure:
        click.echo(str(failure), err=True)
        sys.exit(failure.exit_status)
