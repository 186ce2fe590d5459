from itertools import product

import pytest

from colocube_engine import CUBES, Color, Cube
from colocube_firmware.kits.parts.marks import Marks, Progress, cube_picture
from colocube_firmware.kits.uncolored.pictures import MARKS, Aids
from colocube_firmware.puzzle.pictures import solved_picture
from colocube_firmware.render.canvas import FACE_BYTES, PALETTE, Look
from colocube_firmware.render.reading import read_cube
from colocube_firmware.render.signs import idle_picture, orientation_picture, sign_picture
from colocube_firmware.tools.gallery import stills
from colocube_hardware.layout import DARK, FACES, SIDES, SIZE, offset
from tests.firmware.render.rig import BODIES, LOOKS, Leds
from tests.sweeps import sampled

PROGRESS = [Marks(own=Progress(1, 3)), Marks(strikes=1, own=Progress(1, 2, judging=True))]


def pixel(picture, face, row, col):
    start = offset(face, row, col)
    return tuple(picture[start : start + 3])


@sampled("driver", ["neopixel", "spi"])
@sampled("look", LOOKS, ids=str)
def test_all_eighty_cubes_come_back_from_the_led_bytes(look, driver):
    leds = Leds(look, driver=driver)
    marks = [Marks(), *MARKS.values(), *PROGRESS]
    for cube, mark, brightness in product(CUBES, marks, (1.0, 0.05)):
        assert read_cube(leds.show(cube_picture(cube, look, mark), brightness)) == cube, (mark, brightness)


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize(
    "spec",
    [
        {"supply_amps": 0.9},
        {"pixel_order": "GRBW", "serpentine": True, "rotation": (0, 90, 180, 270, 90)},
        {"strip_length": 1},
    ],
    ids=str,
)
def test_cubes_are_readable_on_other_builds_and_at_every_brightness(look, spec):
    leds = Leds(look, **spec)
    for color, percent in product(Color, range(5, 101, 5)):
        cube = Cube(color, percent // 5 % 10 + 1)
        assert read_cube(leds.show(cube_picture(cube, look), percent / 100)) == cube, percent


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_no_pile_is_taken_for_the_cubes_colour(look):
    for color, pile, strikes in product(Color, Color, (0, 3)):
        marks = Marks(strikes=strikes, own=Aids("player", 2, 2, pile))
        assert read_cube(cube_picture(Cube(color, 10), look, marks)) == Cube(color, 10)


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_nothing_else_reads_as_a_cube(look):
    leds = Leds(look)
    others = {name: picture for name, picture in stills(look) if not name.startswith("cube")}
    assert {"idle", "solved", "failed", "sign 10 in white"} <= others.keys()
    for (name, picture), brightness in product({**others, "dark": DARK}.items(), (1.0, 0.05)):
        assert read_cube(leds.show(picture, brightness)) is None, name


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("color", Color)
def test_every_mark_shows_on_the_top_face_of_every_colour(look, color):
    aids = product(("player", "opponent"), range(3), range(3), (None, *Color))
    marks = [Marks(strikes, paused, fault) for strikes in range(4) for paused in (0, 1) for fault in (0, 1)]
    marks += [Marks(own=Aids(*each)) for each in aids]
    for number in (6, 10):
        tops = {cube_picture(Cube(color, number), look, each)[:FACE_BYTES] for each in marks}
        assert len(tops) == len(marks)


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_the_strips_row_always_carries_the_body_colour(look):
    for color, marks in product(Color, [Marks(), *MARKS.values(), *PROGRESS]):
        picture = cube_picture(Cube(color, 6), look, marks)
        row = [pixel(picture, side, SIZE - 1, col) for side in SIDES for col in range(SIZE)]
        hues = {tuple(level > 0 for level in rgb) for rgb in row}
        assert hues == {tuple(level > 0 for level in PALETTE[color])}
        assert row.count(PALETTE[color]) >= len(row) / (2 if marks.paused else 1)


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("brightness", [1.0, 0.05])
def test_black_is_lit_but_far_darker_than_white(look, brightness):
    leds, light = Leds(look), {}
    for color in (Color.BLACK, Color.WHITE):
        seen = leds.show(cube_picture(Cube(color, 1), look), brightness)
        assert all(any(pixel(seen, side, SIZE - 1, 3)) for side in SIDES)
        light[color] = sum(seen[FACE_BYTES:])
    assert light[Color.BLACK] < 0.6 * light[Color.WHITE]


def test_strikes_and_wins_beyond_what_fits_show_as_the_most():
    cube, look = Cube(Color.RED, 10), Look(sides=False)
    many, most = Marks(40, own=Aids("player", 12, 12, None)), Marks(3, own=Aids("player", 2, 2, None))
    assert cube_picture(cube, look, many) == cube_picture(cube, look, most)
    assert read_cube(cube_picture(cube, Look(), many)) == cube


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_idle_shows_a_fault_and_solved_is_plain_green(look):
    assert idle_picture(look, fault=True)[:FACE_BYTES] != idle_picture(look)[:FACE_BYTES]
    assert solved_picture(look) == bytes(PALETTE[Color.GREEN]) * (len(DARK) // 3)


@pytest.mark.parametrize("text", ["", "ABC", "é"])
def test_a_sign_refuses_what_it_cannot_draw(text):
    with pytest.raises(ValueError, match="one or two"):
        sign_picture(text, Color.RED, Look())


@pytest.mark.parametrize("face", FACES)
def test_the_orientation_picture_lights_one_face_and_shows_every_wrong_way_up(face):
    picture = orientation_picture(face)
    rows = [[pixel(picture, face, row, col) for col in range(SIZE)] for row in range(SIZE)]
    assert sum(picture) == sum(sum(rgb) for row in rows for rgb in row)
    assert rows[0][0] == PALETTE[Color.RED]
    views = []
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        snaked = [row[:: -1 if index % 2 else 1] for index, row in enumerate(rows)]
        views += [rows, rows[::-1], snaked]
    assert len(set(map(str, views))) == 12
