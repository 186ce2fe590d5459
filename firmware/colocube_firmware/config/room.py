"""The sections that connect the prop to room-control software."""

from dataclasses import dataclass

from colocube_firmware.common.schema import REQUIRED, fold, key, section, sections
from colocube_firmware.common.values import FLAG, Kind, choice, duration, list_of, or_off, text, whole

_HOST = text(
    253,
    r"[A-Za-z0-9._-]+|[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,7}",
    'a host name or an IP address alone, such as "192.168.1.10", without mqtt:// or a port',
)
_GROUP = text(32, r"[A-Za-z0-9_-]+", "up to 32 letters, digits, - and _")
_LEVEL = text(64, r"[^/+#]+", "up to 64 characters, without /, + and #")
_TOPIC = text(200, r"[^$+#][^+#]*", "a topic of up to 200 characters, without the wildcards + and #")
_PAYLOAD = text(500)
_URL = text(2000, r"(?i)https?://\S+", "a URL that begins with http:// or https://", secret=True)
_EVENTS = list_of(Kind('the name of an event, such as "solved", or "all"', fold), 0, 32)
_STATUSES = list_of(choice("idle", "running", "paused", "solved", "failed"), 0, 5)


@dataclass(frozen=True)
class XcapeSection:
    room: str | None = key(None, _LEVEL, "The room's name in xcape.io Room. Without it the preset is off.")
    prop: str | None = key(None, _LEVEL, "The prop's name there, if it isn't prop.id.")
    challenge: str | None = key(None, text(64), "The challenge that a solve ends, if not the prop's name.")


@dataclass(frozen=True)
class ReceiveSection:
    topic: str = key(REQUIRED, _TOPIC, "The topic to listen on. `{id}` stands for prop.id.")
    payload: str | None = key(None, _PAYLOAD, "Act only on this text, or on JSON with these members.")
    command: str | None = key(
        None, text(64), "Such as `solve`, `add_time:60` or `set_time:{payload}`. Unset, the payload names it."
    )


@dataclass(frozen=True)
class SendSection:
    topic: str = key(REQUIRED, _TOPIC, "The topic to publish on. `{id}` stands for prop.id.")
    payload: str = key(REQUIRED, _PAYLOAD, "The text to publish, with fields such as `{status}` filled in.")
    events: tuple[str, ...] = key((), _EVENTS, "Publish on these events. Without any, when the text changes.")
    when: tuple[str, ...] = key((), _STATUSES, "Publish `payload` only in these statuses.")
    otherwise: str | None = key(None, _PAYLOAD, "The text to publish in the other statuses.")
    every: int | None = key(None, or_off(duration(1, 3600)), "Also repeat it this often, as a heartbeat.")
    retain: bool = key(False, FLAG, "Have the broker keep it for those who connect later.")


@dataclass(frozen=True)
class MqttSection:
    host: str | None = key(None, _HOST, "The broker. Without it there is no MQTT.")
    port: int = key(1883, whole(1, 65535), "The broker's port. With TLS it is usually 8883.")
    username: str | None = key(None, text(256), "The user name, if the broker asks for one.")
    password: str | None = key(None, text(1024, secret=True), "That user's password.")
    tls: bool = key(False, FLAG, "Encrypt the connection, and check the broker's certificate.")
    ca_file: str | None = key(
        None, text(1024, "/.*", "a full path"), "A PEM certificate to trust in place of the system's."
    )
    group: str | None = key(None, _GROUP, "Also obey `colocube/group/GROUP/command`, with other props.")
    home_assistant: bool = key(False, FLAG, "Announce the prop to Home Assistant.")
    discovery_prefix: str = key("homeassistant", _TOPIC, "Home Assistant's discovery prefix.")
    xcape: XcapeSection = section(XcapeSection, "The inbox and outbox of xcape.io Room.")
    receive: tuple[ReceiveSection, ...] = sections(
        ReceiveSection, 32, "The room's own messages, as commands."
    )
    send: tuple[SendSection, ...] = sections(SendSection, 32, "Messages in the room's own words.")


@dataclass(frozen=True)
class WebhookSection:
    url: str = key(REQUIRED, _URL, "What to call, with fields such as `{type}` filled in.")
    events: tuple[str, ...] = key(("solved",), _EVENTS, "The events to call it on.")
    method: str = key("POST", choice("GET", "POST"), "POST carries the event as JSON; GET carries nothing.")
    timeout: int = key(3, duration(1, 60), "How long to wait for an answer.")
    retries: int = key(6, whole(0, 100), "How often to try again before an event is given up.")


def wanted(event_type: str, events: tuple[str, ...]) -> bool:
    return event_type in events or "all" in events


NO_HOST = "[mqtt] has settings but no host, so MQTT is off. Set mqtt.host, or remove them."
