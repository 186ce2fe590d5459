import os
import subprocess
import sys

import pytest

from colocube_firmware.render.sounds import RATE, decode
from colocube_firmware.render.sounds.decode import BadSound
from tests.firmware.render.sounds.samples import HERE, level_at, pcm, tone

MP3, OGG, OPUS = ((HERE / f"tone.{suffix}").read_bytes() for suffix in ("mp3", "ogg", "opus"))
ID3 = b"ID3\x03\0\0\0\0\x01\0" + bytes(128)
WAV = tone()
GOOD = {
    "stereo": tone(rate=44100, channels=2),
    "8 bits": tone(rate=8000, width=1),
    "24 bits": tone(rate=96000, width=3),
    "from a pipe": WAV[:4] + b"\xff" * 4 + WAV[8:40] + b"\xff" * 4 + WAV[44:],
    "mp3": MP3,
    "tagged mp3": ID3 + MP3,
    "ogg": OGG,
}
BAD = {
    "empty": (b"", "no_sound"),
    "a page": (b"<html>Not found</html>" + MP3, "no_sound"),
    "a photo": (b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(99), "no_sound"),
    "UTF-16 text": ("hello".encode("utf-16"), "no_sound"),
    "opus": (OPUS, "format"),
    "a voice memo": (b"\0\0\0\x1cftypM4A " + bytes(99), "format"),
    "half a wav": (WAV[:9000], "damaged"),
    "no samples": (tone(seconds=0), "damaged"),
    "only a tag": (ID3 + b"words" * 500, "damaged"),
    "half an ogg": (OGG[:2000], "damaged"),
    "too long": (tone(seconds=2.5, rate=8000), "long"),
}


@pytest.fixture
def converted(tmp_path):
    def convert(data, longest):
        (tmp_path / "upload").write_bytes(data)
        return decode.converted(tmp_path / "upload", longest)

    return convert


@pytest.mark.parametrize("kind", GOOD)
def test_a_file_keeps_its_pitch_length_and_level(converted, kind):
    samples = pcm(converted(GOOD[kind], 2))
    assert len(samples) / 2 / RATE == pytest.approx(0.5, abs=0.03)
    assert level_at(samples[RATE // 5 : 4 * RATE // 5], 440) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_refused_with_the_reason(converted, kind):
    data, reason = BAD[kind]
    with pytest.raises(BadSound) as refusal:
        converted(data, 2)
    assert refusal.value.reason == reason


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle priority")
def test_the_decoder_gives_its_core_up_to_the_countdown_unless_none_comes_free(converted, monkeypatch):
    policies, communicate = [], subprocess.Popen.communicate

    def with_every_core_busy(decoder, timeout):
        policies.append(os.sched_getscheduler(decoder.pid))
        if policies[-1] == os.SCHED_IDLE:
            raise subprocess.TimeoutExpired(decoder.args, timeout)
        return communicate(decoder, timeout=timeout)

    monkeypatch.setattr(subprocess.Popen, "communicate", with_every_core_busy)
    assert len(pcm(converted(WAV, 2))) == len(pcm(WAV))
    assert policies == [os.SCHED_IDLE, os.sched_getscheduler(0)]
