from array import array
from itertools import pairwise

import pytest

from colocube_firmware.render.sounds import SHIPPED, own_file
from colocube_firmware.render.sounds.mixer import Mixer
from tests.firmware.render.sounds.samples import level_at, pcm, tone

PITCHES = {"loop": 200, "solved": 500, "press": 900, "strike": 1300, "last_minute": 1700}


@pytest.fixture
def mixer(tmp_path):
    for name, hz in PITCHES.items():
        own_file(tmp_path, name).write_bytes(tone(hz, 0.505 if name == "loop" else 1, level=0.4))
    return Mixer(tmp_path)


def listen(mixer, seconds):
    return b"".join(mixer.block() for _ in range(round(100 * seconds)))


def heard(mixer):
    listen(mixer, 0.1)
    data = listen(mixer, 0.1)
    return {name: level for name, hz in PITCHES.items() if (level := round(level_at(data, hz), 2))}


def test_at_full_volume_a_cue_is_its_file_and_then_silence(mixer):
    mixer.play("solved")
    assert listen(mixer, 1.1) == pcm(tone(500, 1, level=0.4)) + bytes(6400)


def test_the_volumes_take_effect_in_the_middle_of_a_sound(mixer):
    mixer.loop(True)
    assert heard(mixer) == {"loop": 0.4}
    mixer.volume = 50
    assert heard(mixer) == {"loop": 0.1}
    mixer.volume, mixer.loop_volume = 100, 50
    mixer.play("press")
    assert heard(mixer) == {"loop": 0.1, "press": 0.4}
    mixer.volume = 0
    assert heard(mixer) == {}


def test_the_loop_goes_round_without_a_gap(mixer):
    mixer.loop(True)
    assert listen(mixer, 1.5)[3200:] == (pcm(tone(200, 0.505, level=0.4)) * 3)[3200:96000]


def test_the_music_makes_room_for_news_and_comes_back(mixer):
    mixer.loop(True)
    mixer.play("strike")
    assert heard(mixer) == {"loop": 0.14, "strike": 0.4}
    listen(mixer, 1)
    assert heard(mixer) == {"loop": 0.4}


def test_news_ends_the_news_before_it_but_presses_end_nothing(mixer):
    mixer.play("strike")
    mixer.play("last_minute")
    assert heard(mixer) == {"strike": 0.4, "last_minute": 0.4}
    for name in ("solved", "press", "press", "press"):
        mixer.play(name)
    assert heard(mixer) == {"solved": 0.4, "press": 0.4}


def test_sounds_stop_without_a_click(mixer):
    mixer.loop(True)
    mixer.play("solved")
    data = listen(mixer, 0.2)
    mixer.loop(False)
    mixer.play(None)
    data += listen(mixer, 0.1)
    assert max(abs(b - a) for a, b in pairwise(array("h", data))) < 1600
    assert not any(data[-2000:])


def test_a_sum_too_loud_is_held_at_the_limit(mixer):
    for name in ("solved", "press", "last_minute"):
        mixer.play(name)
    assert max(array("h", listen(mixer, 0.1))) == 32767


@pytest.mark.parametrize("data", [b"", b"RIFF junk" * 9, tone(rate=44100), tone(seconds=0)], ids=len)
def test_a_wrong_file_from_a_backup_gives_way_to_the_shipped_sound(mixer, tmp_path, data):
    own_file(tmp_path, "press").write_bytes(data)
    mixer.play("press")
    assert listen(mixer, 0.2).startswith(pcm((SHIPPED / "press.wav").read_bytes()))


@pytest.mark.parametrize("length", [44, 45, 101])
def test_a_loop_that_was_cut_short_does_not_hang(mixer, tmp_path, length):
    own_file(tmp_path, "loop").write_bytes(tone()[:length])
    mixer.loop(True)
    assert len(listen(mixer, 0.05)) == 3200
