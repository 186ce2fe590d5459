"""What the settings page says of a key, a section or a page."""

from typing import NamedTuple


class Entry(NamedTuple):
    label: str
    help: str
    rare: bool = False
    """It is folded away."""
    installer: bool = False
    """The installer provides something for it, so a change is passed on to the root helper."""
    control: str | None = None
    """One of the form's CONTROLS, for a Kind whose shape says less than a form needs."""
