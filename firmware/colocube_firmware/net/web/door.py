"""Where the web server listens."""

import asyncio
import errno
import os
from contextlib import suppress

from aiohttp import web

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.words import Text, message_of
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.addresses import address_to_open, network_address
from colocube_firmware.net.web.connections import Connection, Crowd
from colocube_firmware.net.web.listening import listen_on
from colocube_firmware.prop.snapshot import Snapshot

RETRY_SECONDS = 3.0


class Door:
    """Listens where the settings say, also after they have changed. Open connections stay."""

    def __init__(self, link: Link, runner: web.AppRunner, sim: bool, port: int | None) -> None:
        self._link, self._runner, self._sim, self._port = link, runner, sim, port
        self._crowd, self._settings, self._changed = Crowd(), link.config.web, asyncio.Event()
        self._listener: asyncio.Server | None = None
        self._asked: tuple[str, int] | None = None
        self._at: tuple[str, int] | None = None
        """With the real port, where 0 was asked for."""
        self.address = f"http://{self._settings.host}:{self._settings.port if port is None else port}/"
        link.watch(self._hear)

    async def open(self) -> None:
        """Raises Failure, and then goes on listening where it did, so that the owner can undo the change."""
        settings = self._settings
        port = settings.port if self._port is None else self._port
        wanted = (settings.host, port) if settings.enabled or self._sim else None
        if wanted is None:
            self.close()
        elif wanted != self._asked or not self._at:
            try:
                await self._move(*wanted)
            except (OSError, UnicodeError) as error:
                raise Failure(_cannot_listen(*wanted, error, self._sim)) from None
        self._asked = wanted

    async def keep_open(self) -> None:
        failing = self._at is None
        while True:
            with suppress(TimeoutError):  # at boot the Wi-Fi's address may come later than we do
                await asyncio.wait_for(self._changed.wait(), RETRY_SECONDS if failing else None)
            self._changed.clear()
            try:
                await self.open()
            except Failure as failure:
                self._link.report("web", message_of(failure))
                failing = True
            else:
                self._link.report("web", None)
                failing = False

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = self._at = None

    def _hear(self, snapshot: Snapshot, news: object) -> None:
        if snapshot.config.web != self._settings:
            self._settings = snapshot.config.web
            self._crowd.drop_lapsed_sockets()
            self._changed.set()

    async def _move(self, host: str, port: int) -> None:
        """The old listener stays until the new one is open, unless it is itself in the way."""
        before = self._at
        try:
            return await self._listen(host, port)
        except OSError as error:
            if not (before and before[1] == port and error.errno == errno.EADDRINUSE):
                raise
        self.close()
        try:
            await self._listen(host, port)
        except OSError:
            await self._listen(*before, quietly=True)
            raise

    async def _listen(self, host: str, port: int, quietly: bool = False) -> None:
        server = self._runner.server
        assert server
        listener = await listen_on(host, port, lambda: Connection(server, self._crowd))
        self.close()
        port = listener.sockets[0].getsockname()[1]
        self._listener, self._at = listener, (host, port)
        self.address, other = address_to_open(host, port), network_address(host, port)
        if not quietly:
            elsewhere = f" and, from the network, {other}" if other else ""
            self._link.log(f"The {'simulator' if self._sim else 'console'} is at {self.address}{elsewhere}")


def _cannot_listen(host: str, port: int, error: Exception, sim: bool) -> str:
    option = "--port" if sim else "web.port"
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return Text(
                "Port {port} is in use. Stop the program that has it, or choose another port with {option}.",
                port=port,
                option=option,
            )
        case errno.EACCES:
            return Text(
                "Port {port} is only for root: choose another port with {option}.", port=port, option=option
            )
        case number:
            cause = os.strerror(number) if number and number > 0 else str(error)
            return Text(
                'Can\'t listen on "{host}" ({cause}). web.host must be an address of this machine.',
                host=host,
                cause=cause,
            )
