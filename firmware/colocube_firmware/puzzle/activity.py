"""A run of Uncolored Cube, from its start until it is reset."""

from math import ceil

from colocube_engine import Half, Run, actions
from colocube_firmware.model import faults
from colocube_firmware.model.commands import Reset, Resume
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.prop.activity import Activity, Scene, due, earliest
from colocube_firmware.puzzle.pictures import (
    LOCKOUT_STEPS,
    Aids,
    Marks,
    Progress,
    cube_picture,
    failed_picture,
    lockout_picture,
    solved_picture,
)
from colocube_firmware.render.cues import Cue
from colocube_hardware.digits import Digits

RESET_HOLD_SECONDS = 2


class Puzzle(Activity):
    name = "puzzle"
    _shown: int | None = None
    _ended_at: float | None = None
    _waiting_since = 0.0

    def press(self, half: Half, second: int | None, now: float) -> None:
        run = self._attempt.run
        if run.paused_by == "power":
            self.stage.do(Resume(), now)
            self.stage.play(Cue.PRESS, now)
        elif second is not None:
            self.stage.act(actions.Press(half, second), now)

    def hold(self, seconds: int, now: float) -> None:
        # The press that ended the run can't be the start of the hold that resets it.
        began_after_end = self._ended_at is not None and self.pressed_at >= self._ended_at
        prop = self.stage.config.prop
        if seconds == RESET_HOLD_SECONDS and began_after_end and prop.reset_on_hold and not prop.keeps_result:
            self.stage.do(Reset(), now)

    def tick(self, now: float) -> None:
        run = self._attempt.run
        shown = run.countdown.shown(now)
        if self._shown == shown + 1 and run.status == "running" and self.stage.controls.ticks:
            self.stage.play(Cue.TICK, now)
        self._shown = shown
        if run.over and self._ended_at is None:
            self._ended_at = now
        if run.paused_by not in (None, "power") or run.lockout(now):
            self._waiting_since = now  # players who can't play have not walked away

        if (leaves_at := self._leaves_at()) is not None and due(now, leaves_at):
            if not run.over:
                self.stage.act(actions.Fail("abandoned"), now)
            self.stage.do(Reset(), now)

    def scene(self, now: float) -> Scene:
        run = self._attempt.run
        shown = run.countdown.shown(now)
        until = earliest(run.countdown.next_turn(now), self._leaves_at())
        picture = self._picture(run)
        if run.status == "running" and (lockout := run.lockout(now)):
            step = run.rules.strike_lockout / LOCKOUT_STEPS
            steps_left = max(1, ceil(lockout / step - 1e-4))
            picture = lockout_picture(steps_left, self.stage.look)
            until = earliest(until, now + lockout - (steps_left - 1) * step)
        return Scene(picture, Digits.clock(shown, dots=min(run.strikes, 4)), until, shown)

    @property
    def _attempt(self) -> RunRecord:
        assert self.stage.record  # the prop goes back to Idle when it drops the record
        return self.stage.record

    def _leaves_at(self) -> float | None:
        prop = self.stage.config.prop
        if self._ended_at is not None:
            return self._ended_at + prop.return_after if prop.return_after else None
        return max(self.pressed_at, self._waiting_since) + prop.abandon_after if prop.abandon_after else None

    def _picture(self, run: Run) -> bytes:
        stage, game = self.stage, run.game
        if run.cube is None:
            return solved_picture(stage.look) if run.status == "solved" else failed_picture(stage.look)
        aids = None
        if stage.config.aids(self._attempt.opening.level):
            aids = Aids(
                "player" if game.player else "opponent", game.player_wins, game.opponent_wins, game.discard
            )
        progress = Progress(game.streak, run.rules.wins, bool(game.player)) if run.rules.has_book else None
        marks = Marks(run.strikes, run.status == "paused", faults.visible(stage.faults), aids, progress)
        return cube_picture(run.cube, stage.look, marks)


ACTIVITY = Puzzle
