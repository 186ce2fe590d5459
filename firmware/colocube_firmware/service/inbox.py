"""What other threads may put in the loop's queue. Each carries the time at which it happened."""

from typing import NamedTuple

from colocube_engine import Half
from colocube_firmware.prop.requests import Report, Request
from colocube_hardware.debounce import Edge


class RecordedPress(NamedTuple):
    """A press from a stored run, whose second is already known."""

    half: Half
    second: int
    at: float


class Stop:
    pass


Item = Edge | Request | Report | RecordedPress | Stop
