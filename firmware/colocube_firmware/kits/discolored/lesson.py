"""The expert's lesson on Discolored: the manual's example, a question at a time."""

from collections.abc import Iterable
from itertools import count

from colocube_engine.modules.discolored import (
    HIDDEN,
    LENGTH,
    STRIPS,
    fronts_between,
    partner,
    position_given_by,
    right_position,
)
from colocube_firmware.common.words import Text, listed, pgettext, sentences
from colocube_firmware.kits.discolored.manual import EXAMPLE, WAYS, example_rows, example_submitting
from colocube_firmware.kits.discolored.method import last_before_tail
from colocube_firmware.kits.discolored.pictures import picture
from colocube_firmware.kits.pages import Choice, Lesson, Step, Table
from colocube_firmware.kits.parts.nouns import COLORS
from colocube_firmware.render.canvas import Look

_HEADINGS: list[str | int] = [
    pgettext("of a strip", "Value"),
    *range(1, LENGTH + 1),
    pgettext("a position", "Gives"),
]
_ROWS: list[list[str | int]] = [
    [value, *(color.letter for color in colors), position_given_by(value) + 1]
    for value, colors in STRIPS.items()
]
_STRIPS = Table(
    Text("Each value’s colours at positions 1 to 6, and the position that it gives its partner."),
    [_HEADINGS, *_ROWS],
    sorted(set().union(*STRIPS.values())),
)


def lesson(look: Look) -> Lesson:
    left, values = EXAMPLE.moved("back"), EXAMPLE.values
    first, second = (right_position(values, strip) for strip in (0, 1))
    column = [
        Text("{letter} at position {position}", letter=colors[0].letter, position=position)
        for position, colors in example_rows()
        if position and 0 in colors
    ]
    steps = [
        Step(
            Text("Read the directions"),
            Text(
                "The amber L has an upright bar on the left or the right, and a flat bar at the back (the "
                "top of this picture) or the front. Which directions does this cube show?"
            ),
            picture(EXAMPLE, look),
            choices=_one_of(
                WAYS.values(),
                WAYS[EXAMPLE.facing],
                Text("So FRONT counts the positions up, and BACK counts the strips up."),
                Text("Look at the two bars in the top’s lower left corner."),
            ),
        ),
        Step(
            Text("Whose colour is it?"),
            Text(
                "The number is the strip that you are on. BACK leaves it, and shows the colour that was "
                "under you. The cube showed {before}, and after BACK it shows this. Which strip has that "
                "{color}?",
                before=EXAMPLE.cube.number,
                color=COLORS[left.color],
            ),
            picture(left, look),
            choices=_one_of(
                (EXAMPLE.cube.number, left.cube.number),
                EXAMPLE.cube.number,
                Text("Always note a colour under the number that showed before the press."),
                Text("The number is the new strip’s, but the colour is from the strip that you left."),
            ),
        ),
        Step(
            Text("Find the tail"),
            Text(
                "Row 1 is BACK, FRONT × 6, BACK × 5. Each later row is FRONT, BACK × 5. BACK also adds its "
                "colour to the strip’s end, so a colour that comes twice in a column is that tail. Going "
                "right, which position was the last row before the tail?"
            ),
            table=_notes(),
            choices=_one_of(
                (1, LENGTH),
                last_before_tail(EXAMPLE.facing) + 1,
                Text(
                    "In the tail, press BACK once more and try the next row. The first good one is "
                    "position 1."
                ),
                Text("Going right, the positions count up, and the tail comes after the last."),
            ),
        ),
        Step(
            Text("Name a strip"),
            Text("Strip 1 has {colors}. Which value is it?", colors=listed(column)),
            table=_STRIPS,
            choices=_one_of(
                sorted(values),
                values[0],
                Text("Do that for all six. If two values fit a column, explore another row."),
                Text("Find the row of the table that has all those colours in those positions."),
            ),
        ),
        Step(
            Text("Ask the partner"),
            Text(
                "Strips 1 to 6 have the values {values}. Strip 1 is the partner of 6, 2 of 5, and 3 of 4. "
                "A strip needs the position that its partner’s value gives. Which does strip 1 need?",
                values=listed(values),
            ),
            table=_STRIPS,
            choices=_one_of(
                range(1, LENGTH + 1),
                first + 1,
                Text("Work out all six before you submit."),
                Text("Look up strip 6’s value, {value}, and read the last column.", value=values[partner(0)]),
            ),
        ),
        Step(
            Text("Give the answers"),
            Text(
                "Six BACKs in a row bring six white lights, and position 1. FRONT moves along, and BACK "
                "answers. You have answered strip 1 at position {first}, and strip 2 needs position "
                "{second}. Going right, how many times do you press FRONT?",
                first=first + 1,
                second=second + 1,
            ),
            picture(example_submitting(), look),
            choices=_one_of(
                range(LENGTH),
                fronts_between(first, second, EXAMPLE.facing),
                Text("Then BACK answers. The sixth answer is judged."),
                Text("The position stays from strip to strip, and after 6 comes 1."),
            ),
        ),
    ]
    mirrored = Text(
        "Going left, the positions count down, and the last row before the tail is position 1. Going back, "
        "the strips count down, and the submission begins on strip 6."
    )
    advice = Text(
        "Keep a pencil at hand, and count the BACKs in a row. Exploring never costs a strike, but a "
        "submission can’t be called off."
    )
    return Lesson(steps, sentences(mirrored, advice), [_STRIPS])


def _notes() -> Table:
    rows: list[list[str | int]] = [[pgettext("of notes", "Row"), *range(1, HIDDEN + 1)]]
    numbers = count(1)
    for position, colors in example_rows():
        letters = [colors[strip].letter if strip in colors else "" for strip in range(HIDDEN)]
        rows.append([next(numbers) if position else pgettext("of a strip", "tail"), *letters])
    return Table(Text("Notes on strips 1 to 6."), rows)


def _one_of(labels: Iterable[str | int], right: str | int, yes: Text, no: Text) -> list[Choice]:
    return [
        Choice(label if isinstance(label, str) else str(label), label == right, yes if label == right else no)
        for label in labels
    ]
