"""Every transition of a run: (run, action, time) -> (run, events)."""

from collections.abc import Iterable
from dataclasses import replace

from colocube_engine import actions, events
from colocube_engine.colocuber import Winner, judge
from colocube_engine.countdown import Countdown
from colocube_engine.cubes import Cube
from colocube_engine.deck import Deck
from colocube_engine.message import HALVES, Half, named_cube, named_number, within_reach
from colocube_engine.rules import OPPONENT_WINS, Rules
from colocube_engine.state import Game, Position, Run

Step = tuple[Run, tuple[events.RunEvent, ...]]

CORRECT_HALVES: dict[Winner, tuple[Half, ...]] = {"player": ("back",), "opponent": ("front",), "tie": HALVES}


class NotNow(Exception):
    """An operator's action doesn't fit the run's state. A press never raises this."""


def start(rules: Rules, seed: int, now: float, deal: Iterable[Cube] = ()) -> Step:
    """Begin a run. The opponent plays the cubes of `deal` first, then random ones from the seed."""
    game, deck = _fresh_game(Deck(seed, tuple(deal)))
    run = Run(rules, deck, game, Countdown(rules.time, rules.speed(0), since=now))
    return run, (events.Started(rules), events.Dealt(game.opponent))


def step(run: Run, action: actions.Action, now: float) -> Step:
    """Apply an action. If time ran out before `now`, that is all that happens."""
    if run.status == "running" and run.countdown.shown(now) == 0:
        return _fail(run, "time", now)
    match action:
        case actions.Press() if run.status == "running":
            return _press(run, action, now)
        case actions.Press() | actions.Wait():
            return run, ()
        case actions.Solve() if run.status != "solved":
            return _end(replace(run, adjusted=True, status="solved"), now), (events.Solved(forced=True),)
        case actions.TakeBack() if run.over:
            raise NotNow("the run is over")
        case _ if run.over:
            raise NotNow(f"the run has already {'been solved' if run.status == 'solved' else 'failed'}")
        case actions.Pause(reason) if run.paused_by != reason:
            paused = replace(run, status="paused", paused_by=reason, countdown=run.countdown.stopped(now))
            return paused, (events.Paused(reason),)
        case actions.Resume() if run.status == "paused":
            resumed = replace(run, status="running", paused_by=None, countdown=run.countdown.started(now))
            return resumed, (events.Resumed(),)
        case actions.AddTime(seconds):
            return _add_time(run, seconds, now)
        case actions.SetStrikes(count):
            return _set_strikes(run, count, now)
        case actions.TakeBack():
            return _take_back(run, now)
        case actions.Fail(cause):
            return _fail(run, cause, now)
    raise NotNow(f"the run is already {run.status}")


def _press(run: Run, press: actions.Press, now: float) -> Step:
    player = run.game.player
    after, news = _judge(run, press, player, now) if player else _send_message(run, press, now)
    if after.game is run.game:
        return after, news
    return replace(after, before_press=Position(run.game, run.deck, run.strikes)), news


def _take_back(run: Run, now: float) -> Step:
    if (before := run.before_press) is None:
        raise NotNow("there is no press to take back")
    run = replace(run, game=before.game, deck=before.deck, before_press=None, adjusted=True)
    return _with_strikes(run, before.strikes, now), (events.TakenBack(),)


def _send_message(run: Run, press: actions.Press, now: float) -> Step:
    game, half, second = run.game, press.half, press.second
    cube = named_cube(game.opponent, half, second)
    if cube is None:
        return run, (events.Ignored(half, second, named_number(game.opponent, half, second), game),)
    if cube in game.played:
        return _strike(
            run, events.Strike("played_cube", run.strikes + 1, half, second, cube, None, game), now
        )
    named = replace(game, player=cube, played=(*game.played, cube))
    return replace(run, game=named), (events.Named(half, second, cube, game),)


