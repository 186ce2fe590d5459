"""Settings that change while the prop runs."""

import pytest

from colocube_engine import NotNow
from colocube_firmware.config import parse_config
from colocube_firmware.prop.settings import Reconfigure
from tests.firmware.harness import do, make_rig, solve, state

LOCK = "[lock]\npin = 22\n"


def change(rig, toml):
    rig.command(Reconfigure(parse_config(toml)))
    rig.advance(1)


def test_a_run_keeps_its_rules_and_the_next_has_the_new_ones():
    rig = make_rig()
    do(rig, "start")
    change(rig, '[game]\ntime = "20:00"\nstrikes = 5\n[cube]\nbrightness = 30')
    assert [state(rig)[key] for key in ("remaining", "max_strikes", "brightness")] == [899, 3, 30]
    do(rig, "reset")
    assert (rig.display(), state(rig)["max_strikes"]) == ("20:00", 5)


@pytest.mark.parametrize(
    "toml", ["[buttons]\nfront = 5", "[lock]\npulse = '5s'", "[cube]\nserpentine = true", "[book]\nseed = 4"]
)
def test_wiring_and_the_book_do_not_change_during_a_run(toml):
    rig = make_rig()
    do(rig, "start")
    with pytest.raises(NotNow, match="during a run"):
        change(rig, toml)
    assert rig.snapshot.config == parse_config("")


def test_every_other_part_can_move_and_swap_pins_while_the_lock_never_lets_go():
    rig = make_rig(LOCK)
    moved = "[buttons]\nfront = 13\nback = 17\n[buzzer]\npin = 27\n"
    moved += "[inputs]\nreset = 6\n[display]\naddress = 0x71\n"
    change(rig, LOCK + moved + "[cube]\ndriver = 'spi'\nbody = 'budget'")
    assert len(rig.board.lock_levels) == 1
    rig.press("front")
    rig.advance(1)
    assert (rig.cube(), rig.display()) == (rig.snapshot.run.cube, "14:59")
    solve(rig)
    assert (any(hz for _, hz in rig.board.tones), state(rig)["faults"]) == (True, [])
    rig.board.set_input("reset", True)
    rig.advance(1)
    assert state(rig)["status"] == "idle"


@pytest.mark.parametrize(
    ("more", "lock"), [("release_level = 'high'", "released"), ("mode = 'pulse'", "locked")]
)
def test_a_change_of_the_lock_keeps_a_held_box_open_and_fires_no_pulse(more, lock):
    rig = make_rig(LOCK)
    do(rig, "solve")
    change(rig, LOCK + more)
    assert (state(rig)["lock"], rig.board.lock_level) == (lock, True)


def test_an_idle_prop_goes_to_sleep_and_wakes_with_the_setting():
    rig = make_rig()
    change(rig, "[prop]\nsleeps = true")
    assert state(rig)["activity"] == "asleep"
    change(rig, "")
    assert state(rig)["activity"] == "idle"
