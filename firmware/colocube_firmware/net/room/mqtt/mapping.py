"""The topics and payloads that a config spells out in [[mqtt.receive]] and [[mqtt.send]]."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from colocube_firmware.config.room import ReceiveSection, SendSection, wanted
from colocube_firmware.model.command_text import read_command, read_short_command
from colocube_firmware.model.templates import fill_body, topic_for
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.backlog import RESULTS
from colocube_firmware.net.room.mqtt.dialect import Change, Dialect, Message, Outbox, State
from colocube_firmware.net.room.mqtt.incoming import Incoming
from colocube_firmware.net.room.mqtt.matching import matches
from colocube_firmware.net.room.mqtt.sensors import Sensors
from colocube_firmware.net.room.public import public_state

# Alone, these are left unsaid between runs, where any other empty text is published to clear the last.
_NEVER_EMPTY = ("{run}", "{level}")


class Mapping(Dialect):
    def __init__(self, link: Link, outbox: Outbox, incoming: Incoming, sensors: Sensors) -> None:
        self._link, self._outbox, self._incoming = link, outbox, incoming
        self._sensors = sensors
        self._id, mqtt = link.config.prop.id, link.config.mqtt
        self._receives = [(topic_for(rule.topic, self._id), rule) for rule in mqtt.receive]
        self.topics = tuple(topic for topic, _ in self._receives)
        self._on_events = [rule for rule in mqtt.send if rule.events]
        self._readings: dict[SendSection, str | None] = {rule: None for rule in mqtt.send if not rule.events}

    def refresh(self) -> None:
        for rule in self._readings:
            self._read(rule, public_state(self._link), again=True)

    def routines(self) -> list[Coroutine[Any, Any, None]]:
        return [self._repeat(rule, rule.every) for rule in self._readings if rule.every]

    def tell(self, change: Change) -> None:
        for kind in (event["type"] for event in change.events):
            for rule in self._on_events:
                if wanted(kind, rule.events):
                    message = self._message(rule, fill_body(rule.payload, change.state, kind))
                    self._outbox.put(message, result=kind in RESULTS)
        if change.moved:
            for rule in self._readings:
                self._read(rule, change.state, result=change.result)

    async def hear(self, topic: str, text: str) -> None:
        rules = [rule for heard, rule in self._receives if heard == topic]
        fitting = [rule for rule in rules if self._acts_on(rule, text)]
        if not fitting and not any(rule.on_change for rule in rules):
            self._incoming.refuse(topic, "bad_payload", "The payload fits no [[mqtt.receive]] of this topic.")
        for rule in fitting:
            if rule.command:
                await self._incoming.run(topic, read_short_command, rule.command.replace("{payload}", text))
            else:
                await self._incoming.run(topic, read_command, text)

    def note(self, topic: str, text: str) -> bool:
        rules = [rule for heard, rule in self._receives if heard == topic and rule.on_change]
        for rule in rules:
            self._sensors.note(rule, text)
        return bool(rules)

    def _acts_on(self, rule: ReceiveSection, text: str) -> bool:
        if rule.on_change:
            return self._sensors.begins(rule, text)
        return rule.payload is None or matches(rule.payload, text)

    async def _repeat(self, rule: SendSection, seconds: int) -> None:
        while True:
            await asyncio.sleep(seconds)
            self._read(rule, public_state(self._link), again=True)

    def _read(self, rule: SendSection, state: State, *, again: bool = False, result: bool = False) -> None:
        applies = state["status"] in rule.when or (state["activity"] == "asleep" and "asleep" in rule.when)
        template = rule.payload if applies or not rule.when else rule.otherwise
        payload = template and fill_body(template, state)
        if not payload and template in _NEVER_EMPTY:
            payload = None
        if payload is not None and (again or payload != self._readings[rule]):
            self._outbox.put(self._message(rule, payload), result=result, slot=rule)
        self._readings[rule] = payload

    def _message(self, rule: SendSection, payload: str) -> Message:
        return Message(topic_for(rule.topic, self._id), payload, rule.retain)
