"""One service under measurement, seen from outside."""

import asyncio
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO, Any

import aiohttp

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import Config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.config.editing import edited

_PATIENCE = 60
_OWNER_TOKEN = secrets.token_hex()


class Subject:
    def __init__(
        self,
        process: subprocess.Popen[bytes],
        began: float,
        ready: float,
        url: str,
        http: aiohttp.ClientSession,
    ) -> None:
        self.process, self.url, self.http = process, url, http
        self.began = began
        self.ready = ready
        """Seconds from the spawn to READY=1, which follows the first frame and the claim of every pin."""
        self.readings: dict[str, list[float]] = {}
        """The probe's, once the process has ended."""

    async def get(self, path: str) -> bytes:
        async with self.http.get(self.url + path, raise_for_status=True) as response:
            return await response.read()

    async def as_owner(self, method: str, path: str, body: IO[bytes] | None = None) -> None:
        headers = {"Authorization": f"Bearer {_OWNER_TOKEN}"}
        async with self.http.request(method, self.url + path, data=body, headers=headers) as response:
            response.raise_for_status()
            await response.read()

    async def state(self) -> Any:
        return json.loads(await self.get("/api/state"))

    async def command(self, name: str) -> None:
        async with self.http.post(f"{self.url}/api/commands/{name}", raise_for_status=True):
            pass

    def button(self, half: str, down: bool) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{half} {down:d}\n".encode())

    def resident_mib(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    async def cpu_percent(self, seconds: float) -> float:
        used, began = self._cpu_seconds(), time.monotonic()
        await asyncio.sleep(seconds)
        return 100 * (self._cpu_seconds() - used) / (time.monotonic() - began)

    def _cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@asynccontextmanager
async def launch(config: Config, folder: Path, on_pi: bool, probed: bool = False) -> AsyncIterator[Subject]:
    """The state is in `folder`/state. Unless probed, the process is the plain `colocube` command."""
    folder.mkdir(exist_ok=True)
    (folder / "config.toml").write_text(
        edited(settings_in_force(config), {"web": {"owner_token": _OWNER_TOKEN}})
    )
    log, readings = folder / "log", folder / "readings.json"
    command = [sys.executable, "-m"]
    command += ["colocube_firmware.cli.timed", str(readings)] if probed else ["colocube_firmware"]
    command += ["run"] if on_pi else ["sim", "--no-browser"]
    command += ["--config", "config.toml", "--state-dir", "state"]

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, log.open("w") as output:
        name = f"colocube-bench-{os.getpid()}"
        systemd.bind(f"\0{name}")
        # Bytecode is cached as it is after an install, whatever this shell prefers.
        environment = {**os.environ, "NOTIFY_SOCKET": f"@{name}", "PYTHONDONTWRITEBYTECODE": ""}
        began = time.monotonic()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            bufsize=0,
        )
        try:
            ready = _await_ready(systemd, process, log) - began
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
                _check(process, log, began)
                await asyncio.sleep(0.05)
            async with aiohttp.ClientSession() as http:
                subject = Subject(process, began, ready, address[0], http)
                yield subject
        finally:
            process.terminate()
            process.communicate()
    if probed:
        subject.readings = json.loads(readings.read_text())


def _await_ready(systemd: socket.socket, process: subprocess.Popen[bytes], log: Path) -> float:
    began = time.monotonic()
    systemd.settimeout(1)
    while True:
        try:
            if b"READY=1" in systemd.recv(4096):
                return time.monotonic()
        except TimeoutError:
            _check(process, log, began)


def _check(process: subprocess.Popen[bytes], log: Path, began: float) -> None:
    if process.poll() is not None or time.monotonic() > began + _PATIENCE:
        raise Failure(f"The service under test did not start:\n{log.read_text().strip()}")
