"""What a strike would do to this run as it stands."""

from typing import Literal, NamedTuple

from colocube_engine import Run
from colocube_firmware.common.values import clock_text
from colocube_firmware.common.words import Text, sentences

Ending = Literal["strikes", "time"]

_ENDS: dict[Ending, Text] = {
    "strikes": Text("The next strike ends the run."),
    "time": Text("A strike costs all the time that is left, so it ends the run."),
}


class Stakes(NamedTuple):
    """What the next strike does. One that ends the run does nothing else."""

    ends_run: Ending | None
    time: int = 0
    lockout: int = 0
    speed: float | None = None
    """The countdown's speed afterwards, if that changes."""

    @classmethod
    def of(cls, run: Run, now: float) -> "Stakes":
        rules = run.rules
        if rules.ends_run(run.strikes + 1):
            return cls("strikes")
        if rules.strike_time and run.countdown.shown(now) <= rules.strike_time:
            return cls("time")
        speed = rules.speed(run.strikes + 1)
        steady = run.follows or speed == run.countdown.speed
        return cls(None, rules.strike_time, rules.lockout(run.strikes + 1), None if steady else speed)

    def told(self, to_the_module: Text) -> Text:
        if self.ends_run:
            return _ENDS[self.ends_run]
        # Worded so that it isn't taken for the wait that the last strike brought.
        wait = Text("The next strike locks the buttons for {seconds} s.", seconds=self.lockout)
        return sentences(to_the_module, self._replace(lockout=0).costs, wait if self.lockout else "")

    @property
    def costs(self) -> Text:
        return sentences(
            Text("The clock loses {time}.", time=clock_text(self.time)) if self.time else "",
            Text("The buttons lock for {seconds} s.", seconds=self.lockout) if self.lockout else "",
            Text("The clock then runs at ×{speed:g}.", speed=self.speed) if self.speed else "",
        )
