"""What the service is measured under: open consoles, a busy owner, a stalled disk, a long history."""

import asyncio
import sqlite3
from array import array
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from colocube_engine import soonest
from colocube_firmware.common.errors import Failure
from colocube_firmware.model.commands import Reset, Start
from colocube_firmware.render.sounds import LONGEST, LOOP, RATE, as_wav
from colocube_firmware.store.database import FILE_NAME, connect
from colocube_firmware.tools.bench.subject import Subject
from colocube_firmware.tools.rig import Rig

_RUNS_A_DAY = 100


@asynccontextmanager
async def consoles(subject: Subject, count: int, deaf: int = 0) -> AsyncIterator[None]:
    """Open consoles; the deaf ones never read."""

    async def watch() -> None:
        async with subject.http.ws_connect(f"{subject.url}/api/console") as feed:
            async for _ in feed:
                pass

    tasks = [asyncio.create_task(watch()) for _ in range(count - deaf)]
    tasks += [asyncio.create_task(_never_read(subject.url)) for _ in range(deaf)]
    try:
        await asyncio.sleep(1)
        yield
        for task in tasks:
            if task.done():
                raise RuntimeError("a console lost its connection") from task.exception()
    finally:
        for task in tasks:
            task.cancel()


async def _never_read(url: str) -> None:
    """The service drops such a client after a while, so it keeps coming back."""
    address = urlsplit(url)
    request = (
        f"GET /api/console HTTP/1.1\r\nHost: {address.netloc}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    while True:
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        with closing(writer):
            writer.write(request.encode())
            if b" 101 " not in await reader.readline():
                raise RuntimeError("the console was refused")
            writer.transport.pause_reading()  # type: ignore[attr-defined]
            await asyncio.sleep(15)


async def back_up(subject: Subject) -> None:
    await subject.as_owner("GET", "/api/backup")


async def upload_music(subject: Subject) -> None:
    await subject.as_owner("PUT", f"/api/sounds/{LOOP}", BytesIO(_longest_music()))


@cache
def _longest_music() -> bytes:
    return as_wav(array("h", Random(0).randbytes(2 * RATE * LONGEST[LOOP])))


async def hear_speaker(subject: Subject) -> None:
    """The run's music plays by itself."""
    await asyncio.sleep(1)
    if faults := (await subject.state())["faults"]:
        raise Failure(f"The speaker was not measured: {faults[0]['message']}")


@contextmanager
def stalled_disk(state_dir: Path) -> Iterator[None]:
    """Hold the database's write lock, so that each of the service's writes hangs."""
    with closing(sqlite3.connect(state_dir / FILE_NAME)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


def fill_history(state_dir: Path, runs: int) -> None:
    """Solve one real run of `bomb`, and copy it with all its rows."""
    with closing(Rig(state_dir=state_dir)) as rig:
        rig.command(Start(level="bomb"))
        while (run := rig.snapshot.run) and (advice := soonest(run, rig.now, lead=0.5)):
            rig.advance(advice.wait)
            rig.press(advice.option.half)
            rig.advance(1)
        rig.command(Reset())

    with closing(connect(state_dir / FILE_NAME)) as database, database:
        names = [column["name"] for column in database.execute("PRAGMA table_info(runs)")]
        varied = {
            "number": "n",
            "id": "hex(randomblob(8))",
            "day": f"1 + (n - 1) / {_RUNS_A_DAY}",
            "elapsed": "60 + n * 37 % 840",
        }
        database.execute(
            f"""WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
            INSERT INTO runs SELECT {", ".join(varied.get(name, name) for name in names)}
            FROM copies, (SELECT * FROM runs WHERE number = 1)""",
            (runs,),
        )
        for table, columns in (
            ("commands", "o.position, o.elapsed, o.command"),
            ("events", "o.position, o.event"),
            ("modules", "o.place, o.name, o.result, o.seconds"),
        ):
            database.execute(
                f"INSERT INTO {table} SELECT number, {columns} "
                f"FROM runs CROSS JOIN {table} o WHERE o.run = 1 AND number > 1"
            )
