"""The one page that is served while the config is too broken for the prop to start."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import hdrs, web

from colocube_firmware.common.errors import Failure
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.model.faults import BAD_CONFIG
from colocube_firmware.net.link import Link
from colocube_firmware.net.web import access, words
from colocube_firmware.net.web.arguments import LARGEST_BODY
from colocube_firmware.net.web.connections import at_work
from colocube_firmware.net.web.context import LINK, SIMULATED
from colocube_firmware.net.web.door import Door
from colocube_firmware.net.web.files import STATIC_ROUTE, page
from colocube_firmware.net.web.owner.settings.routes import ROUTES
from colocube_firmware.net.web.refusals import Refusal, explain
from colocube_firmware.net.web.server import add_headers, static
from colocube_firmware.prop.snapshot import Listener

_LAST_ANSWER_SECONDS = 3.0


class Stranded(Link):
    """As much of a link as there is without a prop."""

    def __init__(
        self, config: Config, config_file: Path, state_dir: Path, log: Callable[[str], None]
    ) -> None:
        self.config_file, self.state_dir, self.log = config_file, state_dir, log
        self._config, self._fault = config, ""

    @property
    def config(self) -> Config:
        return self._config

    async def reconfigure(self, config: Config) -> None:
        self._config = config

    def state(self) -> dict[str, Any]:
        return {"status": "idle"}

    def watch(self, watcher: Listener) -> None:
        """Nothing happens that could be watched."""

    def report(self, part: str, message: str | None) -> None:
        if message and message != self._fault:
            self.log(message)
        self._fault = message or ""


@contextmanager
def serving(link: Stranded, sim: bool, port: int | None) -> Iterator[None]:
    """In a thread of its own. The port is free again when the block ends."""
    over = threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(_serve(link, sim, port, over)), name="repair")
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


async def _serve(link: Stranded, sim: bool, port: int | None, over: threading.Event) -> None:
    app = web.Application(middlewares=[at_work, explain, access.guard], client_max_size=LARGEST_BODY)
    app[LINK], app[SIMULATED] = link, sim
    if not access.owners_pages_are_on(app):
        return
    app.on_response_prepare.append(add_headers)
    access.add_routes(app)
    app.router.add_get(STATIC_ROUTE, static)
    words.add_routes(app)
    app.router.add_get("/owner", _page)
    for (method, path), handler in ROUTES.items():
        app.router.add_route(method, path, access.owners(handler))
    app.router.add_route("*", "/{other:.*}", _not_running)

    runner = web.AppRunner(app, shutdown_timeout=_LAST_ANSWER_SECONDS)
    await runner.setup()
    door = Door(link, runner, sim, port)
    with suppress(Failure):  # keep_open tries again, and says why
        await door.open()
    keeping = asyncio.create_task(door.keep_open())
    await asyncio.to_thread(over.wait)
    keeping.cancel()
    door.close()
    await runner.cleanup()


@access.owners
async def _page(request: web.Request) -> web.Response:
    return page("owner/settings/stranded.html")


@access.public
async def _not_running(request: web.Request) -> web.Response:
    if "text/html" in request.headers.get(hdrs.ACCEPT, "") and request.path in ("/", "/console"):
        return page("owner/not-running.html", status=503)
    raise Refusal(
        503,
        Text(
            "{bad_config}: the config has a mistake. The owner can put it right at /owner.",
            bad_config=BAD_CONFIG,
        ),
    )
