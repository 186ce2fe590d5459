"""What the kits of modules with a code book share."""

from collections.abc import Callable, Iterator

from colocube_engine import CUBES, Color, Cube, Rules, book_mark, events
from colocube_engine.cubes import NUMBERS
from colocube_engine.in_a_row import InARow
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Pictures, Printing, Showing, Slip, View
from colocube_firmware.kits.parts.faces import Faces, paled
from colocube_firmware.kits.parts.marks import Marks, Progress, cube_picture
from colocube_firmware.kits.parts.nouns import HALF, spoken
from colocube_firmware.kits.parts.slips import MOST_SLIPS, TimedPress, double_press, near_slip
from colocube_firmware.render.canvas import Look

COUNT_RESTARTS = Text("A strike starts the count again.")
ORIGIN = Text("The levels Lookup and Signal are Colocube’s own, and not part of the original.")
_FAVOURITE = Cube.parse("B5")
_ALIKE = (
    {Color.BLUE, Color.CYAN},
    {Color.CYAN, Color.WHITE},
    {Color.CYAN, Color.GREEN},
    {Color.RED, Color.MAGENTA},
    {Color.YELLOW, Color.GREEN},
    {Color.YELLOW, Color.WHITE},
    {Color.BLACK, Color.WHITE},
)


def _draw(game: InARow, showing: Showing) -> View:
    progress = Progress(game.streak, game.needed(showing.rules), game.player is not None)
    return View(cube_picture(game.cube, showing.look, showing.marks._replace(own=progress)))


def _gallery(look: Look) -> Iterator[tuple[str, bytes]]:
    for cube in CUBES:
        yield f"cube {cube}, progress", cube_picture(cube, look, Marks(own=Progress(1, 3)))
        yield f"cube {cube}, judging", cube_picture(cube, look, Marks(1, own=Progress(1, 2, judging=True)))


PICTURES = Pictures(_draw, _gallery)


def summary(rules: Rules) -> Text:
    return Text("{wins} right in a row", wins=rules.wins)


def first_example(suits: Callable[[Cube], bool]) -> Cube:
    """Not a 6 or a 9, whose line would crowd the picture."""
    at = CUBES.index(_FAVOURITE)
    return next(cube for cube in CUBES[at:] + CUBES[:at] if cube.number not in (6, 9) and suits(cube))


def pictured(printing: Printing, example: Cube, wins: int) -> dict[str, object]:
    """The manual's cube is chosen by its entry, so a card, which may lie in the open, shows another."""
    sample = _FAVOURITE if printing.on_cards else example
    return {"wins": wins, "sample": sample, "faces": faces(printing, sample, Progress(1, wins))}


def faces(printing: Printing, cube: Cube, progress: Progress) -> Faces:
    return paled(cube_picture(cube, printing.look, Marks(strikes=1, own=progress)))


def headline(event: events.RunEvent) -> Text:
    match event:
        case events.Dealt(cube):
            return Text("The prop shows {cube}.", cube=spoken(cube))
        case events.Strike(_, strikes, half, second):
            facts = {"strikes": strikes, "half": HALF[half], "second": second}
            return Text("Strike {strikes}: {half} at :{second:02} is not what the code book gives.", **facts)
    return Text("The count starts again, with a new cube.")


def slips(press: TimedPress, gap: float | None, own: list[Slip], fits: Callable[[Cube], bool]) -> list[Slip]:
    """`own` are the slips that only this module has. `fits` tells if the press would be right for a cube."""
    if press.achieved:
        return []
    shown, right = press.game.opponent, Text("would have been right")
    near = [near_slip(name, meant, right) for name, meant in press.near_misses().items()]
    misread = [_misread(cube, shown) for cube in _mistakable(shown) if fits(cube)]
    return double_press(gap) or [*near, *own, *misread][:MOST_SLIPS] or [_other_book(press.rules.book)]


def learners_chances(likeliest: float, in_a_row: int) -> Iterator[float]:
    """Of a blind player who never repeats a wrong answer, where none has a better chance than `likeliest`.

    Each earlier sight of a cube has tried one more of its answers, and so adds that chance at most.
    """
    seen = 0.0
    while True:
        right = min(1.0, likeliest * (1 + seen / len(CUBES)))
        yield right**in_a_row
        seen += sum(right**answered for answered in range(in_a_row))


def _mistakable(shown: Cube) -> list[Cube]:
    """Cubes that look like this one, or lie next to it in the book."""
    colors = [color for color in Color if {color, shown.color} in _ALIKE]
    numbers = [n for n in NUMBERS if abs(n - shown.number) == 1 or {n, shown.number} == {6, 9}]
    return [Cube(color, shown.number) for color in colors] + [Cube(shown.color, n) for n in numbers]


def _misread(read: Cube, shown: Cube) -> Slip:
    cubes = {"read": spoken(read), "shown": spoken(shown)}
    return Slip("misread", Text("They read the book at {read}, and not at {shown}.", **cubes))


def _other_book(seed: int) -> Slip:
    mark = book_mark(seed)
    text = Text("A guess, or another prop's book. Their page should carry the mark {mark}.", mark=mark)
    return Slip("other_book", text)
