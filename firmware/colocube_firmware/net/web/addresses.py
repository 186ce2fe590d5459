"""Where the prop can be reached, in words and as a QR code."""

import io
import socket
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from colocube_firmware.net.web.context import LINK


def address_to_open(host: str, port: int) -> str:
    """On the prop's own machine."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return str(URL.build(scheme="http", host=host, port=port, path="/"))


def network_address(host: str, port: int) -> str | None:
    """For other machines, when the prop listens on every interface."""
    if host not in ("0.0.0.0", "::"):
        return None
    return f"http://{socket.gethostname().lower().partition('.')[0]}.local:{port}/"


def address_for_phones(request: web.Request) -> URL:
    """The address that this browser used, unless that is loopback and the prop has a better one."""
    url = request.url.origin()
    try:
        loopback = url.host == "localhost" or ip_address(url.host or "").is_loopback
    except ValueError:
        loopback = False
    better = network_address(request.app[LINK].config.web.host, url.port or 80)
    return URL(better) if loopback and better else url


async def console_qr(request: web.Request) -> web.Response:
    import segno

    token = request.app[LINK].config.web.token
    url = address_for_phones(request).with_path("/console").with_query({"token": token} if token else None)
    picture = io.BytesIO()
    segno.make_qr(str(url), error="m").save(picture, kind="svg", scale=6, light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")
