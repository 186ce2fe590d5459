"""The topics and payloads that a config spells out in [[mqtt.receive]] and [[mqtt.send]]."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from colocube_firmware.config.room import SendSection, wanted
from colocube_firmware.model.command_text import read_command, read_short_command
from colocube_firmware.model.templates import fill_body, topic_for
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.backlog import RESULTS
from colocube_firmware.net.room.dialect import Change, Dialect, Message, Outbox, State
from colocube_firmware.net.room.incoming import Incoming
from colocube_firmware.net.room.matching import matches


class Mapping(Dialect):
    def __init__(self, link: Link, outbox: Outbox, incoming: Incoming) -> None:
        self._link, self._outbox, self._incoming = link, outbox, incoming
        self._id, mqtt = link.config.prop.id, link.config.mqtt
        self._receives = [(topic_for(rule.topic, self._id), rule) for rule in mqtt.receive]
        self.topics = tuple(topic for topic, _ in self._receives)
        self._on_events = [rule for rule in mqtt.send if rule.events]
        self._readings: dict[SendSection, str | None] = {rule: None for rule in mqtt.send if not rule.events}

    def refresh(self) -> None:
        for rule in self._readings:
            self._read(rule, self._link.state(), again=True)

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
        fitting = [rule for rule in rules if rule.payload is None or matches(rule.payload, text)]
        if not fitting:
            self._incoming.refuse(topic, "bad_payload", "The payload fits no [[mqtt.receive]] of this topic.")
        for rule in fitting:
            if rule.command:
                await self._incoming.run(topic, read_short_command, rule.command.replace("{payload}", text))
            else:
                await self._incoming.run(topic, read_command, text)

    async def _repeat(self, rule: SendSection, seconds: int) -> None:
        while True:
            await asyncio.sleep(seconds)
            self._read(rule, self._link.state(), again=True)

    def _read(self, rule: SendSection, state: State, *, again: bool = False, result: bool = False) -> None:
        template = rule.payload if not rule.when or state["status"] in rule.when else rule.otherwise
        payload = template and fill_body(template, state)
        if payload and (again or payload != self._readings[rule]):
            self._outbox.put(self._message(rule, payload), result=result, slot=rule)
        self._readings[rule] = payload

    def _message(self, rule: SendSection, payload: str) -> Message:
        return Message(topic_for(rule.topic, self._id), payload, rule.retain)
