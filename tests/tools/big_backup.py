"""A long history through backup and restore in a simulator: python -m tests.tools.big_backup [RUNS]"""

import asyncio
import re
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp

from colocube_firmware.config import Config
from colocube_firmware.tools.bench.load import fill_history
from colocube_firmware.tools.bench.scenarios import Bench
from colocube_firmware.tools.bench.subject import launch

PATIENT = aiohttp.ClientTimeout()


def peak_mib(subject):
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{subject.process.pid}/status").read_text())[1]) / 1024
    )


async def download(subject, file):
    async with subject.http.get(
        f"{subject.url}/api/backup", raise_for_status=True, timeout=PATIENT
    ) as answer:
        with file.open("wb") as target:
            async for chunk in answer.content.iter_any():
                target.write(chunk)


async def upload(subject, file):
    with file.open("rb") as source:
        async with subject.http.post(f"{subject.url}/api/restore", data=source, timeout=PATIENT) as answer:
            print(await answer.text())


async def measure(folder, runs):
    config, file = Bench(Config(), folder, False, 0).config(speed=4), folder / "backup.zip"
    print(f"The history has {(folder / 'state/colocube.db').stat().st_size / 2**20:.0f} MiB.")
    steps = {
        "play alone": lambda subject, file: asyncio.sleep(20),
        "backup during play": download,
        "restore": upload,
    }
    for name, step in steps.items():
        async with launch(config, folder, on_pi=False, probed=True) as subject:
            await subject.command("reset")
            if step is not upload:
                await subject.command("start")
            before, began = peak_mib(subject), time.monotonic()
            await step(subject, file)
            print(
                f"{name}: {time.monotonic() - began:.0f} s, peak {before:.0f} to {peak_mib(subject):.0f} MiB"
            )
        if late := [1000 * seconds for seconds in subject.readings["late"]]:
            print(
                f"    {len(late)} ticks, late by {median(late):.1f} ms (median), {max(late):.1f} ms at worst"
            )
    print(f"The zip of {runs:,} runs has {file.stat().st_size / 2**20:.0f} MiB.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        count = int(sys.argv[1]) if sys.argv[1:] else 100_000
        fill_history(Path(scratch, "state"), count)
        asyncio.run(measure(Path(scratch), count))
