"""The prop alone, with no network and no screen."""

import pytest

from colocube_engine import Cube, options
from colocube_firmware.model.commands import (
    Fail,
    Mute,
    Reset,
    SetBrightness,
    SetStrikes,
    SetTicks,
    Solve,
    Start,
    Unlock,
)
from colocube_firmware.model.narration import log_line
from colocube_firmware.render.reading import read_cue
from tests.firmware.harness import hold_both, make_rig, press_option, solve, state
from tests.firmware.render.flashmeter import worst_flashes_per_second

LOCK = "[lock]\npin = 22\n"


def strike(rig):
    run = rig.snapshot.run
    press_option(rig, next(o for o in options(run.game, run.rules) if o.outcome == "strike"))


def levels(rig):
    return [level for _, level in rig.board.lock_levels]


def test_from_boot_to_a_solve_and_back_on_the_buttons_alone():
    rig = make_rig()
    assert (state(rig)["status"], rig.display(), rig.cube()) == ("idle", "15:00", None)
    rig.press("front")
    rig.advance(1)
    assert (state(rig)["phase"], rig.cube()) == ("message", Cube.parse(state(rig)["cube"]))
    solve(rig)
    assert (state(rig)["status"], rig.cube(), read_cue(rig.board.tones)) == ("solved", None, "solved")
    rig.press("back")
    rig.advance(600)
    assert state(rig)["status"] == "solved"
    hold_both(rig, 2)
    assert (state(rig)["status"], rig.display()) == ("idle", "15:00")


def test_an_escape_room_waits_for_the_operator():
    rig = make_rig('preset = "escape-room"')
    rig.press("front")
    assert state(rig)["status"] == "idle"
    rig.command(Solve())
    rig.advance(1)
    hold_both(rig, 8)
    assert (state(rig)["status"], state(rig)["activity"]) == ("solved", "puzzle")


@pytest.mark.parametrize("gap", [0.05, 0.6])
def test_holding_both_does_not_reset_a_run_in_play_or_the_one_it_ends(gap):
    rig = make_rig("[game]\nstrikes = 1")
    rig.command(Start(deal=(Cube.parse("R1"),)))
    rig.wait_for(30)
    hold_both(rig, 3)
    assert state(rig)["status"] == "running"
    rig.wait_for(0)
    hold_both(rig, 3, gap)
    assert state(rig)["status"] == "failed"
    hold_both(rig, 3, gap)
    assert state(rig)["status"] == "idle"


def test_strikes_show_on_the_display_and_on_the_cube():
    rig = make_rig()
    rig.command(Start())
    rig.advance(2)
    clean, cube = rig.board.picture(), rig.cube()
    rig.command(SetStrikes(2))
    rig.advance(1)
    assert (rig.board.digits().dots, rig.cube()) == (2, cube)
    assert rig.board.picture() != clean


def test_ticks_follow_the_display_and_can_be_switched_off():
    rig = make_rig()
    rig.command(Start())
    rig.advance(0.9)
    rig.board.tones.clear()
    rig.advance(3)
    rig.command(SetTicks(False))
    rig.advance(3)
    assert [at for at, hz in rig.board.tones if hz] == pytest.approx([1, 2, 3])


def test_a_muted_prop_still_shows_its_cues():
    rig = make_rig()
    rig.command(Mute())
    rig.command(Start(deal=(Cube.parse("R1"),)))
    rig.wait_for(0)
    rig.press("front")
    twin = rig.board.picture()
    rig.advance(0.9)
    assert not any(hz for _, hz in rig.board.tones)
    assert (rig.board.picture() != twin, rig.cube()) == (True, rig.snapshot.run.cube)


def test_a_press_lands_while_a_cue_is_still_sounding():
    rig = make_rig()
    rig.command(Start(deal=(Cube.parse("R1"), Cube.parse("B5"))))
    rig.wait_for(0)
    rig.press("front")
    rig.advance(0.21)
    rig.press("back", 0.015)
    assert (state(rig)["strikes"], state(rig)["phase"]) == (1, "judge")


def test_spammed_commands_cannot_strobe_the_cube():
    rig, frames = make_rig("[cube]\nsupply_amps = 30"), []
    rig.board.on_write = lambda part: part == "cube" and frames.append((rig.now, rig.board.picture()))
    for command in [Start(), SetBrightness(5), SetBrightness(100), Fail(), Solve(), Reset()] * 50:
        rig.command(command)
        rig.advance(0.03)
    assert len(frames) > 20
    assert worst_flashes_per_second(frames) <= 3


def test_the_log_explains_a_strike_in_a_sentence():
    rig = make_rig()
    rig.command(Start(deal=(Cube.parse("B5"),)))
    rig.wait_for(20)
    for half in ("back", "front"):
        rig.press(half)
        rig.advance(0.9)
    assert [log_line(entry) for entry in rig.news[1:4]] == [
        "[15:00] The opponent plays blue 5.",
        "[14:20] BACK at :20 names magenta 7.",
        "[14:19] Strike 1: they pressed FRONT, but the team had won.",
    ]


def test_the_lock_is_held_from_boot_until_a_solve_and_again_after_a_reset():
    rig = make_rig(LOCK)
    rig.command(Start())
    strike(rig)
    assert levels(rig) == [True]
    solve(rig)
    rig.advance(3600)
    assert (levels(rig), state(rig)["lock"]) == ([True, False], "released")
    rig.command(Reset())
    assert levels(rig) == [True, False, True]


def test_no_output_switches_on_a_failed_run():
    rig = make_rig(LOCK)
    rig.command(Start())
    for _ in range(3):
        strike(rig)
    rig.advance(60)
    assert (state(rig)["status"], levels(rig)) == ("failed", [True])


def test_a_pulse_cannot_be_stretched():
    rig = make_rig(LOCK + "mode = 'pulse'\npulse = '2s'")
    rig.command(Solve())
    rig.advance(1.5)
    rig.command(Unlock())
    rig.advance(10)
    assert list(rig.board.lock_levels)[1:] == [(0, False), (2, True)]


def test_a_restart_claims_a_solved_props_lock_open_without_a_glitch(tmp_path):
    rig = make_rig(LOCK, tmp_path)
    rig.command(Solve())
    rig.close()
    again = make_rig(LOCK, tmp_path)
    assert (state(again)["status"], levels(again)) == ("solved", [False])


def test_closing_leaves_the_prop_dark_silent_and_unlocked():
    rig = make_rig(LOCK)
    rig.press("front", 0.02)
    assert rig.board.tone
    rig.close()
    assert (any(rig.board.led_bytes), rig.board.tone, rig.display(), rig.board.lock_level) == (
        False,
        None,
        "",
        False,
    )


def test_a_reset_between_two_solves_does_not_stretch_a_pulse_either():
    rig = make_rig(LOCK + "mode = 'pulse'\npulse = '2s'")
    for command in (Solve(), Reset(), Solve()):
        rig.command(command)
        rig.advance(0.5)
    rig.advance(10)
    assert list(rig.board.lock_levels)[-2:] == [(4, False), (6, True)]
