"""Fills in the {fields} of topics, payloads and URLs. Any other brace, such as JSON's, stays as it is."""

import re
from collections.abc import Mapping
from typing import Any

from colocube_firmware.common.values import clock_text

# Each value is a number or a plain word, so none needs escaping in JSON or in a URL.
STATE_FIELDS = (
    "id", "status", "run", "level", "remaining", "clock", "strikes", "max_strikes", "player_wins",
    "opponent_wins", "hints",
)  # fmt: skip
EVENT_FIELDS = (*STATE_FIELDS, "type")

FIELD = re.compile(r"\{(\w+)\}")


def fill(template: str, state: Mapping[str, Any], event_type: str | None = None) -> str:
    values = {**state, "clock": clock_text(state["remaining"]), "type": event_type}
    return FIELD.sub(lambda field: "" if values[field[1]] is None else str(values[field[1]]), template)


def topic_for(template: str, prop_id: str) -> str:
    return template.replace("{id}", prop_id)
