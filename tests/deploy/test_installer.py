"""The installer on each model, in a folder, with its commands recorded. `make systemd` runs it for real."""

import re
import subprocess
import tomllib

import pytest

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.config import Config, load_config, parse_config
from colocube_firmware.tools.doctor.needs import BOOT_CONFIG, CURRENT, DROP_IN, SIM, UNIT
from deploy.installer import service
from deploy.installer.boot import BACKUP, CMDLINE
from deploy.installer.install import CONFIG, install, uninstall
from deploy.installer.release import SOURCE
from deploy.installer.system import System
from tests.hardware.fake_pi import PI_3, PI_4, PI_5, ZERO_2_W, lay_out, put

OWNERS_BOOT = "dtparam=audio=on\n[cm4]\notg_mode=1\n"
OWNERS_CMDLINE = "console=tty1 rootwait\n"
SPI = '[cube]\ndriver = "spi"\n'


class FakePi(System):
    def __init__(self, root, revision=PI_4, toml=None, **options):
        super().__init__(lay_out(root, revision), **options)
        self.commands, self.failing = [], None
        self.properties = {"MainPID": "77", "StatusText": "Running", "ActiveState": "active"}
        for path, text in {
            BOOT_CONFIG: OWNERS_BOOT,
            CMDLINE: OWNERS_CMDLINE,
            "run/systemd/system": "",
        }.items():
            put(root, path, text.encode())
        if toml is not None:
            self.configure(toml)

    def configure(self, toml):
        put(self.root, CONFIG, toml.encode())

    def files(self):
        paths = (path for path in self.root.rglob("*") if "opt/colocube/releases" not in str(path))
        return {
            path: path.readlink() if path.is_symlink() else path.read_bytes()
            for path in paths
            if path.is_symlink() or path.is_file()
        }

    def ran(self, words):
        return [command for command in self.commands if words in command]

    def sleep(self, seconds):
        pass

    def ask(self, *command):
        if command[0] == "systemctl":
            return self.properties[command[3].removeprefix("--property=")]
        return {"-s": "prop", "-I": "192.0.2.7 fe80::1"}.get(command[1], "")

    def _call(self, words):
        self.commands.append(" ".join(words))
        return int(self.failing is not None and self.failing in self.commands[-1])


@pytest.fixture(autouse=True)
def console(monkeypatch):
    monkeypatch.setattr(service, "_console_answers", lambda config: True)


@pytest.mark.parametrize(
    ("revision", "backend", "root"),
    [
        (PI_3, "rpi_ws281x", True),
        (ZERO_2_W, "rpi_ws281x", True),
        (PI_4, "rpi_ws281x", True),
        (PI_5, "Pi5-Neopixel", False),
    ],
)
def test_packages_and_privileges_follow_the_model(tmp_path, revision, backend, root):
    pi = FakePi(tmp_path, revision)
    install(pi, virtual=False)
    [pip] = pi.ran("pip install")
    assert re.search(rf"-c \S+/constraints.txt \S+\[pi\] \S*{backend}$", pip)
    assert (bool(pi.ran(" gcc ")), "User=root" in pi.read(DROP_IN)) == (root, root)
    assert pi.read(BOOT_CONFIG).splitlines()[4:-1] == [
        "[all]",
        "dtparam=i2c_arm=on",
        "dtparam=strict_gpiod",
        "gpio=13=op,dl,pd",
    ]
    assert pi.read(CMDLINE) == OWNERS_CMDLINE


@pytest.mark.parametrize(("revision", "clock"), [(PI_3, ["250"] * 2), (PI_4, ["500"] * 2), (PI_5, [])])
def test_the_spi_driver_gets_its_bus_and_no_root(tmp_path, revision, clock):
    pi = FakePi(tmp_path, revision, SPI)
    install(pi, virtual=False)
    assert "root" not in pi.read(DROP_IN)
    assert "dtparam=spi=on" in pi.read(BOOT_CONFIG)
    assert re.findall(r"core_freq\w*=(\d+)", pi.read(BOOT_CONFIG)) == clock
    assert pi.read(CMDLINE) == "console=tty1 rootwait spidev.bufsiz=32768\n"


def test_a_fresh_config_has_its_own_token_which_is_never_printed(tmp_path, capsys):
    tokens = set()
    for name in ("a", "b"):
        install(FakePi(tmp_path / name), virtual=False)
        file = tmp_path / name / CONFIG
        tokens.add(load_config(file).web.token)
        assert file.stat().st_mode & 0o007 == 0
    said = capsys.readouterr().out
    assert len(tokens) == 2
    assert not any(token in said for token in tokens)
    assert "http://prop.local:8080/console or http://192.0.2.7:8080/console" in said
    assert "sudo reboot" in said


def test_the_commented_keys_are_the_defaults():
    text = re.sub(r"(?m)^#(?=\w)", "", (SOURCE / "deploy/config.toml.in").read_text())
    assert len(tomllib.loads(text)["cube"]) > 5
    assert parse_config(re.sub(r"(?m)^(host|token) = .*", "", text)) == Config()


