"""A simulated team that has the manual."""

from random import Random

from colocube_engine import Run, best_presses, soonest
from colocube_engine.actions import Press
from colocube_engine.message import HALVES
from colocube_firmware.kits import kit_of


def thinking(run: Run, rng: Random) -> float:
    """Seconds until the team knows its next press."""
    return kit_of(run.game.name).odds.thinking(run.game, rng)


def choose(run: Run, now: float, rng: Random, slip: float | None = None) -> tuple[Press, float]:
    """The press of a team that has worked out one good answer, and the seconds until it is made.

    A slip is the wrong button or, where the second matters, just as often a second late.
    """
    good = best_presses(run)
    if not good:
        return Press(rng.choice(HALVES), run.countdown.shown(now) % 60), 0.0
    slip = kit_of(run.game.name).odds.slip if slip is None else slip
    option, slipped = rng.choice(good), rng.random() < slip
    late = slipped and run.game.timed and rng.random() < 0.5
    wait = 0.0
    second = run.countdown.shown(now)
    if run.game.timed:
        # One answer may fit several seconds, and the first of them will do.
        advice = soonest(run, now, tuple(press for press in good if press.cube == option.cube), lead=1.01)
        option = advice.option if advice else option
        second = option.second - late
        wait = (advice.wait if advice else run.countdown.remaining(now)) + (0.5 + late) / run.countdown.speed
    half = HALVES[option.half == "front"] if slipped and not late else option.half
    return Press(half, second % 60), wait
