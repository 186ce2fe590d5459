"""The prop's IP address on its four digits, for an owner who has no other way to find the console."""

from colocube_firmware.common import addresses
from colocube_firmware.prop.activity import Scene, due, earliest
from colocube_hardware.digits import BLANK, Digits

_WORD_SECONDS, _GAP_SECONDS = 1.5, 0.3  # the gap tells 1.1 from 1
_LOOK_EVERY, _LOOK_FOR = 2.0, 120.0


class Spelling:
    """Shows "IP" and each of the address's four numbers in turn, twice over."""

    def __init__(self, now: float) -> None:
        found = addresses.own_addresses()[:2]
        self.found, self._began = bool(found), now
        self._words = [word for address in found for word in ("IP", *address.split("."))] * 2 or [
            "IP",
            "nonE",
        ]

    @property
    def ends_at(self) -> float:
        return self._began + len(self._words) * _WORD_SECONDS

    def over(self, scene: Scene, now: float) -> Scene:
        if due(now, self.ends_at):
            return scene
        place = int((now - self._began + 1e-6) // _WORD_SECONDS)
        ends = self._began + (place + 1) * _WORD_SECONDS
        gap = due(now, ends - _GAP_SECONDS)
        digits = BLANK if gap else Digits.text(f"{self._words[place]:>4}")
        return scene._replace(
            digits=digits, until=earliest(scene.until, ends if gap else ends - _GAP_SECONDS)
        )


class AddressAtBoot:
    """The Wi-Fi comes up well after the prop, so this waits for an address."""

    def __init__(self, now: float) -> None:
        self._look_at, self._gives_up_at = now, now + _LOOK_FOR
        self._spelling: Spelling | None = None

    def over(self, scene: Scene, now: float) -> Scene:
        if self._spelling is None and now < self._gives_up_at:
            if due(now, self._look_at):
                self._look_at = now + _LOOK_EVERY
                self._spelling = spelling if (spelling := Spelling(now)).found else None
            if self._spelling is None:
                return scene._replace(until=earliest(scene.until, self._look_at))
        return self._spelling.over(scene, now) if self._spelling else scene
