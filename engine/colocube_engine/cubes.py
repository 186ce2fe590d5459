"""The eighty cubes: eight colours by the numbers 1 to 10."""

import re
from dataclasses import dataclass
from enum import IntEnum

_LETTERS = "RGBYMCWK"
NUMBERS = range(1, 11)
ANY_NUMBER = range(13)
"""What the LEDs can show. Some modules have cubes beyond the eighty."""


class Color(IntEnum):
    """Each member is the value that the colour has in the arithmetic."""

    RED = 1
    GREEN = 2
    BLUE = 3
    YELLOW = 4
    MAGENTA = 5
    CYAN = 6
    WHITE = 7
    BLACK = 8

    @property
    def letter(self) -> str:
        return _LETTERS[self - 1]

    @classmethod
    def parse(cls, letter: str) -> "Color":
        if len(letter) != 1 or letter.upper() not in tuple(_LETTERS):
            raise ValueError(f"{letter!r} is not a colour's letter: use one of {' '.join(_LETTERS)}")
        return cls(_LETTERS.index(letter.upper()) + 1)


@dataclass(frozen=True, order=True, slots=True)
class Cube:
    color: Color
    number: int

    def __post_init__(self) -> None:
        if self.number not in ANY_NUMBER:
            raise ValueError(f"a cube's number is 0 to 12, not {self.number}")

    def __str__(self) -> str:
        return f"{self.color.letter}{self.number}"

    @classmethod
    def parse(cls, text: str, numbers: range = NUMBERS) -> "Cube":
        """Read a letter and a number, such as "B5" or "k10"."""
        match = re.fullmatch(f"([{_LETTERS}])(1?[0-9])", text.strip().upper())
        if not match or int(match[2]) not in numbers:
            span = f"{numbers[0]} to {numbers[-1]}"
            raise ValueError(f"{text!r} is not a cube: write one of {' '.join(_LETTERS)} and then {span}")
        return cls(Color.parse(match[1]), int(match[2]))


CUBES = tuple(Cube(color, number) for color in Color for number in NUMBERS)
