"""What a press does, in each of the three puzzles."""

from dataclasses import replace

from colocube_engine import actions, events
from colocube_engine.book import lookup_book, signal_book
from colocube_engine.colocuber import Verdict, Winner, judge
from colocube_engine.cubes import CUBES, Cube
from colocube_engine.message import FEWEST_IN_REACH, HALVES, Half, named_cube, named_number, within_reach
from colocube_engine.rules import OPPONENT_WINS
from colocube_engine.state import Game, Penalty, Position, Run
from colocube_engine.transitions import Step, after, end, fail, fresh_game, with_strikes

CORRECT_HALVES: dict[Winner, tuple[Half, ...]] = {"player": ("back",), "opponent": ("front",), "tie": HALVES}
_REMEMBERED = len(CUBES) - 1  # so that a cube is always left to draw


def press(run: Run, press: actions.Press, now: float) -> Step:
    if run.rules.puzzle == "lookup":
        pressed, news = _look_up(run, press, now)
    elif player := run.game.player:
        pressed, news = _judge(run, press, player, now)
    else:
        pressed, news = _send_message(run, press, now)
    if pressed.game is run.game:
        return pressed, news
    before = Position(run.game, run.deck, run.strikes, run.offset - pressed.offset)
    return replace(pressed, before_press=before), news


def _look_up(run: Run, press: actions.Press, now: float) -> Step:
    game, half, second = run.game, press.half, press.second
    if not lookup_book(run.rules.book)[game.opponent].fits(half, second):
        return _strike(run, "wrong_press", press, game.opponent, None, now)
    return after(events.Matched(half, second, game.opponent, game.streak + 1), _count_one(run, now))


def _send_message(run: Run, press: actions.Press, now: float) -> Step:
    game, half, second = run.game, press.half, press.second
    cube = named_cube(game.opponent, half, second)
    if cube is None:
        return run, (events.Ignored(half, second, named_number(game.opponent, half, second), game),)
    if run.rules.has_book:
        if cube != signal_book(run.rules.book)[game.opponent]:
            return _strike(run, "wrong_press", press, cube, None, now)
    elif cube in game.played:
        return _strike(run, "played_cube", press, cube, None, now)
    named = replace(game, player=cube, played=game.played if run.rules.has_book else (*game.played, cube))
    return replace(run, game=named), (events.Named(half, second, cube, game),)


def _judge(run: Run, press: actions.Press, player: Cube, now: float) -> Step:
    game = run.game
    verdict = judge(player, game.opponent, game.discard)
    won, lost = verdict.winner == "player", verdict.winner == "opponent"
    streak = game.streak + 1 if won else 0
    if press.half not in CORRECT_HALVES[verdict.winner]:
        return _strike(run, "wrong_judgement", press, player, verdict, now)
    if run.rules.has_book:
        return after(events.Judged(press.half, verdict, game.streak + 1, 0), _count_one(run, now))
    if run.rules.forbids_streak(streak):
        return _strike(run, "streak", press, player, verdict, now)

    pile = (*game.pile, player) if won else (*game.pile, game.opponent) if lost else game.pile
    wins, losses = game.player_wins + won, game.opponent_wins + lost
    judged = events.Judged(press.half, verdict, wins, losses)
    if wins == run.rules.wins:
        final = Game(game.opponent, game.played, player, pile, wins, losses, streak)
        return end(replace(run, game=final, status="solved"), now), (judged, events.Solved(forced=False))
    if losses == OPPONENT_WINS:
        return after(judged, _new_game(run, "opponent_won"))

    drawn = run.deck.draw(game.played)
    if drawn is None or _leaves_nothing(drawn[0], game.played):
        return after(judged, _new_game(run, "deck_spent"))
    opponent, deck = drawn
    game = Game(opponent, (*game.played, opponent), None, pile, wins, losses, streak)
    return replace(run, game=game, deck=deck), (judged, events.Dealt(opponent))


def _leaves_nothing(opponent: Cube, played: tuple[Cube, ...]) -> bool:
    return 1 + len(played) >= FEWEST_IN_REACH and within_reach(opponent) <= {opponent, *played}


def _count_one(run: Run, now: float) -> Step:
    """One more right answer from the book."""
    game = replace(run.game, player_wins=run.game.streak + 1, streak=run.game.streak + 1)
    if game.streak == run.rules.wins:
        return end(replace(run, game=game, status="solved"), now), (events.Solved(forced=False),)
    drawn = run.deck.draw(game.played[-_REMEMBERED:])
    assert drawn
    game = replace(game, opponent=drawn[0], played=(*game.played, drawn[0]), player=None)
    return replace(run, game=game, deck=drawn[1]), (events.Dealt(game.opponent),)


def _strike(
    run: Run, cause: events.StrikeCause, press: actions.Press, cube: Cube, verdict: Verdict | None, now: float
) -> Step:
    strike = events.Strike(cause, run.strikes + 1, press.half, press.second, cube, verdict, run.game)
    run, news = _new_game(with_strikes(run, strike.strikes, now), "strike")
    if run.rules.ends_run(run.strikes):
        return after(strike, fail(run, "strikes", now))
    countdown = run.countdown.changed(now, add=-run.rules.strike_time)
    lost, wait = run.countdown.left - countdown.left, run.rules.lockout(run.strikes)
    run = replace(
        run,
        countdown=countdown,
        offset=run.offset - lost,
        locked_until=countdown.spent + wait if wait else 0.0,
        penalties=(*run.penalties[:-1], Penalty(countdown.spent, lost)),
    )
    return after(strike, (run, news) if countdown.shown(now) else fail(run, "time", now))


def _new_game(run: Run, reason: events.NewGameReason) -> Step:
    game, deck = fresh_game(run.deck, (run.game.opponent,) if run.rules.has_book else ())
    return replace(run, game=game, deck=deck), (events.NewGame(reason), events.Dealt(game.opponent))
