"""Simulated teams and blind players at every level, on the real engine.

The default times come from here. It takes minutes; name levels as arguments to play only those.
"""

import sys
from dataclasses import replace
from functools import partial
from math import ceil
from statistics import median

from colocube_engine.message import HALVES
from colocube_engine.rules import MAX_TIME
from colocube_firmware.common.values import clock_text
from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LADDER
from colocube_firmware.puzzle.odds.estimate import card_odds, odds
from colocube_firmware.puzzle.odds.players import Learner, Masher, OneSecond, Team, play

RUNS = 3000
RUNS_A_BOOK = 25
MASHERS = {
    "Back": partial(Masher, "back"),
    "Front": partial(Masher, "front"),
    "By turns": partial(Masher, *HALVES),
    "Random": Masher,
}
LEARNERS = {"Learning": partial(Learner, patient=False), "Learning, patient": partial(Learner, patient=True)}
BLIND = [*MASHERS, "One second", *LEARNERS]


def solves(rules, player, runs):
    played = (
        play(replace(rules, book=seed // RUNS_A_BOOK * rules.has_book), player(), seed)
        for seed in range(runs)
    )
    return [one for one in played if one.run.status == "solved"]


def blind_players(rules):
    if rules.has_book:  # a book is even, so one second is as good as another
        return MASHERS | {"One second": partial(OneSecond, "back", 35)} | LEARNERS
    # Past :41 a press may be ignored with either button.
    best = max(((half, second) for half in HALVES for second in range(42)), key=partial(card_odds, rules))
    return MASHERS | {"One second": partial(OneSecond, *best)}


def share(part, whole):
    return f"{part / whole:.{2 if part < whole / 100 else 1}%}" if whole else "-"


def ranked(played):
    return f"{share(sum(one.ranked for one in played), len(played))} of {len(played)}"


def measure(rules, runs):
    """This level's row of each table."""
    teams = solves(rules, Team, runs)
    used = sorted(
        MAX_TIME - one.run.countdown.left for one in solves(replace(rules, time=MAX_TIME), Team, runs)
    )
    most = used[len(used) * 4 // 5]
    blind = {name: solves(rules, player, runs) for name, player in blind_players(rules).items()}
    hasty = [one for name in MASHERS for one in blind[name]]
    slow = [one for name in blind.keys() - MASHERS.keys() for one in blind[name]]
    solve, quick = median(one.run.countdown.spent for one in teams), odds(rules)
    return (
        [share(max(map(len, blind.values())), runs), share(len(teams), runs), clock_text(solve)],
        [share(len(blind[name]), runs) if name in blind else "-" for name in BLIND],
        [ranked(teams), ranked(hasty), ranked(slow)],
        map(clock_text, (median(used), most, 60 * ceil(most / 60 + 1), rules.time)),
        [share(quick.blind, 1), share(quick.team, 1), clock_text(quick.median)],
    )


HEADS = (
    ["Blind play solves", "Simulated team solves", "Median solve"],
    BLIND,
    ["Honest solves ranked", "Mashers' solves ranked", "Other blind solves ranked"],
    ["Half of solves use", "Four in five use", "Suggested time", "Default"],
    ["`check`: blind play", "`check`: team", "`check`: median"],
)

if __name__ == "__main__":
    config = parse_config('preset = "convention"')
    rows = {level: measure(config.rules(level), RUNS) for level in sys.argv[1:] or LADDER}
    for place, heads in enumerate(HEADS):
        print(f"| Level | {' | '.join(heads)} |\n|{'---|' * (len(heads) + 1)}")
        for level, row in rows.items():
            print(f"| `{level}` | {' | '.join(row[place])} |")
        print()
