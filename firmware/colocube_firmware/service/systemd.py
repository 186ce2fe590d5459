"""systemd's notify protocol: one datagram to the socket that it names. See sd_notify(3)."""

import os
import socket
from contextlib import suppress


def notify(*fields: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        channel.sendto("\n".join(fields).encode(), f"\0{address[1:]}" if address[0] == "@" else address)
