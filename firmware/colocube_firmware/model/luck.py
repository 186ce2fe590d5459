"""A ceiling on how often blind play solves a run, from its modules' chances and the attempts that fit."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from operator import mul

from colocube_engine import Rules
from colocube_firmware.kits import kit_of

MOST_LUCK_TO_RANK = 0.005
_CERTAIN = 0.9995
_QUICKEST_ATTEMPT = 0.3  # the buttons drop a press that comes sooner


def blind_odds(rules: Rules) -> float:
    """No blind player solves a larger share of runs."""
    for share in _solved_so_far(rules):
        if share > _CERTAIN:
            return 1.0
    return share


@lru_cache(maxsize=16)
def is_ranked(rules: Rules) -> bool:
    """Whether luck is rare enough for times to mean something."""
    return all(share <= MOST_LUCK_TO_RANK for share in _solved_so_far(rules))


def _solved_so_far(rules: Rules) -> Iterator[float]:
    """With no strike, with one at most, and so on, for a player who never has to wait for its second."""
    first, *later = (_solved_after_strikes(module, rules) for module in rules.modules)
    for module in later:
        first = _one_then_the_other(first, module)
    left, solved = float(rules.time), 0.0
    for strikes in count(1):
        solved += next(first)
        yield solved
        speed = min(1.0, rules.speed(strikes))  # a countdown that follows a room's clock never speeds up
        left -= rules.strike_time + (rules.lockout(strikes) + _QUICKEST_ATTEMPT) * speed
        if left <= 0 or rules.ends_run(strikes):
            return


def _solved_after_strikes(module: str, rules: Rules) -> Iterator[float]:
    """The chance that it costs exactly no strike, exactly one, and so on."""
    unsolved = 1.0
    for chance in kit_of(module).odds.blind_chances(rules):
        yield unsolved * chance
        unsolved *= 1 - chance


def _one_then_the_other(one: Iterator[float], other: Iterator[float]) -> Iterator[float]:
    ones, others = [], []
    for a, b in zip(one, other, strict=False):
        ones.append(a)
        others.append(b)
        yield sum(map(mul, ones, reversed(others)))
