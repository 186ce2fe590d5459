"""The doctor, over a Pi's /proc, /sys, /dev and /etc laid out in a folder."""

import os
import shutil
import socket
from dataclasses import replace
from pathlib import Path

import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.tools.doctor.examine import examine
from colocube_firmware.tools.doctor.machine import Machine
from colocube_firmware.tools.doctor.needs import AVAHI, BOOT_CONFIG, DROP_IN, ENABLED, UNIT, Needs
from colocube_hardware import probe
from tests.firmware.harness import colocube
from tests.hardware.fake_pi import PI_3, PI_4, PI_5, ZERO_2_W, lay_out, put

CONFIG = "etc/colocube/config.toml"
STATE = Path("/var/lib/colocube")
SPI = '[cube]\ndriver = "spi"'
DEVICES = ("gpiochip0", "i2c-1", "spidev0.0", "mem", "pio0")


def installed(root, toml="", revision=PI_4):
    """A healthy Pi. Its files are the test's own, so that user is its root, and that group its groups."""
    lay_out(root, revision, *DEVICES)
    needs = Needs(parse_config(toml), probe.model(root))
    files = {
        CONFIG: toml,
        UNIT: "",
        ENABLED: "",
        DROP_IN: needs.drop_in(),
        BOOT_CONFIG: "\n".join(needs.boot_lines()),
        "etc/passwd": f"root:x:{os.getuid()}:0\ncolocube:x:{os.getuid() + 1}:0",
        "etc/group": f"gpio:x:{(root / 'dev').stat().st_gid}:",
        "proc/mounts": "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\ntmpfs /run tmpfs rw 0 0",
        "proc/modules": "snd_bcm2835 24576 0 - Live",
        "sys/module/spidev/parameters/bufsiz": "32768",
        "sys/class/hwmon/hwmon1/name": "rpi_volt",
    }
    for path, text in files.items():
        put(root, path, text.encode())
    for path in (*root.glob("dev/*"), root / CONFIG):
        path.chmod(0o660)
    return Machine(
        root,
        64,
        has_module=lambda _: True,
        answers=lambda _, address: address == 0x70,
        label_of=lambda _: "pinctrl-bcm2711",
        ws281x_knows_board=lambda: True,
    )


def systemd_says(root, state):
    put(root, "usr/bin/systemctl", f"#!/bin/sh\necho {state}\n".encode()).chmod(0o755)


def failures(machine):
    return {what: seen for what, seen, ok in examine(machine, machine.root / CONFIG, STATE) if not ok}


def only_failure(machine, what):
    found = failures(machine)
    assert list(found) == [what]
    return found[what]


@pytest.mark.parametrize("revision", [PI_3, ZERO_2_W, PI_4, PI_5])
@pytest.mark.parametrize("toml", ["", SPI, "[cube]\npin = 10\n[lock]\npin = 22"])
def test_a_healthy_pi_passes(tmp_path, toml, revision):
    assert failures(installed(tmp_path, toml, revision)) == {}


