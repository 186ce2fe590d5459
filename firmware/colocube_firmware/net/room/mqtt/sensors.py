"""What each receive rule with `on_change` last heard. It is kept on the disk, to outlast a restart."""

import asyncio
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.config.room import ReceiveSection
from colocube_firmware.net.room.mqtt.matching import matches, speaks_of

FILE = "sensors.json"
# Between saves, and short enough to end within the moment that a shut-down allows.
REST_SECONDS = 0.25

Reading = bool | str
"""Whether the rule fits or, for one that any message fits, the text."""


class Sensors:
    def __init__(self, rules: Iterable[ReceiveSection], folder: Path, log: Callable[[str], None]) -> None:
        self._path, self._log = folder / FILE, log
        self._last: dict[str, Reading] = {}
        self._heard_live: set[str] = set()
        self._unsaved, self._saved = asyncio.Event(), asyncio.Event()
        self._saved.set()
        self._failing = False
        with suppress(OSError, ValueError, TypeError):
            saved = dict(json.loads(self._path.read_bytes()))
            self._last = {key: saved[key] for key in map(_key, rules) if key in saved}

    def begins(self, rule: ReceiveSection, text: str) -> bool:
        """Take a message in, and say whether it is a change for the rule to act on."""
        if (reading := _reading(rule, text)) is None:
            return False
        before = self._last.get(_key(rule))
        self._heard_live.add(_key(rule))
        self._keep(rule, reading)
        if before is None and reading:
            self._log(f"The first MQTT message on {rule.topic} may be a repeat, so on_change only notes it.")
        return before not in (None, reading) and bool(reading)

    def note(self, rule: ReceiveSection, text: str) -> None:
        """Take a retained message in. It never acts."""
        reading = _reading(rule, text)
        # A door that opened while only the broker was away is left for the sensor's next word to confirm.
        if reading is not None and not (reading and _key(rule) in self._heard_live):
            self._keep(rule, reading)

    async def keep_saving(self) -> None:
        while await self._unsaved.wait():
            self._unsaved.clear()
            await asyncio.to_thread(self._save, json.dumps(self._last))
            if not self._unsaved.is_set():
                self._saved.set()
            await asyncio.sleep(REST_SECONDS)

    async def part(self) -> None:
        await self._saved.wait()

    def _keep(self, rule: ReceiveSection, reading: Reading) -> None:
        if self._last.get(_key(rule)) != reading:
            self._last[_key(rule)] = reading
            self._unsaved.set()
            self._saved.clear()

    def _save(self, text: str) -> None:
        try:
            write_atomically(self._path, text.encode())
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._log(f"{FILE} can't be saved ({error.strerror}), so a restart forgets the sensors.")
            self._failing = True
            with suppress(OSError):
                self._path.unlink()  # a stale reading would turn a repeat into a change


def _key(rule: ReceiveSection) -> str:
    return json.dumps([rule.topic, rule.payload, rule.command])


def _reading(rule: ReceiveSection, text: str) -> Reading | None:
    if not speaks_of(rule.payload, text):
        return None
    return text if rule.payload is None else matches(rule.payload, text)
