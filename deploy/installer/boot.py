"""The Pi's config.txt and cmdline.txt. Each is backed up before its first change."""

import re

from colocube_firmware.tools.doctor.needs import BOOT_CONFIG, Needs
from colocube_hardware.probe import SPI_BUFFER_WANTED

from .system import System

CMDLINE = "boot/firmware/cmdline.txt"
BACKUP = ".before-colocube"

_BEGIN, _END = "# Colocube begins. Its installer rewrites these lines.", "# Colocube ends."
_BLOCK = re.compile(rf"(?ms)^{re.escape(_BEGIN)}$.*?^{re.escape(_END)}$\n?".replace("$", r"\r?$"))
_BUFFER = re.compile(r" ?\bspidev\.bufsiz=(\d+)")


def configure(system: System, needs: Needs | None) -> bool:
    """None takes out what was added. Returns whether the Pi needs a reboot."""
    lines = needs.boot_lines() if needs else []
    before = in_force(system)
    if (config := system.read(BOOT_CONFIG)) is not None:
        _edit(system, BOOT_CONFIG, config, _with_block(config, lines))
    if (cmdline := system.read(CMDLINE)) is not None:
        original = system.read(CMDLINE + BACKUP) or cmdline
        size = max(needs.spi_bytes, SPI_BUFFER_WANTED) if needs and needs.spi else 0
        _edit(system, CMDLINE, cmdline, _with_buffer(cmdline, original, size))
    return in_force(system) != before


def in_force(system: System) -> list[str]:
    """All that takes a reboot to change. The outputs' levels matter only until the service has them."""
    lines = f"{system.read(BOOT_CONFIG)}\n{system.read(CMDLINE)}".splitlines()
    return [line for line in lines if not line.startswith("gpio=")]


def _with_block(config: str, lines: list[str]) -> str:
    # [all] ends any model's section that the file finishes in.
    block = "\n".join([_BEGIN, "[all]", *lines, _END, ""]) if lines else ""
    if _BLOCK.search(config):
        return _BLOCK.sub(block, config)
    return config + ("\n" if block and not config.endswith("\n") else "") + block


def _with_buffer(cmdline: str, original: str, size: int) -> str:
    """The kernel reads only the first line. A size of 0 goes back to what the owner had."""
    present, owners = _BUFFER.search(cmdline), _BUFFER.search(original)
    if present and 0 < size <= int(present[1]):
        return cmdline
    size = size or (int(owners[1]) if owners else 0)
    setting = f" spidev.bufsiz={size}" if size else ""
    return _BUFFER.sub(setting, cmdline) if present else re.sub(r"(?=[\r\n]|$)", setting, cmdline, count=1)


def _edit(system: System, path: str, old: str, new: str) -> None:
    if new != old and not system.has(path + BACKUP):
        system.put(path + BACKUP, old)
    system.put(path, new)
