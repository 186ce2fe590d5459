"""Adds the music and the cues into one stream of samples. It has no clock, and reads files as it goes."""

import wave
from array import array
from collections.abc import Iterator
from operator import add
from pathlib import Path

from colocube_firmware.render.cues import Cue
from colocube_firmware.render.sounds import LOOP, RATE, file_of

BLOCK = RATE // 100

# A sound ends the one before it on its track. Hammered buttons must not cut the owner's words short.
TRACKS: dict[str, str] = {
    Cue.PRESS: "presses",
    Cue.RATTLE: "dice",
    Cue.TICK: "clock",
    Cue.TOCK: "clock",
    Cue.LAST_TEN: "clock",
    Cue.LAST_MINUTE: "warning",
}
_NEWS = "news"
_FADE_BLOCKS = 4
_MUSIC_UNDER_NEWS = 0.35
_SILENCE = bytes(2 * BLOCK)


def gain(volume: int) -> float:
    """Squared, so that equal steps of a slider sound about equal."""
    return (volume / 100) ** 2


class _Voice:
    def __init__(self, name: str, samples: Iterator["array[int]"], level: float | None) -> None:
        """Without a level it begins at the first that it is asked for, keeping its attack."""
        self.name, self._samples, self._level = name, samples, level
        self._loudest = 0.0
        self.over = False

    def block(self, wanted: float) -> list[float]:
        """A change of level is spread over some blocks, or it would click."""
        samples = next(self._samples, array("h"))
        before = wanted if self._level is None else self._level
        self._loudest = max(self._loudest, wanted)
        most = self._loudest / _FADE_BLOCKS
        self._level = after = min(max(wanted, before - most), before + most)
        self.over = len(samples) < BLOCK
        slope = (after - before) / BLOCK
        scaled = [sample * (before + n * slope) for n, sample in enumerate(samples)]
        return scaled + [0.0] * (BLOCK - len(scaled))

    @property
    def faded(self) -> bool:
        return self.over or not self._level


class Mixer:
    def __init__(self, folder: Path | None) -> None:
        """`folder` holds the owner's sounds."""
        self.volume = self.loop_volume = 100
        self._folder = folder
        self._tracks: dict[str, _Voice] = {}
        self._fading: list[_Voice] = []

    def play(self, name: str | None, own: bool = True) -> None:
        """Once, even if it is the loop. None ends every cue. Without `own` it is the shipped sound."""
        if name is None:
            for track in self._tracks.keys() - {LOOP}:
                self._end(track)
            return
        track = TRACKS.get(name, _NEWS)
        self._end(track)
        if name in (Cue.SOLVED, Cue.FAILED):
            self._end(TRACKS[Cue.LAST_MINUTE])
        self._tracks[track] = _Voice(name, _blocks(name, self._folder if own else None, again=False), None)

    def loop(self, on: bool) -> None:
        if not on:
            self._end(LOOP)
        elif LOOP not in self._tracks:
            self._tracks[LOOP] = _Voice(LOOP, _blocks(LOOP, self._folder, again=True), 0.0)

    def block(self) -> bytes:
        """The next hundredth of a second."""
        full = gain(self.volume)
        news = _NEWS in self._tracks or TRACKS[Cue.LAST_MINUTE] in self._tracks
        blocks = [voice.block(0.0) for voice in self._fading]
        for track, voice in self._tracks.items():
            level = full * gain(self.loop_volume) if voice.name == LOOP else full
            blocks.append(voice.block(level * _MUSIC_UNDER_NEWS if news and track == LOOP else level))
        self._fading = [voice for voice in self._fading if not voice.faded]
        self._tracks = {track: voice for track, voice in self._tracks.items() if not voice.over}
        if not blocks:
            return _SILENCE
        mix = blocks.pop()
        for block in blocks:
            mix = list(map(add, mix, block))
        if max(mix) > 32767 or min(mix) < -32767:
            mix = [min(max(sample, -32767), 32767) for sample in mix]
        return array("h", map(round, mix)).tobytes()

    def _end(self, track: str) -> None:
        if voice := self._tracks.pop(track, None):
            self._fading.append(voice)


def _blocks(name: str, folder: Path | None, again: bool) -> Iterator["array[int]"]:
    """The last block is short. Each round opens the file anew, so new music begins at the next one."""
    data = b""
    while True:
        with wave.open(str(file_of(name, folder))) as file:
            began = len(data)
            while len(data := data + file.readframes(BLOCK - len(data) // 2)) == 2 * BLOCK:
                yield array("h", data)
                data, began = b"", -1
        data = data[: len(data) // 2 * 2]  # a file may be cut anywhere
        if not again or len(data) == began:
            yield array("h", data)
            return
