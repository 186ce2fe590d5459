from colocube_firmware.net.web.simulator.routes import _last_strike
from tests.firmware.harness import best_move, do, make_rig
from tests.firmware.puzzle.test_book_levels import slip


def test_a_strike_is_explained_until_the_next_press_or_until_it_is_taken_back():
    rig = make_rig()
    do(rig, "start", level="lookup")
    for then in (best_move, lambda rig: do(rig, "take_back")):
        slip(rig)
        told = _last_strike(rig.snapshot.record)
        assert (told("en")[:6], told("ja")[:2]) == ("Strike", "ミス")
        then(rig)
        assert _last_strike(rig.snapshot.record) is None
