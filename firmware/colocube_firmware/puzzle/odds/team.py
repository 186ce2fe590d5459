"""A simulated team that has the manual. Its thinking times are estimates, not measurements of people."""

from random import Random

from colocube_engine import Run, best_presses, soonest
from colocube_engine.actions import Press
from colocube_engine.message import HALVES

SLIP = 0.1
THINKING = (30, 90)
"""Seconds to search for a winning cube, or to work out two values and judge a round."""
LOOKING_UP = (10, 30)
"""To call a cube out, find its entry in the book, and call that back."""
ENCODING = (10, 20)
"""To turn a cube that is given into a button and a second."""


def thinking(run: Run, rng: Random) -> float:
    """Seconds until the team knows its next press."""
    if not run.rules.has_book or run.game.player:
        return rng.uniform(*THINKING)
    return rng.uniform(*LOOKING_UP) + (rng.uniform(*ENCODING) if run.rules.puzzle == "signal" else 0.0)


def choose(run: Run, now: float, rng: Random, slip: float = SLIP) -> tuple[Press, float]:
    """The press of a team that has worked out one good answer, and the seconds until it is made.

    A slip is the wrong button or, for a message, just as often a second late.
    """
    good = best_presses(run)
    if not good:
        return Press(rng.choice(HALVES), run.countdown.shown(now) % 60), 0.0
    option, slipped = rng.choice(good), rng.random() < slip
    late = slipped and run.phase == "message" and rng.random() < 0.5
    wait = 0.0
    second = run.countdown.shown(now)
    if run.phase == "message":
        # The book's one answer may fit several seconds, and the first of them will do.
        advice = soonest(run, now, good if run.rules.has_book else (option,), lead=1.01)
        option = advice.option if advice else option
        second = option.second - late
        wait = (advice.wait if advice else run.countdown.remaining(now)) + (0.5 + late) / run.countdown.speed
    half = HALVES[option.half == "front"] if slipped and not late else option.half
    return Press(half, second % 60), wait
