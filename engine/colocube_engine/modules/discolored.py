"""Discolored: explore six hidden strips of colours, then submit one colour from each.

The rules and the strips are those of _Play_'s Discolored Cube. Players count strips and positions from 1,
and this file from 0.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, NamedTuple

from colocube_engine import events
from colocube_engine.cubes import Color, Cube
from colocube_engine.deck import Deck
from colocube_engine.message import HALVES, Half
from colocube_engine.module import Miss, Module, Option, Outcome, Prospect, at_any_second
from colocube_engine.rules import Rules

_ROWS = (
    "YBMGCR",
    "BCYMGR",
    "RMCGYB",
    "YBGMCR",
    "CYGMRB",
    "GCBYRM",
    "BGYCMR",
    "YMBRGC",
    "YGBRCM",
    "GCMRYB",
    "CMBRGY",
    "GMRCYB",
)
STRIPS = {value: tuple(map(Color.parse, row)) for value, row in enumerate(_ROWS, 1)}
"""By value."""
LENGTH = 6
"""Of a strip to which nothing has been added."""
HIDDEN = 6
"""How many strips the list has."""
TO_SUBMIT = 6
"""Back presses in a row."""

ALONG = {"left": -1, "right": 1}
ACROSS = {"back": -1, "front": 1}


class Facing(NamedTuple):
    along: str
    """The way that the front button moves along a strip."""
    across: str
    """The way that the back button goes through the list."""


class Place(NamedTuple):
    strip: int
    position: int


FACINGS = tuple(Facing(*ways) for ways in product(ALONG, ACROSS))
PLACES = tuple(Place(*place) for place in product(range(HIDDEN), range(LENGTH)))
_NOTHING_ADDED: tuple[tuple[Color, ...], ...] = ((),) * HIDDEN


def partner(strip: int) -> int:
    """The strip whose value decides this one's answer."""
    return HIDDEN - 1 - strip


def position_given_by(value: int) -> int:
    return value % LENGTH


def right_position(values: Sequence[int], strip: int) -> int:
    return position_given_by(values[partner(strip)])


def submission_order(facing: Facing) -> range:
    return range(HIDDEN)[:: ACROSS[facing.across]]


def fronts_between(position: int, wanted: int, facing: Facing) -> int:
    """In the submission, where no strip has anything added."""
    return (wanted - position) * ALONG[facing.along] % LENGTH


def read_facing(words: Sequence[str]) -> Facing:
    if tuple(words) not in FACINGS:
        raise ValueError("left or right and then back or front")
    return Facing(*words)


def read_strips(words: Sequence[str]) -> tuple[int, ...]:
    if len(words) != HIDDEN or not set(words) <= set(map(str, STRIPS)):
        raise ValueError("six values, each from 1 to 12")
    return tuple(map(int, words))


def read_places(words: Sequence[str]) -> tuple[Place, ...]:
    if not words or not all(re.fullmatch(r"[1-6]\.[1-6]", word) for word in words):
        raise ValueError(
            "a strip and a position, each from 1 to 6, such as 2.1, and one more for each strike"
        )
    return tuple(Place(int(word[0]) - 1, int(word[2]) - 1) for word in words)


