"""What the web pages show of a module. Every part has a default, so a kit overrides only what it can better.

`game` is None before a run has begun. `needed` is the module's own `needed(rules)`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from colocube_engine import Color, Cube, Rules
from colocube_engine.events import RunEvent, Strike
from colocube_engine.module import Module
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.render.canvas import Look

G = TypeVar("G", bound=Module)
Typed = Callable[[str, Callable[[str], Any]], Any]
"""Reads a field of a worksheet by its name and its parser, whose ValueError refuses the request."""


class Cause(NamedTuple):
    name: Text
    """For a chart."""
    told: Text
    """For spectators. It may hold {cube}."""


class Tally(NamedTuple):
    title: Text
    score: int
    of: int | None = None


class Fact(NamedTuple):
    name: str
    title: Text
    value: str | int | tuple[Cube, ...]
    note: Text | None = None
    piled: bool = False
    """Whether the first of the cubes lies on top of the others."""


class Spot(NamedTuple):
    """A place on the spectators' table. A "prop" mirrors the LEDs, and a "text" is its title alone."""

    kind: Literal["cube", "pile", "score", "prop", "text"]
    title: Text
    cube: Cube | None = None
    score: int | None = None
    note: Text | None = None


class Script(NamedTuple):
    """For what data can't draw. "parts/recap.js" is the file kits/parts/static/recap.js."""

    path: str
    facts: Any


class Recap(NamedTuple):
    """How a press went. In a run with a secret book, spectators get none of `cube`, `line` and `script`."""

    title: Text
    right: bool = False
    news: Text | None = None
    cube: Cube | None = None
    line: Text | None = None
    script: Script | None = None
    """Its `recap(facts)` gives elements: {before, lines, after}."""


class Table(NamedTuple):
    """The first row and the first column are headings."""

    caption: Text
    rows: Sequence[Sequence[str | int]]
    legend: Sequence[Color] = ()
    """The colours to show under it, each with its letter, swatch and name."""


class Choice(NamedTuple):
    label: str
    right: bool
    feedback: Text


class Step(NamedTuple):
    """With choices, its text is a question, and the lesson goes on only after a right one."""

    title: Text
    text: Text
    picture: bytes | None = None
    """Of the whole cube, as the kit draws it."""
    table: Table | None = None
    choices: Sequence[Choice] = ()


class Teaching(NamedTuple):
    """All that a lesson may depend on. Anyone may open it."""

    rules: Rules
    """Without their book."""
    look: Look
    book: int
    """A made-up seed, unless `public`."""
    public: bool


class Lesson(NamedTuple):
    """With neither steps nor a script, the expert is led through a practice game by the coach's hints."""

    steps: Sequence[Step] = ()
    advice: Text | None = None
    """The last word."""
    tables: Sequence[Table] = ()
    script: Script | None = None
    """Its `expert(facts, module)` gives any of {steps, advice, tables, worksheet}: see expert/lesson.js."""


class CodeBook(NamedTuple):
    caption: str
    entries: Mapping[Cube, Any]
    """As JSON."""
    cells: Mapping[Cube, str]


class Pages(Generic[G]):
    causes: ClassVar[Mapping[str, Cause]] = {}
    pitch: ClassVar[Text] = Text(
        "Crack the cube against the clock. One of you sees it; the others hold the manual."
    )
    how: ClassVar[Text] = Text("The manual says which button to press for what the cube shows.")
    no_recap: ClassVar[Text] = Text("If a press is a strike, the reason appears here.")
    keeps_dial: ClassVar[bool] = False
    """Whether the console's dial stays between presses that are timed."""

    def cause(self, cause: str) -> Cause:
        return self.causes.get(cause) or Cause(Text("Wrong press"), Text("Strike: the wrong press."))

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        """The lines on the card of a level that is this module alone."""
        return [Text("Solve it in {time}", time=time)]

    def step(self, game: G) -> tuple[Text, Text]:
        """For the simulator: what to do now, and how."""
        return Text("Which button?"), self.how

    def question(self, game: G) -> Text:
        """For spectators: what the team is working out."""
        return Text("Which button?")

    def score(self, game: G | None, needed: int) -> Sequence[Tally]:
        """Players see it. The first is the team's."""
        right = game.public.get("player_wins", 0) if game else 0
        assert isinstance(right, int)
        return [Tally(Text("Right so far"), right, needed)]

    def facts(self, game: G | None, needed: int) -> Sequence[Fact]:
        """For the game master alone. The first is shown large."""
        title, score, of = self.score(game, needed)[0]
        note = None if of is None else pgettext("right answers needed", "of {wins}", wins=of)
        return [Fact("right", title, score, note)]

    def spots(self, game: G, needed: int) -> Sequence[Spot]:
        """Three, from left to right. Players can see them. A run with a secret book shows none."""
        return [Spot("prop", Text("On the cube")), self.score_spot(game, needed), Spot("text", self.how)]

    def score_spot(self, game: G, needed: int) -> Spot:
        title, score, of = self.score(game, needed)[0]
        return Spot("score", title, score=score, note=None if of is None else Text("of {needed}", needed=of))

    def recap(self, press: RunEvent, after: Sequence[RunEvent], game: G | None) -> Recap | None:
        """`game` is the position now, or None once solved. With no recap, the last one stays on show."""
        return Recap(Text("Last strike")) if isinstance(press, Strike) else None

    def lesson(self, teaching: Teaching) -> Lesson:
        return Lesson()

    def check(self, typed: Typed) -> Any:
        """The answer to a worksheet, if the lesson's script has one that asks the prop."""
        return None

    def code_book(self, seed: int) -> CodeBook | None:
        return None
