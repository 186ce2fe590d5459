"""Where the prop can be reached, in words and as a QR code."""

import io
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import hdrs, web
from yarl import URL

from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.local_name import LOCAL_NAME, host_name
from colocube_firmware.net.web.origins import is_own


def address_to_open(host: str, port: int) -> str:
    """On the prop's own machine."""
    host = "127.0.0.1" if host in ("0.0.0.0", "::") else host
    return str(URL.build(scheme="http", host=host, port=port, path="/"))


def network_address(host: str, port: int, name: str | None = None) -> str | None:
    """For other machines, when the prop listens on every interface."""
    if host not in ("0.0.0.0", "::"):
        return None
    return f"http://{name or f'{host_name()}.local'}:{port}/"


async def address_for_phones(request: web.Request) -> URL:
    """The address that this browser used, unless that is loopback and the prop has a better one."""
    # Only the page that asks knows a proxy's scheme and port.
    page = "/".join(request.headers.get(hdrs.REFERER, "").split("/")[:3])
    url = request.url.origin()
    with suppress(ValueError):
        url = URL(page).origin() if is_own(request, page) else url
    try:
        loopback = url.host == "localhost" or ip_address(url.host or "").is_loopback
    except ValueError:
        loopback = False
    better = network_address(
        request.app[LINK].config.web.host, url.port or 80, await request.app[LOCAL_NAME].now()
    )
    return URL(better).with_scheme(url.scheme) if loopback and better else url


async def console_qr(request: web.Request) -> web.Response:
    import segno

    token = request.app[LINK].config.web.token
    url = (
        (await address_for_phones(request))
        .with_path("/console")
        .with_query({"token": token} if token else None)
    )
    picture = io.BytesIO()
    segno.make_qr(str(url), error="m").save(picture, kind="svg", scale=6, light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")
