import json
import platform
import sys
import tempfile
from pathlib import Path

import click

from colocube_firmware.cli.options import config_option
from colocube_firmware.common.errors import Failure

_SCENARIOS = ("presses", "ticks", "crowd", "busy", "weight", "history")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object at the end.")
@click.option("--only", type=click.Choice(_SCENARIOS), multiple=True, help="Run this scenario; may repeat.")
@click.option(
    "--seconds",
    type=click.IntRange(2, 5980),
    default=100,
    show_default=True,
    help="The length of each timed scenario. Under 30, the stored histories are a hundred times shorter.",
)
@config_option()
def command(as_json: bool, only: tuple[str, ...], seconds: int, config_file: Path | None) -> None:
    """Measure the service: on the real board on a Pi, elsewhere on the virtual one."""
    import asyncio

    from colocube_firmware.config import load_config
    from colocube_firmware.tools.bench.scenarios import SCENARIOS, Bench

    if sys.platform != "linux":
        raise Failure("bench reads /proc, so it needs Linux.")
    wiring, on_pi = load_config(config_file), _on_pi()
    machine = {
        "board": "pi" if on_pi else "virtual",
        "cpu": platform.machine(),
        "python": platform.python_version(),
    }
    figures: dict[str, float] = {}

    async def measure(bench: Bench) -> None:
        for scenario in only or SCENARIOS:
            async for name, value in SCENARIOS[scenario](bench):
                figures[name] = round(value, 3)
                if not as_json:
                    click.echo(f"{name:42}{figures[name]:>10}")

    if not as_json:
        click.echo(", ".join(f"{key} {value}" for key, value in machine.items()))
    # Not /tmp, which may be in memory: the store should meet a real disk.
    with tempfile.TemporaryDirectory(prefix="colocube-bench-", dir="/var/tmp") as folder:
        asyncio.run(measure(Bench(wiring, Path(folder), on_pi, seconds)))
    if as_json:
        click.echo(json.dumps({**machine, "seconds": seconds, "figures": figures}))


def _on_pi() -> bool:
    from colocube_hardware.errors import HardwareError
    from colocube_hardware.probe import model

    try:
        model()
    except HardwareError:
        return False
    return True
