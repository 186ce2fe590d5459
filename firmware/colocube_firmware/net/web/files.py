"""The pages' files, which ship in the package."""

from pathlib import Path

from aiohttp import hdrs, web

from colocube_firmware import kits

STATIC = Path(__file__).with_name("static")
KITS = Path(kits.__file__).parent
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
# No dot before the suffix and no empty folder name, so no way out of STATIC.
STATIC_ROUTE = r"/static/{name:(?:[A-Za-z0-9_-]{1,40}/){0,4}[A-Za-z0-9_-]{1,40}\.[a-z]{1,4}}"


def page(name: str, status: int = 200) -> web.Response:
    """The response for a file under static/, such as "console/index.html"."""
    path = STATIC / name
    return web.Response(
        body=path.read_bytes(), status=status, headers={hdrs.CONTENT_TYPE: _TYPES[path.suffix]}
    )


def static_file(name: str) -> web.FileResponse:
    """A name such as "kits/parts/sheet.js" is the file kits/parts/static/sheet.js."""
    match name.split("/"):
        case ["kits", kit, file]:
            path = KITS / kit / "static" / file
        case _:
            path = STATIC / name
    if path.suffix not in _TYPES or not path.is_file():
        raise web.HTTPNotFound
    return web.FileResponse(
        path, headers={hdrs.CONTENT_TYPE: _TYPES[path.suffix], hdrs.CACHE_CONTROL: "no-cache"}
    )
