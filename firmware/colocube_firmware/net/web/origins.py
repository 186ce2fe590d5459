"""Keeps other websites from using the prop through a visitor's browser."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from colocube_firmware.common.errors import BadInput, quoted
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.local_name import LOCAL_NAME
from colocube_firmware.net.web.refusals import Refusal

INTRODUCTION = "/api/origin"
MOST_PROXIES = 32

PROXIES: web.AppKey[dict[tuple[str, str], None]] = web.AppKey("proxies")
"""Each host name and origin that has shown itself to be the prop's own, behind a proxy."""


async def check_host(request: web.Request) -> None:
    """A website can point its own name at the prop (DNS rebinding), but can't hide that name."""
    try:
        host = urlsplit(f"//{request.host}")
        name, _ = (host.hostname or "").rstrip("."), host.port  # reading the port checks it
    except ValueError:
        raise BadInput("The Host header is not a host name.") from None
    config, machine = request.app[LINK].config.web, socket.gethostname().lower()
    short = machine.partition(".")[0]
    if name not in ("localhost", machine, short, f"{short}.local", config.host, *config.names):
        local = request.app[LOCAL_NAME]
        if name.endswith(".local") and (name == local.last_known or name == await local.now()):
            return
        try:
            ip_address(name)
        except ValueError:
            refused = Text(
                "The prop doesn't answer to the name {name}. Open it by its IP address. The owner can add "
                "the name in the settings, under “{setting}”.",
                name=quoted(name),
                setting=pgettext("setting", "Other names for the prop"),
            )
            raise Refusal(403, refused, key="web.names") from None


def check_origin(request: web.Request) -> None:
    origin = request.headers.get(hdrs.ORIGIN)
    if origin is not None and not is_own(request, origin):
        advice = "A proxy in front of it must pass the Host header on."
        raise Refusal(403, f"Pages from another origin, {quoted(origin)}, may not use the prop. {advice}")


def is_own(request: web.Request, origin: str) -> bool:
    host, (scheme, _, address) = request.host.lower(), origin.lower().partition("://")
    if not _port_is_hidden(request):
        return address == host
    name, _, port = address.rpartition(":")
    if address != host and not (name == host and port.isdecimal()):
        return False
    return _is_the_proxy(request, host, f"{scheme}://{address}")


def _port_is_hidden(request: web.Request) -> bool:
    """As by nginx's `proxy_set_header Host $host`. A browser leaves out only port 80."""
    ours = request.get_extra_info("sockname")
    return urlsplit(f"//{request.host}").port is None and bool(ours) and ours[1] != 80


def _is_the_proxy(request: web.Request, host: str, origin: str) -> bool:
    """Tells the proxy's port from another website's on the same machine."""
    proxies = request.app[PROXIES]
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return False
    # That header is not sent over plain HTTP, nor by every browser for a WebSocket. But a browser sends
    # JSON to another origin only with that origin's leave, which the prop never gives: so JSON is proof.
    first = all(host != known for known, _ in proxies)
    if request.content_type == "application/json" and (first or request.path == INTRODUCTION):
        proxies[host, origin] = None
        if len(proxies) > MOST_PROXIES:
            del proxies[next(iter(proxies))]
    return first or (host, origin) in proxies
