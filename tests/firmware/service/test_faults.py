import pytest

from colocube_engine import NotNow
from colocube_firmware.model.commands import Pause, Reset, Resume, Start
from colocube_firmware.model.narration import log_line
from colocube_firmware.service.bad_config import wait_for_config
from colocube_hardware import digits
from colocube_hardware.virtual import VirtualBoard
from tests.firmware.harness import best_move, make_rig, solve, state


def faults(rig):
    return [fault["part"] for fault in state(rig)["faults"]]


def running():
    rig = make_rig()
    rig.command(Start())
    best_move(rig)
    return rig


def test_an_unplugged_display_holds_the_clock_and_recovers_by_itself():
    rig = running()
    before = state(rig)
    rig.board.unplug_display()
    rig.advance(100)
    rig.press("front")
    with pytest.raises(NotNow, match="display"):
        rig.command(Resume())
    assert (state(rig)["paused_by"], faults(rig)) == ("display", ["display"])
    assert before["remaining_ms"] - state(rig)["remaining_ms"] <= 1000

    rig.board.plug_display()
    rig.advance(2.1)
    after = state(rig)
    assert (after["status"], after["faults"], after["cube"], after["strikes"]) == (
        "running",
        [],
        before["cube"],
        0,
    )
    assert rig.display() == f"{after['remaining'] // 60}:{after['remaining'] % 60:02}"


def test_a_display_that_dipped_between_two_writes_lights_up_again():
    rig = make_rig()
    rig.board.unplug_display()
    rig.board.plug_display()
    assert rig.display() == ""
    rig.advance(2.1)
    assert rig.display() == "15:00"


def test_the_display_coming_back_does_not_undo_the_operators_pause():
    rig = running()
    rig.board.unplug_display()
    rig.advance(2)
    rig.command(Pause())
    rig.board.plug_display()
    rig.advance(5)
    assert state(rig)["paused_by"] == "operator"


def test_a_run_started_without_a_display_waits_for_it():
    rig = make_rig()
    rig.board.unplug_display()
    rig.advance(3)
    rig.command(Start())
    rig.advance(30)
    assert (state(rig)["paused_by"], state(rig)["remaining_ms"]) == ("display", 900_000)


@pytest.mark.parametrize(
    ("switch", "part", "code"),
    [("led_error", "cube", "E-02"), ("buzzer_error", "buzzer", "E-03"), ("low_voltage", "power", "E-06")],
)
def test_a_failing_part_shows_everywhere_and_changes_nothing_in_the_game(switch, part, code):
    healthy, rig = running(), running()
    setattr(rig.board, switch, True)
    for prop in (healthy, rig):
        solve(prop)
    assert faults(rig) == [part]
    assert (state(rig)["played"], rig.display()) == (state(healthy)["played"], healthy.display())
    assert sum(f"Fault ({part})" in log_line(entry) for entry in rig.news) == 1

    rig.command(Reset())
    rig.advance(0.1)
    assert rig.display() == code
    setattr(rig.board, switch, False)
    rig.advance(65)
    assert (faults(rig), rig.display()) == ([], "15:00")


def test_a_fault_marks_the_cube_and_leaves_it_readable():
    rig = running()
    clean, cube = rig.board.picture(), rig.cube()
    rig.board.low_voltage = True
    rig.advance(3)
    assert (rig.board.picture() != clean, rig.cube()) == (True, cube)


def test_a_stuck_button_is_reported_and_the_other_still_works():
    rig = make_rig('preset = "escape-room"')
    rig.board.set_button("front", True)
    rig.advance(20)
    assert faults(rig) == ["front_button"]
    rig.command(Start())
    rig.advance(1)
    rig.press("back")
    assert [e.event.half for e in rig.news if hasattr(e.event, "half")] == ["back"]
    rig.board.set_button("front", False)
    rig.advance(5)
    assert faults(rig) == []


@pytest.mark.parametrize(("closed", "gap"), [(0.0005, 0.008), (0.002, 0.008), (0.004, 0.096)])
def test_a_noisy_wire_is_reported_makes_no_move_and_starves_nothing(closed, gap):
    rig, beats = running(), []
    rig.loop.heartbeat = lambda: beats.append(rig.now)
    before = rig.snapshot.run.game
    for _ in range(int(8 / gap)):
        rig.press("back", closed)
        rig.advance(gap)
    assert (faults(rig), rig.snapshot.run.game) == (["back_button"], before)
    assert len(beats) >= 4
    rig.press("back")
    assert rig.snapshot.run.game != before


def test_a_chattering_button_is_ignored_until_it_is_calm():
    rig = make_rig('preset = "escape-room"')
    for n in range(200):
        if n == 50:
            rig.command(Start())
        rig.press("back", 0.02)
        rig.advance(0.06)
    assert (faults(rig), rig.snapshot.record.moves) == (["back_button"], ())
    rig.advance(3)
    assert faults(rig) == []


def test_a_restless_button_is_reported_and_still_counts():
    rig = make_rig('preset = "escape-room"')
    for n in range(100):
        if n == 90:
            rig.command(Start())
        rig.press("back", 0.05)
        rig.advance(0.075)
    assert faults(rig) == ["back_button"]
    assert rig.snapshot.record.moves


@pytest.mark.parametrize("step", [-86_400 * 365, 3600])
def test_a_step_of_the_wall_clock_is_ignored_and_reported_unless_it_is_the_first(step):
    rig = running()
    before = state(rig)["remaining_ms"]
    rig.wall_offset += step
    rig.advance(5)
    assert faults(rig) == []
    rig.wall_offset += step
    rig.advance(5)
    assert (faults(rig), state(rig)["remaining_ms"]) == (["clock"], before - 10_000)


def test_a_bad_config_shows_its_code_until_the_file_is_fixed(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    file, boards, shown = tmp_path / "c.toml", [], []
    file.write_text("[display]\naddress = 0x72\n[game]\ntime = 15")

    def make_board(config):
        boards.append(VirtualBoard(config.wiring, lambda: 0.0))
        return boards[-1]

    def sleep(_):
        shown.append((digits.read(boards[-1].digits()), any(boards[-1].led_bytes)))
        if len(shown) == 3:
            file.write_text("[game]\ntime = '5m'")

    assert wait_for_config(file, make_board, sleep).game.time == 300
    assert shown == [("E-01", True)] * 3
    assert capsys.readouterr().err.count("game.time") == 1


@pytest.mark.parametrize("make", [make_rig, running])
def test_the_cube_lights_again_after_a_dip_in_its_own_supply(make):
    rig = make()
    rig.advance(5)
    shown = rig.board.picture()
    rig.board.dip_led_power()
    assert rig.board.picture() != shown
    rig.advance(2.1)
    assert rig.board.picture() == shown
