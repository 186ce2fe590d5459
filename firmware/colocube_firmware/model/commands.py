"""The one command set. Every transport hands a name and arguments to `parse_command`."""

from collections.abc import Mapping
from typing import ClassVar

from colocube_engine import Cube, Rules
from colocube_engine.frozen import frozen
from colocube_engine.rules import MAX_MODULES, MAX_STRIKES, MAX_TIME
from colocube_firmware.common import schema
from colocube_firmware.common.errors import BadInput, Mistake, did_you_mean, quoted, renamed
from colocube_firmware.common.schema import REQUIRED, key
from colocube_firmware.common.values import FLAG, number, whole
from colocube_firmware.common.words import Text
from colocube_firmware.model.levels import Level
from colocube_firmware.model.values import LANGUAGE, LEVEL, MESSAGE, PERCENT, SEED, TEAM

COMMANDS: dict[str, type["Command"]] = {}
_RUN_SECONDS = whole(1, MAX_TIME)


class UnknownCommand(BadInput):
    pass


@frozen
class Command:
    """Commands without arguments inherit all they need from here."""

    name: ClassVar[str]

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.name = name
            COMMANDS[name] = cls


@frozen
class Start(Command, name="start"):
    """Begin a fresh run."""

    seed: int | None = key(None, SEED, "Deal from this seed, so that teams can race on the same cubes.")
    level: Level | None = key(None, LEVEL, "The level to play, if not the next run's or prop.level.")
    # Only replay scripts set these two, and `given`.
    deal: tuple[Cube, ...] = ()
    rules: Rules | None = None
    seconds: int | None = key(None, _RUN_SECONDS, "The countdown's starting time, if not the level's.")
    given: tuple[str, ...] = ()
    language: str | None = key(None, LANGUAGE, "The team's language, if not the next run's.")


@frozen
class SetNext(Command, name="set_next"):
    """Set up the next run, however it starts. What isn't named stays as it was; naming nothing clears all."""

    level: Level | None = key(None, LEVEL, "Its level.")
    seconds: int | None = key(None, _RUN_SECONDS, "Its starting time.")
    team: str | None = key(None, TEAM, "The team's name. An empty one takes it away.")
    language: str | None = key(None, LANGUAGE, "The team's language.")


@frozen
class Say(Command, name="say"):
    """Show words on the room's screen, with a chime, until they are cleared or the run ends."""

    text: str = key("", MESSAGE, "The words. Without any, the screen is cleared.")
    secret: bool = False
    """Only the console sets it, for a hint from a secret book: the state then leaves the words out."""
    hint: bool = False
    """Likewise for any hint, which goes when the game moves on, since it would then mislead."""


class Sleep(Command, name="sleep"):
    """Close the lock, and go dark and silent until `wake`. Only when idle."""


class Wake(Command, name="wake"):
    """Wake a sleeping prop, and start the run unless a press is to. It does nothing to one that is awake."""


@frozen
class FollowClock(Command, name="follow_clock"):
    """Tell the prop what the room's clock shows. It keeps with that clock, and the run stays ranked."""

    seconds: float = key(REQUIRED, number(0, 86_400), "The room's time left.")


@frozen
class Revive(Command, name="revive"):
    """Take a failed run back into play, paused, with a strike in hand. It is not ranked."""

    seconds: float | None = key(None, number(1, MAX_TIME), "The time that it then has.")


class Pause(Command, name="pause"):
    """Stop the clock. Presses do nothing until `resume`. A sleeping prop then wakes paused."""


class Resume(Command, name="resume"):
    """Start the clock again."""


class Reset(Command, name="reset"):
    """Go back to idle and close the lock."""


class Solve(Command, name="solve"):
    """Force a solve, even from idle or after a failure."""


@frozen
class SolveModule(Command, name="solve_module"):
    """Solve just the module in play. The run is not ranked."""

    number: int | None = key(None, whole(1, MAX_MODULES), "Only if this one is in play, counting from 1.")


class Fail(Command, name="fail"):
    """End the run as failed."""


@frozen
class AddTime(Command, name="add_time"):
    """Add time, up to 99:59, or take it away."""

    seconds: float = key(REQUIRED, number(-MAX_TIME, MAX_TIME), "Negative takes time away.")


@frozen
class SetTime(Command, name="set_time"):
    """Set the countdown, as a room's master clock does. Less than a second's difference is left alone."""

    seconds: float = key(REQUIRED, number(0, MAX_TIME), "The time left.")


@frozen
class SetStrikes(Command, name="set_strikes"):
    """Set the strikes, and with them the countdown's speed. The run's limit ends it."""

    count: int = key(REQUIRED, whole(0, MAX_STRIKES), "The new number of strikes.")


class Forgive(Command, name="forgive"):
    """Take one strike back."""


class TakeBack(Command, name="take_back"):
    """Undo the last press, with any strike that it cost. The clock goes on, and the run is not ranked."""


class Hint(Command, name="hint"):
    """Count a hint and show the next of its three steps on the console."""


class Mute(Command, name="mute"):
    """Silence the buzzer."""


class Unmute(Command, name="unmute"):
    """Let the buzzer sound."""


@frozen
class SetTicks(Command, name="set_ticks"):
    """Switch the countdown's ticking on or off."""

    on: bool = key(REQUIRED, FLAG, "Whether to tick.")


@frozen
class SetBrightness(Command, name="set_brightness"):
    """Set the cube's brightness."""

    percent: int = key(REQUIRED, PERCENT, "The new brightness.")


class Unlock(Command, name="unlock"):
    """Release the lock without touching the run."""


class NewDay(Command, name="new_day"):
    """Begin a new day on the scoreboard."""


class Open(Command):
    """The base of the commands that put an activity on the cube. A game's is in the folder of its name."""


class SelfTest(Open, name="selftest"):
    """Walk through every face, colour, segment, tone and button. Not during a run."""


class Dice(Open, name="dice"):
    """Open the dice table. Not during a run."""


OPENED = tuple(name for name, cls in COMMANDS.items() if issubclass(cls, Open))


def parse_command(name: str, arguments: Mapping[str, object] = {}) -> Command:
    """Raises UnknownCommand or, for wrong arguments, BadInput. Letter case doesn't matter."""
    cls = COMMANDS.get(schema.fold(name))
    if cls is None:
        hint = did_you_mean(schema.fold(name), COMMANDS)
        raise UnknownCommand(
            Text(
                "{name} is not a command.{hint} Commands: {commands}.",
                name=quoted(name),
                hint=hint,
                commands=", ".join(COMMANDS),
            )
        )
    mistakes: list[Mistake] = []
    command = schema.read(cls, arguments, mistakes)
    if command is None or mistakes:
        raise BadInput(*renamed(mistakes[:10], cls.name))
    return command
