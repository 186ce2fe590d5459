"""Keeps the prop within the owner's reach: on a network that it knows, or else on its own hotspot."""

from contextlib import suppress
from typing import NamedTuple

from colocube_firmware.common.errors import Failure

from ..installer import hotspot, wifi
from ..installer.system import System
from . import Refused

FALL_BACK_SECONDS = 45
TRY_AGAIN_SECONDS = 180

_WIRELESS = "802-11-wireless"


class Link(NamedTuple):
    kind: str = "none"
    radio: str | None = None
    """The Wi-Fi device, if there is one."""
    uuid: str | None = None
    """Of the Wi-Fi that it has joined."""
    wired: bool = False


class Network:
    def __init__(self, system: System) -> None:
        self._system = system
        self._last_good: float | None = None

    def link(self) -> Link:
        link = Link()
        for line in self._ask("TYPE,STATE,DEVICE,CON-UUID,CONNECTION", "device").splitlines():
            kind, state, device, uuid, name = line.split(":", 4)
            if kind == "wifi" and state == "connected" and name == hotspot.ID:
                link = link._replace(kind="hotspot", radio=device)
            elif kind == "wifi" and state == "connected":
                link = link._replace(kind="wifi", radio=device, uuid=uuid)
            elif kind == "wifi":
                link = link._replace(radio=link.radio or device)
            elif kind == "ethernet" and state.startswith("connected"):
                link = link._replace(wired=True)
        return link._replace(kind="wired") if link.wired and link.kind == "none" else link

    def ssid(self, link: Link) -> str | None:
        """Of the network that it is on, or else of the one that it would choose."""
        uuid = link.uuid or next(iter(self._known()), None)
        return (uuid and self._ask(f"{_WIRELESS}.ssid", "connection", "show", uuid)) or None

    def watch(self, link: Link, now: float) -> None:
        own = hotspot.read(self._system)
        # A phone on the hotspot is never cut off.
        good = link.kind != "none" and (link.kind != "hotspot" or not own or own.always or self._in_use(link))
        if good or self._last_good is None or not own or not link.radio:
            self._last_good = now
        elif link.kind == "none" and now - self._last_good >= FALL_BACK_SECONDS:
            self._last_good = now
            self._up(hotspot.ID)
        elif link.kind == "hotspot" and now - self._last_good >= TRY_AGAIN_SECONDS:
            self._last_good = None
            self._go_back()

    def join(self, ssid: str, password: str) -> None:
        self._require_radio()
        wifi.save(self._system, ssid, password)
        hotspot.stand_by(self._system)
        if not self._up(wifi.ID):
            self._up(hotspot.ID)
            raise Refused("not_joined")

    def offer(self, own: hotspot.Hotspot) -> None:
        self._require_radio()
        hotspot.write(self._system, own)
        self._system.run("nmcli", "connection", "reload")
        if own.always and not self._up(hotspot.ID):
            raise Refused("failed", "NetworkManager could not start the hotspot.")
        if not own.always and self.link().kind == "hotspot" and not any(map(self._up, self._known())):
            self._up(hotspot.ID)

    def _go_back(self) -> None:
        if not (known := self._known()) and not self.link().wired:
            return
        with suppress(Failure):
            self._system.run("nmcli", "connection", "down", hotspot.ID)
        if not any(map(self._up, known)) and not self.link().wired:
            self._up(hotspot.ID)

    def _known(self) -> list[str]:
        """The saved networks, the preferred one first."""
        fields = "AUTOCONNECT-PRIORITY,UUID,TYPE,AUTOCONNECT,NAME"
        rows = [line.split(":", 4) for line in self._ask(fields, "connection").splitlines()]
        rows.sort(key=lambda row: -int(row[0]))
        return [row[1] for row in rows if row[2:4] == [_WIRELESS, "yes"] and row[4] != hotspot.ID]

    def _in_use(self, link: Link) -> bool:
        return "authorized:\tyes" in self._system.ask("iw", "dev", str(link.radio), "station", "dump")

    def _require_radio(self) -> None:
        if not self.link().radio:
            raise Refused("no_wifi")
        self._last_good = None

    def _up(self, connection: str) -> bool:
        try:
            self._system.run("nmcli", "connection", "reload")
            # Raspberry Pi OS keeps the radio off until Imager has named a Wi-Fi network and its country.
            if self._system.ask("nmcli", "--terse", "radio", "wifi") != "enabled":
                self._system.run("nmcli", "radio", "wifi", "on")
                self._system.sleep(5)
            self._system.run("nmcli", "--wait", "45", "connection", "up", connection)
        except Failure:
            return False
        return True

    def _ask(self, fields: str, *what: str) -> str:
        return self._system.ask("nmcli", "--escape", "no", "--get-values", fields, *what)
