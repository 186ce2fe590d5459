from pathlib import Path

import click

from colocube_firmware.cli.options import state_dir_option
from colocube_firmware.common.errors import BadInput


@click.command()
@click.argument("number", type=click.IntRange(1), required=False)
@click.option("--csv", "as_csv", is_flag=True, help="Print every run as CSV.")
@click.option("--limit", type=click.IntRange(1, 10_000), default=20, show_default=True, help="Runs to list.")
@state_dir_option()
def command(number: int | None, as_csv: bool, limit: int, state_dir: Path) -> None:
    """List the latest runs, or print run NUMBER as a replay script."""
    from colocube_firmware.common.values import clock_text
    from colocube_firmware.puzzle.scripts.writing import script_for
    from colocube_firmware.store.database import FILE_NAME
    from colocube_firmware.store.history import History
    from colocube_firmware.store.report import csv_chunks, started_text

    try:
        (state_dir / FILE_NAME).stat()
    except OSError as error:
        advice = "Try sudo." if isinstance(error, PermissionError) else "Is --state-dir right?"
        raise BadInput(f"No history can be read in {state_dir}: {error.strerror}. {advice}") from None
    history = History(state_dir / FILE_NAME)
    if number is not None:
        click.echo(script_for(*history.run(number)), nl=False)
    elif as_csv:
        for chunk in csv_chunks(history):
            click.echo(chunk.encode(), nl=False)
    elif not history.runs(1):
        click.echo(f"No runs in {state_dir}.")
    else:
        click.echo(f"{'Run':>6}  {'Started':16}  {'Level':6}  {'Result':9}  {'Took':6} Strikes  Hints  Team")
        for run in history.runs(limit):
            if "problem" in run:
                click.echo(f"{run['number']:6}  {run['problem']}")
                continue
            started, result = started_text(run)[:16], run["result"] or "playing"
            took, team = clock_text(run["elapsed"]), run["team"] or ""
            click.echo(
                f"{run['number']:6}  {started:16}  {run['level']:6}  {result:9}  "
                f"{took:6} {run['strikes']:7}  {run['hints']:5}  {team}".rstrip()
            )
