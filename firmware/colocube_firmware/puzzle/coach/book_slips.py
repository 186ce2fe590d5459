"""What the team probably meant, where a code book gives the answer."""

from colocube_engine import Color, Cube, Half, book_mark, lookup_book, named_cube, signal_book
from colocube_engine.cubes import NUMBERS
from colocube_firmware.common.words import Text
from colocube_firmware.puzzle.coach.slips import DOUBLE_PRESS_SECONDS, MOST_SLIPS, Message, Slip, near_slips
from colocube_firmware.puzzle.coach.words import HALF, say

_ALIKE = (
    {Color.BLUE, Color.CYAN},
    {Color.CYAN, Color.WHITE},
    {Color.CYAN, Color.GREEN},
    {Color.RED, Color.MAGENTA},
    {Color.YELLOW, Color.GREEN},
    {Color.YELLOW, Color.WHITE},
    {Color.BLACK, Color.WHITE},
)
_LOOKUP = Text("For {shown} it gives {half} on a second that ends in {digit}.")
_SIGNAL = Text("It answers {shown} with {cube}, which is {half} at :{second:02}.")


def right_press(message: Message, language: str) -> str:
    half, second, cube, _ = message.wanted[-1]
    facts = {"shown": message.game.opponent, "half": HALF[half]}
    if cube is None:
        return say(_LOOKUP, language, digit=second % 10, **facts)
    return say(_SIGNAL, language, cube=cube, second=second, **facts)


def book_slips(message: Message, gap: float | None) -> list[Slip]:
    """The likeliest first. `gap` is the time since the press that brought this cube, if one did."""
    if message.achieves(message.option):
        return []
    if gap is not None and gap < DOUBLE_PRESS_SECONDS:
        return [Slip("again", {"gap": gap})]
    shown = message.game.opponent
    misread = [
        Slip("misread", {"read": cube, "shown": shown}) for cube in _mistakable(shown) if _fits(message, cube)
    ]
    slips = [*near_slips(message), *_working_slips(message), *misread]
    return slips[:MOST_SLIPS] or [Slip("other_book", {"mark": book_mark(message.rules.book)})]


def book_judgement_slips(half: Half, gap: float) -> list[Slip]:
    if gap < DOUBLE_PRESS_SECONDS:
        return [Slip("double", {"gap": gap})]
    return [Slip("assumed", {}), Slip("swapped", {})] if half == "back" else [Slip("swapped", {})]


def _working_slips(message: Message) -> list[Slip]:
    wanted, named = message.wanted[-1], message.option.cube
    if wanted.cube is None:
        tens = (message.half, message.second // 10) == (wanted.half, wanted.second % 10)
        return [Slip("tens", {})] if tens else []
    if named is None:
        return [] if message.near_misses() else [Slip("range", {})]
    if named.color == wanted.cube.color:
        return [Slip("number", {})]
    return [Slip("color", {})] if named.number == wanted.cube.number else []


def _mistakable(shown: Cube) -> list[Cube]:
    """Cubes that look like this one, or lie next to it in the book."""
    colors = [color for color in Color if {color, shown.color} in _ALIKE]
    numbers = [n for n in NUMBERS if abs(n - shown.number) == 1 or {n, shown.number} == {6, 9}]
    return [Cube(color, shown.number) for color in colors] + [Cube(shown.color, n) for n in numbers]


def _fits(message: Message, cube: Cube) -> bool:
    _, rules, half, second = message
    if rules.puzzle == "lookup":
        return lookup_book(rules.book)[cube].fits(half, second)
    return named_cube(cube, half, second) == signal_book(rules.book)[cube]
