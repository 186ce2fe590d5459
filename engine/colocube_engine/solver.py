"""What each press would do, and which one to make."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from colocube_engine.module import SAFE, Module, Option
from colocube_engine.rules import Rules
from colocube_engine.state import Run


class Advice(NamedTuple):
    option: Option
    wait: float
    """Real seconds of running clock until the display turns to that second; 0 if it shows now."""
    shown: int
    """The whole reading of the display then, in seconds."""


@lru_cache(maxsize=8)
def options(game: Module, rules: Rules) -> tuple[Option, ...]:
    """All 120 presses: front at :00 to :59, then back."""
    return game.options(rules)


def safe_presses(run: Run) -> tuple[Option, ...]:
    """The presses that play on without a strike."""
    return () if run.over else tuple(o for o in options(run.game, run.rules) if o.outcome in SAFE)


def best_presses(run: Run) -> tuple[Option, ...]:
    """The safe presses that help most."""
    return run.game.best(safe_presses(run))


def soonest(
    run: Run, now: float, among: tuple[Option, ...] | None = None, lead: float = 0.0
) -> Advice | None:
    """The first of `among` (by default the best presses) to come round, or None if time runs out first.

    `lead` is the notice that a player needs: a second that leaves the display sooner is passed over.
    """
    by_second = {o.second: o for o in (best_presses(run) if among is None else among)}
    countdown, deaf = run.countdown, run.deaf_for(now)
    for shown in range(countdown.shown(now), 0, -1) if by_second else ():
        if not (option := by_second.get(shown % 60)):
            continue
        leaves_in = countdown.wait_until(shown - 1, now) if run.game.timed else inf
        if leaves_in > deaf + lead:
            return Advice(option, max(deaf, countdown.wait_until(shown, now)), shown)
    return None
