"""The Pi as its own access point: one profile for NetworkManager, which takes over at the next boot.

Starting it at once would cut off an owner who is logged in over Wi-Fi.
"""

import re
from typing import NamedTuple

from colocube_firmware.common.errors import BadInput, Failure

from .settings import password
from .system import System

PROFILE = "etc/NetworkManager/system-connections/colocube-hotspot.nmconnection"
ADDRESS = "10.42.0.1"

_LONGEST_NAME = 32  # bytes, by the Wi-Fi standard
_PROFILE = """\
# Colocube's installer writes this. It keeps the password, psk, if you change that.
[connection]
id=colocube-hotspot
uuid=6f1d7c0e-3b52-4c1a-9a57-c010c0be0a90
type=wifi
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
band=bg
ssid={name_in_bytes}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# Protected management frames off. With them, Trixie's hotspot fails on the older Wi-Fi chips.
pmf=1
psk={password}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


class Hotspot(NamedTuple):
    name: str
    password: str


def check(system: System, name: str) -> None:
    if not (name.strip() and name.isprintable() and len(name.encode()) <= _LONGEST_NAME):
        raise BadInput(f"--hotspot: give a name of 1 to {_LONGEST_NAME} letters, or up to 10 in Japanese.")
    if not system.has("usr/bin/nmcli"):
        raise Failure("--hotspot needs NetworkManager, which Raspberry Pi OS has and this system has not.")


def set_up(system: System, name: str) -> Hotspot:
    kept = re.search(r"(?m)^psk=(.+)$", system.read(PROFILE) or "")
    hotspot = Hotspot(name, kept[1] if kept else password(3))
    # As a list of bytes, no name can mean anything to the file's parser.
    name_in_bytes = "".join(f"{byte};" for byte in name.encode())
    profile = _PROFILE.format(name_in_bytes=name_in_bytes, password=hotspot.password, address=ADDRESS)
    system.put(PROFILE, profile, 0o600)
    return hotspot


def obstacle(system: System) -> str | None:
    if "wifi" not in system.ask("nmcli", "--get-values", "TYPE", "device").split():
        return "NetworkManager sees no Wi-Fi on this machine, so the hotspot won't start until it does"
    if system.ask("nmcli", "--terse", "radio", "wifi") != "enabled":
        return (
            "Wi-Fi is off until it knows its country. With your country's two letters for GB: "
            "sudo raspi-config nonint do_wifi_country GB"
        )
    return None


def remove(system: System) -> None:
    if not system.put(PROFILE, None):
        print("There is no hotspot to remove.")
    elif not system.dry_run:
        print("The hotspot is removed. After a reboot the Pi joins its usual Wi-Fi: sudo reboot")
