"""NetworkManager's own files. They are written here, since on Trixie nmcli would hand them to netplan."""

import re

NMCLI = "usr/bin/nmcli"

_LONGEST_SSID = 32  # bytes, by the Wi-Fi standard


def place(name: str) -> str:
    return f"etc/NetworkManager/system-connections/{name}.nmconnection"


def is_ssid(name: str) -> bool:
    return bool(name.strip()) and name.isprintable() and len(name.encode()) <= _LONGEST_SSID


def in_bytes(name: str) -> str:
    """As a list of bytes, no name can mean anything to the file's parser."""
    return "".join(f"{byte};" for byte in name.encode())


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace(" ", r"\s")


def value(text: str, key: str) -> str:
    line = re.search(rf"(?m)^{key}=(.*)$", text)
    return re.sub(r"\\(.)", lambda escape: escape[1].replace("s", " "), line[1]) if line else ""


def ssid(text: str) -> str:
    name = value(text, "ssid")
    if re.fullmatch(r"(\d+;)+", name):
        return bytes(map(int, name.split(";")[:-1])).decode(errors="replace")
    return name