@pytest.mark.parametrize(
    ("toml", "revision", "path", "content", "what", "fix"),
    [
        ("", PI_4, "dev/i2c-1", None, "I2C", "do_i2c"),
        ("", PI_4, "dev/gpiochip0", None, "GPIO", "Raspberry Pi OS"),
        ("", PI_5, "dev/pio0", None, "LEDs", "full-upgrade"),
        (SPI, PI_4, "dev/spidev0.0", None, "LEDs", "do_spi"),
        (SPI, PI_4, "sys/module/spidev/parameters/bufsiz", "4096", "LEDs", "spidev.bufsiz=32768"),
        (SPI, PI_3, BOOT_CONFIG, "#core_freq=250", "Boot config", "core_freq=250"),
        ("", PI_4, "proc/modules", "snd_soc_bcm2835_i2s 1 0", "Audio", "spi driver"),
        ("", PI_5, "proc/modules", "designware_i2s 1 0", "Audio", "spi driver"),
        (f"{SPI}\n[lock]\npin = 19", PI_5, "proc/modules", "designware_i2s 1 0", "Audio", "Move lock.pin"),
        ("", PI_4, "sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1", "Power", "official supply"),
        (
            "",
            PI_4,
            "sys/module/pinctrl_bcm2835/parameters/persist_gpio_outputs",
            "Y",
            "Outputs",
            "strict_gpiod",
        ),
        ("", PI_5, "sys/module/pinctrl_rp1/parameters/persist_gpio_outputs", "Y", "Outputs", "strict_gpiod"),
        ("", PI_4, UNIT, None, "Service", "install.sh"),
        ("", PI_4, ENABLED, None, "Service", "systemctl enable"),
        (SPI, PI_5, CONFIG, "[web]\nport = 80", "Service", "install.sh"),
        ("", PI_4, CONFIG, "[game]\nstrikse = 2", "Config", "strikes"),
        ("", PI_4, CONFIG, "[inputs]\nwake = 17", "Config", "inputs.wake"),
        ("", PI_4, CONFIG, None, "Config", "can't be read"),
        ("", PI_4, "proc/mounts", "/dev/sda / ext4 ro 0 0", "State", "writable partition"),
        ("", PI_4, "proc/mounts", "a / ext4 rw 0 0\nb / overlay rw 0 0", "State", "power cut"),
    ],
)
def test_each_fault_is_named_with_its_fix(tmp_path, toml, revision, path, content, what, fix):
    machine = installed(tmp_path, toml, revision)
    if content is None:
        (tmp_path / path).unlink()
    else:
        put(tmp_path, path, content.encode())
    assert fix in only_failure(machine, what)


@pytest.mark.parametrize(
    ("change", "what", "fix"),
    [
        ({"bits": 32}, "System", "Flash 64-bit"),
        ({"has_module": lambda name: name != "_rpi_ws281x"}, "Packages", "Missing: rpi_ws281x."),
        ({"answers": lambda bus, address: False}, "Display", "SDA"),
        ({"answers": lambda bus, address: address == 0x72}, "Display", "display.address = 0x72"),
    ],
)
def test_what_files_do_not_show(tmp_path, change, what, fix):
    assert fix in only_failure(replace(installed(tmp_path), **change), what)


@pytest.mark.parametrize("revision", [0x9020E1, 0xA52082, PI_4 | 1 << 25])
def test_a_board_that_rpi_ws281x_refuses_is_sent_to_spi(tmp_path, revision):
    def refused(toml):
        return replace(installed(tmp_path, toml, revision), ws281x_knows_board=lambda: False)

    advice = only_failure(refused(""), "LEDs")
    assert all(words in advice for words in (f"{revision:x}", "--driver spi", "header pin 19"))
    assert failures(refused(SPI)) == {}


@pytest.mark.parametrize("name", ["colocube.db", "colocube.db-wal"])
def test_a_database_that_belongs_to_root(tmp_path, name):
    put(tmp_path, f"var/lib/colocube/{name}").chmod(0o644)
    assert f"{STATE / name}, so no run is saved" in only_failure(installed(tmp_path, SPI), "State")
    assert failures(installed(tmp_path)) == {}, "the neopixel driver runs as root"


def test_a_directory_left_in_run_is_not_a_running_service(tmp_path):
    machine = installed(tmp_path)
    put(tmp_path, "run/colocube/left")
    for state, word in (("inactive", "stopped"), ("activating", "running")):
        systemd_says(tmp_path, state)
        assert word in {what: seen for what, seen, _ in examine(machine, None, STATE)}["Service"]


