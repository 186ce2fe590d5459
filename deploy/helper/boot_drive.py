"""Whoever holds the card owns the prop: its boot drive tells the way in, and can begin the claim again."""

from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import Config
from colocube_firmware.config.last_good import whole_or_last_good

from ..installer import host, hotspot
from ..installer.settings import CONFIG, STATE, UNCLAIMED
from ..installer.system import System

_NOTE = """\
Colocube is installed on this card.

On the same network as the prop, open http://{name}.local:{port}/owner
If that name is not found, use the four numbers that the prop's display spells after you switch it on.

If the prop finds no network within a minute or two, it offers a Wi-Fi network of its own.
    Name:     {own.ssid}
    Password: {own.password}
Join it, and open http://{address}:{port}/owner

If you have lost your password, put an empty file named colocube-reset.txt beside this one, and switch the
prop on. It then asks for the code on its display, and for new passwords. Nothing else is lost.
"""


def write_note(system: System) -> None:
    if (own := hotspot.read(system)) and system.has(str(Path(host.NOTE).parent)):
        with suppress(OSError, BadInput):
            port = (whole_or_last_good(system.root / CONFIG, system.root / STATE) or Config()).web.port
            note = _NOTE.format(name=host.name(system), port=port, own=own, address=hotspot.ADDRESS)
            system.put(host.NOTE, note)


def obey_reset(system: System) -> None:
    # Windows hides a name's ending, so it may have none, or two.
    files = (system.root / host.NOTE).parent.glob("*")
    if resets := [
        file for file in files if file.name.lower().startswith("colocube-reset") and file.is_file()
    ]:
        system.put(UNCLAIMED, "")
        for file in resets:
            file.unlink()
        system.run("sync")
        system.run("systemctl", "--no-block", "try-restart", "colocube")
