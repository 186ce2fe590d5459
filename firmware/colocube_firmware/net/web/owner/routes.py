"""Every route of the owner's. None answers without the owner's password."""

from aiohttp import web

from colocube_firmware.net.web.access import owners
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.owner import backups, sounds, theme
from colocube_firmware.net.web.owner.settings import routes as settings
from colocube_firmware.net.web.owner.setup import routes as setup
from colocube_firmware.net.web.owner.support import routes as support
from colocube_firmware.net.web.owner.system import routes as system


def add_routes(app: web.Application) -> None:
    app.router.add_get("/owner", _page)
    app.cleanup_ctx.append(system.in_the_background)
    for part in (setup, settings, theme, sounds, backups, support, system):
        for (method, path), handler in part.ROUTES.items():
            app.router.add_route(method, path, owners(handler))


@owners
async def _page(request: web.Request) -> web.Response:
    return page("owner/index.html")
