"""Simulated teams and blind players at every level, on the real engine.

The default times come from here. It takes minutes; name levels as arguments to play only those.
"""

import sys
from dataclasses import replace
from functools import partial
from math import ceil
from statistics import mean, median, mode

from colocube_engine import CUBES, signal_book
from colocube_engine.message import HALVES
from colocube_engine.modules import uses_book
from colocube_engine.rules import MAX_TIME
from colocube_firmware.common.values import clock_text
from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.puzzle.odds.estimate import odds
from tests.firmware.kits.decolored_blind import BlindWalker
from tests.firmware.kits.discolored_blind import BlindSubmitter
from tests.firmware.kits.varicolored_blind import VaricoloredLearner
from tests.firmware.puzzle.odds.players import Counter, Learner, Masher, Planner, Relay, Team, play

RUNS = 3000
RUNS_A_BOOK = 25
BOOKS = 8000
MASHERS = (partial(Masher, "back"), partial(Masher, *HALVES), Masher)
LEARNERS = (partial(Learner, patient=False), partial(Learner, patient=True))
WALKERS = (BlindWalker, *(partial(BlindWalker, (None, hunch)) for hunch in range(4, 8)))
CLEVER = {
    ("lookup",): LEARNERS,
    ("signal",): LEARNERS,
    ("uncolored",): (Counter, Planner),
    ("varicolored",): (VaricoloredLearner,),
    ("decolored",): WALKERS,
    ("discolored",): (BlindSubmitter,),
    ("decolored", "varicolored"): [partial(Relay, walker, VaricoloredLearner) for walker in WALKERS],
    ("decolored", "varicolored", "uncolored"): [
        partial(Relay, walker, VaricoloredLearner, Planner) for walker in WALKERS
    ],
}
"""The blind players that know how a module works, by a level's modules."""


def solves(rules, player, runs):
    played = (
        play(replace(rules, book=seed // RUNS_A_BOOK * uses_book(rules)), player(), seed)
        for seed in range(runs)
    )
    return [run for run in played if run.status == "solved"]


def share(part, whole):
    return f"{part / whole:.{2 if part < whole / 100 else 1}%}"


def measure(rules, runs):
    """This level's row of each table."""
    teams = solves(rules, Team, runs)
    used = sorted(MAX_TIME - run.countdown.left for run in solves(replace(rules, time=MAX_TIME), Team, runs))
    most = used[len(used) * 4 // 5]
    kinds = (MASHERS, CLEVER.get(rules.modules, ()))
    blind = [max((len(solves(rules, player, runs)) for player in kind), default=None) for kind in kinds]
    solve, quick = median(run.countdown.spent for run in teams), odds(rules)
    return (
        [*("-" if solved is None else share(solved, runs) for solved in blind), share(quick.blind, 1)],
        [share(len(teams), runs), clock_text(solve), share(quick.team, 1), clock_text(quick.median)],
        map(clock_text, (median(used), most, 60 * ceil(most / 60 + 1), rules.time)),
    )


def likeliest_signal():
    """Picking an answer and counting it on different books errs low, and on the same books high."""
    books = [signal_book(seed) for seed in range(BOOKS)]
    answers, half = [[book[cube] for book in books] for cube in CUBES], BOOKS // 2
    low = mean(given[half:].count(mode(given[:half])) for given in answers) / half
    high = mean(given.count(mode(given)) for given in answers) / BOOKS
    return f"{low:.2%} to {high:.2%}"


HEADS = (
    ["Best masher", "Best clever player", "Ceiling"],
    ["Team solves", "Median solve", "`check`: team", "`check`: median"],
    ["Half of solves use", "Four in five use", "Suggested time", "Default"],
)

if __name__ == "__main__":
    config = parse_config('preset = "convention"')
    rows = {level: measure(config.rules(level), RUNS) for level in sys.argv[1:] or LEVELS}
    for place, heads in enumerate(HEADS):
        print(f"| Level | {' | '.join(heads)} |\n|{'---|' * (len(heads) + 1)}")
        for level, row in rows.items():
            print(f"| `{level}` | {' | '.join(row[place])} |")
        print()
    if "signal" in rows:
        print(f"The likeliest answer in `signal` is right in {likeliest_signal()} of books.")
