"""The code book of the two easier puzzles. Books are printed, so a seed must give the same one for ever."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from colocube_engine.colocuber import judge
from colocube_engine.cubes import CUBES, Cube
from colocube_engine.deck import mix
from colocube_engine.message import HALVES, Half, messages

_LOOKUP, _SIGNAL, _MARK = 1, 2, 3
_MARK_SIGNS = "ACDEFHJKMNPRTUWXY3479"  # none looks like another


class Code(NamedTuple):
    half: Half
    digit: int
    """The last digit of the second."""

    def fits(self, half: Half, second: int) -> bool:
        return self == (half, second % 10)


@lru_cache(maxsize=4)
def lookup_book(seed: int) -> Mapping[Cube, Code]:
    """The press for each cube on show. Each of the 20 presses serves four cubes."""
    codes = {cube: Code(HALVES[n % 2], n // 2 % 10) for n, cube in enumerate(_shuffled(seed, _LOOKUP))}
    return MappingProxyType({cube: codes[cube] for cube in CUBES})


@lru_cache(maxsize=4)
def signal_book(seed: int) -> Mapping[Cube, Cube]:
    """The cube to answer each one with. Half of them win and half lose.

    The answers are spread over the seconds, so that no one press is worth a guess.
    """
    answers: dict[Cube, Cube] = {}
    used: Counter[int] = Counter()
    for n, shown in enumerate(_shuffled(seed, _SIGNAL)):
        winner = "player" if n % 2 else "opponent"
        stream = _lot(seed, _SIGNAL, n)
        _, _, second, answers[shown] = min(
            (used[second], _lot(stream, HALVES.index(half), second), second, cube)
            for half, second, cube in messages(shown.number)
            if cube and judge(cube, shown).winner == winner
        )
        used[second] += 1
    return MappingProxyType({cube: answers[cube] for cube in CUBES})


def book_mark(seed: int) -> str:
    """Four signs that tell one book from another, and say too little to give its seed away."""
    return "".join(_MARK_SIGNS[_lot(seed, _MARK, place) % len(_MARK_SIGNS)] for place in range(4))


def _shuffled(seed: int, book: int) -> list[Cube]:
    return sorted(CUBES, key=lambda cube: _lot(seed, book, cube.color, cube.number))


def _lot(seed: int, *about: int) -> int:
    for number in about:
        seed = mix(mix(seed) ^ number)
    return seed
