"""Varicolored Cube, by _Play_: one cube names a subject, and the cubes after it ask questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from colocube_engine import events
from colocube_engine.cubes import Color, Cube
from colocube_engine.deck import Deck
from colocube_engine.message import Half
from colocube_engine.module import Miss, Module, Option, Outcome, whenever
from colocube_engine.rules import Rules

Kind = Literal["number", "letter", "color", "direction"]
Stage = Literal["subject", "question", "accepted"]

YES: Half = "back"
NO: Half = "front"
ANSWERS = 5
TOTALS = range(12, 16)
"""A game's most questions is one of these. A struck question doesn't count."""
FITS_ONE_IN = 5
"""How often a question is made to fit. One of the others may fit by chance."""


class Subject(NamedTuple):
    kind: Kind
    name: str


class Question(NamedTuple):
    kind: Kind
    holds: Callable[[str, Color, str], bool]
    """Given a subject's name, the colour of the question's cube and the serial number."""
    needs_serial: bool = False


def _subject(name: str) -> Subject:
    if name.isdigit():
        return Subject("number", name)
    if name.isupper():
        return Subject("letter", name)
    return Subject("color" if name.upper() in Color.__members__ else "direction", name)


# A row for each number from 1, and a column for each colour: R G B Y M C W K.
_SUBJECTS = """
    B       north-east  magenta  west        9           white    east        west
    N       5           16       south-west  Z           white    black       2
    15      4           10       north       red         I        south-west  X
    8       V           F        south-east  14          P        red         cyan
    yellow  south-east  A        6           green       magenta  south       north-west
    L       Q           1        K           south       blue     3           east
    12      yellow      U        north-east  north-west  C        D           13
    blue    G           black    S           green       11       7           north
"""
SUBJECTS = {
    Cube(color, number): _subject(name)
    for number, row in enumerate(_SUBJECTS.strip().splitlines(), 1)
    for color, name in zip(Color, row.split(), strict=True)
}
SUBJECT_NUMBERS = range(1, 9)

KINDS: dict[Color, Kind] = {
    Color.RED: "letter",
    Color.GREEN: "color",
    Color.BLUE: "direction",
    Color.YELLOW: "color",
    Color.MAGENTA: "letter",
    Color.CYAN: "number",
    Color.WHITE: "direction",
    Color.BLACK: "number",
}
"""What the colour of a question's cube stands for."""

QUESTIONS = {
    1: Question("letter", lambda it, color, serial: it < "N"),
    2: Question("letter", lambda it, color, serial: it in ("F", "L", "R", "X")),
    3: Question("color", lambda it, color, serial: it in ("red", "green", "blue")),
    4: Question("number", lambda it, color, serial: int(it) % 7 == 0),
    5: Question("direction", lambda it, color, serial: it.startswith("north")),
    6: Question("number", lambda it, color, serial: it[-1] in serial, needs_serial=True),
    7: Question("direction", lambda it, color, serial: "-" in it),
    8: Question("number", lambda it, color, serial: int(it) in (2, 3, 5, 7, 11, 13)),
    9: Question("color", lambda it, color, serial: it[0].upper() in serial, needs_serial=True),
    10: Question("letter", lambda it, color, serial: it > "P"),
    11: Question("color", lambda it, color, serial: it == color.name.lower()),
    12: Question("direction", lambda it, color, serial: "-" not in it),
}
QUESTION_CUBES = tuple(Cube(color, number) for color in Color for number in QUESTIONS)


def fits(question: Cube, subject: Subject) -> bool:
    return KINDS[question.color] == QUESTIONS[question.number].kind == subject.kind


def answer(question: Cube, subject: Subject, serial: str) -> bool:
    """To a question that fits."""
    return QUESTIONS[question.number].holds(subject.name, question.color, serial)


@dataclass(frozen=True, slots=True)
class Varicolored(Module):
    name = "varicolored"
    numbers = range(1, len(QUESTIONS) + 1)

    subject_cube: Cube
    serial: str
    to_come: int
    """The most questions that are left, with the one on show."""
    question: Cube | None = None
    accepted: bool = False
    answers: int = 0

    @classmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome:
        stacked, deck = deck.take_stacked(SUBJECT_NUMBERS)
        cube, deck = (stacked, deck) if stacked else deck.pick(tuple(SUBJECTS))
        total, deck = deck.pick(TOTALS)
        return Outcome(cls(cube, deck.serial, total), deck, (events.Dealt(cube),))

    @classmethod
    def needed(cls, rules: Rules) -> int:
        return ANSWERS

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        if self.question is None:
            return self._ask(events.Moved(half, "began", self), deck)
        if half not in self.right:
            cause = "wrong_answer" if self.accepted else "false_fit" if half == YES else "missed_fit"
            again = replace(self, question=None, accepted=False)
            return Outcome(again, deck, (events.Dealt(self.subject_cube),), miss=Miss(cause, self.question))
        if self.accepted:
            moved = events.Moved(half, "answered", self)
            after = replace(self, to_come=self.to_come - 1, answers=self.answers + 1)
            if after.answers == ANSWERS:
                return Outcome(after, deck, (moved,), solved=True)
            return after._ask(moved, deck)
        if half == YES:
            news = events.Moved(half, "accepted", self), events.NextStage("accepted")
            return Outcome(replace(self, accepted=True), deck, news)
        return replace(self, to_come=self.to_come - 1)._ask(events.Moved(half, "passed", self), deck)

    def options(self, rules: Rules) -> tuple[Option, ...]:
        return whenever(self.right)

    @property
    def right(self) -> tuple[Half, ...]:
        if self.question is None:
            return NO, YES
        if self.accepted:
            return (YES if answer(self.question, self.subject, self.serial) else NO,)
        return (YES if fits(self.question, self.subject) else NO,)

    @property
    def subject(self) -> Subject:
        return SUBJECTS[self.subject_cube]

    @property
    def stage(self) -> Stage:
        return "subject" if self.question is None else "accepted" if self.accepted else "question"

    @property
    def cube(self) -> Cube:
        return self.question or self.subject_cube

    @property
    def public(self) -> Mapping[str, object]:
        return {"player_wins": self.answers}

    def _ask(self, moved: events.Moved, deck: Deck) -> Outcome:
        cube, deck = deck.take_stacked(self.numbers)
        if cube is None:
            lot, deck = deck.pick(range(FITS_ONE_IN))
            must_fit = lot == 0 or self.to_come <= ANSWERS - self.answers
            cube, deck = deck.pick([c for c in QUESTION_CUBES if not must_fit or fits(c, self.subject)])
        return Outcome(replace(self, question=cube, accepted=False), deck, (moved, events.Dealt(cube)))


MODULE = Varicolored
