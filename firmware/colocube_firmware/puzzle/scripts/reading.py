"""Reads a replay script into instructions, listing every mistake."""

import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from colocube_engine import Cube, Half
from colocube_engine.deck import read_serial
from colocube_engine.message import HALVES
from colocube_engine.module import Module
from colocube_engine.modules import module_named
from colocube_engine.rules import STEADY
from colocube_firmware.common import schema
from colocube_firmware.common.errors import BadInput, did_you_mean, quoted
from colocube_firmware.common.values import FLAG, Kind, Unfit, number, word
from colocube_firmware.config import Config
from colocube_firmware.model import values
from colocube_firmware.model.commands import COMMANDS, Command, Start, parse_command
from colocube_firmware.model.levels import LEVELS, MODULES

# Room for the export of the longest countdown, with both buttons hammered throughout.
MAX_SCRIPT_BYTES = 16 * 1024 * 1024
MAX_INSTRUCTIONS = 500_000
_MOST_MISTAKES = 100
_LONGEST_LINE = 100_000
_INSTRUCTION = re.compile(r"^[^\S\n]*+[^\s#]", re.MULTILINE)
_OPERATOR = (
    "pause",
    "resume",
    "add_time",
    "set_strikes",
    "forgive",
    "take_back",
    "hint",
    "solve",
    "solve_module",
    "fail",
    "follow_clock",
    "revive",
)


def _second(raw: object) -> int:
    if not (match := re.fullmatch(r": ?([0-5]?[0-9])", word(raw))):
        raise Unfit(f' Did you mean ":{raw}"?' if re.fullmatch("[0-5]?[0-9]", word(raw)) else "")
    return int(match[1])


_SECOND = Kind('the display\'s seconds, from ":00" to ":59"', _second)


def _seconds(most: int) -> Kind:
    plain = number(0, most)
    return Kind(
        f"seconds, from 0 to {most}, such as 2.5",
        lambda raw: plain.parse(word(raw).removesuffix("s").strip()),
    )


_SPAN = _seconds(86_400)
_MOMENT = _seconds(10**9)  # a run that is given time again and again can last for days
_COSTS = ("strike_time", "strike_lockout", "lockout_step")
_SETTINGS = {
    "time": values.TIME,
    "strikes": values.STRIKES,
    "speedup": FLAG,
    "speeds": values.SPEED_LIST,
    "wins": values.WINS,
    "streak_rule": FLAG,
    "seed": values.SEED,
    "book": values.SEED,
    **dict.fromkeys(_COSTS, values.STRIKE_COST),
    "level": values.LEVEL,
    "modules": values.MODULE_LIST,
}


class Tap(NamedTuple):
    half: Half
    second: int | None


class Instruction(NamedTuple):
    line: int
    what: Command | Tap | float
    """A number is seconds to wait."""
    at: float | None = None
    """How long the run's clock must have run first."""


def parse_script(text: str, name: str) -> list[Instruction]:
    if next(islice(_INSTRUCTION.finditer(text), MAX_INSTRUCTIONS, None), None):
        raise BadInput(f"{name}: more than the limit of {MAX_INSTRUCTIONS} instructions.")
    reader, mistakes = _Reader(), []
    for line, written in enumerate(io.StringIO(text), 1):
        try:
            if len(written) > _LONGEST_LINE:
                raise ValueError(f"longer than the limit of {_LONGEST_LINE} characters.")
            if words := unicodedata.normalize("NFKC", written).partition("#")[0].split():
                reader.read(line, words)
        except (ValueError, BadInput) as error:
            mistakes += [f"{name}:{line}: {mistake}" for mistake in str(error).split("\n")]
        if len(mistakes) >= _MOST_MISTAKES:
            raise BadInput(*mistakes, f"{name}: gave up at line {line}. Is it a replay script?")
    if reader.for_next_start:
        line, verb, _ = reader.for_next_start[-1]
        mistakes.append(f'{name}:{line}: this {verb} is never used; put it before a "start".')
    if mistakes:
        raise BadInput(*mistakes)
    return reader.instructions


