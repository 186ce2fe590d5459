"""How long simulated teams need for each level, which is where the levels' default times come from."""

import random
from dataclasses import replace
from statistics import median

from colocube_engine import start, step
from colocube_engine.rules import MAX_TIME
from colocube_firmware.common.values import clock_text
from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LEVELS
from tests.firmware import visitors

TEAMS = 5000


def play(rules, seed):
    """The run at its end, and the countdown's seconds that it used."""
    rng, now = random.Random(seed), 0.0
    run, _ = start(rules, seed, now)
    while not run.over:
        now += rng.uniform(*visitors.THINKING)
        press, wait = visitors.choose(run, now, rng)
        now += wait
        run, _ = step(run, press, now)
    return run, rules.time - run.countdown.remaining(now)


def solved(rules):
    return [
        (run, used) for run, used in (play(rules, seed) for seed in range(TEAMS)) if run.status == "solved"
    ]


if __name__ == "__main__":
    print("| Level | Half of solves use | Four in five use | Default | Solved within it | Median solve |")
    print("|---|---|---|---|---|---|")
    for level in LEVELS:
        rules = parse_config('preset = "convention"').rules(level)
        used = sorted(used for _, used in solved(replace(rules, time=MAX_TIME)))
        timed = [run.countdown.spent for run, _ in solved(rules)]
        cells = (clock_text(median(used)), clock_text(used[len(used) * 4 // 5]), clock_text(rules.time))
        print(f"| {level} | {' | '.join(cells)} | {len(timed) / TEAMS:.0%} | {clock_text(median(timed))} |")
