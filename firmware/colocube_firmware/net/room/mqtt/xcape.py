"""The inbox and outbox of xcape.io's Room, after PROTOCOL.md and the example props in xcape-io/PyProps."""

import re

from colocube_firmware.common.schema import fold
from colocube_firmware.model.command_text import read_short_command
from colocube_firmware.model.templates import value_of
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.mqtt.dialect import Change, Dialect, Message, Outbox, State
from colocube_firmware.net.room.mqtt.incoming import Incoming
from colocube_firmware.net.room.public import public_state

_VARIABLES = ("status", "remaining", "strikes", "player_wins", "opponent_wins", "hints")
_OF_THE_BOOKING = (
    "level", "max_strikes", "lockout", "follows_clock", "unranked", "team", "next_level", "next_seconds",
    "next_team",
)  # fmt: skip


class Xcape(Dialect):
    def __init__(self, link: Link, outbox: Outbox, incoming: Incoming) -> None:
        self._link, self._outbox, self._incoming = link, outbox, incoming
        settings = link.config.mqtt.xcape
        name = settings.prop or link.config.prop.id
        root = f"Room/{settings.room}/Props/{name}"
        self.topics = (f"{root}/inbox",)
        self.will = Message(f"{root}/outbox", "DISCONNECTED", retain=True)
        self.echoes = (self.will.topic,)
        self._over = f"OVER {settings.challenge or name}"
        self._data = _data(public_state(link))
        self._over_if_solved()  # the last process may have stopped before it could say so

    def greeting(self) -> list[Message]:
        return [self.will._replace(payload="CONNECTED")]

    def refresh(self) -> None:
        self._say(_data(public_state(self._link)), slot=self)

    def tell(self, change: Change) -> None:
        if (data := _data(change.state)) != self._data:
            self._data = data
            self._say(data, result=change.result, slot=self)
        if any(event["type"] == "solved" for event in change.events):
            self._say(self._over, result=True)

    async def hear(self, topic: str, text: str) -> None:
        if text == "@PING":
            self._say("PONG")
        elif text in ("app:startup", "app:data"):
            self.refresh()
            self._over_if_solved()
            self._say(f"DONE {text}")
        else:
            done = await self._incoming.run(topic, read_short_command, text)
            name, _, value = text.partition(":")
            has_seed = fold(name) == "start" and not re.match(r"_$|(seconds|level|language)=", value)
            echo = name if has_seed else text
            self._say(f"{'DONE' if done else 'OMIT'} {' '.join(echo.split())}")

    def _over_if_solved(self) -> None:
        if self._link.snapshot.status == "solved":
            self._say(self._over, result=True)

    def _say(self, text: str, result: bool = False, slot: object = None) -> None:
        self._outbox.put(Message(self.will.topic, text), result=result, slot=slot)


def _data(state: State) -> str:
    values = {name: state[name] for name in _VARIABLES}
    values |= {"solved": int(state["status"] == "solved"), "faults": len(state["faults"])}
    values["asleep"] = state["activity"] == "asleep"
    values |= {name: value_of(name, state) for name in _OF_THE_BOOKING}
    return " ".join(["DATA", *(f"{name}={_word(value)}" for name, value in values.items())])


def _word(value: object) -> str:
    """A space or an equals sign in a team's name would begin another variable."""
    if value is None:
        return "-"
    return str(int(value)) if isinstance(value, bool) else re.sub(r"[\s=]", "_", str(value))
