"""The expert's lesson: one subject, a question that doesn't fit, and two that do."""

from collections.abc import Sequence
from dataclasses import replace

from colocube_engine import Color, Cube
from colocube_engine.message import HALVES
from colocube_engine.modules import varicolored as module
from colocube_engine.modules.varicolored import Varicolored
from colocube_firmware.common.words import Text, listed, sentences
from colocube_firmware.kits.pages import Choice, Lesson, Step, Table
from colocube_firmware.kits.parts.nouns import COLORS, HALF, spoken
from colocube_firmware.kits.varicolored.coach import reason
from colocube_firmware.kits.varicolored.manual import EXAMPLE, SERIAL, fitting
from colocube_firmware.kits.varicolored.nouns import ASKS, KIND_WORDS, named
from colocube_firmware.kits.varicolored.pictures import Lights, picture
from colocube_firmware.render.canvas import Look


def _subjects(colors: Sequence[Color]) -> Table:
    rows: list[list[str | int]] = [
        [number, *(named(module.SUBJECTS[Cube(color, number)]) for color in colors)]
        for number in module.SUBJECT_NUMBERS
    ]
    return Table(Text("The subjects"), [["#", *(COLORS[color] for color in colors)], *rows], colors)


# In halves, as eight columns of words are too wide for a phone.
_SUBJECTS = _subjects(tuple(Color)[:4]), _subjects(tuple(Color)[4:])
_FITTING = Table(
    Text("What fits"),
    [
        [Text("Your subject’s kind"), Text("Colours that fit"), Text("Numbers that fit")],
        *(
            [KIND_WORDS[kind], listed(COLORS[color] for color in colors), listed(map(str, numbers))]
            for kind, (colors, numbers) in fitting().items()
        ),
    ],
    tuple(Color),
)
_QUESTIONS = Table(
    Text("The questions"),
    [["#", Text("What the number asks about the subject")], *ASKS.items()],
)


def lesson(look: Look) -> Lesson:
    first = Varicolored(EXAMPLE["subject"], SERIAL, module.TOTALS[0])
    unfit, fit = (replace(first, question=EXAMPLE[name]) for name in ("unfit", "fit"))
    by_serial = replace(first, question=Cube(Color.BLACK, 6), accepted=True, answers=1)
    fits = Text("The cube is {cube}. Does it fit? Press BACK for yes, or FRONT for no.")
    rule = Text(
        "A question fits only if its colour and its number are both in the row of your subject's kind."
    )
    stays = Text("The cube stays, and its white dot becomes a square. Now answer what its number asks.")
    spelled = Text(
        "Later, {cube} is accepted. For a 6 or a 9 the cube spells the serial number by itself, a character "
        "at a time. Your partner reads out {serial}. What is the answer?",
        cube=spoken(by_serial.cube),
        serial=SERIAL,
    )
    steps = [
        _find_the_subject(first, look),
        _press(Text("A question"), sentences(rule, fits.given(cube=spoken(unfit.cube))), unfit, look),
        _press(Text("The next question"), fits.given(cube=spoken(fit.cube)), fit, look),
        _press(Text("An accepted question"), stays, replace(fit, accepted=True), look),
        _press(Text("The serial number"), spelled, by_serial, look),
    ]
    advice = Text(
        "Five right answers solve it. For each cube, say first whether it fits, and only then answer."
    )
    return Lesson(steps, advice, (*_SUBJECTS, _FITTING, _QUESTIONS))


def _find_the_subject(game: Varicolored, look: Look) -> Step:
    cube = game.cube
    text = Text(
        "The first cube stands for a number, a letter, a colour or a direction. Your partner says {cube}. "
        "What is the subject?",
        cube=spoken(cube),
    )
    right = sentences(reason(game), Text("Press either button for a question."))
    wrong = Text("Look in row {number}, under {color}.", number=cube.number, color=COLORS[cube.color])
    near = Cube(cube.color, cube.number - 1), cube, Cube(Color.BLACK, cube.number)
    choices = [Choice(named(module.SUBJECTS[it]), it == cube, right if it == cube else wrong) for it in near]
    return Step(Text("The subject"), text, _shown(game, look), _SUBJECTS[1], choices)


def _press(title: Text, text: Text, game: Varicolored, look: Look) -> Step:
    choices = [Choice(HALF[half], half in game.right, reason(game)) for half in HALVES]
    return Step(title, text, _shown(game, look), _QUESTIONS if game.accepted else _FITTING, choices)


def _shown(game: Varicolored, look: Look) -> bytes:
    return picture(game.cube, Lights(game.stage, game.answers), look)
