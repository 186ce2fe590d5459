"""What `make qemu` checks, from inside its guest. The kernel's trace is the oscilloscope."""

import os
import pwd
import re
import signal
import statistics
import subprocess
import time
from itertools import groupby, pairwise
from pathlib import Path

from tests.rigs.systemd.owner import (
    INSTALL,
    command,
    edit_config,
    eventually,
    identity,
    journal,
    perform,
    pid,
    restarted,
    sh,
    state,
)

BUTTONS, BUZZER, LOCK = {"front": 17, "back": 27}, 13, 22
CAP_SYS_RAWIO = 1 << 17
TRACING = Path("/sys/kernel/tracing")
FIRST_GPIO = 512
BOOT_CONFIG = Path("/boot/firmware/config.txt")
SOLVED_TUNE = (784, 1047, 1319, 1568, 2093)


def line(pin):
    return next(Path("/sys/devices/platform").glob(f"gpio-sim.*/gpiochip*/sim_gpio{pin}"))


def is_high(pin):
    return (line(pin) / "value").read_text() == "1\n"


def clear_trace():
    (TRACING / "trace").write_text("")


def driven(pin):
    """(time, level) for each change in what the pin was told to be."""
    found = re.findall(rf"([\d.]+): gpio_value: {FIRST_GPIO + pin} set (\d)", (TRACING / "trace").read_text())
    return [(float(next(run)[0]), int(level)) for level, run in groupby(found, lambda write: write[1])]


def levels(pin):
    return [level for _, level in driven(pin)]


def tap(half, bounces=0):
    """Returns two times, between which the contact first closed."""
    pull = os.open(line(BUTTONS[half]) / "pull", os.O_WRONLY)
    before = time.monotonic()
    os.write(pull, b"pull-down")
    after = time.monotonic()
    for word in (b"pull-up", b"pull-down") * bounces:
        time.sleep(0.0005)
        os.write(pull, word)
    time.sleep(0.08)
    os.write(pull, b"pull-up")
    os.close(pull)
    return before, after


def turns():
    """(time, right-hand pair) for each change of the countdown on the display."""
    found = re.findall(r"(?m)^([\d.]+) \d\d:(\d\d)$", Path("/run/colocube/display").read_text())
    return [(float(next(run)[0]), int(pair)) for pair, run in groupby(found, lambda write: write[1])]


def shown_at(moment):
    return next(pair for since, pair in reversed(turns()) if since <= moment)


def taken():
    return re.findall(r"(?i)(front|back) at :(\d\d)", journal())


def press_near_a_turn(half, offset, bounces=0, stalled=False):
    """Returns how long after the display's nearest turn the contact closed."""
    command("reset")
    command("start")
    count = len(taken())
    started = time.monotonic()
    turn = eventually(lambda: (last := turns()[-1][0]) > started and last) + 1
    if stalled:
        os.kill(process := pid(), signal.SIGSTOP)
    time.sleep(max(0, turn + offset - time.monotonic()))
    before, after = tap(half, bounces)
    if stalled:
        time.sleep(0.4)
        os.kill(process, signal.SIGCONT)
    [(button, second)] = eventually(lambda: taken()[count:], timeout=10)
    gap = min((before - since for since, _ in turns()), key=abs)
    assert button.lower() == half
    assert int(second) in (shown_at(before), shown_at(after)), (second, before, after, turns()[-3:])
    return gap


def doctor():
    """The stand-ins aren't loaded here, so the display, which no real chip backs, always fails."""
    lines = sh("colocube", "doctor", status=1).splitlines()
    return {line[6:18].strip() for line in lines if line.startswith("FAIL")} - {"Display"}


def the_guest_poses_as_a_pi_4():
    sh("mount", "--bind", "/pi/cpuinfo", "/proc/cpuinfo")
    sh("modprobe", "-a", "gpio-sim", "i2c-dev", "spidev")
    sh("modprobe", "i2c-stub", "chip_addr=0x50")
    if not Path("/dev/i2c-1").exists():
        Path("/dev/i2c-1").symlink_to("i2c-0")
    bank = Path("/sys/kernel/config/gpio-sim/pi/bank0")
    bank.mkdir(parents=True)
    (bank / "num_lines").write_text("54")
    (bank / "label").write_text("pinctrl-bcm2711")
    (bank.parent / "live").write_text("1")
    for name, value in (("trace_clock", "mono"), ("events/gpio/gpio_value/enable", "1")):
        (TRACING / name).write_text(value)
    return f"Linux {os.uname().release}"


def the_installed_service_has_no_fault():
    assert "sudo reboot" in sh(INSTALL, "--driver", "neopixel")
    sh("/opt/colocube/current/venv/bin/python", "-c", "import _rpi_ws281x, gpiod")
    assert "dtparam=strict_gpiod" in BOOT_CONFIG.read_text()
    assert state()["faults"] == [], state()
    assert doctor() == set()


def as_root_it_has_one_capability_and_no_disk():
    assert identity() == (0, CAP_SYS_RAWIO)
    group = "/sys/fs/cgroup/system.slice/colocube.service/cgroup.procs"
    assert "not permitted" in sh("sh", "-c", f"echo $$ > {group}; head -c 1 /dev/vda", status=1)


