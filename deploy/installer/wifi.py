"""The venue's Wi-Fi, in a file of NetworkManager's own. A power cut can empty those that netplan keeps."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from . import keyfile
from .system import System

ID = "colocube-wifi"
PROFILE = keyfile.place(ID)
IMAGERS = "boot/firmware/network-config"

_HEAD = """\
[connection]
id=colocube-wifi
uuid=0c7a4e52-9d1b-4f63-8a20-c010c0be0a91
type=wifi
autoconnect-priority={priority}
autoconnect-retries=0

"""
# As if hidden, it is asked for by name, which finds both kinds.
_NETWORK = "[wifi]\nssid={ssid}\nhidden=true\n\n[ipv4]\nmethod=auto\n\n[ipv6]\nmethod=auto\n"
_SECURITY = "\n[wifi-security]\nkey-mgmt=wpa-psk\npsk={password}\n"


def save(system: System, ssid: str, password: str) -> None:
    profile = _HEAD.format(priority=10) + _NETWORK.format(ssid=keyfile.in_bytes(ssid))
    if password:
        profile += _SECURITY.format(password=keyfile.escaped(password))
    system.put(PROFILE, profile, 0o600)


def keep_a_spare(system: System) -> None:
    """Of netplan's network, with all its settings. It is used only when the original is gone."""
    if not system.has(PROFILE) and (profile := _netplans(system.root) or _imagers(system)):
        rest = re.sub(r"(?ms)^\[connection\]$.*?(?=^\[)", "", profile)
        system.put(PROFILE, _HEAD.format(priority=-1) + rest, 0o600)


def _netplans(root: Path) -> str | None:
    files = sorted(root.glob("run/NetworkManager/system-connections/netplan-*.nmconnection"))
    profiles = (file.read_text(errors="surrogateescape") for file in files)
    return next(
        (text for text in profiles if keyfile.ssid(text) and keyfile.value(text, "mode") != "ap"), None
    )


def _imagers(system: System) -> str | None:
    """For a first boot whose power went before cloud-init's work was on the card."""
    if not system.has(IMAGERS):
        return None
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "etc/netplan")
        folder.mkdir(parents=True)
        shutil.copyfile(system.root / IMAGERS, folder / "1.yaml")
        (folder / "2.yaml").write_text("network: {version: 2, renderer: NetworkManager}\n")
        system.ask("netplan", "generate", "--root-dir", scratch)
        return _netplans(Path(scratch))
