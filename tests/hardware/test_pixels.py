import colorsys
from random import Random

import pytest

from colocube_hardware.layout import DARK, PICTURE_BYTES, SIDES
from colocube_hardware.pixels import Encoder, amps
from colocube_hardware.wiring import CubeSpec

from .rig import dot, solid


def lit(picture, **spec):
    return [led for led, level in enumerate(Encoder(CubeSpec(**spec)).encode(picture, 1)[::3]) if level]


def first_led(color, brightness, **spec):
    spec = CubeSpec(**{"pixel_order": "RGB", "supply_amps": 30} | spec)
    return tuple(Encoder(spec).encode(solid(*color), brightness)[: len(spec.pixel_order)])


def test_panels_follow_the_chain():
    assert lit(dot("front", 0, 0)) == [0]
    assert lit(dot("top", 7, 7)) == [319]
    assert lit(dot("top", 1, 2), chain=("left", "top", "back", "front", "right")) == [64 + 10]


@pytest.mark.parametrize(
    ("degrees", "first", "second"),
    [(0, (0, 0), (0, 1)), (90, (0, 7), (1, 7)), (180, (7, 7), (7, 6)), (270, (7, 0), (6, 0))],
)
def test_a_panel_turned_clockwise_starts_in_the_next_corner(degrees, first, second):
    rotation = (0, degrees, 0, 0, 0)
    assert lit(dot("right", *first), rotation=rotation) == [64]
    assert lit(dot("right", *second), rotation=rotation) == [65]
    assert lit(dot("front", 0, 0), rotation=rotation) == [0]


def test_a_panel_wired_in_columns_is_a_mirrored_and_turned_one():
    columns = {"mirrored": True, "rotation": (270, 0, 0, 0, 0)}
    assert [lit(dot("front", row, col), **columns) for row, col in ((0, 0), (1, 0), (0, 1))] == [
        [0],
        [1],
        [8],
    ]
    assert lit(dot("front", 7, 1), serpentine=True, **columns) == [8]


def test_serpentine_rows_run_back_along_the_turned_panel():
    assert lit(dot("front", 1, 7), serpentine=True) == [8]
    assert lit(dot("front", 7, 6), serpentine=True, rotation=(90, 0, 0, 0, 0)) == [8]


def test_each_panel_may_be_wired_its_own_way():
    mixed = {"serpentine": (True, False, False, True, False), "mirrored": (False, True, False, True, False)}
    starts = [[lit(dot(face, row, 0), **mixed)[0] % 64 for row in (0, 1)] for face in CubeSpec.chain]
    assert starts == [[0, 15], [7, 15], [0, 8], [7, 8], [0, 8]]
    assert lit(dot("top", 0, 0), body="budget", mirrored=(False, False, False, False, True)) == [7]


def test_the_budget_body_starts_with_the_top_and_takes_its_rotation():
    assert lit(dot("top", 7, 7), body="budget", rotation=(0, 0, 0, 0, 180)) == [0]


def test_the_strip_is_the_bottom_row_stretched():
    assert lit(dot("right", 7, 0), body="budget", strip_length=32) == [64 + 8]
    assert lit(dot("left", 7, 7), body="budget", strip_length=64) == [64 + 62, 64 + 63]
    assert [lit(dot(side, 7, 4), body="budget", strip_length=4) for side in SIDES] == [[64], [65], [66], [67]]
    assert lit(dot("front", 6, 0), body="budget", strip_length=32) == []


@pytest.mark.parametrize(
    ("order", "expected"),
    [("RGB", (255, 56, 0)), ("GRB", (56, 255, 0)), ("BGR", (0, 56, 255)), ("GRBW", (56, 255, 0, 0))],
)
def test_gamma_and_pixel_order(order, expected):
    assert first_led((255, 128, 0), 1, pixel_order=order) == expected


def test_brightness_scales_the_light_and_is_clamped():
    levels = [first_led((255, 0, 0), brightness)[0] for brightness in (-1, 0, 0.2, 1, 7, float("nan"))]
    assert levels == [0, 0, 51, 255, 255, 0]


@pytest.mark.parametrize("brightness", [0.001, 0.1, 1])
def test_a_lit_channel_never_goes_out(brightness):
    for value in range(1, 256):
        red, green, blue = first_led((255, value, 0), brightness)
        assert (red > 0, green > 0, blue) == (True, True, 0)


@pytest.mark.parametrize("color", [(255, 128, 0), (40, 20, 0), (20, 0, 40), (0, 30, 30), (90, 0, 60)])
def test_dim_colours_keep_their_hue(color):
    hue = colorsys.rgb_to_hsv(*((value / 255) ** 2.2 for value in color))[0]
    for brightness in (0.002, 0.02, 0.2):
        shown = colorsys.rgb_to_hsv(*first_led(color, brightness))[0]
        assert shown == pytest.approx(hue, abs=10 / 360)


def test_amps_counts_dark_leds_too():
    assert amps(bytes(960)) == pytest.approx(0.32)
    assert amps(b"\xff" * 960) == pytest.approx(19.52)
    assert amps(b"\0\0\0\xff" * 10, channels=4) == pytest.approx(0.21)


@pytest.mark.parametrize("order", ["GRB", "GRBW"])
@pytest.mark.parametrize("supply", [0.32, 0.35, 0.5, 1, 3, 10])
def test_every_frame_stays_inside_the_supply(supply, order):
    rng = Random(supply)
    encoder = Encoder(CubeSpec(supply_amps=supply, pixel_order=order))
    pictures = [solid(255, 255, 255), *(solid(*rng.randbytes(3)) for _ in range(100))]
    for picture in pictures + [rng.randbytes(PICTURE_BYTES) for _ in range(10)]:
        assert amps(encoder.encode(picture, rng.choice([1, rng.random()])), len(order)) <= supply + 1e-9


def test_the_limiter_uses_the_supply_and_keeps_the_colour():
    led_bytes = Encoder(CubeSpec(pixel_order="RGB")).encode(solid(255, 128, 0), 1)
    assert 2.85 < amps(led_bytes) <= 3
    assert led_bytes[1] / led_bytes[0] == pytest.approx(56 / 255, abs=0.01)


def test_a_picture_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="960 bytes, not 959"):
        Encoder(CubeSpec()).encode(DARK[1:], 1)
