"""Which function carries out each command. A handler stands beside the thing that it changes."""

from collections.abc import Callable
from typing import Any

from colocube_firmware.model.commands import Command

Handler = Callable[[Any, Any, float], None]
"""Takes the prop, the command and the time. Raises NotNow."""

_HANDLERS: dict[type, Handler] = {}


def handles(*commands: type[Command]) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _HANDLERS.update(dict.fromkeys(commands, handler))
        return handler

    return register


def handler_for(command: Command) -> Handler:
    return next(_HANDLERS[cls] for cls in type(command).__mro__ if cls in _HANDLERS)
