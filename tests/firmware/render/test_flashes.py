from itertools import cycle
from random import Random

import pytest

from colocube_engine import CUBES, Color
from colocube_firmware.kits.parts.marks import Marks, cube_picture
from colocube_firmware.kits.uncolored.pictures import Aids
from colocube_firmware.render.canvas import FACE_BYTES, on_every_face
from colocube_firmware.render.cues import Cue, twin
from colocube_firmware.render.flashes import FlashGuard
from colocube_firmware.render.signs import fill_picture
from colocube_firmware.tools.gallery import animations, stills
from colocube_hardware.layout import DARK
from tests.firmware.render.flashmeter import worst_flashes_per_second
from tests.firmware.render.rig import AMPLE_AMPS, BODIES, LOOKS, Leds
from tests.sweeps import sampled

WHITE = fill_picture((255, 255, 255))
# As luminous as each other: only the saturated-red rule sees a change.
RED, GREY = fill_picture((255, 0, 0)), fill_picture((127, 127, 127))


def repeated(pictures, period, seconds=4):
    return list(zip((n * period for n in range(int(seconds / period))), cycle(pictures)))


def guarded(offers):
    """What reaches the LEDs when a picture that was held back is offered again as asked."""
    guard, shown = FlashGuard(), []
    for (time, picture), until in zip(offers, [time for time, _ in offers[1:]] + [float("inf")], strict=True):
        allowed, again = guard.admit(picture, time)
        shown.append((time, allowed))
        if again is not None:
            assert time < again <= time + 1.1
            if again < until:
                assert guard.admit(picture, again - 5e-7) == (picture, None)
                shown.append((again, picture))
    return shown


@pytest.mark.parametrize(
    ("pictures", "period", "flashes"),
    [
        ([DARK, WHITE], 1 / 6, 3),
        ([DARK, WHITE], 1 / 8, 4),
        ([RED, GREY], 1 / 10, 5),
        ([DARK, DARK[:-FACE_BYTES] + WHITE[:FACE_BYTES]], 1 / 10, 5),
        ([DARK, fill_picture((60, 60, 60))], 1 / 10, 0),
        ([fill_picture((level,) * 3) for level in (0, 70, 95, 70)], 1 / 16, 4),
    ],
    ids=["at the limit", "over it", "red", "one face", "too faint", "in small steps"],
)
def test_the_meter_counts_known_sequences(pictures, period, flashes):
    assert worst_flashes_per_second(repeated(pictures, period)) == flashes


def ramp(channels, step):
    levels = [*range(0, 255, step), *range(255, 0, -step)]
    return [fill_picture(tuple(level * on for on in channels)) for level in levels]


