"""The way of exploring that the manual teaches, played by someone who sees only the cube.

Each row of notes is one position of the strips. The first row visits all six, so that each has a tail of
added colours. Then a colour that comes twice is always the tail, and that tells the rows' positions.
"""

from dataclasses import dataclass, field

from colocube_engine import Color, Half
from colocube_engine.modules.discolored import ALONG, HIDDEN, LENGTH, STRIPS, TO_SUBMIT, Discolored, Facing

Row = dict[int, Color]
"""By strip."""


@dataclass
class Notes:
    game: Discolored
    presses: int = 0
    rows: list[Row] = field(default_factory=list)
    before_tail: int = 0
    """How many rows came before it."""
    repeats: list[tuple[int, Color]] = field(default_factory=list)
    """What the tail showed, and on which strips."""

    def press(self, half: Half, times: int = 1) -> Row:
        """What that showed of the strips that it left."""
        seen = {}
        for _ in range(times):
            strip = self.game.cube.number - 1
            self.game, self.presses = self.game.moved(half), self.presses + 1
            seen[strip] = self.game.cube.color
        return seen

    def column(self, strip: int) -> list[Color]:
        return [row[strip] for row in self.rows if strip in row]

    def position(self, row: int) -> int:
        facing = self.game.facing
        return (last_before_tail(facing) + (row + 1 - self.before_tail) * ALONG[facing.along]) % LENGTH

    def fitting(self, strip: int) -> list[int]:
        """The values that it may still have."""
        seen = {(self.position(at), row[strip]) for at, row in enumerate(self.rows) if strip in row}
        return [value for value, colors in STRIPS.items() if seen <= set(enumerate(colors))]

    @property
    def complete(self) -> bool:
        return self.before_tail > 0 and all(len(self.fitting(strip)) == 1 for strip in range(HIDDEN))


def last_before_tail(facing: Facing) -> int:
    return LENGTH - 1 if facing.along == "right" else 0


def explore(game: Discolored) -> Notes:
    """From the beginning of an attempt. Six rows at most tell every strip."""
    notes = Notes(game)
    first = notes.press("back")
    notes.press("front", LENGTH)  # once round, which only breaks the run of back presses
    notes.rows.append(first | notes.press("back", TO_SUBMIT - 1))
    while not notes.complete:
        notes.press("front")
        ((strip, color),) = notes.press("back").items()
        if color in notes.column(strip):
            notes.before_tail = notes.before_tail or len(notes.rows)
            notes.repeats.append((strip, color))
            notes.press("back")  # or the next row might skip the very strip that the last one did
        else:
            notes.rows.append({strip: color} | notes.press("back", TO_SUBMIT - 2))
    return notes
