"""What a speaker should be playing. The real one and the simulator's page both follow this."""

from dataclasses import dataclass
from typing import NamedTuple

from colocube_firmware.model.commands import Command
from colocube_firmware.prop.snapshot import Snapshot


class Soundtrack(NamedTuple):
    cues: tuple[tuple[int, str | None], ...]
    """As in the frame."""
    own: bool
    """Whether the owner's sounds are meant. They tell the room's story, in which dice have no part."""
    loop: bool
    volume: int
    loop_volume: int


def soundtrack(snapshot: Snapshot) -> Soundtrack:
    sound = snapshot.config.sound
    loop = snapshot.status == "running" and sound.loop_volume > 0 and not snapshot.controls.muted
    return Soundtrack(snapshot.frame.cues, snapshot.activity != "dice", loop, sound.volume, sound.loop_volume)


@dataclass(frozen=True)
class TrySound(Command):
    """The owner's. It has no name, so no transport can send it."""

    sound: str | None
    """None stops."""
