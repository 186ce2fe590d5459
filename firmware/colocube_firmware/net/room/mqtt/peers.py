"""The other Colocubes on the broker. Anyone there can pose as one, so nothing is taken as it comes."""

import asyncio
import re
from collections.abc import Coroutine
from ipaddress import ip_address
from typing import Any, get_args

from colocube_engine.state import Status
from colocube_firmware.common.addresses import own_addresses
from colocube_firmware.config.settings import WebSection
from colocube_firmware.model.command_text import as_json
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.mqtt.dialect import Dialect, Message, root_topic

MOST_PEERS, MOST_BYTES, MOST_FAULTS = 64, 16384, 8
SETTLE_SECONDS = 0.25

_PARTS = ("availability", "console", "state")
_TOPIC = re.compile(rf"{root_topic('([A-Za-z0-9][A-Za-z0-9_-]{0,31})')}/({'|'.join(_PARTS)})")
_ORIGIN = re.compile(r"(https?://(?:[A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(?::[0-9]{1,5})?)(?:/.*)?")


class Peers(Dialect):
    overheard = tuple(f"{root_topic('+')}/{part}" for part in _PARTS)

    def __init__(self, link: Link) -> None:
        self._link, self._id = link, link.config.prop.id
        self._console = ""
        self._heard: dict[str, dict[str, bytes]] = {}
        self._unread: set[str] = set()
        self._changed = asyncio.Event()

    def connected(self, own_address: str) -> None:
        self._console = console_link(self._link.config.web, own_address)
        self._heard.clear()

    def greeting(self) -> list[Message]:
        return [Message(f"{root_topic(self._id)}/console", self._console, retain=True)]

    def routines(self) -> list[Coroutine[Any, Any, None]]:
        return [self._show()]

    def overhear(self, topic: str, payload: bytes) -> None:
        """Only keeps the bytes, so that a flood is not parsed."""
        found = _TOPIC.fullmatch(topic)
        if not found or found[1] == self._id or len(payload) > MOST_BYTES:
            return
        name, part = found.groups()
        if name not in self._heard and not (payload and self._make_room()):
            return
        self._heard.setdefault(name, {})[part] = payload
        self._unread.add(name)
        self._changed.set()

    def _make_room(self) -> bool:
        if len(self._heard) >= MOST_PEERS:
            self._heard.pop(
                next((name for name, parts in self._heard.items() if not _online(parts)), ""), None
            )
        return len(self._heard) < MOST_PEERS

    async def _show(self) -> None:
        read: dict[str, dict[str, Any] | None] = {}
        try:
            while await self._changed.wait():
                self._changed.clear()
                read = {
                    name: read_peer(name, parts) if name in self._unread else read[name]
                    for name, parts in sorted(self._heard.items())
                }
                self._unread.clear()
                self._link.set_peers(tuple(filter(None, read.values())))
                await asyncio.sleep(SETTLE_SECONDS)
        finally:
            self._link.set_peers(())


def console_link(web: WebSection, own_address: str) -> str:
    """By address, as several Pis often have one name. Empty if other machines can't open the console."""
    host = web.host
    if host in ("0.0.0.0", "::"):
        usable = (address := ip_address(own_address)).version == 4 and not address.is_loopback
        host = own_address if usable else next(iter(own_addresses()), "")
    if web.loopback or not (host and web.port):
        return ""
    return f"http://{f'[{host}]' if ':' in host else host}:{web.port}/console"


def read_peer(name: str, parts: dict[str, bytes]) -> dict[str, Any] | None:
    """As `Link.peers` has it, or None if its state is not a Colocube's."""
    state = as_json(parts.get("state", b"").decode(errors="replace"))
    if not isinstance(state, dict) or state.get("status") not in ("idle", *get_args(Status)):
        return None
    faults = state["faults"][:MOST_FAULTS] if isinstance(state.get("faults"), list) else []
    # The path is never theirs to choose, or a link could be a command to another prop.
    origin = _ORIGIN.fullmatch(parts.get("console", b"").decode(errors="replace"))
    return {
        "id": name,
        "online": _online(parts),
        "status": state["status"],
        "asleep": state.get("activity") == "asleep",
        "remaining": _count(state.get("remaining")),
        "strikes": _count(state.get("strikes")),
        "team": _text(state.get("team"), 80),
        "faults": [
            {"code": _text(fault.get("code"), 8), "message": _text(fault.get("message"), 300) or ""}
            for fault in faults
            if isinstance(fault, dict)
        ],
        "console": origin and f"{origin[1]}/console",
    }


def _online(parts: dict[str, bytes]) -> bool:
    return parts.get("availability") == b"online"


def _count(value: object) -> int | None:
    return value if type(value) is int and 0 <= value <= 9999 else None


def _text(value: object, longest: int) -> str | None:
    if not isinstance(value, str):
        return None
    # The joiner holds an emoji together.
    return "".join(c for c in " ".join(value[:longest].split()) if c.isprintable() or c == "\u200d") or None
