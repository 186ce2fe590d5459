"""Puts the dialects that the config asks for on their connections, and tells them what the prop does."""

from contextlib import AbstractAsyncContextManager

from colocube_firmware.model.events import Entry
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.background import running
from colocube_firmware.net.room.backlog import RESULTS
from colocube_firmware.net.room.mqtt.dialect import Change, Dialect, Outbox, State
from colocube_firmware.net.room.mqtt.mapping import Mapping
from colocube_firmware.net.room.mqtt.native import Native
from colocube_firmware.net.room.mqtt.peers import Peers
from colocube_firmware.net.room.mqtt.sensors import Sensors
from colocube_firmware.net.room.mqtt.session import Session
from colocube_firmware.net.room.mqtt.xcape import Xcape
from colocube_firmware.net.room.public import public_event, public_state
from colocube_firmware.net.room.trouble import Troubles
from colocube_firmware.prop.snapshot import Snapshot


def mqtt(link: Link) -> AbstractAsyncContextManager[None]:
    sensors = Sensors(link.config.mqtt.receive, link.state_dir, link.log)
    sessions = _sessions(link, sensors)
    last = _coarse(public_state(link))

    def watch(snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        nonlocal last
        state = public_state(link)
        coarse = _coarse(state)
        if news or coarse != last:
            result = any(entry.type in RESULTS for entry in news)
            events = [public_event(snapshot, entry) for entry in news]
            change, last = Change(state, events, coarse != last, result), coarse
            for session in sessions:
                for dialect in session.dialects:
                    dialect.tell(change)

    link.watch(watch)
    jobs = [sensors.keep_saving(), *(session.run() for session in sessions)]
    return running(jobs, [sensors.part, *(session.part for session in sessions)])


def _coarse(state: State) -> State:
    return {**state, "remaining_ms": None, "elapsed": None}


def _sessions(link: Link, sensors: Sensors) -> list[Session]:
    config, troubles, outbox = link.config, Troubles(link.report, "mqtt"), Outbox()
    client_id = f"colocube-{config.prop.id}"
    native = Native(link, outbox)
    dialects: list[Dialect] = [native, Mapping(link, outbox, native.incoming, sensors)]
    if config.web.enabled:
        dialects.append(Peers(link))
    if config.mqtt.home_assistant:
        from colocube_firmware.net.room.mqtt.home_assistant import HomeAssistant

        dialects.append(HomeAssistant(config, outbox, native))
    sessions = [Session(link, client_id, native.will, dialects, outbox, native.incoming, troubles)]
    if config.mqtt.xcape.room:
        # A connection has one will, and xcape.io wants its own.
        outbox = Outbox()
        xcape = Xcape(link, outbox, native.incoming)
        sessions.append(
            Session(link, f"{client_id}.xcape", xcape.will, [xcape], outbox, native.incoming, troubles)
        )
    return sessions
