"""The small changes to a run that presses and operators share."""

from collections.abc import Collection
from dataclasses import replace

from colocube_engine import events
from colocube_engine.cubes import Cube
from colocube_engine.deck import Deck
from colocube_engine.state import Game, Penalty, Run

Step = tuple[Run, tuple[events.RunEvent, ...]]


def fresh_game(deck: Deck, but: Collection[Cube] = ()) -> tuple[Game, Deck]:
    drawn = deck.draw(but)
    assert drawn  # nothing has been played
    return Game(drawn[0], (drawn[0],)), drawn[1]


def with_strikes(run: Run, strikes: int, now: float) -> Run:
    speed = 1.0 if run.follows else run.rules.speed(strikes)
    locked_until = run.locked_until if strikes >= run.strikes else 0.0
    countdown = run.countdown.changed(now, speed=speed)
    penalties = run.penalties[:strikes] + (Penalty(countdown.spent),) * (strikes - len(run.penalties))
    return replace(run, strikes=strikes, countdown=countdown, locked_until=locked_until, penalties=penalties)


def fail(run: Run, cause: events.FailCause, now: float) -> Step:
    return end(replace(run, status="failed"), now), (events.Failed(cause),)


def end(run: Run, now: float) -> Run:
    return replace(run, paused_by=None, countdown=run.countdown.stopped(now))


def after(event: events.RunEvent, following: Step) -> Step:
    return following[0], (event, *following[1])
