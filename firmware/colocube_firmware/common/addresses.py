"""This machine's own addresses."""

import re
from contextlib import suppress
from pathlib import Path

HOTSPOT_ADDRESS = "10.42.0.1"  # the address that NetworkManager takes on a network that it shares

_ROUTES = Path("/proc/self/net/fib_trie")


def own_addresses() -> list[str]:
    """Its IPv4 addresses besides loopback, as Linux lists them. None on another system."""
    with suppress(OSError):
        found = re.findall(r"\|-- ([\d.]+)\n\s+/32 host LOCAL", _ROUTES.read_text())
        return [address for address in dict.fromkeys(found) if not address.startswith("127.")]
    return []