@dataclass(frozen=True, slots=True)
class Discolored(Module):
    name = "discolored"
    lines: ClassVar = {"facing": read_facing, "strips": read_strips, "places": read_places}

    values: tuple[int, ...]
    facing: Facing
    place: Place
    color: Color
    """On show. A move along a strip leaves it as it was."""
    attempt: int = 0
    presses: int = 0
    """In this attempt."""
    added: tuple[tuple[Color, ...], ...] = _NOTHING_ADDED
    backs_in_a_row: int = 0
    submitting: bool = False
    answers: tuple[Place, ...] = ()

    @classmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome:
        values = []
        for _ in range(HIDDEN):
            value, deck = deck.pick(tuple(STRIPS))
            values.append(value)
        facing, deck = deck.pick(FACINGS)
        game, deck = cls._attempt(
            deck.fixed("strips", read_strips) or tuple(values),
            deck.fixed("facing", read_facing) or facing,
            0,
            deck,
        )
        return Outcome(game, deck, (events.Dealt(game.cube),))

    @classmethod
    def _attempt(
        cls, values: tuple[int, ...], facing: Facing, attempt: int, deck: Deck
    ) -> tuple["Discolored", Deck]:
        given = deck.fixed("places", read_places) or ()
        place, deck = deck.pick(given[attempt : attempt + 1] or PLACES)
        return cls.exploring(values, facing, place, attempt), deck

    @classmethod
    def exploring(
        cls, values: tuple[int, ...], facing: Facing, place: Place, attempt: int = 0
    ) -> "Discolored":
        return cls(values, facing, place, STRIPS[values[place.strip]][place.position], attempt)

    @classmethod
    def needed(cls, rules: Rules) -> int:
        """One submission, which is judged as a whole."""
        return 1

    def strip(self, strip: int) -> tuple[Color, ...]:
        return STRIPS[self.values[strip]] + self.added[strip]

    @property
    def wrong_answers(self) -> list[Place]:
        return [given for given in self.answers if given.position != right_position(self.values, given.strip)]

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        game = self.moved(half)
        judged = len(game.answers) == HIDDEN
        if judged and game.wrong_answers:
            game, deck = self._attempt(self.values, self.facing, self.attempt + 1, deck)
            return Outcome(game, deck, miss=Miss("wrong_submission", self.cube))
        if game.submitting and not self.submitting:
            return Outcome(game, deck, (events.Moved(half, "submit", self), events.NextStage("submission")))
        move = "along" if half == "front" else "answer" if self.submitting else "leave"
        return Outcome(game, deck, (events.Moved(half, move, self),), solved=judged)

    def moved(self, half: Half) -> "Discolored":
        """After that press, and before any judgement."""
        game = replace(self, presses=self.presses + 1)
        strip, position = self.place
        if half == "front":
            position = (position + ALONG[self.facing.along]) % len(self.strip(strip))
            return replace(game, place=Place(strip, position), backs_in_a_row=0)
        if self.backs_in_a_row == TO_SUBMIT - 1:
            first = submission_order(self.facing)[0]
            game = replace(game, added=_NOTHING_ADDED, backs_in_a_row=0, submitting=True)
            return replace(game, place=Place(first, 0), color=game.strip(first)[0])
        color, onto = self.strip(strip)[position], (strip + ACROSS[self.facing.across]) % HIDDEN
        game = replace(game, color=color, place=Place(onto, position % len(self.strip(onto))))
        if self.submitting:
            return replace(game, answers=(*self.answers, self.place))
        added = (*self.added[:strip], (*self.added[strip], color), *self.added[strip + 1 :])
        return replace(game, added=added, backs_in_a_row=self.backs_in_a_row + 1)

    @property
    def quickest(self) -> Half:
        """The first press of the shortest way to a solve. After a wrong answer, that is through a strike."""
        if not self.submitting or self.wrong_answers:
            return "back"
        return "back" if self.place.position == right_position(self.values, self.place.strip) else "front"

    def options(self, rules: Rules) -> tuple[Option, ...]:
        front, back = (at_any_second(half, None, self._prospect(half)) for half in HALVES)
        return front + back

    def _prospect(self, half: Half) -> Prospect:
        """A detour is a "tie", and a wrong answer that is not judged yet a "lose"."""
        game = self.moved(half)
        if len(game.answers) == HIDDEN and game.wrong_answers:
            return "strike"
        if half == self.quickest:
            return "win"
        return "tie" if half == "front" else "lose"

    def best(self, safe: tuple[Option, ...]) -> tuple[Option, ...]:
        """None before a strike that is certain: moving along the last strip only puts it off."""
        return tuple(option for option in safe if option.outcome == "win")

    @property
    def cube(self) -> Cube:
        return Cube(self.color, self.place.strip + 1)

    @property
    def public(self) -> Mapping[str, object]:
        return {
            "player_wins": int(len(self.answers) == HIDDEN),
            "facing": " ".join(self.facing),
            "stage": "submission" if self.submitting else "exploring",
            "submitted": len(self.answers),
        }


MODULE = Discolored
