"""The real player, aplay and libasound. ALSA's `file` plugin hands the tests what a card would get."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.prop.settings import Reconfigure
from colocube_firmware.render.sounds import RATE, SHIPPED, own_file
from colocube_firmware.service import speaker
from tests.firmware.harness import do, eventually, make_rig
from tests.firmware.render.sounds.samples import level_at, pcm, tone
from tests.patience import PATIENCE

SPEAKER = '[buzzer]\nticks = false\n[sound]\nspeaker = true\ndevice = "adapter"\nvolume = 100\n'
PATIENT_PLAYER = f"""
import runpy, colocube_hardware.speaker
colocube_hardware.speaker.STALL_SECONDS = {PATIENCE}
runpy.run_module("colocube_firmware.service.player", run_name="__main__")
"""
needs_aplay = pytest.mark.skipif(not shutil.which("aplay"), reason="needs aplay, from alsa-utils")


class Adapter:
    def __init__(self, folder):
        self.config, self._fifo = folder / ".asoundrc", folder / "samples"
        self.config.write_text("")
        self.samples = bytearray()
        self._reader = None
        os.mkfifo(self._fifo)

    def plug_in(self):
        self._in = True
        self._reader = threading.Thread(target=self._read, args=(os.open(self._fifo, os.O_RDWR),))
        self._reader.start()
        left = f'slave {{ channels 1 pcm {{ type file file "{self._fifo}" slave.pcm null }} }}'
        self.config.write_text(f"pcm.adapter {{ type route ttable.0.0 1 ttable.1.0 0 {left} }}")

    def pull_out(self):
        self.config.write_text("")
        if self._reader:
            self._in = False
            with suppress(OSError), open(os.open(self._fifo, os.O_WRONLY | os.O_NONBLOCK), "wb") as fifo:
                fifo.write(bytes(2))
            self._reader.join()

    def last(self, seconds):
        return bytes(self.samples[-2 * round(seconds * RATE) :])

    def _read(self, fifo):
        while self._in:
            self.samples += os.read(fifo, 1 << 16)
        os.close(fifo)


@pytest.fixture
def adapter(tmp_path, monkeypatch):
    adapter = Adapter(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    yield adapter
    adapter.pull_out()


@pytest.fixture
def rig(tmp_path, adapter, monkeypatch):
    monkeypatch.setattr(speaker, "PLAYER", (sys.executable, "-c", PATIENT_PLAYER))
    (folder := tmp_path / "state" / "theme").mkdir(parents=True)
    own_file(folder, "loop").write_bytes(tone(200))
    with closing(make_rig(SPEAKER, tmp_path / "state")) as rig:
        yield rig


def until(rig, check):
    eventually(lambda: rig.advance(0) or check())


def until_working(rig):
    until(rig, lambda: rig.loop._speaker.working and "speaker" not in rig.snapshot.faults)
    rig.advance(0)


def buzzes(rig):
    before = list(rig.board.tones)
    do(rig, "reset")
    do(rig, "start")
    rig.advance(0.5)
    return list(rig.board.tones) != before


def players():
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has ended meanwhile
            ours = f"PPid:\t{os.getpid()}\n" in (process / "status").read_text(errors="replace")
            if ours and b"service.player" in (process / "cmdline").read_bytes():
                found.append(int(process.name))
    return found


@needs_aplay
def test_the_samples_that_reach_alsa(rig, adapter):
    def music_at(level):
        until(rig, lambda: level_at(adapter.last(0.1), 200) == pytest.approx(level, abs=0.005))

    def silence():
        until(rig, lambda: not any(adapter.last(0.1)))

    adapter.plug_in()
    until_working(rig)
    do(rig, "sleep")
    do(rig, "wake")
    until(rig, lambda: pcm((SHIPPED / "wake.wav").read_bytes())[:RATE] in adapter.samples)
    do(rig, "start")
    music_at(0.5 * 0.6**2)
    for stop, go_on in (("pause", "resume"), ("mute", "unmute")):
        do(rig, stop)
        silence()
        do(rig, go_on)
        music_at(0.5 * 0.6**2)
    rig.command(Reconfigure(parse_config(SPEAKER.replace("100", "50") + "loop_volume = 100")))
    music_at(0.5 * 0.5**2)
    assert not any(hz for _, hz in rig.board.tones)

    rig.command(Reconfigure(parse_config("")))
    eventually(lambda: not players())
    assert buzzes(rig)


@needs_aplay
def test_the_buzzer_stands_in_while_the_adapter_is_missing_or_pulled_out(rig, adapter):
    for _ in range(2):
        until(rig, lambda: "The sound device adapter failed" in rig.snapshot.faults.get("speaker", ""))
        assert buzzes(rig)
        adapter.samples.clear()
        adapter.plug_in()
        until_working(rig)
        until(rig, lambda: adapter.samples and level_at(adapter.last(0.1), 200) > 0.17)
        assert not buzzes(rig)
        adapter.pull_out()
    until(rig, lambda: "speaker" in rig.snapshot.faults)
    rig.command(Reconfigure(parse_config("")))
    assert not rig.snapshot.faults


@needs_aplay
def test_a_player_that_hangs_holds_nothing_up_and_is_replaced(rig, adapter, monkeypatch):
    monkeypatch.setattr(speaker, "RESTART_SECONDS", 0)
    monkeypatch.setattr(speaker, "SILENT_SECONDS", 2)
    adapter.plug_in()
    until_working(rig)
    [player] = eventually(players)
    with suppress(ProcessLookupError):  # starved for that long, it has been replaced already
        os.kill(player, signal.SIGSTOP)
    do(rig, "start")
    for _ in range(1000):  # more than a pipe holds
        do(rig, "mute")
        do(rig, "unmute")
    assert rig.snapshot.status == "running"
    until(rig, lambda: any("stopped answering" in str(entry.event) for entry in rig.news))
    eventually(lambda: player not in players())
    until_working(rig)


def test_a_prop_with_no_speaker_loads_no_player_mixer_or_codec():
    script = (
        "import sys, threading, colocube_firmware.service.startup\n"
        "from tests.firmware.harness import do, make_rig\n"
        "rig = make_rig(); do(rig, 'start'); rig.advance(5)\n"
        "import colocube_firmware.net.web.server\n"
        "print(*sys.modules, *(thread.name for thread in threading.enumerate()))"
    )
    names = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    found = [n for n in names.split() if any(word in n for word in ("sound", "speaker", "audio", "wave"))]
    for_the_owners_page = {
        "net.web.owner.sounds",
        "net.web.sound_files",
        "render.sounds",
        "render.sounds.decode",
    }
    wanted = {"config.sound", "prop.soundtrack", "wave", *for_the_owners_page}
    assert {name.removeprefix("colocube_firmware.") for name in found} == wanted
