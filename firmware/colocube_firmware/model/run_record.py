"""The engine's run, with everything needed to store it and to play it again."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from colocube_engine import Cube, NotNow, Rules, Run, start, step
from colocube_engine.actions import Action, Press
from colocube_engine.events import Failed, ModuleSolved, Solved, Strike
from colocube_firmware.model.commands import Hint, Unlock
from colocube_firmware.model.events import Entry, Event, HintGiven, Unlocked
from colocube_firmware.model.levels import Level
from colocube_firmware.model.luck import is_ranked

EARLIEST_PLAUSIBLE = 1_767_225_600  # 2026-01-01: the software is no older
HINT_STEPS = 3
MOST_STRIKES_TO_RANK = 2
Unranked = Literal["adjusted", "luck", "hints", "strikes"]
Deed = Action | Hint | Unlock


class Opening(NamedTuple):
    """What is fixed when a run starts."""

    id: str
    started_at: float
    """By the wall clock, which may be wrong. Play never depends on it."""
    day: int
    """On the scoreboard. It moves on if the run ends on a later one."""
    level: Level
    rules: Rules
    seed: int
    deal: tuple[Cube, ...] = ()
    team: str | None = None
    given: tuple[str, ...] = ()
    language: str | None = None
    """None unless one was chosen for the team."""


class Move(NamedTuple):
    elapsed: float
    """Seconds of running clock since the start. Pauses don't count, so moves replay without them."""
    action: Deed


class ModuleEnd(NamedTuple):
    elapsed: float
    forced: bool


@dataclass(frozen=True, slots=True)
class RunRecord:
    opening: Opening
    run: Run
    entries: tuple[Entry, ...]
    moves: tuple[Move, ...] = ()
    hints: int = 0
    hint_step: int = 0
    """How many steps of the hint have been given for the cubes now on the table."""
    solved: tuple[ModuleEnd, ...] = ()
    """One for each module that is."""

    @classmethod
    def begin(cls, opening: Opening, now: float) -> "RunRecord":
        run, events = start(opening.rules, opening.seed, now, opening.deal, opening.given)
        return cls(opening, run, _entries(events, opening, run, now, run))

    @classmethod
    def replayed(cls, opening: Opening, moves: tuple[Move, ...]) -> "RunRecord":
        """The run after those moves, on a clock that began at 0."""
        record = cls.begin(opening, 0.0)
        entries, kept = list(record.entries), list[Move]()
        for move in moves:  # gathered apart, or a long run would be copied again at each move
            record = replace(record, entries=(), moves=()).after(move.action, move.elapsed)
            entries += record.entries
            kept += record.moves
        return replace(record, entries=tuple(entries), moves=tuple(kept))

    @property
    def ending(self) -> Solved | Failed | None:
        events = (entry.event for entry in reversed(self.entries))
        return next((e for e in events if isinstance(e, Solved | Failed)), None) if self.run.over else None

    @property
    def modules(self) -> list[dict[str, object]]:
        return [
            {"name": name, "solved": n < len(self.solved)} for n, name in enumerate(self.run.rules.modules)
        ]

    @property
    def unranked(self) -> Unranked | None:
        """Why the run has no place on the scoreboard. Only an adjustment is told before the solve."""
        if self.run.adjusted:
            return "adjusted"
        if self.run.status != "solved":
            return None
        if not is_ranked(self.run.rules):
            return "luck"
        if self.hints:
            return "hints"
        return "strikes" if self.run.strikes > MOST_STRIKES_TO_RANK else None

    def after(self, action: Deed, now: float) -> "RunRecord":
        """Raises NotNow for an operator's action that doesn't fit."""
        # A press is stamped with its first contact, which may fall just before the last change.
        now = max(now, self.run.countdown.since or now)
        run, hints, hint_step = self.run, self.hints, self.hint_step
        events: tuple[Event, ...]
        if isinstance(action, Unlock):
            events = (Unlocked(),)
        elif not isinstance(action, Hint):
            run, events = step(run, action, now)
        elif run.over:
            raise NotNow("the run is over")
        else:
            hints, hint_step = hints + 1, hint_step + 1
            events = (HintGiven(hint_step, hints),) if hint_step <= HINT_STEPS else ()
        if not events:
            return self
        moves = (*self.moves, Move(self.run.countdown.elapsed(now), action))
        entries = self.entries + _entries(events, self.opening, run, now, self.run)
        hint_step = hint_step if run.game is self.run.game else 0
        done = len(run.rules.modules) if run.status == "solved" else run.place
        end = ModuleEnd(moves[-1].elapsed, forced=not isinstance(action, Press))
        solved = self.solved[:done] + (end,) * (done - len(self.solved))
        return RunRecord(self.opening, run, entries, moves, hints, hint_step, solved)


def _entries(
    events: tuple[Event, ...], opening: Opening, run: Run, now: float, was: Run
) -> tuple[Entry, ...]:
    """Up to its solve, events belong to the module that was in play."""
    when = (opening.id, run.countdown.shown(now), run.countdown.elapsed(now))
    earlier = next((n for n, event in enumerate(events, 1) if isinstance(event, ModuleSolved)), 0)
    cost = was.countdown.shown(now) - run.countdown.shown(now)
    return tuple(
        Entry(event, *when, (was if n < earlier else run).game.name, cost if isinstance(event, Strike) else 0)
        for n, event in enumerate(events)
    )
