"""The pages' files, which ship in the package."""

from functools import cache
from pathlib import Path
from zlib import crc32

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

_STAFF = ("console/", "owner/", "sim/")
# Modules wait for the whole page, so this runs before them.
_FIRST = (
    '<script src="/static/common/browser.js" data-version="{version}" data-for="{audience}"></script></head>'
)
_NO_SCRIPTS = b"<body><noscript><p>This page needs JavaScript. Turn it on in the browser.</p></noscript>"


def page(name: str, status: int = 200) -> web.Response:
    """The response for a file under static/, such as "console/index.html"."""
    path = STATIC / name
    for_staff = name.startswith(_STAFF) and not name.endswith("login.html")
    first = _FIRST.format(version=pages_version(), audience="staff" if for_staff else "players")
    body = path.read_bytes().replace(b"</head>", first.encode()).replace(b"<body>", _NO_SCRIPTS, 1)
    return web.Response(body=body, status=status, headers={hdrs.CONTENT_TYPE: _TYPES[path.suffix]})


@cache
def pages_version() -> str:
    """Changes with the release, and with any file of a page, since two builds can have one number."""
    from importlib.metadata import version

    checksum = crc32(version("colocube").encode())
    for path in sorted([*STATIC.rglob("*.*"), *KITS.glob("*/static/*.*")]):
        checksum = crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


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
