"""Whether a message is the one that a receive rule waits for."""

from colocube_firmware.model.command_text import as_json, as_typed_json

# What sensors and their hubs say of themselves around a restart.
_NO_READING = ("", "online", "offline", "unavailable", "unknown")


def matches(expected: str, text: str) -> bool:
    """Letter case aside, the same text, or JSON that has all the expected members, at every depth."""
    expected, text = expected.strip().casefold(), text.casefold()
    wanted = as_typed_json(expected)
    return expected == text or (isinstance(wanted, dict | list) and _fits(wanted, as_json(text)))


def speaks_of(expected: str | None, text: str) -> bool:
    """Whether a message bears on what the rule waits for. A battery's level says nothing of a door."""
    expected, text = (expected or "").strip().casefold(), text.casefold()
    if isinstance(wanted := as_typed_json(expected), dict):
        return expected == text or _has_members(wanted, as_json(text))
    return text not in _NO_READING or bool(text and expected and expected in _NO_READING)


def _has_members(wanted: object, given: object) -> bool:
    if not isinstance(wanted, dict):
        return True
    return isinstance(given, dict) and all(
        name in given and _has_members(value, given[name]) for name, value in wanted.items()
    )


def _fits(wanted: object, given: object) -> bool:
    if isinstance(wanted, dict) and isinstance(given, dict):
        return all(name in given and _fits(value, given[name]) for name, value in wanted.items())
    if isinstance(wanted, list) and isinstance(given, list):
        return len(wanted) == len(given) and all(map(_fits, wanted, given))
    return wanted == given
