"""The words on the room's screen."""

from typing import Any, NamedTuple


class Message(NamedTuple):
    text: str
    secret: bool
    """Then only the screen and the console get it."""
    said_at: float
    """The same words said again are a new message, and chime again."""
    hint: bool

    @classmethod
    def restored(cls, saved: Any) -> "Message | None":
        match saved:
            case [str(text), bool(secret), float(said_at), bool(hint)]:
                return cls(text, secret, said_at, hint)
        return None
