"""Each file of handlers has a table of its own."""

from collections.abc import Callable

from colocube_firmware.model.commands import Command
from colocube_firmware.prop.state import Handler


class Table(dict[type[Command], Handler]):
    def handles(self, *commands: type[Command]) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.update(dict.fromkeys(commands, handler))
            return handler

        return add