@pytest.mark.parametrize(("key", "pin"), [("buttons.back", 27), ("inputs.wake", 4), ("inputs.reset", 6)])
def test_a_contact_on_a_pin_that_the_kernel_has_given_away(tmp_path, key, pin):
    machine = installed(tmp_path, "[inputs]\nwake = 4\nreset = 6")
    assert failures(replace(machine, holder=lambda chip, asked: "lg")) == {}
    taken = replace(machine, holder=lambda chip, asked: "onewire@0" if asked == pin else "")
    assert f"Move {key}" in only_failure(taken, "Contacts")


def test_a_new_port_must_be_announced(tmp_path):
    toml = '[web]\nhost = "0.0.0.0"\ntoken = "hush"\n'
    put(tmp_path, AVAHI, Needs(parse_config(toml), None).announcement().encode())
    assert failures(installed(tmp_path, toml)) == {}
    assert "install.sh" in only_failure(installed(tmp_path, f"{toml}port = 8081"), "Service")


def test_a_pi_2_is_too_old(tmp_path):
    assert "too old" in only_failure(installed(tmp_path, revision=0xA01041), "Model")


def test_on_board_audio_clashes_only_with_ws281x_on_a_pwm_pin(tmp_path):
    assert "blacklist snd_bcm2835" in only_failure(installed(tmp_path, "[cube]\npin = 18"), "Audio")
    assert failures(installed(tmp_path, "[cube]\npin = 18", PI_5)) == {}


def test_a_lock_on_a_pin_that_boots_high(tmp_path):
    assert "lock.pin" in only_failure(installed(tmp_path, "[lock]\npin = 4"), "Outputs")


def test_a_change_of_driver_needs_the_installer(tmp_path):
    machine = installed(tmp_path, SPI)
    put(tmp_path, CONFIG, b"")
    (tmp_path / "dev/mem").chmod(0o640)
    found = failures(machine)
    assert (list(found), "cube.driver" in found["Service"]) == (["LEDs", "Service"], True)


def test_permissions_are_the_services_and_not_the_doctors(tmp_path):
    for toml, failing in (("", []), (SPI, ["I2C"])):
        machine = installed(tmp_path, toml)
        (tmp_path / "dev/i2c-1").chmod(0o600)
        assert list(failures(machine)) == failing


@pytest.mark.parametrize(("mode", "problem"), [(0o600, "can't read"), (0o644, "Every user")])
def test_the_config_is_for_the_service_alone(tmp_path, mode, problem):
    machine = installed(tmp_path, f'{SPI}\n[web]\ntoken = "hush"')
    (tmp_path / CONFIG).chmod(mode)
    assert problem in only_failure(machine, "Config")


def test_a_sag_since_boot_counts_but_heat_does_not(tmp_path):
    machine = installed(tmp_path)
    for flags, failing in (("0x50000", ["Power"]), ("0x80000", [])):
        put(tmp_path, "usr/bin/vcgencmd", f"#!/bin/sh\necho throttled={flags}\n".encode()).chmod(0o755)
        assert list(failures(machine)) == failing


def test_a_data_partition_under_an_overlay_root_is_fine_until_it_is_full(tmp_path, monkeypatch):
    machine = installed(tmp_path)
    put(tmp_path, "proc/mounts", b"a / overlay rw 0 0\nb /var/lib/colocube ext4 rw 0 0")
    assert failures(machine) == {}
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    assert "Only 3 MB" in only_failure(machine, "State")


def test_another_machine_still_gets_its_config_and_room_checked(tmp_path):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        put(tmp_path, CONFIG, f'[mqtt]\nhost = "127.0.0.1"\nport = {nobody.getsockname()[1]}'.encode())
        assert list(failures(Machine(tmp_path, 64))) == ["Model", "Room"]


def test_the_command_exits_1_on_any_failure(tmp_path):
    done = colocube("doctor", "--config", put(tmp_path, "bad.toml", b"[game]\nstrikes = 0"))
    assert done.returncode == 1
    assert any(
        line.startswith("FAIL  Config") and "game.strikes" in line for line in done.stdout.splitlines()
    )
    assert "failed." in done.stderr
