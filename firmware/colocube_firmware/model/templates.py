"""Fills in the {fields} of topics, payloads and URLs. Any other brace, such as JSON's, stays as it is."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from colocube_firmware.common.values import clock_text

STATE_FIELDS = (
    "id", "status", "run", "level", "remaining", "clock", "strikes", "max_strikes", "player_wins",
    "opponent_wins", "hints", "activity", "team", "lockout", "follows_clock", "unranked", "next_level",
    "next_seconds", "next_team", "module", "serial", "language", "next_language", "message",
)  # fmt: skip
EVENT_FIELDS = (*STATE_FIELDS, "type")

FIELD = re.compile(r"\{(\w+)\}")
JSON, PLAIN = "application/json", "text/plain; charset=utf-8"

_FIELD_OR_STRING = re.compile(rf'{FIELD.pattern}|"(?:[^"\\]|\\.)*"')

State = Mapping[str, Any]


def fill(
    template: str, state: State, event_type: str | None = None, escape: Callable[[str], str] = str
) -> str:
    def text(field: re.Match[str]) -> str:
        value = value_of(field[1], state, event_type)
        return "" if value is None else escape(json.dumps(value) if isinstance(value, bool) else str(value))

    return FIELD.sub(text, template)


def fill_url(template: str, state: State, event_type: str) -> str:
    return fill(template, state, event_type, _for_url)


def fill_header(template: str, state: State, event_type: str) -> str:
    return fill(template, state, event_type, lambda text: " ".join(text.split()))


def fill_body(template: str, state: State, event_type: str | None = None, content_type: str = "") -> str:
    """With each field escaped as the content type needs."""
    import html

    form = form_of(content_type or implied_type(template))
    if form == "json":
        return _fill_json(template, state, event_type)
    if form == "plain" and re.match(r"\s*<.*(</|/>)", template, re.DOTALL):
        form = "xml"
    escapes: dict[str, Callable[[str], str]] = {
        "x-www-form-urlencoded": quote_plus, "xml": html.escape, "html": html.escape,
    }  # fmt: skip
    return fill(template, state, event_type, escapes.get(form, str))


def implied_type(template: str) -> str:
    """JSON if a quote follows its opening brackets. The wrong quotes count, so that they are reported."""
    return JSON if re.match(r"""\s*[\[{][\[{\s]*["'“]""", template) else PLAIN


def form_of(content_type: str) -> str:
    """Such as "json", for "application/ld+json; charset=utf-8"."""
    return re.split("[/+]", content_type.partition(";")[0])[-1].strip().lower()


def topic_for(template: str, prop_id: str) -> str:
    return template.replace("{id}", prop_id)


def _for_url(text: str) -> str:
    if text in (".", ".."):
        return "_" * len(text)  # in a path these lead elsewhere, however they are escaped
    # A colon is legal in a path and a query, and small devices show a clock without decoding it.
    return quote(text, safe=":")


def _fill_json(template: str, state: State, event_type: str | None) -> str:
    """A field between quotes is part of that string. Any other is a whole value, null if it has none."""

    def text(found: re.Match[str]) -> str:
        if found[1]:
            return json.dumps(value_of(found[1], state, event_type))
        return fill(found[0], state, event_type, lambda text: json.dumps(text)[1:-1])

    return _FIELD_OR_STRING.sub(text, template)


def value_of(name: str, state: State, event_type: str | None = None) -> object:
    if name == "type":
        return event_type
    if name.startswith("next_"):
        return (state["next"] or {}).get(name.removeprefix("next_"))
    return clock_text(state["remaining"]) if name == "clock" else state[name]
