"""What a module's answer to a press does to the run: a move, a strike, or a solve."""

from dataclasses import replace

from colocube_engine import actions, events
from colocube_engine.module import Miss
from colocube_engine.modules import module_named
from colocube_engine.state import Penalty, Position, Run
from colocube_engine.transitions import Step, after, end, fail, with_strikes

CHANGEOVER = 3.0
"""Seconds between two modules, in which the hands that solved the one can't cost a strike in the next."""


def press(run: Run, press: actions.Press, now: float) -> Step:
    game, deck, news, solved, miss = run.game.press(press.half, press.second, run.rules, run.deck)
    if game is run.game and not (miss or solved):
        return run, news
    before = Position(run.game, run.place, run.deck, run.strikes)
    moved = replace(run, game=game, deck=deck, before_press=before, moved_at=run.countdown.elapsed(now))
    if miss:
        return _strike((moved, news), before, press, miss, now)
    if not solved:
        return moved, news
    moved, more = module_solved(moved, now, forced=False)
    return moved, news + more


def module_solved(run: Run, now: float, *, forced: bool) -> Step:
    """Go on to the next module. After the last, the run is solved."""
    modules, place = run.rules.modules, run.place + 1
    news = (events.ModuleSolved(forced),) if len(modules) > 1 else ()
    if place == len(modules):
        return end(replace(run, status="solved"), now), (*news, events.Solved(forced))
    game, deck, dealt, _, _ = module_named(modules[place]).deal(run.rules, run.deck.for_place(place))
    opens_at = run.countdown.elapsed(now) + CHANGEOVER
    return replace(run, game=game, deck=deck, place=place, opens_at=opens_at, locked_until=0.0), news + dealt


def _strike(moved: Step, before: Position, press: actions.Press, miss: Miss, now: float) -> Step:
    run, news = with_strikes(moved[0], before.strikes + 1, now), moved[1]
    cause, cube, verdict = miss
    strike = events.Strike(cause, run.strikes, press.half, press.second, cube, verdict, before.game)
    if run.rules.ends_run(run.strikes):
        return after(strike, fail(replace(run, untold=news), "strikes", now))
    countdown = run.countdown.changed(now, add=-run.rules.strike_time)
    lost, wait = run.countdown.left - countdown.left, run.rules.lockout(run.strikes)
    run = replace(
        run,
        countdown=countdown,
        offset=run.offset - lost,
        locked_until=countdown.spent + wait if wait else 0.0,
        penalties=(*run.penalties[:-1], Penalty(countdown.spent, lost)),
        before_press=replace(before, time_lost=lost),
    )
    if not countdown.shown(now):
        return after(strike, fail(replace(run, untold=news), "time", now))
    return after(strike, (run, news))
