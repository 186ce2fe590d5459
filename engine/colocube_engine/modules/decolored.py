"""Decolored: walk a grid of colours, turning on the cube's own, until the walk is back where it began.

The rules and the grid are those of _Play_'s Decolored Cube.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from colocube_engine import events
from colocube_engine.cubes import Color, Cube
from colocube_engine.deck import Deck
from colocube_engine.message import Half
from colocube_engine.module import Miss, Module, Option, Outcome, whenever
from colocube_engine.rules import Rules

_ROWS = (
    "RRMWBCWGKY",
    "YBRCGWYMCK",
    "WWGRCKMYGB",
    "CWKGYWRMBW",
    "CMYKWGKBMR",
    "BYWBRMGCYK",
    "MCBYGRKWCC",
    "WGRMMYBKCM",
    "GWCMKGCYRB",
    "KKMYCBBRWG",
)
SIDE = len(_ROWS)
GRID = tuple(Color.parse(letter) for row in _ROWS for letter in row)
"""By cell, counted from 0 in reading order."""

HEADINGS = {"back": (-1, 0), "right": (0, 1), "front": (1, 0), "left": (0, -1)}
"""Clockwise: what a step adds to the row and the column."""
FACINGS = tuple(HEADINGS)

FEWEST_TURNS = 3  # one strike gives a walk of two turns away
MOST_STEPS = 80


def start_cell(modules: int, minutes: int) -> int:
    return modules * (minutes + 1) % len(GRID)


def ahead(cell: int, facing: str) -> int:
    (row, column), (down, across) = divmod(cell, SIDE), HEADINGS[facing]
    return (row + down) % SIDE * SIDE + (column + across) % SIDE


def clockwise(facing: str) -> str:
    return FACINGS[(FACINGS.index(facing) + 1) % len(FACINGS)]


def read_facing(words: Sequence[str]) -> str:
    if len(words) != 1 or words[0] not in FACINGS:
        raise ValueError("one of back, right, front and left")
    return words[0]


@dataclass(frozen=True, slots=True)
class Walker:
    color: Color
    start: int
    cell: int
    facing: str
    steps: int = 0
    must_turn: bool = False

    @property
    def home(self) -> bool:
        return self.steps > 0 and self.cell == self.start

    @property
    def right_half(self) -> Half:
        return "back" if self.must_turn else "front"

    def moved(self) -> "Walker":
        """After the right press."""
        if self.must_turn:
            return Walker(self.color, self.start, self.cell, clockwise(self.facing), self.steps)
        cell = ahead(self.cell, self.facing)
        return Walker(self.color, self.start, cell, self.facing, self.steps + 1, GRID[cell] is self.color)

    def onward(self) -> Iterator["Walker"]:
        """Where it stands before each press that is left. A walk can be retraced, so every one comes home."""
        walker = self
        while not walker.home:
            yield walker
            walker = walker.moved()

    def straights(self) -> list[int]:
        """The steps that are left, split at each turn. It begins with 0 if a turn is due."""
        counts = [0]
        for walker in self.onward():
            if walker.must_turn:
                counts.append(0)
            else:
                counts[-1] += 1
        return counts


def _all_walks(start: int) -> list[Walker]:
    colors = [color for color in Color if color is not GRID[start]]
    return [Walker(color, start, start, facing) for color in colors for facing in FACINGS]


def _is_fair(walker: Walker) -> bool:
    straights = walker.straights()
    return len(straights) - 1 >= FEWEST_TURNS and sum(straights) <= MOST_STEPS


@lru_cache(maxsize=len(GRID))
def fair_walks(start: int) -> tuple[Walker, ...]:
    """Those that are dealt from this cell. There are at least two."""
    return tuple(filter(_is_fair, _all_walks(start)))


def _walks_to_deal(start: int, cube: Cube | None, facing: str | None) -> list[Walker]:
    """What a script fixes stands, even where no fair walk has it."""
    walks = [Walker(cube.color, start, start, each) for each in FACINGS] if cube else _all_walks(start)
    walks = [walker for walker in walks if facing in (None, walker.facing)]
    return [walker for walker in walks if walker in fair_walks(start)] or walks


@dataclass(frozen=True, slots=True)
class Decolored(Module):
    name = "decolored"
    numbers = range(10)
    lines: ClassVar = {"facing": read_facing}

    number: int
    first: Walker
    walker: Walker

    @classmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome:
        cube, deck = deck.take_stacked(cls.numbers)
        start = start_cell(*cls.reckoned_from(rules))
        walker, deck = deck.pick(_walks_to_deal(start, cube, deck.fixed("facing", read_facing)))
        number, deck = deck.pick([cube.number] if cube else cls.numbers)
        game = cls(number, walker, walker)
        return Outcome(game, deck, (events.Dealt(game.cube),))

    @classmethod
    def needed(cls, rules: Rules) -> int:
        """One walk. Its length would be a clue."""
        return 1

    @staticmethod
    def reckoned_from(rules: Rules) -> tuple[int, int]:
        """The run's count of modules, and the whole minutes that it starts with."""
        return len(rules.modules), rules.time // 60

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        if half != self.walker.right_half:
            cause = "missed_turn" if self.walker.must_turn else "wrong_turn"
            return Outcome(replace(self, walker=self.first), deck, miss=Miss(cause, self.cube))
        walker = self.walker.moved()
        moved = events.Moved(half, "turn" if self.walker.must_turn else "step", self)
        return Outcome(replace(self, walker=walker), deck, (moved,), solved=walker.home)

    def options(self, rules: Rules) -> tuple[Option, ...]:
        return whenever((self.walker.right_half,))

    @property
    def cube(self) -> Cube:
        return Cube(self.walker.color, self.number)

    @property
    def public(self) -> Mapping[str, object]:
        walker = self.walker
        return {"player_wins": int(walker.home), "facing": walker.facing, "steps": walker.steps}


MODULE = Decolored
