"""Loopback ports for the tests' servers."""

import os
import socket
from contextlib import suppress
from itertools import cycle, islice

# Port 0 gives one from 32768 up. Once that is closed, any outgoing connection may take it for a minute.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_OURS = range(20_000 + _WORKER, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
# Another run of the tests may be taking ports too, so each process begins somewhere else.
_IN_TURN = islice(cycle(_OURS), os.getpid() * 997 % len(_OURS), None)


def free_port():
    """One that stays free until the test wants it, or wants it again."""
    for port in islice(_IN_TURN, len(_OURS)):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"Every port in {_OURS} is taken.")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
