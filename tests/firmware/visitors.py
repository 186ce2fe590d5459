"""Simulated players, for the tests and for choosing the levels' times."""

import random

from colocube_engine import best_presses, soonest
from colocube_engine.actions import Press
from colocube_engine.message import HALVES

SLIP = 0.1
THINKING = (30, 90)


def choose(run, now, rng, slip=SLIP):
    """The press of a team that has worked out one good answer, and the seconds until it is made.

    A slip is the wrong button or, for a message, just as often a second late.
    """
    good = best_presses(run)
    if not good:
        return Press(rng.choice(HALVES), run.countdown.shown(now) % 60), 0.0
    option, slipped = rng.choice(good), rng.random() < slip
    late = slipped and run.phase == "message" and rng.random() < 0.5
    half = HALVES[option.half == "front"] if slipped and not late else option.half
    if run.phase == "judge":
        return Press(half, run.countdown.shown(now) % 60), 0.0
    advice = soonest(run, now, (option,), lead=1.01)
    wait = advice.wait if advice else run.countdown.remaining(now)
    return Press(half, (option.second - late) % 60), wait + (0.5 + late) / run.countdown.speed


def step(rig, rng, slip=SLIP):
    """Think, then press a pin, unless the run ends meanwhile. Says whether it goes on."""
    record = rig.snapshot.record

    def playing():
        now = rig.snapshot.record
        return now is not None and now.opening is record.opening and not now.run.over

    rig.advance(rng.uniform(*THINKING))
    if playing():
        press, wait = choose(rig.snapshot.run, rig.now, rng, slip)
        rig.advance(wait)
        if playing():
            rig.press(press.half)
    return playing()


def mash(rig, rng: random.Random, seconds):
    end = rig.now + seconds
    while rig.now < end:
        rig.press(rng.choice(HALVES), rng.uniform(0.02, 0.15))
        rig.advance(rng.uniform(0.05, 0.4))
