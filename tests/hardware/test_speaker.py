import os
import shutil
import struct
import time
from contextlib import closing

import pytest

from colocube_hardware import speaker
from colocube_hardware.errors import HardwareError
from colocube_hardware.speaker import Aplay, usb_card
from tests.firmware.harness import eventually
from tests.patience import PATIENCE

needs_aplay = pytest.mark.skipif(not shutil.which("aplay"), reason="needs aplay, from alsa-utils")


def feed(card, sample=bytes(2)):
    while card.hungry():
        card.feed(sample * 80)
    return card.seconds_taken


def test_the_adapter_is_told_from_hdmi_and_a_webcam(tmp_path):
    def card(number, *names):
        (tmp_path / f"card{number}").mkdir()
        for name in names:
            (tmp_path / f"card{number}" / name).touch()

    card(0, "pcm0p")
    card(1, "usbid", "pcm0c")
    assert usb_card(tmp_path) is None
    card(10, "usbid", "pcm0p")
    card(2, "usbid", "pcm0p", "pcm0c")
    assert usb_card(tmp_path) == 2


def test_a_system_without_aplay_names_the_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HardwareError, match="Install alsa-utils"):
        Aplay("null", 8000)


@needs_aplay
def test_a_device_with_no_clock_gets_no_more_than_real_time():
    began = time.monotonic()
    with closing(Aplay("null", 8000)) as card:
        eventually(lambda: feed(card) > 0.3)
        assert card.seconds_taken < 1.02 * (time.monotonic() - began) + 0.02


@needs_aplay
def test_a_device_that_hangs_is_given_up(monkeypatch, tmp_path):
    os.mkfifo(fifo := tmp_path / "unread")
    (tmp_path / ".asoundrc").write_text(f'pcm.stuck {{ type file file "{fifo}" slave.pcm {{ type null }} }}')
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(speaker, "STALL_SECONDS", 0.3)
    with closing(Aplay("stuck", 8000)) as card, pytest.raises(HardwareError, match="stopped taking sound"):
        eventually(lambda: feed(card) > PATIENCE)


@needs_aplay
@pytest.mark.parametrize("device", ["card", "hw:CARD=Fussy,DEV=0"])
def test_a_card_gets_stereo_in_the_one_format_that_it_takes(monkeypatch, tmp_path, device):
    heard = tmp_path / "heard"
    card = f'type file file "{heard}" slave.pcm {{ type lfloat slave {{ format S16_LE pcm null }} }}'
    arguments = "@args [ CARD DEV ] @args.CARD.type string @args.DEV.type integer"
    (tmp_path / ".asoundrc").write_text(f"pcm.card {{ {card} }} pcm.!hw {{ {arguments} {card} }}")
    monkeypatch.setenv("HOME", str(tmp_path))
    with closing(Aplay(device, 8000)) as playing:
        eventually(lambda: feed(playing, b"\0\x10\0\x20") and heard.exists() and heard.stat().st_size)
    assert struct.unpack_from("<4f", heard.read_bytes()) == (1 / 8, 1 / 8, 1 / 4, 1 / 4)
