import signal

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import parse_config
from colocube_firmware.model import commands
from colocube_firmware.service.startup import STOP_SIGNALS
from colocube_firmware.tools.doctor.guide import Guide, prop_to_ourselves, run_selftest
from colocube_hardware.virtual import VirtualBoard
from tests.firmware.harness import colocube, make_rig
from tests.firmware.tools.doctor.test_examine import systemd_says
from tests.hardware.fake_pi import put


def guided(rig, presses):
    said, ends = [], []
    guide = Guide(said.append, lambda: ends.append(rig.now))
    rig.command(commands.SelfTest())
    guide.listen(rig.snapshot, ())
    rig.loop.listeners.append(guide.listen)
    while not ends:
        if presses and rig.snapshot.view["step"].endswith("button"):
            rig.press(presses.pop(0))
        rig.advance(1)
    return guide, said


def test_every_step_says_what_to_see_and_which_key_to_change():
    guide, said = guided(make_rig(), ["front", "back"])
    guide.conclude()
    text = "\n".join(said)
    assert [line.split()[0] for line in said if line.startswith("\n")] == [f"[{n}/18]" for n in range(1, 19)]
    for key in ("cube.chain", "cube.pixel_order", "display.size", "buzzer.kind", "buttons.back"):
        assert key in text


def test_faults_and_silent_buttons_fail_it():
    rig = make_rig()
    rig.board.unplug_display()
    guide = Guide(print, print)
    rig.loop.listeners.append(guide.listen)
    guided(rig, ["front"])
    with pytest.raises(Failure, match=r"(?s)display.*does not answer.*back button was not pressed"):
        guide.conclude()


def test_ctrl_c_leaves_the_prop_dark_and_the_lock_untouched():
    config = parse_config("[lock]\npin = 22")
    board = VirtualBoard(config.wiring, lambda: 0.0)
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    lit = []

    def say(line):
        if "[1/" in line:
            lit.append(any(board.led_bytes))
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(Failure, match="stopped before its end"):
        run_selftest(config, board, say)
    for number, handler in handlers.items():
        signal.signal(number, handler)
    assert (lit, any(board.led_bytes), board.lock_level) == ([True], False, None)


def test_it_is_refused_while_the_unit_runs(tmp_path):
    put(tmp_path, "run/colocube/anything")
    systemd_says(tmp_path, "activating")
    with pytest.raises(Failure, match="systemctl stop colocube"), prop_to_ourselves(tmp_path / "x", tmp_path):
        pass
    # A stop during the wait for a restart leaves the directory behind.
    systemd_says(tmp_path, "inactive")
    with prop_to_ourselves(tmp_path / "x", tmp_path):
        pass


def test_it_is_refused_while_a_prop_holds_the_state(tmp_path):
    rig = make_rig(state_dir=tmp_path)
    refused = colocube("selftest", "--state-dir", tmp_path)
    rig.close()
    assert (refused.returncode, "holds the prop" in refused.stderr) == (1, True)
    with prop_to_ourselves(tmp_path, tmp_path):
        pass
