"""What is known of the next run before it starts: the game master's plan, and the room's clock."""

from dataclasses import replace
from typing import Any, NamedTuple

from colocube_engine import Rules
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import Config
from colocube_firmware.model import commands
from colocube_firmware.model.levels import Level


class NextRun(NamedTuple):
    level: Level | None = None
    seconds: int | None = None
    team: str | None = None
    language: str | None = None

    @classmethod
    def restored(cls, saved: Any) -> "NextRun":
        try:
            given = {name: value for name, value in dict(saved or {}).items() if value is not None}
            return cls(**vars(commands.parse_command("set_next", given)))
        except (BadInput, TypeError, ValueError):
            return cls()

    def json(self) -> dict[str, Any] | None:
        return self._asdict() if any(self) else None

    def level_in(self, config: Config) -> Level:
        return self.level or config.prop.level

    def rules(self, config: Config) -> Rules:
        rules = config.rules(self.level_in(config))
        return replace(rules, time=self.seconds) if self.seconds else rules
