"""A run, from its start until it is reset."""

from collections.abc import Mapping
from math import ceil, inf

from colocube_engine import Half, Run, actions, events, safe_presses
from colocube_firmware.config import Config
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.kit import Showing
from colocube_firmware.kits.parts.marks import Marks
from colocube_firmware.model import faults
from colocube_firmware.model.commands import Reset, Resume
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.prop.activity import Activity, Scene, Stage, due, earliest
from colocube_firmware.prop.still_there import StillThere
from colocube_firmware.puzzle.pictures import (
    failed_picture,
    lockout_picture,
    next_module_picture,
    solved_picture,
    with_modules_left,
)
from colocube_firmware.puzzle.tension import cue_at, tense
from colocube_firmware.render.cues import Cue
from colocube_hardware.digits import Digits

RESET_HOLD_SECONDS = 2
_ABANDONED_SECONDS = 20
_SCROLL_SECONDS = 0.7
STILL_SECONDS = 1.2
"""Whoever presses while a module plays gets their turn only after leaving the buttons for this long."""
_ADMIRE_SECONDS = 4  # so that the team that is still hammering sees its own result


def may_skip(config: Config, status: str) -> bool:
    """The next player need not wait for a result to go by itself, unless it holds a reward."""
    holds_reward = status == "solved" and (config.lock.pin is not None or bool(config.theme.reveal))
    return status in ("solved", "failed") and bool(config.prop.resets_after) and not holds_reward


