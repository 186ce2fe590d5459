"""Whether a message is the one that a receive rule waits for."""

from colocube_firmware.model.command_text import as_json


def matches(expected: str, text: str) -> bool:
    """Letter case aside, the same text, or a JSON object that has all the expected members."""
    expected, text = expected.strip().casefold(), text.casefold()
    wanted, given = as_json(expected), as_json(text)
    if isinstance(wanted, dict) and isinstance(given, dict):
        return all(name in given and given[name] == value for name, value in wanted.items())
    return expected == text
