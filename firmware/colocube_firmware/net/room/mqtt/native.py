"""The prop's own topics, under colocube/ID/, and its group's."""

from itertools import count
from typing import Any

from colocube_firmware.model.command_text import read_command
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.backlog import RESULTS
from colocube_firmware.net.room.mqtt.dialect import (
    Change,
    Dialect,
    Message,
    Outbox,
    State,
    compact,
    echo_message,
    root_topic,
)
from colocube_firmware.net.room.mqtt.incoming import Incoming
from colocube_firmware.net.room.public import public_state


class Native(Dialect):
    def __init__(self, link: Link, outbox: Outbox) -> None:
        self._link, self._outbox = link, outbox
        self._numbers = count(1)
        self.incoming = Incoming(link, self._event)
        self.root = root_topic(link.config.prop.id)
        self.will = Message(f"{self.root}/availability", "offline", retain=True)
        self.echoes = (self.will.topic, f"{self.root}/state", echo_message(link.config.prop.id).topic)
        group = link.config.mqtt.group
        self.topics = (f"{self.root}/command", *([f"colocube/group/{group}/command"] if group else []))

    def greeting(self) -> list[Message]:
        return [self.will._replace(payload="online")]

    def refresh(self) -> None:
        self._state(public_state(self._link))

    def tell(self, change: Change) -> None:
        for event in change.events:
            self._event(event)
        if change.moved:
            self._state(change.state, change.result)

    async def hear(self, topic: str, text: str) -> None:
        await self.incoming.run(topic, read_command, text)

    def _state(self, state: State, result: bool = False) -> None:
        message = Message(f"{self.root}/state", compact(state), retain=True)
        self._outbox.put(message, result=result, slot=self)

    def _event(self, event: dict[str, Any]) -> None:
        numbered = {**event, "id": self._link.config.prop.id, "seq": next(self._numbers)}
        self._outbox.put(Message(f"{self.root}/event", compact(numbered)), result=event["type"] in RESULTS)
