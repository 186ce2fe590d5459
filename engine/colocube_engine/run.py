"""Every transition of a run: (run, action, time) -> (run, events). What a press does is in `presses`."""

from collections.abc import Iterable
from dataclasses import replace

from colocube_engine import actions, events, presses
from colocube_engine.countdown import Countdown
from colocube_engine.cubes import Cube
from colocube_engine.deck import Deck
from colocube_engine.modules import module_named
from colocube_engine.rules import MAX_STRIKES, MAX_TIME, Rules
from colocube_engine.state import Run
from colocube_engine.transitions import Step, after, end, fail, shown_afresh, with_strikes

LARGEST_GAP = 10.0
"""Further than this from the room's clock, the countdown jumps: closing the gap would take minutes."""
LEAST_TO_REVIVE = 120.0


class NotNow(Exception):
    """An operator's action doesn't fit the run's state. A press never raises this."""

    def __init__(self, wording: str, /, **facts: object) -> None:
        super().__init__(wording.format_map(facts) if facts else wording)
        self.wording, self.facts = wording, facts


def start(rules: Rules, seed: int, now: float, deal: Iterable[Cube] = (), given: Iterable[str] = ()) -> Step:
    """Begin a run. The cubes of `deal` are drawn first, then random ones from the seed."""
    first, *_ = [module_named(name) for name in rules.modules]  # an unknown one raises now, not in mid-run
    game, deck, dealt, _, _ = first.deal(rules, Deck(seed, tuple(deal), given=tuple(given)))
    run = Run(rules, deck, game, Countdown(rules.time, rules.speed(0), since=now))
    return run, (events.Started(rules), *dealt)


def step(run: Run, action: actions.Action, now: float) -> Step:
    """Apply an action. If time ran out before `now`, that is all that happens."""
    if run.status == "running" and run.countdown.shown(now) == 0:
        return fail(run, "time", now)
    if (lapsed_at := run.lapsed_at(now)) is not None:
        return after(events.ShownAgain(), step(shown_afresh(run, lapsed_at), action, now))
    match action:
        case actions.Press() if run.status == "running" and not run.deaf_for(now):
            return presses.press(run, action, now)
        case actions.Press() | actions.Wait():
            return run, ()
        case actions.Solve() if run.status != "solved":
            return end(replace(run, adjusted=True, status="solved"), now), (events.Solved(forced=True),)
        case actions.Revive(seconds):
            return _revive(run, seconds, now)
        case actions.TakeBack() if run.over:
            raise NotNow("the run is over")
        case _ if run.status == "solved":
            raise NotNow("the run has already been solved")
        case _ if run.over:
            raise NotNow("the run has already failed")
        case actions.Pause(reason) if run.paused_by != reason:
            run = shown_afresh(run, run.countdown.elapsed(now))
            paused = replace(run, status="paused", paused_by=reason, countdown=run.countdown.stopped(now))
            return replace(paused, adjusted=run.adjusted or reason == "menu"), (events.Paused(reason),)
        case actions.Resume() if run.status == "paused":
            resumed = replace(run, status="running", paused_by=None, countdown=run.countdown.started(now))
            return resumed, (events.Resumed(),)
        case actions.AddTime(seconds):
            return _add_time(run, seconds, now)
        case actions.SetStrikes(count):
            return _set_strikes(run, count, now)
        case actions.Forgive():
            return _forgive(run, now)
        case actions.TakeBack():
            return _take_back(run, now)
        case actions.FollowClock(seconds):
            return _follow(run, seconds, now)
        case actions.SolveModule():
            return presses.module_solved(replace(run, adjusted=True, before_press=None), now, forced=True)
        case actions.Fail(cause):
            return fail(run, cause, now)
    raise NotNow("the run is already paused") if run.paused_by else NotNow("the run is already running")


