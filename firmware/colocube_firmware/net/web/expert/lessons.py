"""The expert's charts and lessons. Unless the code book is public, nothing here depends on it."""

from typing import Any

from colocube_engine import (
    FAVOURED,
    Color,
    Cube,
    Half,
    book_mark,
    judge,
    lookup_book,
    named_cube,
    signal_book,
)
from colocube_engine.message import HALVES, SECONDS
from colocube_engine.working import working
from colocube_firmware.config import Config
from colocube_firmware.kits.lookup import manual as lookup
from colocube_firmware.kits.parts import rounds
from colocube_firmware.kits.signal import manual as signal_manual
from colocube_firmware.kits.uncolored import charts
from colocube_firmware.model.events import plain
from colocube_firmware.net.web.level_facts import levels_facts

_MADE_UP_SEED = -1  # no config can have it


def lessons(config: Config) -> dict[str, Any]:
    public = config.book.public
    seed = config.book.seed if public else _MADE_UP_SEED
    codes = {cube: code._asdict() for cube, code in lookup_book(seed).items()}
    answers = {cube: str(answer) for cube, answer in signal_book(seed).items()}
    looked_up, signal = lookup.example(lookup_book(seed)), signal_manual.example(signal_book(seed))
    example = charts.example_round()
    theirs, ours = example.working.opponent.cube, example.working.player.cube
    book = {"mark": book_mark(seed), "lookup": _by_name(codes), "signal": _by_name(answers)}
    return {
        "language": config.prop.language,
        "levels": levels_facts(config, config.offered),
        "book": book if public else None,
        "colors": {color.letter: color.value for color in Color},
        "piles": {
            pile.letter if pile else "": {
                "favoured": favoured,
                "tips": {number: color.letter for number, color in charts.tips().colors[pile].items()},
            }
            for pile, favoured in FAVOURED.items()
        },
        "seconds": [
            {color.letter: second for color, second in row.items()} for row in rounds.seconds_chart().values()
        ],
        "lessons": {
            "colocuber": {
                **_round(theirs, ours, example.half, example.second),
                "upset": plain(charts.upset()),
            },
            "lookup": {"cube": str(looked_up), "entries": _around(looked_up, codes)},
            "signal": {**_round(*signal), "entries": _around(signal.theirs, answers)},
        },
    }


def _round(theirs: Cube, ours: Cube, half: Half, second: int) -> dict[str, Any]:
    return {
        "half": half,
        "second": second,
        "gap": rounds.distance(second),
        "round": plain(working(judge(ours, theirs))),
        "named": {h: [plain(named_cube(theirs, h, each)) for each in SECONDS] for h in HALVES},
    }


def _by_name(book: dict[Cube, Any]) -> dict[str, Any]:
    return {str(cube): entry for cube, entry in book.items()}


def _around(cube: Cube, book: dict[Cube, Any]) -> dict[str, Any]:
    """The part of the book that a lesson shows."""
    return {
        str(near): entry
        for near, entry in book.items()
        if abs(near.color - cube.color) <= 1 and abs(near.number - cube.number) <= 1
    }
