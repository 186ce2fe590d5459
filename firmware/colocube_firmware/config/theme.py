"""The section that makes the prop the owner's own."""

from typing import Literal

from colocube_engine.frozen import frozen
from colocube_firmware.common.schema import key
from colocube_firmware.common.values import FLAG, Kind, Shape, choice, text
from colocube_firmware.common.words import Text

IdleLook = Literal["plain", "glow", "stars", "orbit"]
IDLE_LOOKS: tuple[IdleLook, ...] = ("plain", "glow", "stars", "orbit")

_READABLE = 4.6  # a little over the contrast that WCAG asks of text
_LINE = text(600)
_STORY = Kind(
    Text("up to 600 characters on up to 8 lines"),
    lambda raw: _story(raw) if isinstance(raw, str) else _LINE.parse(raw),
    shape=Shape("lines", 1, 600),
)
_HEX = text(7, r"#?[0-9A-Fa-f]{6}", Text('a colour such as "#ffd23f", in quotes'))
_COLOR = Kind(_HEX.allowed, lambda raw: "#" + _HEX.parse(raw).lower().removeprefix("#"))
_CODE = text(
    8, r"[0-9ACEFHJLPUacefhjlpu]+", Text("up to 8 digits, or letters of A C E F H J L P U"), secret=True
)


def _story(raw: str) -> str:
    lines = [line.strip() for line in raw.strip().splitlines()]
    _LINE.parse(" ".join(lines) if len(lines) <= 8 else "")
    return "\n".join(lines)


@frozen
class ThemeSection:
    title: str | None = key(None, text(60), "The prop's name in your room.")
    story: str | None = key(None, _STORY, "A few lines that tell players why they are at the cube.")
    accent: str | None = key(None, _COLOR, "The colour of headings, buttons and the idle look.")
    success: str | None = key(None, text(80), "What the pages say after a solve.")
    failure: str | None = key(None, text(80), "What they say after a failure.")
    reveal: str | None = key(None, _CODE, "A code that the display shows after a solve, until the reset.")
    idle_look: IdleLook = key("plain", choice(*IDLE_LOOKS), "What the cube shows between runs.")
    tension: bool = key(True, FLAG, "The last minute and the last ten seconds look and sound different.")

    @property
    def accent_rgb(self) -> tuple[int, int, int] | None:
        if self.accent is None:
            return None
        red, green, blue = bytes.fromhex(self.accent[1:])
        return red, green, blue

    def accent_against(self, ground: str) -> str | None:
        """The accent, made just light or dark enough to be read as text on that colour."""
        if (rgb := self.accent_rgb) is None:
            return None
        under = _luminance(bytes.fromhex(ground[1:]))
        end = 0 if under > 0.18 else 255
        for percent in range(101):
            mixed = bytes(round(channel + (end - channel) * percent / 100) for channel in rgb)
            darker, lighter = sorted((_luminance(mixed), under))
            if (lighter + 0.05) / (darker + 0.05) >= _READABLE:
                break
        return f"#{mixed.hex()}"


def _luminance(rgb: bytes) -> float:
    """As WCAG defines it."""
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
