"""The small changes to a run that presses and operators share."""

from dataclasses import replace

from colocube_engine import events
from colocube_engine.state import Penalty, Run

Step = tuple[Run, tuple[events.RunEvent, ...]]


def with_strikes(run: Run, strikes: int, now: float) -> Run:
    speed = 1.0 if run.follows else run.rules.speed(strikes)
    locked_until = (
        run.locked_until if strikes >= run.strikes else min(run.locked_until, run.countdown.elapsed(now))
    )
    countdown = run.countdown.changed(now, speed=speed)
    penalties = run.penalties[:strikes] + (Penalty(countdown.spent),) * (strikes - len(run.penalties))
    return replace(run, strikes=strikes, countdown=countdown, locked_until=locked_until, penalties=penalties)


def shown_afresh(run: Run, elapsed: float) -> Run:
    return replace(run, game=run.game.afresh(), moved_at=elapsed) if run.game.patience else run


def fail(run: Run, cause: events.FailCause, now: float) -> Step:
    return end(replace(run, status="failed"), now), (events.Failed(cause),)


def end(run: Run, now: float) -> Run:
    return replace(run, paused_by=None, countdown=run.countdown.stopped(now))


def after(event: events.RunEvent, following: Step) -> Step:
    return following[0], (event, *following[1])
