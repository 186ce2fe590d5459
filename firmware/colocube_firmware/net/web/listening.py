"""Opens the port."""

import asyncio
import socket
from collections.abc import Callable

# The kernel queues a burst rather than reset whoever comes in the middle of it. We take it in small
# helpings, so that a request is read before enough connections have followed it to push it out.
QUEUED = 1024
ACCEPTED_AT_ONCE = 8


async def listen_on(host: str, port: int, connection: Callable[[], asyncio.Protocol]) -> asyncio.Server:
    create_server = asyncio.get_running_loop().create_server
    if _is_every_address(host):
        listener = await create_server(connection, sock=_both_families(port), backlog=ACCEPTED_AT_ONCE)
    else:
        listener = await create_server(connection, host, port, backlog=ACCEPTED_AT_ONCE)
    for listening in listener.sockets:
        with listening.dup() as same:  # asyncio has one number for both
            same.listen(QUEUED)
    return listener


def _is_every_address(host: str) -> bool:
    return ":" in host and not host.strip(":0")


def _both_families(port: int) -> socket.socket:
    """asyncio would make it IPv6 only."""
    if socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("0.0.0.0", port))
