"""Who wins one round of Colocuber, and why."""

from dataclasses import dataclass
from typing import Literal

from colocube_engine.cubes import Color, Cube
from colocube_engine.message import HALVES, Half

Winner = Literal["player", "opponent", "tie"]
CORRECT_HALVES: dict[Winner, tuple[Half, ...]] = {"player": ("back",), "opponent": ("front",), "tie": HALVES}

FAVOURED: dict[Color | None, tuple[int, ...]] = {
    Color.RED: (1, 2, 3, 4),
    Color.GREEN: (2, 4, 6, 8, 10),
    Color.BLUE: (4, 6, 8, 9, 10),
    Color.YELLOW: (2, 3, 5, 7),
    Color.MAGENTA: (1, 3, 5, 7, 9),
    Color.CYAN: (6, 7, 8, 9, 10),
    Color.WHITE: (3, 6, 9),
    Color.BLACK: (),
    None: (),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    player: Cube
    opponent: Cube
    discard: Color | None
    player_value: int
    opponent_value: int
    favoured: tuple[int, ...]
    rule: Literal["equal", "favoured", "higher"]
    winner: Winner


def wrap(value: int, size: int) -> int:
    """Bring a value into 1..size by adding or subtracting size."""
    return (value - 1) % size + 1


def factors(mine: Cube, theirs: Cube) -> tuple[int, int]:
    """The two numbers whose product, wrapped, is the value of `mine`."""
    return wrap(theirs.color - mine.number, 8), wrap(theirs.number - mine.color, 10)


def value(mine: Cube, theirs: Cube) -> int:
    first, second = factors(mine, theirs)
    return wrap(first * second, 10)


def judge(player: Cube, opponent: Cube, discard: Color | None = None) -> Verdict:
    """Decide a round. `discard` is the colour on top of the pile, or None for an empty pile."""
    ours, theirs = value(player, opponent), value(opponent, player)
    favoured = FAVOURED[discard]
    facts = (player, opponent, discard, ours, theirs, favoured)
    if ours == theirs:
        return Verdict(*facts, "equal", "tie")
    if (ours in favoured) != (theirs in favoured):
        return Verdict(*facts, "favoured", "player" if ours in favoured else "opponent")
    return Verdict(*facts, "higher", "player" if ours > theirs else "opponent")
