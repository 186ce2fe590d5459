"""Checks a config's mappings and webhooks against the commands, events and fields that exist."""

import json
import re
from collections.abc import Collection, Iterator
from urllib.parse import urlsplit

from colocube_firmware.common.errors import BadInput, Mistake, did_you_mean, quoted
from colocube_firmware.common.words import Text, either, listed
from colocube_firmware.config.room import MqttSection, ReceiveSection, SendSection, WebhookSection
from colocube_firmware.model.command_text import read_short_command
from colocube_firmware.model.events import TYPES
from colocube_firmware.model.templates import EVENT_FIELDS, FIELD, STATE_FIELDS, form_of

_AS_VALUE = re.compile(r"(?<=[:=]) *\{payload\}")
_EXAMPLES = ('"solve"', '"add_time:60"', '"follow_clock:{payload}"', '"set_next:team={payload}"')


def room_mistakes(mqtt: MqttSection, webhooks: tuple[WebhookSection, ...]) -> Iterator[Mistake]:
    if mqtt.password and not mqtt.username:
        yield Mistake(Text("missing; MQTT sends a password only with a user name."), "mqtt.username")
    if mqtt.ca_file and not mqtt.tls:
        yield Mistake(
            Text("mqtt.ca_file is set but TLS is off. Set tls = true, or remove ca_file."), "mqtt.tls"
        )
    if (mqtt.xcape.prop or mqtt.xcape.challenge) and not mqtt.xcape.room:
        yield Mistake(Text("missing; give the room's name as it is in xcape.io Room."), "mqtt.xcape.room")
    heard = {rule.topic for rule in mqtt.receive} | {"colocube/{id}/command"}
    for n, receive in enumerate(mqtt.receive, 1):
        yield from (mistake.under(f"mqtt.receive[{n}]") for mistake in _receive(receive))
    for n, send in enumerate(mqtt.send, 1):
        yield from (mistake.under(f"mqtt.send[{n}]") for mistake in _send(send, heard))
    for n, hook in enumerate(webhooks, 1):
        yield from (mistake.under(f"webhooks[{n}]") for mistake in _webhook(hook))


def _receive(rule: ReceiveSection) -> Iterator[Mistake]:
    yield from _fields("topic", rule.topic, ("id",))
    if rule.command:
        # One of these is fit for any argument.
        tries = [_mistake_in(_AS_VALUE.sub(value, rule.command)) for value in ("1", "full")]
        if all(tries):
            examples = either([listed(_EXAMPLES[:-1]), _EXAMPLES[-1]])
            yield Mistake(
                Text("{tries} Write it like {examples}.", tries=tries[0], examples=examples), "command"
            )


def _mistake_in(command: str) -> str | None:
    try:
        read_short_command(command)
    except BadInput as error:
        return error.mistakes[0]
    return None


def _send(rule: SendSection, heard: Collection[str]) -> Iterator[Mistake]:
    yield from _fields("topic", rule.topic, ("id",))
    if rule.topic in heard:
        yield Mistake(
            Text("the prop also listens there, and would obey its own messages. Use another topic."), "topic"
        )
    fields = EVENT_FIELDS if rule.events else STATE_FIELDS
    yield from _fields("payload", rule.payload, fields)
    yield from _fields("otherwise", rule.otherwise or "", fields)
    yield from _events(rule.events)
    if rule.events and (rule.when or rule.every):
        yield Mistake(
            Text("can't go with when or every. A message follows either events or the state."), "events"
        )
    if rule.otherwise and not rule.when:
        yield Mistake(Text('needs when, such as when = ["solved"].'), "otherwise")


def _webhook(hook: WebhookSection) -> Iterator[Mistake]:
    yield from _events(hook.events)
    try:
        url = urlsplit(hook.url)
        usable = url.hostname and url.port != 0 and "{" not in url.netloc
        if not url.netloc.isascii():
            (url.hostname or "").encode("idna")
    except ValueError:
        usable = False
    if not usable:
        yield Mistake(
            Text('its host or port is not valid. Write it like "http://192.168.1.20:14999/cube_solved".'),
            "url",
        )
    yield from _fields("url", hook.url, EVENT_FIELDS)
    for _, value in hook.headers or ():
        yield from _fields("headers", value, EVENT_FIELDS)
    if hook.content_type and any(name.lower() == "content-type" for name, _ in hook.headers or ()):
        yield Mistake(Text("headers has a Content-Type too. Keep one."), "content_type")
    if hook.method == "GET" and (hook.body or hook.content_type):
        yield Mistake(
            Text('GET carries no body. Use "POST" or "PUT", or remove body and content_type.'), "method"
        )
    elif hook.body:
        yield from _body(hook.body, hook.body_type)
    elif hook.content_type and form_of(hook.content_type) != "json":
        yield Mistake(
            Text("missing; without one the event is sent, which is JSON and not this content_type."), "body"
        )


def _body(body: str, content_type: str) -> Iterator[Mistake]:
    yield from _fields("body", body, EVENT_FIELDS)
    if form_of(content_type) == "json":
        try:
            json.loads(FIELD.sub("1", body))
        except (ValueError, RecursionError):
            yield Mistake(
                Text(
                    'it is not valid JSON. Write it like \'{"on":true,"left":{remaining}}\', with straight '
                    'double quotes inside, or set content_type = "text/plain".'
                ),
                "body",
            )


def _events(names: tuple[str, ...]) -> Iterator[Mistake]:
    known = ("all", *TYPES.values())
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known)
            yield Mistake(
                Text(
                    "{name} is not an event.{hint} Events: {known}.",
                    name=quoted(name),
                    hint=hint,
                    known=", ".join(known),
                ),
                "events",
            )


def _fields(key: str, template: str, known: tuple[str, ...]) -> Iterator[Mistake]:
    for name in FIELD.findall(template):
        if name not in known:
            hint = did_you_mean(name, known)
            yield Mistake(
                Text(
                    "{name} is not a field.{hint} Fields here: {known}.",
                    name=quoted(name),
                    hint=hint,
                    known=", ".join(known),
                ),
                key,
            )
