"""The Pi as its own access point: one profile for NetworkManager.

It starts at each boot if it is `always` on. Otherwise the helper starts it when there is no other network.
"""

import re
from typing import NamedTuple

from colocube_firmware.common.errors import BadInput, Failure

from . import keyfile
from .settings import password
from .system import System

ID = "colocube-hotspot"
PROFILE = keyfile.place(ID)
ADDRESS = "10.42.0.1"

_PROFILE = """\
# Colocube writes this. It keeps the password, psk, if you change that.
[connection]
id=colocube-hotspot
uuid=6f1d7c0e-3b52-4c1a-9a57-c010c0be0a90
type=wifi
autoconnect={always}
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
band=bg
# Allowed everywhere. NetworkManager might pick 13, which American phones can't see.
channel=6
ssid={ssid}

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
    ssid: str
    password: str
    always: bool


def check(system: System, name: str) -> None:
    if not keyfile.is_ssid(name):
        raise BadInput("--hotspot: give a name of 1 to 32 letters, or up to 10 in Japanese.")
    if not system.has(keyfile.NMCLI):
        raise Failure("--hotspot needs NetworkManager, which Raspberry Pi OS has and this system has not.")


def read(system: System) -> Hotspot | None:
    text = system.read(PROFILE) or ""
    if not (psk := keyfile.value(text, "psk")):
        return None
    return Hotspot(keyfile.ssid(text), psk, keyfile.value(text, "autoconnect") != "false")


def write(system: System, hotspot: Hotspot) -> Hotspot:
    profile = _PROFILE.format(
        always=str(hotspot.always).lower(),
        ssid=keyfile.in_bytes(hotspot.ssid),
        password=keyfile.escaped(hotspot.password),
        address=ADDRESS,
    )
    system.put(PROFILE, profile, 0o600)
    return hotspot


def set_up(system: System, name: str) -> Hotspot:
    """From the next boot: starting it at once would cut off an owner who is logged in over Wi-Fi."""
    kept = read(system)
    return write(system, Hotspot(name, kept.password if kept else password(3), always=True))


def keep_ready(system: System, prop_id: str) -> None:
    """Every prop has one to fall back to."""
    if not (kept := read(system)):
        tag = re.fullmatch(r"cube-(\w{4})", prop_id)
        write(system, Hotspot(f"Colocube-{tag[1] if tag else password(1)}", password(3), always=False))
    elif not keyfile.value(system.read(PROFILE) or "", "channel"):
        write(system, kept)


def obstacle(system: System) -> str | None:
    if "wifi" not in system.ask("nmcli", "--get-values", "TYPE", "device").split():
        return "NetworkManager sees no Wi-Fi on this machine, so the hotspot won't start until it does"
    if system.ask("nmcli", "--terse", "radio", "wifi") != "enabled":
        return (
            "Wi-Fi is off until it knows its country. With your country's two letters for GB: "
            "sudo raspi-config nonint do_wifi_country GB"
        )
    return None


def stand_by(system: System) -> bool:
    """Returns whether it was always on."""
    kept = read(system)
    return bool(kept and kept.always and write(system, kept._replace(always=False)))
