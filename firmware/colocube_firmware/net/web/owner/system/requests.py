"""What each request takes. The helper checks again, but only here can a mistake get a sentence."""

import re
from collections.abc import Callable
from typing import Any

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import word
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config

Sent = dict[str, Any]
_YEAR_2025, _YEAR_2100 = 1_735_689_600, 4_102_444_800
_WPA = "[ -~]{8,63}"


def _name(sent: Sent, config: Config) -> Sent:
    name = re.sub(r"[\s_]+", "-", word(_text(sent, "name")).removesuffix(".local"))
    if not re.fullmatch("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", name) or name.isdigit() or name == "localhost":
        raise BadInput(Text("Use the letters a to z, digits and hyphens, such as vault-cube."))
    return {"name": name}


def _wifi(sent: Sent, config: Config) -> Sent:
    ssid, password = _ssid(sent), _text(sent, "password")
    if not re.fullmatch(f"|{_WPA}|[0-9A-Fa-f]{{64}}", password):
        raise BadInput(Text("A Wi-Fi password has 8 to 63 plain letters, digits or signs."))
    return {"ssid": ssid, "password": password}


def _hotspot(sent: Sent, config: Config) -> Sent:
    ssid, password = _ssid(sent), _text(sent, "password")
    if not isinstance(sent.get("always"), bool):
        raise BadInput("always: give true or false.")
    if not re.fullmatch(_WPA, password):
        raise BadInput(Text("A Wi-Fi password has 8 to 63 plain letters, digits or signs."))
    if {ssid, password} & {config.web.token, config.web.owner_token}:
        raise BadInput(
            Text("The sign shows this to everyone, so it can't be one of the prop's own passwords.")
        )
    return {"always": sent["always"], "ssid": ssid, "password": password}


def _clock(sent: Sent, config: Config) -> Sent:
    if not isinstance(time := sent.get("time"), int | float) or not _YEAR_2025 <= time < _YEAR_2100:
        raise BadInput(Text("That date can't be right. Check this phone's own clock."))
    return {"time": time}


def _nothing(sent: Sent, config: Config) -> Sent:
    return {}


def _ssid(sent: Sent) -> str:
    ssid = _text(sent, "ssid")
    if not (ssid.strip() and ssid.isprintable() and len(ssid.encode()) <= 32):
        raise BadInput(Text("A network's name has 1 to 32 plain letters, or up to 10 in Japanese."))
    return ssid


def _text(sent: Sent, name: str) -> str:
    if not isinstance(text := sent.get(name, ""), str):
        raise BadInput(f"{name}: give it as text.")
    return text


REQUESTS: dict[str, Callable[[Sent, Config], Sent]] = {
    "name": _name,
    "wifi": _wifi,
    "hotspot": _hotspot,
    "clock": _clock,
    "go_back": _nothing,
    "restart": _nothing,
    "shut_down": _nothing,
}
