"""For the owner: settings, backups and help. Each module is imported on its first use."""

from importlib import import_module

from aiohttp import web
from aiohttp.typedefs import Handler

from colocube_firmware.net.web.access import owners, owners_pages_are_on
from colocube_firmware.net.web.files import page

__all__ = ["add_routes", "is_on"]

is_on = owners_pages_are_on

# Each line names a module here, whose ROUTES maps (method, path) to a handler, and the paths that it serves.
_MODULES = {
    "settings.routes": ("/api/settings", "/api/settings/{more:.+}"),
    "backups": ("/api/backup", "/api/restore"),
    "support.routes": ("/api/support", "/api/support/{more:.+}"),
    "setup.routes": ("/api/setup", "/api/setup/{more:.+}"),
    "theme": ("/api/theme/{more:.+}",),
    "sounds": ("/api/sounds", "/api/sounds/{more:.+}"),
}


def add_routes(app: web.Application) -> None:
    app.router.add_get("/owner", _page)
    for module, paths in _MODULES.items():
        for path in paths:
            app.router.add_route("*", path, _handler_in(module))


@owners
async def _page(request: web.Request) -> web.Response:
    return page("owner/index.html")


def _handler_in(module: str) -> Handler:
    @owners
    async def handle(request: web.Request) -> web.StreamResponse:
        routes: dict[tuple[str, str], Handler] = import_module(f"{__name__}.{module}").ROUTES
        if handler := routes.get((request.method, request.path)):
            return await handler(request)
        allowed = [method for method, path in routes if path == request.path]
        raise web.HTTPMethodNotAllowed(request.method, allowed) if allowed else web.HTTPNotFound

    return handle
