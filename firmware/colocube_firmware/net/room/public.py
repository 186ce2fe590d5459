"""What the room may know. Whoever hears it needs no token, so it learns nothing of a secret book."""

from typing import Any

from colocube_firmware.model.events import Entry
from colocube_firmware.net.link import Link
from colocube_firmware.prop.snapshot import Snapshot

# A wrong press rules entries out, and beside the clock even the cube on show gives its entry away.
_TELLING = ("half", "second", "number", "cube", "verdict")


def public_state(link: Link) -> dict[str, Any]:
    state = link.state()
    return {**state, "cube": None, "played": []} if link.snapshot.secret else state


def public_event(snapshot: Snapshot, entry: Entry) -> dict[str, Any]:
    on_the_prop = snapshot.record and snapshot.record.opening.id == entry.run
    # A run that was reset in the same instant is gone, with its rules.
    secret = snapshot.secret if on_the_prop else not snapshot.config.book.public
    return {name: None if secret and name in _TELLING else value for name, value in entry.json().items()}
