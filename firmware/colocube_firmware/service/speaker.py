"""The loop's side of the speaker. It only hands the soundtrack on; a thread looks after the player."""

import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.words import Text, sentences
from colocube_firmware.config.sound import USB
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.prop.soundtrack import Soundtrack, soundtrack
from colocube_firmware.store.swap import THEME
from colocube_hardware.board import Board
from colocube_hardware.pi import PiBoard

PLAYER = (sys.executable, "-P", "-m", "colocube_firmware.service.player")
FIRST_WORD_SECONDS = 20.0
SILENT_SECONDS = 5.0
RESTART_SECONDS = 2.0
_STOP_SECONDS = 0.3

Reporter = Callable[[str | None], None]


class Speaker:
    def __init__(self, board: Board, state_dir: Path | None, report: Reporter, snapshot: Snapshot) -> None:
        self._simulated = not isinstance(board, PiBoard)
        self._folder = state_dir / THEME if state_dir else None
        self._report = report
        self._device: str | None = None
        self._player: _Player | None = None
        self._last_cue = _last_cue(soundtrack(snapshot))

    @property
    def working(self) -> bool:
        """If so, the buzzer leaves the cues to it."""
        return self._player.working if self._player else self._device is not None

    def follow(self, snapshot: Snapshot) -> None:
        sound, track = snapshot.config.sound, soundtrack(snapshot)
        if (device := sound.device if sound.speaker else None) != self._device:
            self._change_to(device)
        if self._player:
            self._player.send(track, tuple(cue for cue in track.cues if cue[0] > self._last_cue))
        self._last_cue = _last_cue(track)

    def close(self) -> None:
        if self._player:
            self._player.stop()
            self._player.join(timeout=1)

    def _change_to(self, device: str | None) -> None:
        if self._player:
            self._player.stop()
        self._report(None)
        self._device, self._player = device, None
        # The virtual board's adapter is the simulator's page, and only Linux has ALSA's other devices.
        if device and not (self._simulated and (device == USB or sys.platform != "linux")):
            self._player = _Player([device, *([str(self._folder)] if self._folder else [])], self._report)
            self._player.start()


def _last_cue(track: Soundtrack) -> int:
    return track.cues[-1][0] if track.cues else 0


class _Player(threading.Thread):
    """Keeps a process of player.py running, and passes its reports on."""

    def __init__(self, arguments: list[str], report: Reporter) -> None:
        super().__init__(name="speaker", daemon=True)
        self.working = False
        self._command = [*PLAYER, *arguments]
        self._report = report
        self._said: str | None = ""
        self._ending = threading.Event()
        self._lock = threading.Lock()  # held only for a moment, around what can't block
        self._input: int | None = None
        self._sent: Soundtrack | None = None

    def send(self, track: Soundtrack, fresh: tuple[tuple[int, str | None], ...]) -> None:
        """What the buzzer has played meanwhile is not played again."""
        with self._lock, suppress(OSError):  # a full or a broken pipe: the thread will notice
            if self.working and self._input is not None and track != self._sent:
                os.write(self._input, f"{json.dumps(track._replace(cues=fresh))}\n".encode())
                self._sent = track

    def stop(self) -> None:
        self._ending.set()
        self._hang_up()

    def run(self) -> None:
        while not self._ending.is_set():
            try:
                fate = self._run_once()
                self._ending.wait(_STOP_SECONDS)  # systemd ends it along with the service, which is no fault
                self._hear(sentences(fate, Text("It starts again by itself.")))
            except OSError as error:
                self._hear(Text("The sound player can't be started: {cause}.", cause=error.strerror))
            self._ending.wait(RESTART_SECONDS)

    def _run_once(self) -> str:
        import select
        import signal
        import subprocess

        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        with self._lock:
            self._input = writing
        try:
            # In a session of its own, where Ctrl-C doesn't reach it and aplay can be ended with it.
            process = subprocess.Popen(
                self._command, 0, stdin=reading, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError:
            self._hang_up()
            raise
        finally:
            os.close(reading)
        with process:
            assert process.stdout
            try:
                patience = FIRST_WORD_SECONDS
                while not self._ending.is_set() and select.select([process.stdout], [], [], patience)[0]:
                    if not (line := process.stdout.readline()):
                        return Text("The sound player ended.")
                    self._hear(json.loads(line))
                    patience = SILENT_SECONDS
                return Text("The sound player stopped answering.")
            finally:
                self._hang_up()
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def _hang_up(self) -> None:
        with self._lock:
            if self._input is not None:
                os.close(self._input)
            self._input, self.working = None, False

    def _hear(self, trouble: str | None) -> None:
        message = trouble and sentences(trouble, Text("The buzzer plays instead."))
        with self._lock:
            if message != self._said and not self._ending.is_set():
                self._said, self.working, self._sent = message, message is None, None
                self._report(message)  # which also wakes the loop, to send the soundtrack
