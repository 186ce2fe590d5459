"""The rules of a run, and of its modules. Pure: no I/O, no clock, no global randomness."""

from colocube_engine.book import book_mark, lookup_book, signal_book
from colocube_engine.colocuber import FAVOURED, Verdict, judge
from colocube_engine.countdown import Countdown
from colocube_engine.cubes import CUBES, Color, Cube
from colocube_engine.message import Half, named_cube
from colocube_engine.modules.uncolored import Game
from colocube_engine.rules import Rules
from colocube_engine.run import NotNow, start, step
from colocube_engine.solver import best_presses, options, safe_presses, soonest
from colocube_engine.state import Run

__all__ = [
    "CUBES", "FAVOURED", "Color", "Countdown", "Cube", "Game", "Half", "NotNow", "Rules", "Run", "Verdict",
    "best_presses", "book_mark", "judge", "lookup_book", "named_cube", "options", "safe_presses",
    "signal_book", "soonest", "start", "step",
]  # fmt: skip
