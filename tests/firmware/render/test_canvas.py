import string

import pytest

from colocube_firmware.render import glyphs
from colocube_firmware.render.canvas import assemble, box, ink, paint, stencil
from colocube_hardware.layout import PICTURE_BYTES, offset


def test_paint_lands_where_the_layout_says_and_replaces_what_was_there():
    side = paint(ink(box(2, 5, 1, 2), (255, 255, 255)), stencil(".#", 2, 5), (1, 2, 3))
    expected = bytearray(PICTURE_BYTES)
    start = offset("right", 2, 5)
    expected[start : start + 6] = [255, 255, 255, 1, 2, 3]
    assert assemble(0, 0, side, 0, 0) == expected


@pytest.mark.parametrize(("art", "row", "col"), [("###", 0, 6), ("# # #", 6, 0), ("#", -1, 0)])
def test_art_that_would_spill_off_the_face_is_refused(art, row, col):
    with pytest.raises(ValueError, match="does not fit"):
        stencil(art, row, col)


@pytest.mark.parametrize(("font", "height", "width"), [(glyphs.SMALL, 5, 3), (glyphs.LARGE, 7, 5)])
def test_a_font_has_a_shape_of_its_own_for_every_digit_and_letter(font, height, width):
    assert set(string.digits + string.ascii_uppercase) <= font.keys()
    assert len(set(font.values())) == len(font)
    for art in font.values():
        assert [len(line) for line in art.split()] == [width] * height


def test_six_and_m_upside_down_are_not_nine_and_w():
    assert glyphs.NUMERALS[6][::-1] != glyphs.NUMERALS[9]
    corner = {color.letter: art for color, art in glyphs.CORNER_LETTERS.items()}
    assert corner["M"][::-1] != corner["W"]