class _Reader:
    def __init__(self) -> None:
        self.instructions: list[Instruction] = []
        self.for_next_start: list[tuple[int, str, list[str]]] = []
        self._settings: dict[str, Any] = {}
        self._started = False

    def read(self, line: int, words: list[str]) -> None:
        verb, rest = schema.fold(words[0]), words[1:]
        if verb in _SETTINGS:
            self._settings[verb] = _labelled(verb, _SETTINGS[verb].read, " ".join(rest))
            if verb == "level":  # it brings its own rules, and leaves the cubes and the book alone
                self._settings = {k: v for k, v in self._settings.items() if k in ("level", "seed", "book")}
        elif verb == "start":
            self._start(line, rest)
        elif verb in (*HALVES, "wait", *_OPERATOR):
            self._timed(line, verb, rest)
        elif verb == "deal" or verb in _given_verbs():
            rest = " ".join(rest).lower().replace(",", " ").split()
            self._dealt(verb, rest)
            self.for_next_start.append((line, verb, rest))
        else:
            known = [*_SETTINGS, "deal", *_given_verbs(), "start", *HALVES, "wait", *_OPERATOR]
            hint = did_you_mean(verb, known)
            raise ValueError(f"{quoted(words[0])} is not an instruction.{hint} Allowed: {', '.join(known)}.")

    def _dealt(self, verb: str, words: list[str]) -> list[Cube]:
        """Checks the line against the level as it stands, and gives its cubes if it has any."""
        names = self._settings.get("modules") or LEVELS[self._settings.get("level", "full")].modules
        modules = [module_named(name) for name in names]
        if verb == "deal":
            return _cubes(words, modules)
        _check_given(verb, words, modules)
        return []

    def _start(self, line: int, rest: list[str]) -> None:
        chosen = dict(self._settings)
        seed, level = chosen.pop("seed", 0), chosen.pop("level", "full")
        if not chosen.pop("speedup", True):
            chosen["speeds"] = STEADY
        chosen |= {cost: chosen.get(cost) or 0 for cost in _COSTS}
        lines, self.for_next_start, self._started = self.for_next_start, [], True
        deal = tuple(cube for _, verb, words in lines for cube in self._dealt(verb, words))
        given = tuple(" ".join([verb, *words]) for _, verb, words in lines if verb != "deal")
        rules = replace(Config().rules(level), **chosen)
        self.instructions.append(Instruction(line, Start(seed, level, deal, rules, given=given)))
        if rest:
            raise ValueError("start takes nothing after it.")

    def _timed(self, line: int, verb: str, rest: list[str]) -> None:
        at = None
        if len(rest) >= 2 and rest[-2].lower() == "at" and not rest[-1].startswith(":"):
            at, rest = _labelled("at", _MOMENT.read, rest[-1]), rest[:-2]
        argument = " ".join(rest)
        what: Command | Tap | float
        if verb == "wait":
            what = 0.0 if at is not None and not rest else _labelled(verb, _SPAN.read, argument)
        elif verb in HALVES:
            what = Tap(verb, _labelled(verb, _SECOND.read, argument) if rest else None)
        else:
            names = list(schema.keys(COMMANDS[verb]))
            if rest and not names:
                raise ValueError(f"{verb} takes nothing after it.")
            what = parse_command(verb, {names[0]: argument} if rest else {})
        if not self._started and verb != "wait":
            self._started = True  # say it once
            raise ValueError(f'{verb}: no run has begun; put "start" before it.')
        self.instructions.append(Instruction(line, what, at))


def _given_verbs() -> list[str]:
    return list(dict.fromkeys(["serial", *(verb for name in MODULES for verb in module_named(name).lines)]))


def _cubes(written: list[str], modules: list[type[Module]]) -> list[Cube]:
    numbers = [number for module in modules for number in module.numbers]
    kind, cubes, mistakes = values.cube_of(range(min(numbers), max(numbers) + 1)), [], []
    for cube in (written or [""])[:10_000]:
        try:
            cubes.append(kind.read(cube.upper()))
        except ValueError as error:
            mistakes.append(f"deal: {error}")
    if len(written) > 10_000:
        mistakes.append("deal: at most 10000 cubes on a line.")
    if mistakes:
        raise BadInput(*mistakes[:10])
    return cubes


def _check_given(verb: str, words: list[str], modules: list[type[Module]]) -> None:
    readers = [read_serial] if verb == "serial" else [m.lines[verb] for m in modules if verb in m.lines]
    allowed = []
    for read in readers:
        try:
            read(words)
        except ValueError as error:
            allowed.append(str(error))
    if not readers:
        raise ValueError(f'{verb}: no module of this level takes it; put the "level" line first.')
    if len(allowed) == len(readers):
        raise ValueError(f"{verb}: give {', or '.join(dict.fromkeys(allowed))}.")


def _labelled(verb: str, read: Callable[[str], Any], argument: str) -> Any:
    try:
        return read(argument)
    except ValueError as error:
        raise ValueError(f"{verb}: {error}") from None