def presses_take_the_second_on_the_display():
    offsets = (-0.5, -0.03, -0.01, -0.004, -0.001, 0.002, 0.005, 0.01, 0.03, 0.3)
    gaps = [
        press_near_a_turn(half, offset, bounces)
        for offset in offsets
        for half in BUTTONS
        for bounces in (0, 3)
    ]
    before, after = max(gap for gap in gaps if gap < 0), min(gap for gap in gaps if gap >= 0)
    return f"{len(gaps)} presses, as close as {before * 1e3:+.1f} and {after * 1e3:+.1f} ms to a turn"


def a_press_keeps_its_second_while_the_process_is_stalled():
    for half in 2 * list(BUTTONS):
        press_near_a_turn(half, -0.1, stalled=True)


def the_buzzer_plays_its_notes_and_ends_low():
    command("reset")
    time.sleep(1)
    clear_trace()
    command("solve")
    time.sleep(2)
    rises = [moment for moment, level in driven(BUZZER) if level]
    periods = [later - earlier for earlier, later in pairwise(rises)]
    notes = [list(run) for sounding, run in groupby(periods, lambda period: period < 0.02) if sounding]
    heard = [round(1 / statistics.median(note)) for note in notes if len(note) > 10]
    for hz in SOLVED_TUNE:
        assert any(abs(pitch / hz - 1) < 0.05 for pitch in heard), heard
    assert not is_high(BUZZER)
    return f"{heard} Hz for {list(SOLVED_TUNE)}"


def a_new_lock_takes_the_installer_again():
    command("reset")
    edit_config("[lock]\n", f"[lock]\npin = {LOCK}\n")
    assert doctor() == {"Service", "Boot config"}
    sh(INSTALL)
    assert doctor() == set()
    assert BOOT_CONFIG.read_text().count("gpio=") == BOOT_CONFIG.read_text().count("gpio=13,22=op,dl,pd") == 1


def lock_levels_through_a_day():
    """What the lock's pin is told at each step, and its level afterwards."""

    def crash():
        os.kill(old := pid(), signal.SIGKILL)
        restarted(old)

    def start():
        sh("systemctl", "start", "colocube")
        eventually(state)

    def stop():
        sh("systemctl", "stop", "colocube")
        assert (line(BUZZER) / "pull").read_text() == "pull-down\n"
        assert not is_high(BUZZER)

    command("reset")
    stop()
    seen = []
    steps = (start, "start", "fail", crash, stop, start, "solve", crash, stop, start, "reset")
    for step in steps:
        clear_trace()
        step() if callable(step) else command(step)
        time.sleep(0.3)
        seen.append("".join(map(str, levels(LOCK))) + ("H" if is_high(LOCK) else "L"))
    assert "could not be set low" not in journal()
    return " ".join(seen)


def a_maglock_lets_go_whenever_the_service_is_down():
    seen = lock_levels_through_a_day()
    assert seen == "1H H H 01H 0L 1H 0L 0L 0L 0L 1H", seen


def a_coil_that_opens_has_current_only_while_solved():
    edit_config('#release_level = "low"', 'release_level = "high"')
    seen = lock_levels_through_a_day()
    assert seen == "0L L L 0L 0L 0L 1H 01H 0L 1H 0L", seen


def the_spi_driver_runs_unprivileged_on_the_same_state():
    sh("mknod", "--mode=660", "/dev/spidev0.0", "c", "1", "3")
    sh("chgrp", "spi", "/dev/spidev0.0")
    run = command("start")["run"]
    edit_config('driver = "neopixel"', 'driver = "spi"')
    assert doctor() == {"Service", "Boot config"}
    sh(INSTALL)
    assert identity() == (pwd.getpwnam("colocube").pw_uid, 0)
    assert (state()["run"], state()["faults"], doctor()) == (run, [], set()), state()
    press_near_a_turn("front", 0.5)
    run = state()["run"]
    edit_config('driver = "spi"', 'driver = "neopixel"')
    sh("systemctl", "restart", "colocube")
    assert "run the installer again" in eventually(state)["faults"][0]["message"]
    sh(INSTALL)
    assert (state()["run"], state()["faults"]) == (run, []), state()


def the_selftest_takes_both_buttons_and_leaves_the_lock_alone():
    assert "holds the prop" in sh("colocube", "selftest", status=1)
    sh("systemctl", "stop", "colocube")
    clear_trace()
    options = {"stdout": subprocess.PIPE, "text": True, "env": os.environ | {"PYTHONPATH": "/pi"}}
    with subprocess.Popen(["colocube", "selftest"], **options) as selftest:
        for said in selftest.stdout:
            if said.startswith("[") and "Summary" not in said:
                time.sleep(0.5)
                tap("back" if "Back button" in said else "front")
    assert (selftest.returncode, levels(LOCK)) == (0, [])


def uninstalling_restores_the_boot_files():
    sh(INSTALL, "--uninstall")
    for name in ("config.txt", "cmdline.txt"):
        file = BOOT_CONFIG.with_name(name)
        assert file.read_text() == Path(f"{file}.before-colocube").read_text()


if __name__ == "__main__":
    perform(
        the_guest_poses_as_a_pi_4,
        the_installed_service_has_no_fault,
        as_root_it_has_one_capability_and_no_disk,
        presses_take_the_second_on_the_display,
        a_press_keeps_its_second_while_the_process_is_stalled,
        the_buzzer_plays_its_notes_and_ends_low,
        a_new_lock_takes_the_installer_again,
        a_maglock_lets_go_whenever_the_service_is_down,
        a_coil_that_opens_has_current_only_while_solved,
        the_spi_driver_runs_unprivileged_on_the_same_state,
        the_selftest_takes_both_buttons_and_leaves_the_lock_alone,
        uninstalling_restores_the_boot_files,
    )
