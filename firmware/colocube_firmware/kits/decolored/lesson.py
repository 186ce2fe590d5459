"""The expert's lesson on Decolored: the manual's example, a question at a time."""

from colocube_engine import Color, Half
from colocube_engine.message import HALVES
from colocube_engine.modules.decolored import GRID, SIDE, start_cell
from colocube_firmware.common.words import Text
from colocube_firmware.kits.decolored.manual import EXAMPLE, EXAMPLE_RULES, MINUTES, MODULES, SAMPLE, WAYS
from colocube_firmware.kits.decolored.pictures import noticed, picture
from colocube_firmware.kits.pages import Choice, Lesson, Step, Table
from colocube_firmware.kits.parts.nouns import COLORS, HALF
from colocube_firmware.render.canvas import Look


def _row(first: int) -> list[str | int]:
    return [first, *(color.letter for color in GRID[first : first + SIDE])]


_MAP = Table(
    Text("The map. A cell’s number is its row’s plus its column’s. K is black."),
    [["+", *range(SIDE)], *map(_row, range(0, len(GRID), SIDE))],
    tuple(Color),
)


def lesson(look: Look) -> Lesson:
    out, lap, _ = EXAMPLE.straights()
    corner, last_corner = (walker for walker in EXAMPLE.onward() if walker.must_turn)
    facts = {"color": COLORS[EXAMPLE.color], "start": EXAMPLE.start, "cell": corner.cell}
    first = picture(SAMPLE, EXAMPLE.facing, look)
    minutes, modules = noticed(first, EXAMPLE_RULES, look)
    steps = [
        Step(
            Text("Read the cube"),
            Text(
                "Ask for the cube’s colour, and which way its amber arrowhead points. Towards the back is up "
                "on the map. The white number means nothing. Which way does this {color} cube face?",
                **facts,
            ),
            first,
            choices=_one_of(
                {WAYS[facing]: facing == EXAMPLE.facing for facing in WAYS},
                Text("It faces {way}.", way=WAYS[EXAMPLE.facing]),
                Text("Look at the tip of the arrowhead, in the top’s lower left corner."),
            ),
        ),
        Step(
            Text("The minutes"),
            Text(
                "While nobody presses, the cube shows two amber numbers by turns. The one with two digits is "
                "the minutes that the run started with: here, {minutes}.",
                minutes=MINUTES,
            ),
            minutes,
        ),
        Step(
            Text("Find the start cell"),
            Text(
                "The number after the × is the modules: here, {modules}. The start cell is modules × "
                "(minutes + 1), or from 100 up its last two digits. Which is it for {minutes} minutes?",
                modules=MODULES,
                minutes=MINUTES,
            ),
            modules,
            choices=_one_of(
                {
                    str(cell): cell == EXAMPLE.start
                    for cell in (MODULES * MINUTES, MODULES * MINUTES + 1, start_cell(MODULES, MINUTES))
                },
                Text("The walk starts on cell {start}.", **facts),
                Text("Add 1 to the minutes first, and then multiply."),
            ),
        ),
        Step(
            Text("Step or turn?"),
            Text(
                "FRONT steps one cell, and BACK turns clockwise. Turn once on arriving at the cube’s colour, "
                "and otherwise step. FRONT × {out} takes the {color} cube from cell {start} to cell {cell}. "
                "What comes next?",
                out=out,
                **facts,
            ),
            table=_MAP,
            choices=_press("back", Text("Cell {cell} is {color}, so the cube turns to face down.", **facts)),
        ),
        Step(
            Text("Off the edge"),
            Text(
                "Off one edge of the map, the cube comes in at the opposite edge. It is on cell {cell} and "
                "faces down. How many steps until it next arrives on {color}?",
                **facts,
            ),
            table=_MAP,
            choices=_one_of(
                {str(count): count == lap for count in (SIDE - corner.cell // SIDE - 1, lap - 1, lap)},
                Text("It comes right round to cell {cell}, and turns again.", **facts),
                Text("Count each cell that it steps onto, down to the bottom and on from the top."),
            ),
        ),
        Step(
            Text("Back at the start"),
            Text(
                "The cube has turned on cell {cell}, and faces left. Arriving on cell {start} solves it. "
                "What comes next?",
                **facts,
            ),
            picture(SAMPLE, last_corner.moved().facing, look),
            _MAP,
            _press("front", Text("After one turn, the cube must step.")),
        ),
    ]
    advice = Text(
        "Trace the whole walk first, and note the steps between its turns. Have them pressed no faster than "
        "twice a second. After a strike, begin the same walk again."
    )
    return Lesson(steps, advice, [_MAP])


def _one_of(labels: dict[str, bool], yes: Text, no: Text) -> list[Choice]:
    return [Choice(label, right, yes if right else no) for label, right in labels.items()]


def _press(right: Half, why: Text) -> list[Choice]:
    return [Choice(HALF[half], half == right, why) for half in HALVES]
