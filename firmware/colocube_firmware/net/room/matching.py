"""Whether a message is the one that a receive rule waits for."""

from colocube_firmware.model.command_text import as_json


def matches(expected: str, text: str) -> bool:
    """Letter case aside, the same text, or JSON that has all the expected members, at every depth."""
    expected, text = expected.strip().casefold(), text.casefold()
    wanted = as_json(expected)
    return _fits(wanted, as_json(text)) if isinstance(wanted, dict | list) else expected == text


def _fits(wanted: object, given: object) -> bool:
    if isinstance(wanted, dict) and isinstance(given, dict):
        return all(name in given and _fits(value, given[name]) for name, value in wanted.items())
    if isinstance(wanted, list) and isinstance(given, list):
        return len(wanted) == len(given) and all(map(_fits, wanted, given))
    return wanted == given
