"""Simulated players at a rig's pins."""

import random

from colocube_engine.message import HALVES
from colocube_firmware.puzzle.odds.team import choose, thinking


def step(rig, rng, slip=None):
    """Think, then press a pin, unless the run ends meanwhile. Says whether it goes on."""
    record = rig.snapshot.record

    def playing():
        now = rig.snapshot.record
        return now is not None and now.opening is record.opening and not now.run.over

    rig.advance(record.run.deaf_for(rig.now) + thinking(record.run, rng))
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
