"""A prop that is dark until its room wakes it."""

from colocube_firmware.prop.activity import Activity, Scene
from colocube_hardware.digits import BLANK
from colocube_hardware.layout import DARK


class Asleep(Activity):
    name = "asleep"

    def scene(self, now: float) -> Scene:
        return Scene(DARK, BLANK)
