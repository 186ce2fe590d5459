"""Where a run's cubes come from."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from colocube_engine.cubes import CUBES, Cube

MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exact
_MASK = 2**64 - 1


def mix(value: int) -> int:
    """SplitMix64 (Steele, Lea and Flood). Stored runs rely on it, and `random` may change."""
    value = (value + 0x9E3779B97F4A7C15) & _MASK
    value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ value >> 27) * 0x94D049BB133111EB) & _MASK
    return value ^ value >> 31


@dataclass(frozen=True, slots=True)
class Deck:
    seed: int
    stacked: tuple[Cube, ...] = ()
    draws: int = 0

    def draw(self, played: Collection[Cube]) -> tuple[Cube, "Deck"] | None:
        """The next cube that is not in `played`, or None if all eighty are.

        Stacked cubes come first. After them each draw has its own random stream, so two teams on
        one seed meet the same cubes, except where one team has already played that cube.
        """
        if len(played) == len(CUBES):
            return None
        for index, cube in enumerate(self.stacked):
            if cube not in played:
                return cube, Deck(self.seed, self.stacked[index + 1 :], self.draws + 1)
        stream = mix(mix(self.seed) + self.draws)
        candidates = (CUBES[mix(stream + attempt) % len(CUBES)] for attempt in count())
        return next(c for c in candidates if c not in played), Deck(self.seed, (), self.draws + 1)

    def draw_any(self, but: Collection[Cube] = ()) -> tuple[Cube, "Deck"]:
        drawn = self.draw(but)
        assert drawn  # `but` leaves a cube
        return drawn

    def for_place(self, place: int) -> "Deck":
        """So that two teams on one seed are dealt a later module alike, however they played the earlier."""
        return Deck(self.seed, self.stacked, place << 32)
