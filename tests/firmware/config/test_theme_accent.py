from itertools import product

import pytest

from colocube_firmware.config.theme import ThemeSection


def contrast(*colors):
    def luminance(color):
        channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("ground", ["#2b2e58", "#efefef"])
def test_any_accent_can_be_read_and_a_readable_one_is_left_alone(ground):
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    for channels in product(range(0, 256, 51), repeat=3):
        accent = f"#{bytes(channels).hex()}"
        shown = ThemeSection(accent=accent).accent_against(ground)
        assert contrast(shown, ground) >= 4.5
        assert shown == accent or contrast(shown, ground) < 5
