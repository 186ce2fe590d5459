"""What an owner may change about a run. The defaults are the original's."""

from dataclasses import dataclass, field

MAX_TIME = 99 * 60 + 59
MAX_STRIKES = 99
MAX_MODULES = 7
SPEEDS = (1.0, 1.25, 1.5, 1.75, 2.0)
STEADY = (1.0,)


@dataclass(frozen=True, slots=True)
class Rules:
    time: int = 15 * 60
    strikes: int | None = 3
    """The strike that ends the run. With None, none does."""
    speeds: tuple[float, ...] = SPEEDS
    """The countdown's speed after 0, 1, 2... strikes; the last one holds from there on."""
    wins: int = 3
    streak_rule: bool = True
    """Whether taking all the wins in a row is a strike. It can't apply when one win is enough."""
    modules: tuple[str, ...] = ("uncolored",)
    """In playing order."""
    book: int = field(default=0, repr=False)
    """The code book's seed, which is a secret."""
    strike_time: int = 0
    """Seconds that each strike takes off the countdown."""
    strike_lockout: int = 0
    """Seconds after the first strike in which presses do nothing."""
    lockout_step: int = 0
    """How much longer that wait is after each further strike."""

    def __post_init__(self) -> None:
        strikes = 1 if self.strikes is None else self.strikes
        if not (1 <= self.time <= MAX_TIME and 1 <= strikes <= MAX_STRIKES and self.wins >= 1):
            raise ValueError(f"time is 1 to {MAX_TIME} s, strikes 1 to {MAX_STRIKES}, wins 1 or more")
        if not self.speeds or min(self.speeds) <= 0:
            raise ValueError("speeds must hold one or more positive numbers")
        if min(self.book, self.strike_time, self.strike_lockout, self.lockout_step) < 0:
            raise ValueError("book and a strike's costs are 0 or more")
        if not 1 <= len(self.modules) <= MAX_MODULES:
            raise ValueError(f"a run has 1 to {MAX_MODULES} modules")

    def ends_run(self, strikes: int) -> bool:
        return self.strikes is not None and strikes >= self.strikes

    def speed(self, strikes: int) -> float:
        return self.speeds[min(strikes, len(self.speeds) - 1)]

    def lockout(self, strikes: int) -> int:
        """Seconds of waiting after that strike, counted from 1."""
        return self.strike_lockout + self.lockout_step * (strikes - 1)

    def forbids_streak(self, streak: int) -> bool:
        return self.streak_rule and streak == self.wins > 1
