import pytest

from colocube_firmware.config import BadConfig, parse_config
from colocube_firmware.config.describe import settings_in_force

MIXED = "[true, false, false, true, false]"


@pytest.mark.parametrize("key", ["serpentine", "mirrored"])
@pytest.mark.parametrize(
    ("typed", "printed"),
    [("true", "true"), ('" Off "', "false"), (MIXED, MIXED), ('"on, off, off, on, off"', MIXED)],
)
def test_a_panel_flag_is_one_for_all_or_one_for_each(key, typed, printed):
    assert f"\n{key} = {printed}\n" in settings_in_force(parse_config(f"[cube]\n{key} = {typed}"))


@pytest.mark.parametrize("typed", ["[true, false]", "[]", "[1, 2, 3, 4, 5]", '"top"', "{ top = true }"])
def test_a_wrong_panel_flag_is_told_both_forms(typed):
    with pytest.raises(BadConfig, match=r"cube\.mirrored.*for all panels, or a list of 5"):
        parse_config(f"[cube]\nmirrored = {typed}")


@pytest.mark.parametrize(
    ("pin", "owner"), [(5, "inputs.wake"), (17, "buttons.front"), (21, "cube.pin"), (3, "the display")]
)
def test_an_input_cannot_share_a_pin(pin, owner):
    with pytest.raises(BadConfig, match=f"inputs.reset: pin {pin} is already used by {owner}"):
        parse_config(f"[inputs]\nwake = 5\nreset = {pin}")