HOSTILE = {
    "strobe": repeated([DARK, WHITE], 0.02),
    "just too fast": repeated([DARK, WHITE], 0.16),
    "red and grey": repeated([RED, GREY], 0.05),
    "one face": repeated([DARK, WHITE[:FACE_BYTES] + DARK[FACE_BYTES:]], 0.05),
    "creeping white": repeated(ramp((1, 1, 1), 4), 0.001, seconds=2.5),
    "creeping red": repeated(ramp((1, 0, 0), 4), 0.001, seconds=2.5),
    "blue sides under a steady top": repeated(
        [WHITE[:FACE_BYTES] + sides[FACE_BYTES:] for sides in (DARK, fill_picture((0, 0, 255)))], 0.05
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_the_guard_tames_a_hostile_sequence_and_ends_on_its_last_picture(name):
    offers, shown = HOSTILE[name], guarded(HOSTILE[name])
    rigs = [Leds(BODIES[0], supply_amps=supply) for supply in (3.0, AMPLE_AMPS)]

    def worst(frames):
        return max(
            worst_flashes_per_second([(time, rig.show(each)) for time, each in frames]) for rig in rigs
        )

    assert worst(shown) <= 3 < worst(offers)
    assert shown[-1][1] == offers[-1][1]


@pytest.mark.parametrize("look", BODIES, ids=str)
@pytest.mark.parametrize("supply", [1.0, 3.0, AMPLE_AMPS])
def test_the_guard_holds_whatever_the_prop_draws_however_fast(look, supply):
    rng, leds = Random(6), Leds(look, supply_amps=supply)
    pictures = [picture for _, picture in stills(look)]
    pictures += [picture for _, frames in animations(look) for _, picture in frames]
    time, offers = 0.0, []
    for _ in range(60):
        few = rng.sample(pictures, 2)
        few.append(twin(Cue.PRESS, 0, few[0], look)[0])
        for _ in range(25):
            time += rng.choice((0.01, 0.05, 0.12, 0.2))
            offers.append((time, rng.choice(few)))
    assert worst_flashes_per_second(offers) > 3
    assert worst_flashes_per_second([(time, leds.show(each)) for time, each in guarded(offers)]) <= 3


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("gaps", [(0.3,), (0.35,), (0.35, 0.35, 0.55, 0.62)], ids=str)
@sampled("presses", [300, 2000])
def test_play_is_never_held_back_however_fast_the_presses(look, gaps, presses):
    rng, guard, now = Random(2), FlashGuard(), 0.0
    for _ in range(presses):
        aids = Aids("player", rng.randrange(3), rng.randrange(3), rng.choice(list(Color)))
        picture = cube_picture(rng.choice(CUBES), look, Marks(rng.randrange(3), own=rng.choice((None, aids))))
        cue, gap, elapsed = rng.choice([Cue.PRESS] * 4 + [Cue.STRIKE, Cue.NEW_GAME]), rng.choice(gaps), 0.0
        while elapsed is not None and elapsed < gap:
            shown, following = twin(cue, elapsed, picture, look)
            assert guard.admit(shown, now + elapsed) == (shown, None)
            elapsed = following
        now += gap


def test_a_strip_counts_as_a_whole_side():
    leds = Leds(BODIES[1])
    offers = repeated([on_every_face(0, rgb, BODIES[1]) for rgb in ((0, 0, 0), (0, 150, 0))], 0.05)
    assert worst_flashes_per_second([(time, leds.show(each)) for time, each in offers]) > 3
    assert worst_flashes_per_second([(time, leds.show(each)) for time, each in guarded(offers)]) <= 3


def test_brightness_cannot_be_made_to_strobe():
    guard, leds, seen = FlashGuard(), Leds(BODIES[0], supply_amps=AMPLE_AMPS), []
    for time, brightness in repeated([1.0, 0.05], 0.05):
        picture, _ = guard.admit(WHITE, time, brightness)
        seen.append((time, leds.show(picture, guard.brightness)))
    assert 2 <= worst_flashes_per_second(seen) <= 3


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_attract_leaves_room_for_the_presses_that_end_it(look):
    frames = dict(animations(look))["attract"]
    cubes = [cube_picture(cube, look) for cube in CUBES[::20]]
    for last in range(24, len(frames), 3):
        presses = [(frames[last][0] + 0.01 + 0.3 * n, cube) for n, cube in enumerate(cubes)]
        offers = frames[: last + 1] + presses
        assert guarded(offers) == offers


@pytest.mark.parametrize("supply", [0.7, 0.8, 0.9, 1.0, 1.1])
def test_the_limiter_does_not_turn_a_blink_into_a_flash_of_a_red_strip(supply):
    look = BODIES[1]
    leds = Leds(look, supply_amps=supply)
    for name, frames in animations(look):
        if name.startswith("player 1 rolls"):
            pair = frames[-1][1], twin(Cue.PRESS, 0, frames[-1][1], look)[0]
            shown = guarded([(n / 20, pair[n % 2]) for n in range(30)])
            assert worst_flashes_per_second([(time, leds.show(each)) for time, each in shown]) <= 3, name