def _judge(run: Run, press: actions.Press, player: Cube, now: float) -> Step:
    game = run.game
    verdict = judge(player, game.opponent, game.discard)
    won, lost = verdict.winner == "player", verdict.winner == "opponent"
    streak = game.streak + 1 if won else 0
    wrong = press.half not in CORRECT_HALVES[verdict.winner]
    if wrong or run.rules.forbids_streak(streak):
        cause: events.StrikeCause = "wrong_judgement" if wrong else "streak"
        strike = events.Strike(cause, run.strikes + 1, press.half, press.second, player, verdict, game)
        return _strike(run, strike, now)

    pile = (*game.pile, player) if won else (*game.pile, game.opponent) if lost else game.pile
    wins, losses = game.player_wins + won, game.opponent_wins + lost
    judged = events.Judged(press.half, verdict, wins, losses)
    if wins == run.rules.wins:
        final = Game(game.opponent, game.played, player, pile, wins, losses, streak)
        return _end(replace(run, game=final, status="solved"), now), (judged, events.Solved(forced=False))
    if losses == OPPONENT_WINS:
        return _after(judged, _new_game(run, "opponent_won"))

    drawn = run.deck.draw(game.played)
    if drawn is None or _leaves_nothing(drawn[0], game.played):
        return _after(judged, _new_game(run, "deck_spent"))
    opponent, deck = drawn
    game = Game(opponent, (*game.played, opponent), None, pile, wins, losses, streak)
    return replace(run, game=game, deck=deck), (judged, events.Dealt(opponent))


def _leaves_nothing(opponent: Cube, played: tuple[Cube, ...]) -> bool:
    return within_reach(opponent) <= {opponent, *played}


def _strike(run: Run, strike: events.Strike, now: float) -> Step:
    run, news = _new_game(_with_strikes(run, strike.strikes, now), "strike")
    return _after(strike, _fail(run, "strikes", now) if run.strikes >= run.rules.strikes else (run, news))


def _set_strikes(run: Run, count: int, now: float) -> Step:
    if not 0 <= count <= run.rules.strikes:
        raise NotNow(f"this run allows 0 to {run.rules.strikes} strikes")
    if count == run.strikes:
        return run, ()
    run = replace(_with_strikes(run, count, now), adjusted=True, before_press=None)
    return _after(
        events.StrikesSet(count), _fail(run, "strikes", now) if count == run.rules.strikes else (run, ())
    )


def _add_time(run: Run, seconds: float, now: float) -> Step:
    countdown = run.countdown.changed(now, add=seconds)
    added = events.TimeAdded(round(countdown.left - run.countdown.remaining(now), 3))
    if countdown.left == run.countdown.remaining(now):
        return run, ()
    run = replace(run, countdown=countdown, adjusted=True)
    return _after(added, _fail(run, "time", now) if countdown.shown(now) == 0 else (run, ()))


def _with_strikes(run: Run, strikes: int, now: float) -> Run:
    return replace(run, strikes=strikes, countdown=run.countdown.changed(now, speed=run.rules.speed(strikes)))


def _new_game(run: Run, reason: events.NewGameReason) -> Step:
    game, deck = _fresh_game(run.deck)
    return replace(run, game=game, deck=deck), (events.NewGame(reason), events.Dealt(game.opponent))


def _fresh_game(deck: Deck) -> tuple[Game, Deck]:
    drawn = deck.draw(())
    assert drawn  # nothing has been played
    return Game(drawn[0], (drawn[0],)), drawn[1]


def _fail(run: Run, cause: events.FailCause, now: float) -> Step:
    return _end(replace(run, status="failed"), now), (events.Failed(cause),)


def _end(run: Run, now: float) -> Run:
    return replace(run, paused_by=None, countdown=run.countdown.stopped(now))


def _after(event: events.RunEvent, following: Step) -> Step:
    return following[0], (event, *following[1])
