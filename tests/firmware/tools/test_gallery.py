import pytest

from colocube_firmware.render.flashes import FlashGuard
from colocube_firmware.tools.gallery import animations, stills
from tests.firmware.render.flashmeter import worst_flashes_per_second
from tests.firmware.render.rig import AMPLE_AMPS, BODIES, Leds
from tests.sweeps import sampled


@pytest.mark.parametrize("look", BODIES, ids=str)
@sampled("supply", [1.0, 3.0, AMPLE_AMPS])
def test_every_animation_keeps_to_the_flash_limit_and_the_supply_unaided(look, supply):
    leds = Leds(look, supply_amps=supply)
    for name, frames in animations(look):
        guard, seen = FlashGuard(), []
        for time, picture in frames:
            assert guard.admit(picture, time) == (picture, None), name
            seen.append((time, leds.show(picture)))
            assert leds.board.amps() <= supply, name
        assert len(seen) > 1
        assert worst_flashes_per_second(seen) <= 1, name


@pytest.mark.parametrize("look", BODIES, ids=str)
def test_every_still_keeps_to_the_supply(look):
    leds = Leds(look, supply_amps=2.0)
    for name, picture in stills(look):
        assert any(leds.show(picture)), name
        assert leds.board.amps() <= 2.0, name