class Puzzle(Activity):
    name = "puzzle"
    _shown: int | None = None
    _ended_at: float | None = None
    _waiting_since = 0.0
    _still_at = -inf

    def __init__(self, stage: Stage, now: float) -> None:
        super().__init__(stage, now)
        self._still_there = StillThere(stage)
        for module in self._record.run.rules.modules:
            kit_of(module)  # now, so that no press has to wait for an import

    def starts_clock(self) -> bool:
        return self._record.run.paused_by == "power"

    def counts_haste(self, half: Half, now: float) -> bool:
        run = self._record.run
        return run.status == "running" and run.game.takes_haste

    def press(self, half: Half, second: int | None, now: float) -> None:
        run = self._record.run
        if run.paused_by == "power":
            self.stage.do(Resume(), now)
            self.stage.play(Cue.PRESS, now)
        elif self._still_there.answer() and not any(
            (o.half, o.second) == (half, second) for o in safe_presses(run)
        ):
            self.stage.play(Cue.PRESS, now)  # it only says that somebody is still here
        elif self._may_skip(now):
            self.stage.play(Cue.PRESS, now)
            self.stage.do(Reset(), now)
        elif run.game.patience and (run.deaf_for(now) or self._held(now)):
            # Or the rest of a hammering, or of an answer begun too soon, would be taken for its start.
            self._still_at = now + STILL_SECONDS
        elif second is not None:
            self.stage.act(actions.Press(half, second), now)

    def hold(self, seconds: int, now: float) -> None:
        prop = self.stage.config.prop
        if (
            seconds == RESET_HOLD_SECONDS
            and self._record.run.over
            and prop.reset_on_hold
            and not prop.keeps_result
        ):
            self.stage.do(Reset(), now)

    def tick(self, now: float) -> None:
        if self._record.run.lapsed_at(now) is not None:
            self.stage.act(actions.Wait(), now)
        run = self._record.run
        shown = run.countdown.shown(now)
        if self._shown == shown + 1 and run.status == "running":
            ticks = self.stage.controls.ticks
            if (
                cue := cue_at(shown, ticks)
                if self.stage.config.theme.tension
                else Cue.TICK
                if ticks
                else None
            ):
                self.stage.play(cue, now)
        self._shown = shown
        if run.over and self._ended_at is None:
            self._ended_at = now
        if run.paused_by not in (None, "power") or run.lockout(now):
            self._waiting_since = now  # players who can't play have not walked away

        leaves_at = self._leaves_at()
        self._still_there.tick(None if run.over else leaves_at, now)
        if leaves_at is None:
            return
        if run.over and due(now, leaves_at):
            self.stage.do(Reset(), now)
        elif due(now, leaves_at):
            self.stage.act(actions.Fail("abandoned"), now)
            self._ended_at = now

    def scene(self, now: float) -> Scene:
        run = self._record.run
        shown = run.countdown.shown(now)
        until = earliest(
            run.countdown.next_turn(now), self._leaves_at(), self._still_at if self._held(now) else None
        )
        picture, changes_in, tone = self._view(run, now)
        if run.status == "running" and changes_in is not None:
            until = earliest(until, now + changes_in)
        if len(run.rules.modules) > 1 and not run.over:
            picture = with_modules_left(picture, len(run.rules.modules) - run.place)
        if run.status != "running" or self.stage.controls.muted:
            tone = None
        code, scrolls_at = self._revealed(now)
        digits = Digits.clock(shown, dots=min(run.strikes, 4))
        return self._still_there.over(
            Scene(picture, digits, earliest(until, scrolls_at), shown, tone, secret=code)
        )

    def view(self) -> Mapping[str, int] | None:
        left = self._still_there.seconds_left
        return None if left is None else {"gives_up_in": left}

    def _revealed(self, now: float) -> tuple[Digits | None, float | None]:
        """The owner's code after a solve, and when it next moves: a long one scrolls."""
        code = self.stage.config.theme.reveal
        if not code or self._record.run.status != "solved":
            return None, None
        if len(code) <= 4:
            return Digits.text(f"{code.upper():>4}"), None
        since = now if self._ended_at is None else self._ended_at
        step, ribbon = int((now - since + 1e-6) // _SCROLL_SECONDS), f"    {code.upper()}   "
        place = step % (len(code) + 4)
        return Digits.text(ribbon[place : place + 4]), since + (step + 1) * _SCROLL_SECONDS

    def _held(self, now: float) -> bool:
        return not due(now, self._still_at)

    def _may_skip(self, now: float) -> bool:
        record, ended_at = self._record, self._ended_at
        admired = ended_at is not None and due(now, ended_at + _ADMIRE_SECONDS)
        return admired and may_skip(self.stage.config, record.run.status)

    @property
    def _record(self) -> RunRecord:
        assert self.stage.record  # the prop goes back to Idle when it drops the record
        return self.stage.record

    def _leaves_at(self) -> float | None:
        prop = self.stage.config.prop
        if self._ended_at is not None:
            abandoned = self._record.ending == events.Failed("abandoned")
            wait = prop.return_after or (_ABANDONED_SECONDS if abandoned else None)
            return self._ended_at + wait if wait and not prop.keeps_result else None
        if not prop.abandon_after:
            return None
        gives_up_at = max(self.pressed_at, self._waiting_since) + prop.abandon_after
        # A warning would hide the team's last cube, and the countdown ends the run anyway.
        return None if gives_up_at >= (self._record.run.countdown.time_at(0) or inf) - 1 else gives_up_at

    def _view(self, run: Run, now: float) -> tuple[bytes, float | None, float | None]:
        """The picture, the seconds of running clock until it changes, and the module's own tone."""
        config, look, running = self.stage.config, self.stage.look, run.status == "running"
        if run.over:
            return solved_picture(look) if run.status == "solved" else failed_picture(look), None, None
        if running and (lockout := run.lockout(now)):
            seconds = ceil(lockout)
            return lockout_picture(seconds, run.rules.lockout(run.strikes), look), lockout - seconds + 1, None
        if running and (changeover := run.changeover(now)):
            return next_module_picture(run.game.name, look), changeover, None
        marks = Marks(
            run.strikes, not running, faults.visible(self.stage.faults), counted=len(run.rules.modules) > 1
        )
        aids = config.aids(self._record.opening.level)
        showing = Showing(run.rules, look, marks, aids, run.on_show_for(now), self._held(now))
        picture, until, tone = kit_of(run.game.name).pictures.draw(run.game, showing)
        if running and config.theme.tension:
            picture = tense(picture, run.countdown.shown(now), look)
        return picture, None if until is None else until - showing.seconds, tone


ACTIVITY = Puzzle
