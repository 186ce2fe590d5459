"""What each press would do, and which one to make."""

from functools import cache, lru_cache
from math import inf
from typing import Literal, NamedTuple

from colocube_engine.book import lookup_book, signal_book
from colocube_engine.colocuber import Winner, judge
from colocube_engine.cubes import Color, Cube
from colocube_engine.message import HALVES, SECONDS, Half, messages
from colocube_engine.rounds import CORRECT_HALVES
from colocube_engine.rules import OPPONENT_WINS, Rules
from colocube_engine.state import Game, Run

Outcome = Literal["win", "lose", "tie", "ignored", "strike"]
_OUTCOMES: dict[Winner, Outcome] = {"player": "win", "opponent": "lose", "tie": "tie"}


class Option(NamedTuple):
    half: Half
    second: int
    cube: Cube | None
    outcome: Outcome
    """A message that leads to the forbidden straight win counts as a strike: no judgement escapes it.

    With a code book, "win" is the right press, whoever wins the round. In `lookup` no press names a cube.
    """


class Advice(NamedTuple):
    option: Option
    wait: float
    """Real seconds of running clock until the display turns to that second; 0 if it shows now."""
    shown: int
    """The whole reading of the display then, in seconds."""


def streak_threatens(game: Game, rules: Rules) -> bool:
    """Whether winning this round would be a strike."""
    return rules.forbids_streak(game.streak + 1)


@lru_cache(maxsize=8)
def options(game: Game, rules: Rules) -> tuple[Option, ...]:
    """All 120 presses: front at :00 to :59, then back."""
    if rules.puzzle == "lookup":
        code = lookup_book(rules.book)[game.opponent]
        return tuple(
            Option(h, s, None, "win" if code.fits(h, s) else "strike") for h in HALVES for s in SECONDS
        )
    if player := game.player:
        front, back = (_at_any_second(h, player, _judgement(game, rules, h, player)) for h in HALVES)
        return front + back
    if rules.has_book:
        answer = signal_book(rules.book)[game.opponent]
        return tuple(
            Option(half, s, cube, "ignored" if cube is None else "win" if cube == answer else "strike")
            for half, s, cube in messages(game.opponent.number)
        )
    played, forbidden = set(game.played), "win" if streak_threatens(game, rules) else None
    return tuple(
        o._replace(outcome="strike") if o.outcome == forbidden or o.cube in played else o
        for o in _duels(game.opponent, game.discard)
    )


def safe_presses(run: Run) -> tuple[Option, ...]:
    """The presses that play on without a strike."""
    if run.over:
        return ()
    return tuple(o for o in options(run.game, run.rules) if o.outcome in ("win", "lose", "tie"))


def best_presses(run: Run) -> tuple[Option, ...]:
    """The safe presses that help most: a win if one is allowed, else whatever keeps the score."""
    safe = safe_presses(run)
    losing_is_free = run.game.opponent_wins + 1 < OPPONENT_WINS
    wins = tuple(o for o in safe if o.outcome == "win")
    return wins or tuple(o for o in safe if o.outcome == "tie" or losing_is_free) or safe


def soonest(
    run: Run, now: float, among: tuple[Option, ...] | None = None, lead: float = 0.0
) -> Advice | None:
    """The first of `among` (by default the best presses) to come round, or None if time runs out first.

    `lead` is the notice that a player needs: a second that leaves the display sooner is passed over.
    """
    by_second = {o.second: o for o in (best_presses(run) if among is None else among)}
    countdown, lockout = run.countdown, run.lockout(now)
    for shown in range(countdown.shown(now), 0, -1) if by_second else ():
        if not (option := by_second.get(shown % 60)):
            continue
        leaves_in = inf if run.game.player else countdown.wait_until(shown - 1, now)
        if leaves_in > lockout + lead:
            return Advice(option, max(lockout, countdown.wait_until(shown, now)), shown)
    return None


_shared_option = cache(Option)


@cache
def _at_any_second(half: Half, player: Cube, outcome: Outcome) -> tuple[Option, ...]:
    return tuple(Option(half, second, player, outcome) for second in SECONDS)


@cache
def _duels(opponent: Cube, discard: Color | None) -> tuple[Option, ...]:
    """How each message's round would end. Judging took most of the solver's time; all 720 fit in 2 MB."""
    return tuple(
        _shared_option(half, s, cube, _OUTCOMES[judge(cube, opponent, discard).winner] if cube else "ignored")
        for half, s, cube in messages(opponent.number)
    )


def _judgement(game: Game, rules: Rules, half: Half, player: Cube) -> Outcome:
    winner = judge(player, game.opponent, game.discard).winner
    if half not in CORRECT_HALVES[winner] or (winner == "player" and streak_threatens(game, rules)):
        return "strike"
    return "win" if rules.has_book else _OUTCOMES[winner]
