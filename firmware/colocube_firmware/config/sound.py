"""The section about the optional speaker."""

from colocube_engine.frozen import frozen
from colocube_firmware.common.schema import key
from colocube_firmware.common.values import FLAG, text, whole

USB = "usb"

_LEVEL = whole(0, 100)
# ALSA's `file` and `tee` devices take a path or a command as an argument, so only a card may have any.
_DEVICE = text(
    64,
    r"[A-Za-z][A-Za-z0-9_]*|(plughw|hw|sysdefault|default|hdmi):[A-Za-z0-9_=,]+",
    f'"{USB}", or a name that "aplay -L" lists, such as "plughw:CARD=Headphones"',
)


@frozen
class SoundSection:
    speaker: bool = key(False, FLAG, "Play through a speaker. The buzzer takes over while it is missing.")
    volume: int = key(70, _LEVEL, "The speaker's volume.")
    loop_volume: int = key(60, _LEVEL, "The music's volume during a run, as a share of that. 0 is no music.")
    device: str = key(USB, _DEVICE, f'The ALSA device. "{USB}" is the first USB sound adapter.')
