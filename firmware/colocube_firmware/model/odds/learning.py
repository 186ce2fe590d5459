"""A blind player who learns a code book from its strikes, and never repeats a wrong answer."""

from collections.abc import Iterator

from colocube_engine import CUBES


def learners_chances(likeliest: float, in_a_row: int) -> Iterator[float]:
    """Where no answer to a cube has a better chance than `likeliest`.

    Each earlier sight of a cube has tried one more of its answers, and so adds that chance at most.
    """
    seen = 0.0
    while True:
        right = min(1.0, likeliest * (1 + seen / len(CUBES)))
        yield right**in_a_row
        seen += sum(right**answered for answered in range(in_a_row))
