"""The prop's state, what each command does to it, and the seam for activities."""

from colocube_firmware.prop.state import Prop

__all__ = ["Prop"]
