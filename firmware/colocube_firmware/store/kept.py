"""The settings that belong to this prop, and so outlast a restore."""

from collections.abc import Iterator
from typing import Any, Literal

from colocube_firmware.common.schema import keys
from colocube_firmware.config import Config
from colocube_firmware.config.masking import as_written
from colocube_firmware.config.parts import rewired

Reason = Literal["lock_kept", "wiring_kept", "sample_book", "secret_book"]

_ADDRESS_AND_SIGN_IN = ("enabled", "host", "port", "names", "token", "owner_token")
# The installer may have set these on a new card, whose panels only the backup knows.
_LED_DATA = ("cube.driver", "cube.pin")


def kept(ours: Config, theirs: Config) -> tuple[dict[str, dict[str, Any]], list[Reason]]:
    """The changes to make in the backup's config, and what the owner should hear of them."""
    changes: dict[str, dict[str, Any]] = {}
    reasons: list[Reason] = []
    for key, reason in _keys(ours, theirs):
        name, _, field = key.partition(".")
        section = getattr(ours, name)
        if (value := getattr(section, field)) != getattr(getattr(theirs, name), field):
            changes.setdefault(name, {})[field] = as_written(keys(section)[field], value)
            if reason and reason not in reasons:
                reasons.append(reason)
    return changes, reasons


def _keys(ours: Config, theirs: Config) -> Iterator[tuple[str, Reason | None]]:
    for name in _ADDRESS_AND_SIGN_IN:
        yield f"web.{name}", None
    # A part that was set up here stays whole. One that never was, as on a new card, is the backup's.
    set_up = {_part(key) for key in rewired(Config().wiring, ours.wiring)}
    for key in rewired(theirs.wiring, ours.wiring):
        if _part(key) == "lock":
            if ours.lock.pin is not None:
                yield key, "lock_kept"
        elif _part(key) in set_up:
            yield key, "wiring_kept"
    if not theirs.book.seed:
        yield "book.seed", "sample_book"
    if not ours.book.public:
        yield "book.public", "secret_book"


def _part(key: str) -> str:
    return "data" if key in _LED_DATA else key.partition(".")[0]
