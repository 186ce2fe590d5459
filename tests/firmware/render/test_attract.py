from itertools import pairwise

import pytest

from colocube_firmware.render.attract import LOOP_SECONDS, attract
from colocube_firmware.render.reading import read_cube
from colocube_firmware.tools.gallery import animations
from tests.firmware.render.rig import BODIES, Leds


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_attract_moves_smoothly_loops_and_is_never_a_cube(look):
    frames, leds = dict(animations(look))["attract"], Leds(look)
    assert frames[-1] == (LOOP_SECONDS, frames[0][1])
    for (time, picture), (later, following) in pairwise(frames):
        assert later - time >= 1 / 15
        assert 0 < max(abs(a - b) for a, b in zip(picture, following, strict=True)) <= 16
        assert read_cube(leds.show(picture)) is None


def test_each_wake_up_gives_the_next_frame_even_after_a_month():
    start, elapsed, pictures = 123_456.789, 30 * 86_400.0, set()
    for _ in range(100):
        picture, following = attract(elapsed, BODIES[0])
        assert following > elapsed + 0.05
        pictures.add(picture)
        elapsed = (start + following) - start - 5e-7
    assert len(pictures) == 100