def test_the_virtual_board_runs_with_the_units_own_flags():
    unit = (SOURCE / "deploy/colocube.service").read_text().splitlines()
    assert SIM.replace("sim --no-browser", "run") in unit


def test_a_second_run_changes_no_file_and_needs_no_network(tmp_path, capsys):
    pi = FakePi(tmp_path, toml=SPI)
    install(pi, virtual=False)
    before, pi.commands = pi.files(), []
    capsys.readouterr()
    install(pi, virtual=False)
    assert (pi.files(), pi.ran("pip"), pi.ran("apt-get")) == (before, [], [])
    assert "reboot" not in capsys.readouterr().out


def test_a_change_of_wiring_rewrites_the_boot_files_in_place(tmp_path):
    pi = FakePi(tmp_path, toml=SPI)
    install(pi, virtual=False)
    # As saved by an editor on Windows.
    put(tmp_path, BOOT_CONFIG, (pi.read(BOOT_CONFIG) + "arm_boost=1\n").replace("\n", "\r\n").encode())
    pi.configure("[lock]\npin = 22")
    install(pi, virtual=False)
    lines = pi.read(BOOT_CONFIG).splitlines()
    assert [line for line in lines if re.match("gpio=|dtparam=spi", line)] == ["gpio=13,22=op,dl,pd"]
    assert (lines[-1], pi.read(CMDLINE)) == ("arm_boost=1", OWNERS_CMDLINE)
    assert pi.read(BOOT_CONFIG + BACKUP) == OWNERS_BOOT
    assert "colocube_hardware.park 13 22\n" in pi.read(DROP_IN)


@pytest.mark.parametrize(
    ("owners", "installed"),
    [
        ("a b", "a b spidev.bufsiz=32768"),
        ("a spidev.bufsiz=8192 b\r\n", "a spidev.bufsiz=32768 b\r\n"),
        ("a spidev.bufsiz=65536\n", "a spidev.bufsiz=65536\n"),
    ],
)
def test_uninstalling_gives_the_owner_back_the_boot_files(tmp_path, owners, installed):
    pi = FakePi(tmp_path, toml=SPI)
    put(tmp_path, CMDLINE, owners.encode())
    before = pi.files()
    install(pi, virtual=False)
    assert pi.read(CMDLINE) == installed
    uninstall(pi, purge=False)
    assert {path: data for path, data in pi.files().items() if path.suffix != BACKUP} == before
    assert not pi.has("opt/colocube")


def test_a_dry_run_changes_nothing(tmp_path, capsys):
    pi = FakePi(tmp_path, dry_run=True)
    before = set(tmp_path.rglob("*")), pi.files()
    install(pi, virtual=False)
    assert ((set(tmp_path.rglob("*")), pi.files()), pi.commands) == (before, [])
    assert f"would write /{BOOT_CONFIG}\n" in capsys.readouterr().out


@pytest.mark.parametrize("trouble", [{"MainPID": "0"}, {"StatusText": "E-01: the config"}])
def test_a_version_that_does_not_come_up_is_rolled_back(tmp_path, trouble):
    pi = FakePi(tmp_path, toml="")
    install(pi, virtual=True)
    before = pi.files()
    pi.properties |= trouble
    with pytest.raises(Failure, match=f"{(tmp_path / CURRENT).resolve().name} stays installed"):
        install(pi, virtual=False)
    assert (pi.files(), pi.commands[-1]) == (before, "systemctl start colocube")


@pytest.mark.parametrize("failing", ["apt-get", "pip install", "systemctl restart"])
def test_a_failed_first_install_enables_nothing(tmp_path, failing):
    pi = FakePi(tmp_path)
    pi.failing, pi.properties["ActiveState"] = failing, "inactive"
    with pytest.raises(Failure, match="not installed"):
        install(pi, virtual=False)
    assert (pi.has(UNIT), pi.has(CURRENT), pi.read(BOOT_CONFIG)) == (False, False, OWNERS_BOOT)


def test_a_bad_config_stops_it_before_any_change(tmp_path):
    pi = FakePi(tmp_path, toml="[lock]\npin = 13")
    with pytest.raises(BadInput, match=r"lock\.pin"):
        install(pi, virtual=False)
    assert pi.commands == []


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        ("proc/device-tree/model", b"A laptop", "--virtual"),
        ("proc/device-tree/system/linux,revision", (0xA01041).to_bytes(4), "Pi 3, 4, 5"),
        ("proc/cmdline", b"overlayroot=tmpfs rootwait", "overlay"),
    ],
)
def test_machines_that_it_refuses(tmp_path, path, content, reason):
    pi = FakePi(tmp_path)
    put(tmp_path, path, content)
    with pytest.raises(Failure, match=reason):
        install(pi, virtual=False)


def test_the_script_refuses_an_unknown_option():
    done = subprocess.run(
        [SOURCE / "deploy/install.sh", "--dry-run", "--unistall"], capture_output=True, text=True
    )
    if "needs Python" in done.stderr:
        pytest.skip("needs Python 3.11 at /usr/bin/python3")
    assert (done.returncode, "--unistall" in done.stderr) == (2, True)
