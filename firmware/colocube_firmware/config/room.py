"""The sections that connect the prop to room-control software."""

import re
from collections.abc import Mapping

from colocube_engine.frozen import frozen
from colocube_firmware.common.schema import REQUIRED, fold, key, section, sections
from colocube_firmware.common.values import FLAG, Kind, Unfit, choice, duration, list_of, or_off, text, whole
from colocube_firmware.common.words import Text
from colocube_firmware.model.templates import JSON, implied_type

_HOST = text(
    253,
    r"[A-Za-z0-9._-]+|[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,7}",
    Text('a host name or an IP address alone, such as "192.168.1.10", without mqtt:// or a port'),
)
_GROUP = text(32, r"[A-Za-z0-9_-]+", Text("up to 32 letters, digits, - and _"))
_LEVEL = text(64, r"[^/+#]+", Text("up to 64 characters, without /, + and #"))
_TOPIC = text(200, r"[^$+#][^+#]*", Text("a topic of up to 200 characters, without the wildcards + and #"))
_PAYLOAD = text(500)
_URL = text(2000, r"(?i)https?://\S+", Text("a URL that begins with http:// or https://"), secret=True)
_EVENTS = list_of(Kind(Text('the name of an event, such as "solved", or "all"'), fold), 0, 32)
_STATUSES = list_of(choice("idle", "running", "paused", "solved", "failed", "asleep"), 0, 6)
_CONTENT_TYPE = text(100, r"(?a)[\w.+-]+/[\w.+-]+( *;[ -~]*)?", Text('a type such as "application/json"'))
_HEADER_VALUE = text(2000)
MOST_BODY, MOST_HEADERS = 4000, 16


def _body(raw: object) -> str:
    """Unlike other text, it may have several lines."""
    if not isinstance(raw, str) or not 0 < len(raw) <= MOST_BODY:
        raise Unfit
    return raw


def _headers(raw: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(raw, Mapping) or len(raw) > MOST_HEADERS:
        raise Unfit
    for name, value in raw.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]{1,100}", name, re.ASCII):
            raise Unfit(Text(" A header's name has no space or colon in it."))
        if name.lower() in ("content-length", "transfer-encoding", "connection"):
            raise Unfit(Text(" {name} is the prop's to set.", name=name))
        if not isinstance(value, str):
            raise Unfit(Text(" Put each value in quotes."))
    return tuple((name, _HEADER_VALUE.parse(value)) for name, value in raw.items())


_BODY = Kind(
    Text("up to {most_body} characters in single quotes, such as '{{\"on\":true}}'", most_body=MOST_BODY),
    _body,
    secret=True,
)
_HEADERS = Kind(
    Text('up to {most_headers} headers, written like {{ X-Api-Key = "abc" }}', most_headers=MOST_HEADERS),
    _headers,
    dict,
    secret=True,
)


@frozen
class XcapeSection:
    room: str | None = key(None, _LEVEL, "The room's name in xcape.io Room. Without it the preset is off.")
    prop: str | None = key(None, _LEVEL, "The prop's name there, if it isn't prop.id.")
    challenge: str | None = key(None, text(64), "The challenge that a solve ends, if not the prop's name.")


@frozen
class ReceiveSection:
    topic: str = key(REQUIRED, _TOPIC, "The topic to listen on. `{id}` stands for prop.id.")
    payload: str | None = key(None, _PAYLOAD, "Act only on this text, or on JSON with these members.")
    command: str | None = key(
        None,
        text(64),
        "Such as `wake`, `add_time:60` or `follow_clock:{payload}`. Unset, the payload names it.",
    )
    on_change: bool = key(False, FLAG, "Act once when the rule begins to fit, and not on each repeat.")


@frozen
class SendSection:
    topic: str = key(REQUIRED, _TOPIC, "The topic to publish on. `{id}` stands for prop.id.")
    payload: str = key(REQUIRED, _PAYLOAD, "The text to publish, with fields such as `{status}` filled in.")
    events: tuple[str, ...] = key((), _EVENTS, "Publish on these events. Without any, when the text changes.")
    when: tuple[str, ...] = key((), _STATUSES, "Publish `payload` only in these statuses.")
    otherwise: str | None = key(None, _PAYLOAD, "The text to publish in the other statuses.")
    every: int | None = key(None, or_off(duration(1, 3600)), "Also repeat it this often, as a heartbeat.")
    retain: bool = key(False, FLAG, "Have the broker keep it for those who connect later.")


@frozen
class MqttSection:
    host: str | None = key(None, _HOST, "The broker. Without it there is no MQTT.")
    port: int = key(1883, whole(1, 65535), "The broker's port. With TLS it is usually 8883.")
    username: str | None = key(None, text(256), "The user name, if the broker asks for one.")
    password: str | None = key(None, text(1024, secret=True), "That user's password.")
    tls: bool = key(False, FLAG, "Encrypt the connection, and check the broker's certificate.")
    ca_file: str | None = key(
        None, text(1024, "/.*", Text("a full path")), "A PEM certificate to trust in place of the system's."
    )
    group: str | None = key(None, _GROUP, "Also obey `colocube/group/GROUP/command`, with other props.")
    home_assistant: bool = key(False, FLAG, "Announce the prop to Home Assistant.")
    discovery_prefix: str = key("homeassistant", _TOPIC, "Home Assistant's discovery prefix.")
    xcape: XcapeSection = section(XcapeSection, "The inbox and outbox of xcape.io Room.")
    receive: tuple[ReceiveSection, ...] = sections(
        ReceiveSection, 32, "The room's own messages, as commands."
    )
    send: tuple[SendSection, ...] = sections(SendSection, 32, "Messages in the room's own words.")


@frozen
class WebhookSection:
    url: str = key(REQUIRED, _URL, "What to call, with fields such as `{type}` filled in.")
    events: tuple[str, ...] = key(("solved",), _EVENTS, "The events to call it on.")
    method: str = key(
        "POST", choice("GET", "POST", "PUT", "PATCH"), "GET carries nothing; the others, `body` or the event."
    )
    timeout: int = key(3, duration(1, 60), "How long to wait for an answer.")
    retries: int = key(6, whole(0, 100), "How often to try again before an event is given up.")
    body: str | None = key(None, _BODY, "What to send in place of the event, with its fields filled in.")
    content_type: str | None = key(None, _CONTENT_TYPE, "The body's type, if not JSON or plain text.")
    headers: tuple[tuple[str, str], ...] | None = key(None, _HEADERS, "More headers, such as a device's key.")

    @property
    def body_type(self) -> str:
        in_headers = (value for name, value in self.headers or () if name.lower() == "content-type")
        return self.content_type or next(in_headers, implied_type(self.body) if self.body else JSON)


def wanted(event_type: str, events: tuple[str, ...]) -> bool:
    return event_type in events or "all" in events


NO_HOST = "[mqtt] has settings but no host, so MQTT is off. Set mqtt.host, or remove them."
