"""T is the second that was really on the display at first contact."""

import random

import pytest

from colocube_engine import Cube, Rules
from colocube_engine.rules import SPEEDS
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Mute, Reset, Solve, Start
from colocube_firmware.tools.rig import Rig
from colocube_hardware.virtual import bouncy_edges
from tests.firmware.harness import make_rig, state
from tests.sweeps import sampled

QUIET = "[buzzer]\nticks = false\n"


def start(rig, **rules):
    rig.command(Reset())
    rig.command(Start(deal=(Cube.parse("B5"),), rules=Rules(**rules)))


def presses(rig):
    return [entry.event.second for entry in rig.news if hasattr(entry.event, "second")]


def bounce(rig, half, edges):
    began = rig.now
    for offset, pressed in edges:
        rig.advance(began + offset - rig.now)
        rig.board.set_button(half, pressed)
    rig.advance(0.02)


@pytest.mark.parametrize("speed", SPEEDS)
@sampled("count", [100, 2000])
def test_bouncing_presses_swept_across_the_turn_of_a_second(speed, count):
    rig, rng = make_rig(QUIET), random.Random(speed)
    displayed = []
    for n in range(count):
        start(rig, time=rng.randint(100, 5999), speeds=(speed,))
        rig.advance(1 / speed + 0.03 * (n / count - 0.5))
        displayed.append(int(rig.display()[-2:]))
        bounce(rig, rng.choice(["front", "back"]), bouncy_edges(rng, hold=rng.uniform(0.015, 0.1)))
    assert presses(rig) == displayed


def test_a_late_loop_does_not_move_the_second():
    rig = make_rig()
    start(rig)
    rig.advance(40.9)
    rig.now += 0.15  # the display should have turned to :19, but the loop has not run
    rig.board.set_button("back", True)
    rig.now += 0.1
    rig.board.set_button("back", False)
    rig.now += 3
    assert rig.display() == "14:20"
    rig.advance(1)
    assert (presses(rig), rig.cube()) == ([20], Cube.parse("M7"))


def test_a_press_during_a_slow_bus_write_takes_the_old_second():
    rig = make_rig()
    start(rig)
    rig.advance(40.9)

    def slow_write():
        rig.board.display_latency = None
        rig.now += 0.02
        rig.board.set_button("back", True)
        rig.now += 0.02

    rig.board.display_latency = slow_write
    rig.advance(0.2)
    assert (rig.display(), presses(rig)) == ("14:19", [20])


def test_a_winning_press_in_the_last_millisecond_counts():
    rig = make_rig()
    start(rig, time=21, wins=1)
    rig.wait_for(20)
    rig.press("back")
    rig.advance(rig.snapshot.run.countdown.remaining(rig.now) - 0.001)
    rig.press("back")
    assert (state(rig)["status"], rig.display()) == ("solved", "00:01")


@pytest.mark.parametrize(("seconds", "count"), [(0.002, 0), (0.0099, 0), (0.015, 1)])
def test_a_spike_is_no_press_and_a_tap_is_one(seconds, count):
    rig = make_rig()
    start(rig)
    rig.press("back", seconds)
    rig.advance(1)
    assert len(presses(rig)) == count


def test_a_clean_press_reaches_the_leds_within_fifteen_milliseconds():
    rig, written = make_rig(), []
    start(rig)
    rig.wait_for(20)
    contact = rig.now
    rig.board.on_write = lambda part: part == "cube" and written.append(rig.now)
    rig.press("back")
    assert 0.012 <= written[0] - contact < 0.014


def test_the_lock_and_the_buzzer_do_not_wait_for_the_leds():
    rig = make_rig("[lock]\npin = 22")
    start(rig)
    rig.advance(5.5)
    solved = rig.now
    rig.board.led_latency = lambda: setattr(rig, "now", rig.now + 0.01)
    rig.command(Solve())
    assert (rig.board.lock_levels[-1], rig.board.tones[-1][0]) == ((solved, False), solved)
    assert rig.now > solved


def test_the_first_frame_does_not_wait_for_the_pins():
    rig, written = Rig(parse_config("[lock]\npin = 22")), []
    rig.board.on_write = written.append
    rig.advance(0)
    assert written.index("cube") < written.index("lock")


@pytest.mark.parametrize("again", ["front", "back"])
def test_a_nervous_hand_cannot_send_a_message_and_judge_it_too(again):
    rig = make_rig()
    start(rig)
    rig.wait_for(20)
    rig.press("back")
    rig.advance(0.19)
    rig.press(again)
    rig.advance(1)
    assert (state(rig)["phase"], state(rig)["strikes"]) == ("judge", 0)


def test_the_display_turns_on_the_second_for_99_minutes():
    rig = make_rig(QUIET)
    rig.advance(123.456)
    start(rig, time=5999)
    began, turns = rig.now, {}
    rig.board.on_write = lambda part: part == "display" and turns.setdefault(rig.display(), rig.now - began)
    rig.advance(6000)
    turns.pop("99:59", None)
    assert list(turns) == [f"{s // 60:02}:{s % 60:02}" for s in range(5998, -1, -1)]
    assert list(turns.values()) == pytest.approx(list(range(1, 6000)), abs=1e-6)


def test_a_command_just_after_zero_does_not_take_a_press_made_just_before_it():
    rig = make_rig()
    start(rig, time=5)
    rig.advance(4.999)
    rig.board.set_button("back", True)
    rig.advance(0.0015)
    rig.command(Mute())
    rig.advance(0.1)
    assert (presses(rig), state(rig)["status"]) == ([1], "failed")
