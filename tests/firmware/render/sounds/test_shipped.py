from array import array
from itertools import pairwise

import pytest

from colocube_firmware.render.cues import Cue
from colocube_firmware.render.sounds import LONGEST, LOOP, RATE, SHIPPED
from colocube_firmware.store.backup import LARGEST, MOST_THEME_FILES
from tests.firmware.render.sounds.samples import pcm
from tests.sweeps import sampled
from tests.tools.compose_sounds import compose

NAMES = [*Cue, LOOP]


def shipped(name):
    return array("h", pcm((SHIPPED / f"{name}.wav").read_bytes()))


def energy(samples):
    return sum(sample * sample for sample in samples)


@sampled("name", NAMES)
def test_the_file_is_what_the_score_makes(name):
    assert max(abs(a - b) for a, b in zip(shipped(name), compose(name), strict=True)) <= 1


@pytest.mark.parametrize("name", list(Cue))
def test_a_cue_is_audible_dies_away_and_neither_clips_nor_clicks(name):
    samples = shipped(name)
    assert 5000 < max(map(abs, samples)) < 27000
    assert max(abs(samples[0]), abs(samples[-1])) < 30
    assert energy(samples[-len(samples) // 20 :]) < energy(samples) / 200  # an alarm would hold its level


@pytest.mark.parametrize("name", NAMES)
def test_no_sound_is_a_hiss_or_a_rumble(name):
    samples = shipped(name)[: 3 * RATE]
    slopes = [b - a for a, b in pairwise(samples)]
    mean_hz = (energy(slopes) / energy(samples)) ** 0.5 * RATE / 6.283
    assert 200 < mean_hz < 2500  # white noise gives 7200


def test_the_loop_has_no_seam():
    samples = shipped(LOOP)
    assert abs(samples[0] - samples[-1]) <= 2 * max(abs(b - a) for a, b in pairwise(samples[-200:]))


def test_all_that_an_owner_can_upload_fits_a_backup_beside_the_logo():
    assert len(LONGEST) < MOST_THEME_FILES
    assert 2 * RATE * (max(LONGEST.values()) + 1) < LARGEST["theme"]
