"""A command as a room writes it: a name, NAME:VALUE, NAME:ARGUMENT=VALUE, or JSON."""

import json
import re
import unicodedata
from typing import Any

from colocube_firmware.common import schema
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.commands import COMMANDS, Command, parse_command

_EXAMPLE = 'Send a name such as start, or JSON such as {"command": "add_time", "seconds": 60}.'


def as_json(text: str) -> Any:
    """None if it isn't JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def as_typed_json(text: str) -> Any:
    """Also with the quotes and wide signs that a phone's keyboard puts in, or with Python's quotes."""
    wide = unicodedata.normalize("NFKC", text)
    spellings = (text, *(re.sub(quotes, '"', t) for quotes in ("[“”„«»]", "['‘’‚]") for t in (text, wide)))
    return next((data for data in map(as_json, spellings) if data is not None), None)


def read_command(text: str) -> Command:
    """A bare name, or a JSON object with `command` and the arguments."""
    data = as_json(text)
    if not text:
        raise BadInput(f"The payload is empty. {_EXAMPLE}")
    if not text.startswith(("{", "[")):
        return parse_command(data if isinstance(data, str) else text)
    if not isinstance(data, dict):
        raise BadInput(f"The payload is not a JSON object. {_EXAMPLE}")
    names = [data.pop(key) for key in list(data) if schema.fold(key) == "command"]
    if len(names) != 1 or not isinstance(names[0], str):
        raise BadInput(f'The payload must name one "command". {_EXAMPLE}')
    return _parse(names[0], data)


def read_short_command(text: str) -> Command:
    """NAME, NAME:VALUE for the first argument, or NAME:ARGUMENT=VALUE. xcape.io writes `_` for no value."""
    name, colon, value = (part.strip() for part in text.partition(":"))
    cls = COMMANDS.get(schema.fold(name))
    if cls is None or not colon or value == "_":
        return parse_command(name)
    argument = next(iter(schema.keys(cls)), None)
    if argument is None:
        raise BadInput(f"{cls.name}: takes no value.")
    # Only one may be named, so that a team's name can't bring arguments of its own.
    if named := re.fullmatch(r"(\w+) *= *(.*)", value, re.DOTALL):
        argument, value = named.groups()
    return _parse(name, {argument: value})


def _parse(name: str, arguments: dict[str, Any]) -> Command:
    for key, value in arguments.items():
        if schema.fold(key) == "seconds" and isinstance(value, str):
            arguments[key] = _seconds(value)
    return parse_command(name, arguments)


def _seconds(value: str) -> str | int:
    """Master clocks also write MM:SS and H:MM:SS."""
    if clock := re.fullmatch(r"(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d)", value.strip()):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + int(clock[3])
    return value
