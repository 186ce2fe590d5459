from itertools import product
from random import Random

import pytest

from colocube_engine import CUBES, Color, Cube
from colocube_firmware.kits.parts.marks import cube_picture
from colocube_firmware.kits.uncolored.pictures import MARKS
from colocube_firmware.render.cues import OF_THE_CLOCK, Cue, duration, tone_at, twin
from colocube_firmware.render.reading import read_cube, read_cue
from colocube_hardware.buzzer import Buzzer
from colocube_hardware.virtual import VirtualBoard
from colocube_hardware.wiring import BuzzerSpec, Wiring
from tests.firmware.render.rig import BODIES, LOOKS, Leds

SPOKEN = [cue for cue in Cue if cue not in OF_THE_CLOCK]
TWINNED = [cue for cue in SPOKEN if cue not in (Cue.RATTLE, Cue.WAKE, Cue.STILL_THERE)]


class Sounder:
    """Wakes only when tone_at asks, as the loop does."""

    def __init__(self, kind):
        self.now = 86_400.1
        spec = BuzzerSpec(kind=kind)
        self.board = VirtualBoard(Wiring(buzzer=spec), lambda: self.now)
        self.buzzer = Buzzer(self.board, spec)

    def play(self, cue, cut=None, lateness=lambda: 0.0):
        start, cut = self.now, cut or max(1.0, duration(cue) + 0.1)
        while True:
            hz, change = tone_at(cue, self.now - start)
            self.buzzer.sound(hz)
            if change is None or change > cut:
                self.now = start + cut
                return
            assert change > self.now - start
            self.now = start + change + lateness()

    def heard(self):
        return read_cue(self.board.tones)


@pytest.fixture(params=["passive", "active"])
def sounder(request):
    sounder = Sounder(request.param)
    yield sounder
    sounder.buzzer.close()


def test_every_cue_is_read_back_from_the_pin_after_any_other_and_through_ticks(sounder):
    rng = Random(1)
    for before, cue in product(Cue, SPOKEN):
        for each in (before, cue, *OF_THE_CLOCK):
            sounder.play(each, lateness=lambda: rng.uniform(0, 0.008))
            assert sounder.board.tone is None
        assert sounder.heard() is cue


def test_a_cue_that_cuts_another_short_is_still_read(sounder):
    for before, cut, cue in product(Cue, (0.005, 0.05, 0.3), [cue for cue in SPOKEN if cue is not Cue.PRESS]):
        sounder.play(before, cut)
        sounder.play(cue)
        assert sounder.heard() is cue, (before, cut)


def test_ticks_and_unfinished_cues_are_not_reported(sounder):
    assert sounder.heard() is None
    for _ in range(8):
        sounder.play(Cue.TICK, cut=0.5)
    assert sounder.heard() is None
    sounder.play(Cue.PRESS)
    sounder.play(Cue.SOLVED, cut=0.7)
    assert sounder.heard() is Cue.PRESS


@pytest.mark.parametrize(
    "cue", [cue for cue in Cue if cue is not Cue.WAKE]
)  # nobody plays during the entrance
def test_sound_and_twin_are_over_within_nine_tenths_of_a_second(cue):
    picture = cube_picture(CUBES[0], BODIES[0])
    assert duration(cue) <= 0.9
    assert tone_at(cue, 0)[0] is not None
    for elapsed in (duration(cue) - 1e-6, duration(cue), 1e9):
        assert tone_at(cue, elapsed) == (None, None)
        assert twin(cue, elapsed, picture, BODIES[0]) == (picture, None)


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_each_twin_looks_different_on_the_leds(look):
    leds, picture = Leds(look), cube_picture(Cube(Color.RED, 3), look)
    twins = {cue: twin(cue, 0, picture, look) for cue in TWINNED}
    seen = {cue: leds.show(shown) for cue, (shown, _) in twins.items()}
    assert len({leds.show(picture), *seen.values()}) == len(TWINNED) + 1
    assert all(end == duration(cue) for cue, (_, end) in twins.items())
    assert [cue for cue in TWINNED if read_cube(seen[cue])] == [Cue.PRESS]
    for cue in (Cue.TICK, Cue.RATTLE):
        assert twin(cue, 0, picture, look) == (picture, None)


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_the_press_twin_shows_on_every_cube_and_leaves_it_readable(look):
    leds = Leds(look)
    for cube, marks in product(CUBES, (MARKS["fault"], MARKS["busy aids"])):
        picture = cube_picture(cube, look, marks)
        seen = leds.show(twin(Cue.PRESS, 0, picture, look)[0], 0.05)
        assert seen != leds.show(picture, 0.05)
        assert read_cube(seen) == cube