def _take_back(run: Run, now: float) -> Step:
    if (before := run.before_press) is None:
        raise NotNow("there is no press to take back")
    run = replace(run, game=before.game.afresh(), place=before.place, deck=before.deck)
    run = replace(run, opens_at=0.0, moved_at=run.countdown.elapsed(now), before_press=None, adjusted=True)
    run = replace(
        run, countdown=run.countdown.changed(now, add=before.time_lost), offset=run.offset + before.time_lost
    )
    return with_strikes(run, before.strikes, now), (events.TakenBack(),)


def _forgive(run: Run, now: float) -> Step:
    """The part of a wait that is over stays spent, so that the countdown stays the room's."""
    if not run.strikes:
        raise NotNow("there is no strike to forgive")
    penalty = run.penalties[-1]
    eased, news = _set_strikes(run, run.strikes - 1, now)
    faster_by = max(0.0, run.countdown.speed - eased.countdown.speed)
    owed = penalty.time_lost + faster_by * (eased.countdown.spent - penalty.since)
    countdown = eased.countdown.changed(now, add=owed)
    returned = round(countdown.left - eased.countdown.left, 3)
    run = replace(eased, countdown=countdown, offset=run.offset + penalty.time_lost)
    return run, (*news, events.TimeAdded(returned)) if returned else news


def _set_strikes(run: Run, count: int, now: float) -> Step:
    if not 0 <= count <= (most := run.rules.strikes or max(MAX_STRIKES, run.strikes)):
        raise NotNow("this run allows 0 to {most} strikes", most=most)
    if count == run.strikes:
        return run, ()
    run = replace(with_strikes(run, count, now), adjusted=True, before_press=None)
    return after(
        events.StrikesSet(count), fail(run, "strikes", now) if run.rules.ends_run(count) else (run, ())
    )


def _add_time(run: Run, seconds: float, now: float) -> Step:
    changed = _with_time(run, seconds, now)
    if not (added := changed.countdown.left - run.countdown.remaining(now)):
        return run, ()
    return after(events.TimeAdded(round(added, 3)), _unless_time_is_up(changed, now))


def _follow(run: Run, seconds: float, now: float) -> Step:
    # A clock that stands at 0 may be the last booking's, and it doesn't end an operator's gift of time.
    if seconds == 0 and (not run.follows or run.offset > 0):
        return run, ()
    countdown, wanted = run.countdown.changed(now, speed=1.0), max(seconds + run.offset, 0.0)
    out_of_reach = wanted > MAX_TIME or (wanted == 0 and run.status == "paused")
    gap = countdown.gap if out_of_reach else countdown.left - wanted
    if abs(gap) > LARGEST_GAP:
        jump, countdown = -gap, replace(countdown.changed(now, add=-gap), gap=0.0)
    elif abs(gap - countdown.gap) >= 1 and run.status == "running":  # a room's clock shows whole seconds
        jump, countdown = 0.0, replace(countdown, gap=gap)
    elif run.follows:
        return run, ()
    else:
        jump = 0.0
    run = replace(run, countdown=countdown, follows=True)
    return after(events.ClockFollowed(round(jump, 3)), _unless_time_is_up(run, now))


def _revive(run: Run, seconds: float | None, now: float) -> Step:
    if run.status != "failed":
        raise NotNow("only a failed run can be revived")
    left, strikes = run.countdown.left, run.strikes - run.rules.ends_run(run.strikes)
    run = _with_time(run, (seconds or max(left, LEAST_TO_REVIVE)) - left, now)
    run = replace(with_strikes(run, strikes, now), status="paused", paused_by="operator", locked_until=0.0)
    news = (events.Revived(strikes), *run.untold, events.Paused("operator"))
    return shown_afresh(replace(run, untold=()), run.countdown.elapsed(now)), news


def _with_time(run: Run, seconds: float, now: float) -> Run:
    countdown = run.countdown.changed(now, add=seconds)
    added = countdown.left - run.countdown.remaining(now)
    return replace(run, countdown=countdown, adjusted=True, offset=run.offset + added * run.follows)


def _unless_time_is_up(run: Run, now: float) -> Step:
    return (run, ()) if run.countdown.shown(now) else fail(run, "time", now)
