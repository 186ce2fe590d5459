"""A ceiling on how often blind play solves a run, from its puzzle's chances and the attempts that fit."""

from collections.abc import Iterator

from colocube_engine import Rules
from colocube_engine.rules import Puzzle
from colocube_firmware.model.odds import lookup, signal, uncolored
from colocube_firmware.model.odds.puzzle import PuzzleOdds

PUZZLES: dict[Puzzle, PuzzleOdds] = {
    "colocuber": uncolored.ODDS,
    "lookup": lookup.ODDS,
    "signal": signal.ODDS,
}
MOST_LUCK_TO_RANK = 0.005
_QUICKEST_ATTEMPT = 0.3  # the buttons drop a press that comes sooner


def blind_odds(rules: Rules) -> float:
    """No blind player solves a larger share of runs."""
    return max(_solved_so_far(rules))


def is_ranked(rules: Rules) -> bool:
    """Whether luck is rare enough for times to mean something. It ends within a few dozen attempts."""
    return all(share <= MOST_LUCK_TO_RANK for share in _solved_so_far(rules))


def _solved_so_far(rules: Rules) -> Iterator[float]:
    """After each attempt of a player who never has to wait for its second."""
    left, unsolved = float(rules.time), 1.0
    for strikes, chance in enumerate(PUZZLES[rules.puzzle].blind_chances(rules), 1):
        unsolved *= 1 - chance
        yield 1 - unsolved
        speed = min(1.0, rules.speed(strikes))  # a countdown that follows a room's clock never speeds up
        left -= rules.strike_time + (rules.lockout(strikes) + _QUICKEST_ATTEMPT) * speed
        if left <= 0 or rules.ends_run(strikes):
            return
