"""A dialect is one way of speaking MQTT: the prop's own topics, or a preset's translation of them."""

import json
from collections.abc import Coroutine, Iterable
from typing import Any, NamedTuple

from colocube_firmware.net.room.backlog import Backlog

State = dict[str, Any]


class Message(NamedTuple):
    topic: str
    payload: str
    retain: bool = False

    @property
    def size(self) -> int:
        """As a packet, to within the few bytes of its header."""
        return len(self.topic.encode()) + len(self.payload.encode())


Outbox = Backlog[Message]


class Change(NamedTuple):
    state: State
    events: list[dict[str, Any]]
    moved: bool
    """Whether the state differs from the last one by more than milliseconds."""
    result: bool
    """Whether a run has just ended."""


class Dialect:
    topics: tuple[str, ...] = ()
    echoes: tuple[str, ...] = ()
    """Topics of its own that it must hear itself on, if the broker lets it through."""

    overheard: tuple[str, ...] = ()
    """Topic filters that it can do without, if the broker denies them."""

    def connected(self, own_address: str) -> None:
        """A new connection is open, from this IP address."""

    def greeting(self) -> Iterable[Message]:
        """Sent on every new connection, ahead of what has waited."""
        return ()

    def refresh(self) -> None:
        """Queue the present state, as a broker that has restarted may have lost it."""

    def routines(self) -> Iterable[Coroutine[Any, Any, None]]:
        """Run for as long as the connection lasts."""
        return ()

    def tell(self, change: Change) -> None:
        pass

    async def hear(self, topic: str, text: str) -> None:
        pass

    def note(self, topic: str, text: str) -> bool:
        """Learn from a retained message without obeying it. False if it has no use for it."""
        return False

    def overhear(self, topic: str, payload: bytes) -> None:
        """Gets every message on arrival, unchecked."""


def root_topic(prop_id: str) -> str:
    return f"colocube/{prop_id}"


def echo_message(prop_id: str) -> Message:
    """Tests the broker, and means nothing to the room."""
    return Message(f"{root_topic(prop_id)}/echo", "echo")


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
