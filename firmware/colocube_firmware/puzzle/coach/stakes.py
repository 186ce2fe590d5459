"""What a strike, or a lost round, would do to this run as it stands."""

from typing import Literal, NamedTuple

from colocube_engine import Game, Rules, Run
from colocube_engine.rules import OPPONENT_WINS
from colocube_firmware.common.values import clock_text
from colocube_firmware.common.words import Text
from colocube_firmware.puzzle.coach.words import paragraph, say

Ending = Literal["strikes", "time"]

_ENDS: dict[Ending, Text] = {
    "strikes": Text("The next strike ends the run."),
    "time": Text("A strike costs all the time that is left, so it ends the run."),
}
_RESTARTS = {
    False: Text("A strike starts a new game."),
    True: Text("A strike starts the count again."),
}
_TIME = Text("The clock loses {time}.")
_LOCKOUT = Text("The buttons lock for {seconds} s.")
_FASTER = Text("The clock then runs at ×{speed:g}.")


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

    def told(self, rules: Rules, language: str) -> str:
        if self.ends_run:
            return say(_ENDS[self.ends_run], language)
        return paragraph(language, say(_RESTARTS[rules.has_book], language), self.costs(language))

    def costs(self, language: str) -> str:
        return paragraph(
            language,
            say(_TIME, language, time=clock_text(self.time)) if self.time else "",
            say(_LOCKOUT, language, seconds=self.lockout) if self.lockout else "",
            say(_FASTER, language, speed=self.speed) if self.speed else "",
        )


def loss_ends_game(game: Game) -> bool:
    return game.opponent_wins + 1 == OPPONENT_WINS


def streak_breakers(game: Game) -> tuple[str, ...]:
    """The outcomes that break a streak and keep the team's wins."""
    return ("tie",) if loss_ends_game(game) else ("tie", "lose")
