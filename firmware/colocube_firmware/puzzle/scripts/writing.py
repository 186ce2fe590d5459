"""A stored run as a replay script that reproduces it, with what the prop did in the comments."""

from typing import Any

from colocube_engine import actions
from colocube_engine.modules import uses_book
from colocube_firmware.common.values import clock_text
from colocube_firmware.model.commands import Unlock
from colocube_firmware.model.events import plain
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.narration import log_line
from colocube_firmware.model.run_record import Move, Opening, RunRecord
from colocube_firmware.puzzle.coach.timeline import account
from colocube_firmware.puzzle.scripts.reading import MAX_SCRIPT_BYTES
from colocube_firmware.store.rows import ACTION_NAMES

_COMMENT = "    # "


def script_for(run: dict[str, Any], record: RunRecord) -> str:
    opening = record.opening
    rules = opening.rules
    lines = [
        f"# Run {run['number']}, level {opening.level}: {run['result'] or 'not finished'}.",
        "# Play it again with: colocube replay FILE",
        f"level {opening.level}",
        *([f"modules {' '.join(rules.modules)}"] if _is_composed(opening) else []),
        *([f"book {rules.book}"] if uses_book(rules) else []),
        f"time {clock_text(rules.time)}",
        f"strikes {rules.strikes or 'off'}",
        *([f"strike_time {rules.strike_time}s"] if rules.strike_time else []),
        *([f"strike_lockout {rules.strike_lockout}s"] if rules.strike_lockout else []),
        *([f"lockout_step {rules.lockout_step}s"] if rules.lockout_step else []),
        f"speeds {' '.join(map(str, rules.speeds))}",
        f"wins {rules.wins}",
        f"streak_rule {'on' if rules.streak_rule else 'off'}",
        f"seed {opening.seed}",
        *([f"deal {' '.join(map(str, opening.deal))}"] if opening.deal else []),
        *opening.given,
        "start",
    ]
    so_far = RunRecord.begin(opening, 0.0)
    lines += _comments(so_far, 0)
    for move in record.moves:
        before, so_far = so_far, so_far.after(move.action, move.elapsed)
        # A script knows no lock and one kind of pause, so the rest is only a comment.
        paused_again = isinstance(move.action, actions.Pause) and before.run.status == "paused"
        if not (paused_again or isinstance(move.action, Unlock)):
            lines.append(_instruction(move))
        lines += _comments(so_far, len(before.entries))
    if sum(len(line.encode()) + len("\r\n") for line in lines) > MAX_SCRIPT_BYTES:
        lines = [line for line in lines if not line.startswith(_COMMENT)]
    return "\n".join(lines) + "\n"


def _is_composed(opening: Opening) -> bool:
    return len(opening.rules.modules) > 1 or opening.rules.modules != LEVELS[opening.level].modules


def _instruction(move: Move) -> str:
    elapsed, action = move
    match action:
        case actions.Press(half, second):
            words = f"{half} :{second:02}"
        case actions.Wait():
            words, elapsed = "wait", elapsed + 0.001  # so that rounding can't stop short of 00:00
        case (
            actions.AddTime() | actions.SetStrikes() | actions.FollowClock() | actions.Revive(float() | int())
        ):
            (argument,) = plain(action).values()
            words = f"{ACTION_NAMES[type(action)]} {_decimal(argument)}"
        case _:
            words = ACTION_NAMES[type(action)]
    return f"{words} at {_decimal(elapsed)}"


def _decimal(value: float) -> str:
    """Finer than the engine's own rounding, so a time on the very turn of a second stays there."""
    return f"{value:.9f}".rstrip("0").rstrip(".")


def _comments(record: RunRecord, since: int) -> list[str]:
    told = ((log_line(entry), *account(entry, record.run.rules).working) for entry in record.entries[since:])
    return [_COMMENT + " ".join(lines).replace("\N{NO-BREAK SPACE}", " ") for lines in told]
