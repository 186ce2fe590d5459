"""Puts a prop on a board and a clock, and keeps it running."""

from colocube_firmware.service.startup import serve

__all__ = ["serve"]
