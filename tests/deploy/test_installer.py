"""The installer on each model, in a folder, with its commands recorded. `make systemd` runs it for real."""

import re
import subprocess
import tomllib

import pytest

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.config import Config, load_config, parse_config
from colocube_firmware.tools.doctor.needs import BOOT_CONFIG, CURRENT, DROP_IN, SIM, UNIT
from deploy.installer import release
from deploy.installer.boot import BACKUP, CMDLINE
from deploy.installer.install import CONFIG, install, uninstall
from deploy.installer.release import SOURCE
from tests.deploy.fake_pi import OWNERS_BOOT, OWNERS_CMDLINE, SPI, FakePi
from tests.hardware.fake_pi import PI_3, PI_4, PI_5, ZERO_2_W, put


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
    pi = FakePi(tmp_path, revision, toml="")
    install(pi, virtual=False)
    product, leds = pi.ran("pip install")
    assert re.search(r"-c \S+/constraints.txt \S+\[pi\]$", product)
    assert re.search(rf"-c \S+/constraints.txt \S*{backend}$", leds)
    assert (bool(pi.ran(" gcc ")), "User=root" in pi.read(DROP_IN)) == (root, root)
    assert pi.read(BOOT_CONFIG).splitlines()[4:-1] == [
        "[all]",
        "dtparam=i2c_arm=on",
        "dtparam=strict_gpiod",
        "gpio=13=op,dl,pd",
    ]
    assert pi.read(CMDLINE) == OWNERS_CMDLINE


@pytest.mark.parametrize(("revision", "clock"), [(PI_3, ["250"] * 2), (PI_4, ["500"] * 2), (PI_5, [])])
def test_a_new_install_gets_the_spi_bus_and_no_root(tmp_path, revision, clock):
    pi = FakePi(tmp_path, revision)
    install(pi, virtual=False)
    assert "root" not in pi.read(DROP_IN)
    assert "dtparam=spi=on" in pi.read(BOOT_CONFIG)
    assert re.findall(r"core_freq\w*=(\d+)", pi.read(BOOT_CONFIG)) == clock
    assert pi.read(CMDLINE) == "console=tty1 rootwait spidev.bufsiz=32768\n"


@pytest.fixture
def release_file(tmp_path, monkeypatch):
    """This checkout, as if it had come with its packages."""
    unpacked = tmp_path / "unpacked"
    put(unpacked, f"{release.WHEELS}/pip-1-py3-none-any.whl")
    for name in ("pyproject.toml", "constraints.txt", "README.md", "deploy"):
        (unpacked / name).symlink_to(SOURCE / name)
    monkeypatch.setattr(release, "SOURCE", unpacked)


@pytest.mark.parametrize(
    ("revision", "driver", "compiler"),
    [(PI_4, None, False), (PI_5, "neopixel", False), (PI_4, "neopixel", True)],
)
def test_the_release_file_needs_a_network_only_for_a_compiler(
    tmp_path, release_file, revision, driver, compiler
):
    pi = FakePi(tmp_path / "pi", revision)
    install(pi, virtual=False, driver=driver)
    assert all("--no-index" in command for command in pi.ran("pip install"))
    fetched = {name for line in pi.ran("recommends") for name in line.partition("recommends")[2].split()}
    assert fetched - {"passwd"} == ({"gcc", "libc6-dev", "python3-dev"} if compiler else set())
    assert list(pi.root.glob(f"{CURRENT}/source/{release.WHEELS}/*.whl"))


def test_a_change_to_neopixel_builds_its_library_once(tmp_path):
    pi = FakePi(tmp_path, toml=SPI)
    for driver, builds in ((None, 0), ("neopixel", 1), ("spi", 1), ("neopixel", 1)):
        install(pi, virtual=False, driver=driver)
        assert (len(pi.ran("rpi_ws281x")), len(pi.ran("-m venv"))) == (builds, 1)


def test_a_board_that_rpi_ws281x_refuses_is_sent_to_spi(tmp_path):
    pi = FakePi(tmp_path, 0x9020E1, toml="")
    pi.python_says["ws281x_knows_board"] = "False"
    with pytest.raises(Failure, match=r"9020e1.*header pin 19.*install.sh --driver spi"):
        install(pi, virtual=False)
    assert not pi.has(UNIT)
    install(pi, virtual=False, driver="spi")
    assert load_config(tmp_path / CONFIG).cube.driver == "spi"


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
    assert "http://192.0.2.7:8080/console or http://prop.local:8080/console" in said
    assert "sudo reboot" in said


def test_the_commented_keys_are_the_defaults():
    text = re.sub(r"(?m)^#(?=\w)", "", (SOURCE / "deploy/config.toml.in").read_text())
    assert len(tomllib.loads(text)["cube"]) > 5
    assert parse_config(re.sub(r"(?m)^(host|driver|token|offer|show_address) = .*", "", text)) == Config()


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
    pi.configure(f'{SPI}[book]\nseed = 1\n[web]\nowner_token = "mine"')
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
    assert pi.has(CONFIG) == (failing == "systemctl restart"), "the cure may be an edit, such as another port"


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
