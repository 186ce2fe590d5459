"""What the rest of the service may put to the prop, from any thread. Each carries its time."""

from collections.abc import Callable
from typing import NamedTuple

from colocube_engine import NotNow
from colocube_firmware.model.commands import Command
from colocube_firmware.prop.snapshot import Snapshot


class Request(NamedTuple):
    command: Command
    at: float
    answered: Callable[[Snapshot | NotNow], None]
    stored: Callable[[bool], None] | None = None
    """Called from the store's thread, once the command's effect is on the disk or can't be."""


class Report(NamedTuple):
    """A fault of the store or the network has begun or, with None, ended."""

    part: str
    message: str | None
    at: float
