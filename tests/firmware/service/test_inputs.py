"""The room's contacts, from the pin to the command."""

from contextlib import closing

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Solve, Start
from colocube_firmware.tools.rig import Rig
from tests.firmware.harness import make_rig, state

WIRED = "[inputs]\nwake = 5\nreset = 6\n[lock]\npin = 22\n"


def codes(rig):
    return [fault["code"] for fault in state(rig)["faults"]]


def test_a_booking_by_wire_alone(tmp_path):
    rig = make_rig(WIRED + "[prop]\nsleeps = true\nstart_on_press = false", tmp_path)
    rig.board.set_input("wake", True)
    rig.advance(30)
    assert (state(rig)["status"], codes(rig)) == ("running", [])
    rig.command(Solve())
    rig.close_input("reset")
    rig.advance(30)
    assert (state(rig)["activity"], state(rig)["lock"]) == ("asleep", "locked")

    rig.close()
    with closing(Rig(rig.snapshot.config, tmp_path)) as rig:
        rig.board.set_input("wake", True)  # the puzzle before is still solved
        rig.advance(30)
        assert state(rig)["activity"] == "asleep"


def test_the_key_resets_once_however_long_it_stays_turned():
    rig = make_rig(WIRED)
    rig.command(Start())
    rig.command(Solve())
    rig.board.set_input("reset", True)
    rig.advance(0.1)
    assert (state(rig)["status"], state(rig)["lock"]) == ("idle", "locked")
    rig.command(Start())
    rig.advance(60)
    rig.board.set_input("reset", False)
    rig.advance(1)
    assert (state(rig)["status"], codes(rig)) == ("running", [])


def test_a_contact_that_is_closed_at_boot_must_open_before_it_counts():
    rig = Rig(parse_config(WIRED))
    rig.board.set_input("reset", True)
    rig.command(Start())
    for gap, status in ((0.05, "running"), (0.5, "idle")):
        rig.advance(20)
        rig.board.set_input("reset", False)
        rig.advance(gap)
        rig.board.set_input("reset", True)
        rig.advance(1)
        assert (state(rig)["status"], codes(rig)) == (status, [])


@pytest.mark.parametrize(("name", "code"), [("wake", "E-09"), ("reset", "E-10")])
def test_noise_is_a_fault_and_no_command(name, code):
    rig = make_rig(WIRED)
    rig.command(Start())
    for _ in range(40):
        rig.close_input(name, 0.004)
        rig.advance(0.096)
    assert (state(rig)["status"], codes(rig)) == ("running", [code])
    rig.advance(3)
    assert codes(rig) == []


def test_a_busy_pin_costs_only_its_own_input_until_it_is_free():
    rig = Rig(parse_config(WIRED))
    squatter = rig.board.output(6, True)
    rig.press("front")
    assert (state(rig)["status"], codes(rig)) == ("running", ["E-10"])
    assert "reset input on GPIO6" in rig.snapshot.faults["reset_input"]
    squatter.close()
    rig.advance(3)
    rig.close_input("reset")
    assert (state(rig)["status"], codes(rig)) == ("idle", [])


def test_a_contact_with_no_pin_does_nothing():
    rig = make_rig()
    rig.command(Start())
    rig.close_input("reset")
    assert state(rig)["status"] == "running"
