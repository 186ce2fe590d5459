"""Taking up a restored backup while the prop runs: a restart would let a maglock go."""

from dataclasses import dataclass
from typing import Any

from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.model import commands

DURING_A_RUN = Text("a run is under way; restore when it has ended")


@dataclass(frozen=True)
class Restore(commands.Command):
    """It has no name, so no transport can send it. The files are committed, and wait for the store."""

    config: Config
    memory: dict[str, Any]
