"""The process that mixes and plays, so that audio shares no interpreter with the game.

It reads a JSON line for each change of the soundtrack, and ends with its input. Twice a second it writes a
JSON line: null while the speaker plays, and otherwise the reason why not.
"""

import json
import os
import select
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from colocube_firmware.render.sounds import RATE
from colocube_firmware.render.sounds.mixer import Mixer
from colocube_hardware.errors import HardwareError
from colocube_hardware.speaker import Aplay

_REPORT_SECONDS = 0.5
_RETRY_SECONDS = 1.0
_POLL_SECONDS = 0.01
# More than the buffers hold, so the card has really played some.
_PROOF_SECONDS = 0.25


class Player:
    def __init__(self, device: str, folder: Path | None) -> None:
        self._device, self._folder = device, folder
        self._unread = b""

    def run(self) -> None:
        while True:
            try:
                with closing(Aplay(self._device, RATE)) as card:
                    self._play(card)
            except HardwareError as error:
                _report(str(error))
            retry_at = time.monotonic() + _RETRY_SECONDS
            while (left := retry_at - time.monotonic()) > 0:
                self._lines(left)

    def _play(self, card: Aplay) -> None:
        mixer, report_at = Mixer(self._folder), 0.0
        while True:
            for line in self._lines(_POLL_SECONDS):
                cues, own, loop, mixer.volume, mixer.loop_volume = json.loads(line)
                mixer.loop(loop)
                for _, name in cues:
                    mixer.play(name, own)
            while card.hungry():
                card.feed(mixer.block())
                if card.seconds_taken > _PROOF_SECONDS and time.monotonic() >= report_at:
                    _report(None)
                    report_at = time.monotonic() + _REPORT_SECONDS

    def _lines(self, wait: float) -> list[bytes]:
        if not select.select([sys.stdin], [], [], wait)[0]:
            return []
        if not (data := os.read(sys.stdin.fileno(), 1 << 16)):
            raise EOFError
        *lines, self._unread = (self._unread + data).split(b"\n")
        return lines


def _report(trouble: str | None) -> None:
    os.write(sys.stdout.fileno(), f"{json.dumps(trouble)}\n".encode())


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        Player(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else None).run()
