from itertools import product
from random import Random

import pytest

from colocube_engine import Color
from colocube_engine.dice import MAX_DICE
from colocube_firmware.dice.pips import PLAYER_COLORS, TUMBLE, dice_picture, pages, tumble_picture
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.flashes import FlashGuard
from colocube_firmware.render.reading import read_cube
from colocube_firmware.tools.gallery import stills
from colocube_hardware.layout import DARK, SIZE, offset
from tests.firmware.dice.reading import read_dice
from tests.firmware.render.rig import BODIES, Leds

PLAYERS, COUNTS = range(len(PLAYER_COLORS)), range(MAX_DICE + 1)


def white(picture, face):
    def mark(row, col):
        return "#" if picture[offset(face, row, col) :][:3] == b"\xff\xff\xff" else "."

    return ["".join(mark(row, col) for col in range(SIZE)) for row in range(SIZE)]


def test_the_pips_are_those_of_real_dice_in_reading_order():
    picture = dice_picture((1, 2, 3, 4, 5, 6, 1, 2, 3, 6), 0, Look())
    blank = "........"
    assert white(picture, "top") == [
        ".......#", ".#......", ".....#..", blank, blank, "..#..#.#", ".#......", "#....#.#",
    ]  # fmt: skip
    assert white(picture, "front") == white(picture, "back") == [
        "#.#..#.#", ".#...#.#", "#.#..#.#", blank, ".......#", ".#......", ".....#..", blank,
    ]  # fmt: skip
    assert white(picture, "right") == white(picture, "left") == [
        "..#.....", ".#......", "#.......", blank, "#.#.....", "#.#.....", "#.#.....", blank,
    ]  # fmt: skip


@pytest.mark.parametrize("look", BODIES, ids=str)
@pytest.mark.parametrize(("supply", "brightness"), [(1.0, 1.0), (3.0, 0.6), (3.0, 0.2)])
def test_any_roll_reads_back_from_the_led_bytes(look, supply, brightness):
    rng, leds = Random(8), Leds(look, supply_amps=supply)
    for player, count, lying in product(PLAYERS, COUNTS, (False, True)):
        faces = tuple(rng.choices(range(1, 7), k=count))
        for page, dice in enumerate(pages(count, look)):
            seen = leds.show(dice_picture(faces, player, look, page, lying), brightness)
            color = Color.WHITE if lying else PLAYER_COLORS[player]
            assert read_dice(seen) == (faces[dice], player, color, page)
            assert read_cube(seen) is None


def test_five_panels_show_ten_dice_at_once_and_the_budget_body_four():
    assert pages(10, Look(sides=True)) == [slice(0, 10)]
    assert [len(range(10)[dice]) for dice in pages(10, Look(sides=False))] == [4, 4, 2]


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_a_tumble_is_neither_dice_nor_a_flash(look):
    for player, count in product(PLAYERS, COUNTS):
        guard = FlashGuard()
        frames = [tumble_picture(count, frame, player, look) for frame in range(len(TUMBLE))]
        for picture in frames:
            assert guard.admit(picture, 0.0) == (picture, None)
        assert not any(map(read_dice, frames))


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_nothing_else_reads_as_dice(look):
    for name, picture in [*stills(look), ("dark", DARK)]:
        assert read_dice(picture) is None, name
