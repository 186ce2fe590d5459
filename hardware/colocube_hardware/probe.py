"""What this machine is and has, read without opening any part.

`root` stands for "/", so that a test can lay out its own /proc, /sys and /dev.
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .errors import HardwareError, NotAPi

ROOT = Path("/")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
I2C_DEVICE = "dev/i2c-1"
SPI_DEVICE = "dev/spidev0.0"
SPI_BUFFER_WANTED = 32768
BCM2837, BCM2711, BCM2712 = 2, 3, 4  # the processors of the Pi 3 and Zero 2 W, the Pi 4 and the Pi 5

_NEW_STYLE_REVISION = 1 << 23
_GET_CHIP_INFO = 0x8044B401  # from linux/gpio.h: 32 bytes of name, 32 of label, 4 of line count


@dataclass(frozen=True)
class LedBackend:
    """What the neopixel driver needs."""

    module: str
    package: str
    device: str
    needs_root: bool


WS281X = LedBackend("_rpi_ws281x", "rpi_ws281x", "dev/mem", needs_root=True)
PIO = LedBackend(
    "adafruit_raspberry_pi5_neopixel_write",
    "Adafruit-Blinka-Raspberry-Pi5-Neopixel",
    "dev/pio0",
    needs_root=False,
)


@dataclass(frozen=True)
class Model:
    name: str
    revision: int

    @property
    def processor(self) -> int:
        return self.revision >> 12 & 0xF

    @property
    def led_backend(self) -> LedBackend:
        return PIO if self.processor >= BCM2712 else WS281X


def model(root: Path = ROOT) -> Model:
    """Raises NotAPi on any other machine."""
    revision = int.from_bytes(_read(root / "proc/device-tree/system/linux,revision"))
    if not revision and (
        line := re.search(rb"(?m)^Revision\s*: *([0-9a-f]+)$", _read(root / "proc/cpuinfo"))
    ):
        revision = int(line[1], 16)
    name = _read(root / "proc/device-tree/model").decode(errors="replace").strip("\0\n")
    if not revision & _NEW_STYLE_REVISION or (name and not name.startswith("Raspberry Pi")):
        raise NotAPi('This machine is not a Raspberry Pi. "colocube sim" plays the same prop in a browser.')
    return Model(name or f"Raspberry Pi (revision {revision:x})", revision)


def chip_label(device: Path) -> str:
    import fcntl

    with device.open("rb", buffering=0) as chip:
        return fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(68))[32:64].split(b"\0")[0].decode()


def gpio_chip(root: Path = ROOT, label_of: Callable[[Path], str] = chip_label) -> int:
    """The number of the gpiochip behind the 40-pin header, which varies with model and kernel."""
    seen = []
    for device in sorted(root.glob("dev/gpiochip[0-9]*")):
        try:
            label = label_of(device)
        except OSError as error:
            label = f"{error.strerror}"
        if label in HEADER_LABELS:
            return int(device.name.removeprefix("gpiochip"))
        seen.append(f"{device.name}: {label}")
    raise HardwareError(
        f"the header's GPIO chip was not found ({'; '.join(seen) or 'no /dev/gpiochip*'}). "
        "Use Raspberry Pi OS, as a member of the gpio group."
    )


def check_i2c(root: Path = ROOT) -> None:
    _check_device(
        root, I2C_DEVICE, 'Enable I2C with "sudo raspi-config nonint do_i2c 0".', "Join the i2c group."
    )


def check_spi(frame_bytes: int, root: Path = ROOT) -> None:
    _check_device(
        root, SPI_DEVICE, 'Enable SPI with "sudo raspi-config nonint do_spi 0".', "Join the spi group."
    )
    if frame_bytes > (size := spi_buffer_bytes(root)):
        raise HardwareError(
            f"a frame is {frame_bytes} bytes but the kernel sends at most {size} in one piece. Add "
            f"spidev.bufsiz={max(frame_bytes, SPI_BUFFER_WANTED)} to /boot/firmware/cmdline.txt and reboot."
        )


def spi_buffer_bytes(root: Path = ROOT) -> int:
    return int(_read(root / "sys/module/spidev/parameters/bufsiz") or 4096)


def check_neopixel(backend: LedBackend, root: Path = ROOT) -> None:
    from importlib.util import find_spec

    if find_spec(backend.module) is None:
        raise HardwareError(f"{backend.package} is not installed. Run the installer again.")
    check_led_device(backend, root)


def ws281x_knows_board() -> bool:
    """Asks the installed library, whose table of boards grows with each release. It touches no hardware."""
    import ctypes
    from importlib import import_module

    detect = ctypes.CDLL(import_module(WS281X.module).__file__).rpi_hw_detect
    detect.restype = ctypes.c_void_p
    return detect() is not None


def check_led_device(backend: LedBackend, root: Path = ROOT) -> None:
    if backend.needs_root:
        missing = "Use the spi driver."
        denied = "Run as root, or use the spi driver. After a change of driver, run the installer again."
    else:
        missing = 'Update the kernel and firmware with "sudo apt full-upgrade", or use the spi driver.'
        denied = "Give it to the gpio group with a udev rule."
    _check_device(root, backend.device, missing, denied)


def undervoltage_alarm(root: Path = ROOT) -> Path | None:
    """The file that reads 1 if the supply sagged in the last two seconds, if this kernel has it."""
    for name in root.glob("sys/class/hwmon/*/name"):
        if _read(name).strip() == b"rpi_volt":
            return name.with_name("in0_lcrit_alarm")
    return None


def alarm_raised(alarm: Path | None) -> bool:
    return alarm is not None and _read(alarm).strip() == b"1"


def _check_device(root: Path, device: str, if_missing: str, if_denied: str) -> None:
    if not (root / device).exists():
        raise HardwareError(f"/{device} is missing. {if_missing}")
    if not os.access(root / device, os.R_OK | os.W_OK):
        raise HardwareError(f"no permission to use /{device}. {if_denied}")


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
