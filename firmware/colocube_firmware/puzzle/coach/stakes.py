"""What a strike, or a lost round, would do to this run as it stands."""

from typing import Literal, NamedTuple

from colocube_engine import Game, Rules, Run
from colocube_engine.rules import OPPONENT_WINS
from colocube_engine.words import Language, Words
from colocube_firmware.common.values import clock_text
from colocube_firmware.puzzle.coach.words import say, sentences

Ending = Literal["strikes", "time"]

_ENDS: dict[Ending, Words] = {
    "strikes": Words("The next strike ends the run.", "次のミスでプレイは終了します。"),
    "time": Words(
        "A strike costs all the time that is left, so it ends the run.",
        "ミスで残り時間がなくなるため、次のミスでプレイは終了します。",
    ),
}
_RESTARTS = {
    False: Words("A strike starts a new game.", "ミスをすると新しいゲームになります。"),
    True: Words("A strike starts the count again.", "ミスをすると正解数は0に戻ります。"),
}
_TIME = Words("The clock loses {time}.", "残り時間が{time}減ります。")
_LOCKOUT = Words("The buttons lock for {seconds} s.", "ボタンが{seconds}秒間ロックされます。")
_FASTER = Words("The clock then runs at ×{speed:g}.", "タイマーは{speed:g}倍速になります。")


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

    def told(self, rules: Rules, language: Language) -> str:
        if self.ends_run:
            return _ENDS[self.ends_run][language]
        return sentences(language, _RESTARTS[rules.has_book][language], self.costs(language))

    def costs(self, language: Language) -> str:
        return sentences(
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
