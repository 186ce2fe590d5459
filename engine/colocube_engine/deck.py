"""Where a run's cubes, its serial number and all its other chance come from."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

from colocube_engine.cubes import CUBES, NUMBERS, Cube

MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exact
_MASK = 2**64 - 1
_LETTERS, _DIGITS = "ABCDEFGHIJKLMNPQRSTUVWXZ", "0123456789"
_SERIAL = (_LETTERS + _DIGITS, _LETTERS + _DIGITS, _DIGITS, _LETTERS, _LETTERS, _DIGITS)

T = TypeVar("T")


def mix(value: int) -> int:
    """SplitMix64 (Steele, Lea and Flood). Stored runs rely on it, and `random` may change."""
    value = (value + 0x9E3779B97F4A7C15) & _MASK
    value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ value >> 27) * 0x94D049BB133111EB) & _MASK
    return value ^ value >> 31


def read_serial(words: Sequence[str]) -> str:
    serial = "".join(words).upper()
    if len(serial) != len(_SERIAL) or not all(map(str.__contains__, _SERIAL, serial)):
        raise ValueError("two letters or digits, a digit, two letters and a digit, with no O or Y")
    return serial


@dataclass(frozen=True, slots=True)
class Deck:
    seed: int
    stacked: tuple[Cube, ...] = ()
    draws: int = 0
    given: tuple[str, ...] = ()
    """Lines of a replay script, such as "serial AB3CD7", that fix what would come from the seed."""

    def draw(self, played: Collection[Cube]) -> tuple[Cube, "Deck"] | None:
        """The next cube that is not in `played`, or None if all eighty are.

        Stacked cubes come first. After them each draw has its own random stream, so two teams on
        one seed meet the same cubes, except where one team has already played that cube.
        """
        if len(played) == len(CUBES):
            return None
        for index, cube in enumerate(self.stacked):
            if cube not in played and cube.number in NUMBERS:
                return cube, Deck(self.seed, self.stacked[index + 1 :], self.draws + 1, self.given)
        stream = mix(mix(self.seed) + self.draws)
        candidates = (CUBES[mix(stream + attempt) % len(CUBES)] for attempt in count())
        return next(c for c in candidates if c not in played), Deck(self.seed, (), self.draws + 1, self.given)

    def draw_any(self, but: Collection[Cube] = ()) -> tuple[Cube, "Deck"]:
        drawn = self.draw(but)
        assert drawn  # `but` leaves a cube
        return drawn

    def pick(self, among: Sequence[T]) -> tuple[T, "Deck"]:
        """One of those, at random."""
        return among[mix(mix(mix(self.seed) + self.draws)) % len(among)], replace(self, draws=self.draws + 1)

    def take_stacked(self, numbers: range) -> tuple[Cube | None, "Deck"]:
        """The next stacked cube with such a number, whatever a module's own dealing would allow."""
        for index, cube in enumerate(self.stacked):
            if cube.number in numbers:
                return cube, replace(self, stacked=self.stacked[index + 1 :])
        return None, self

    def fixed(self, verb: str, read: Callable[[Sequence[str]], T]) -> T | None:
        """What the last given line of that verb fixes. One that `read` refuses is another module's."""
        for first, *words in map(str.split, reversed(self.given)):
            with suppress(ValueError):
                if first == verb:
                    return read(words)
        return None

    @property
    def serial(self) -> str:
        lots = (mix(mix(~self.seed) + place) for place in range(len(_SERIAL)))
        return self.fixed("serial", read_serial) or "".join(
            signs[lot % len(signs)] for signs, lot in zip(_SERIAL, lots, strict=True)
        )

    def for_place(self, place: int) -> "Deck":
        """So that two teams on one seed are dealt a later module alike, however they played the earlier."""
        return replace(self, draws=place << 32)
