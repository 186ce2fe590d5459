from typing import get_args

from colocube_firmware.model.events import TYPES, Event

RELEASED = """started dealt ignored named judged strike new_game solved failed paused resumed time_added
strikes_set taken_back reset hint lock controls fault notice"""


def test_every_event_has_a_public_name_of_its_own_and_the_released_ones_stay():
    assert set(TYPES) == set(get_args(Event))
    assert len(set(TYPES.values())) == len(TYPES)
    assert set(RELEASED.split()) <= set(TYPES.values())
