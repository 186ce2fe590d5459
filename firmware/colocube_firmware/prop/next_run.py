"""What is known of the next run before it starts: the game master's plan, and the room's clock."""

from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from colocube_engine import Rules
from colocube_engine.rules import MAX_TIME
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import Config
from colocube_firmware.model import commands
from colocube_firmware.model.events import NextSet
from colocube_firmware.model.levels import Level
from colocube_firmware.prop.handlers import handles

if TYPE_CHECKING:
    from colocube_firmware.prop.state import Prop


class NextRun(NamedTuple):
    level: Level | None = None
    seconds: int | None = None
    team: str | None = None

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


def plan(prop: "Prop", next_run: NextRun) -> None:
    prop.next_run = next_run
    prop.remember("next_run", next_run.json())


def room_time(prop: "Prop", now: float) -> int | None:
    """What the room's clock shows by now, if it was heard since the last reset and has not run out."""
    left = ceil(prop.room_ends_at - now - 1e-6) if prop.room_ends_at is not None else 0
    return min(left, MAX_TIME) if left > 0 else None


@handles(commands.SetNext)
def _set_next(prop: "Prop", command: commands.SetNext, now: float) -> None:
    given = {name: value or None for name, value in vars(command).items() if value is not None}
    next_run = prop.next_run._replace(**given) if given else NextRun()
    if next_run != prop.next_run:
        plan(prop, next_run)
        prop.announce(NextSet(*next_run))
