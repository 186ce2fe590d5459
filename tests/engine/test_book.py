import json
import random
from collections import Counter
from pathlib import Path

import pytest

from colocube_engine import (
    CUBES,
    Cube,
    Rules,
    book_mark,
    events,
    judge,
    lookup_book,
    options,
    signal_book,
    soonest,
    start,
    step,
)
from colocube_engine.actions import Press, TakeBack
from colocube_engine.message import messages, within_reach

SEEDS = [0, 1, 41, 2**53 - 1, *random.Random(0).sample(range(2**53), 20)]
LOOKUP = Rules(modules=("lookup",), wins=3, book=41)
SIGNAL = Rules(modules=("signal",), wins=2, book=41)
B5 = Cube.parse("B5")


def printed(seed):
    return {
        "mark": book_mark(seed),
        "lookup": " ".join(f"{half[0]}{digit}" for half, digit in lookup_book(seed).values()),
        "signal": " ".join(map(str, signal_book(seed).values())),
    }


def test_books_that_owners_have_printed_never_change():
    books = json.loads(Path(__file__).with_name("printed_books.json").read_text())
    assert {seed: printed(int(seed)) for seed in books} == books


@pytest.mark.parametrize("seed", SEEDS)
def test_the_books_are_even(seed):
    assert list(Counter(lookup_book(seed).values()).values()) == [4] * 20
    answers = signal_book(seed)
    assert all(answers[cube] in within_reach(cube) - {cube} for cube in CUBES)
    assert Counter(judge(answers[cube], cube).winner for cube in CUBES) == {"player": 40, "opponent": 40}
    presses = Counter(
        (h, s) for cube in CUBES for h, s, named in messages(cube.number) if named == answers[cube]
    )
    assert max(presses.values()) <= 3


@pytest.mark.sweep
def test_each_seed_has_a_book_and_a_mark_of_its_own():
    for part in ("mark", "lookup", "signal"):
        assert len({printed(seed)[part] for seed in SEEDS}) == len(SEEDS)


def right(run):
    return next(Press(o.half, o.second) for o in options(run.game, run.rules) if o.outcome == "win")


def wrong(run):
    return next(Press(o.half, o.second) for o in options(run.game, run.rules) if o.outcome == "strike")


def play(rules, *moves, seed=0):
    run, news = start(rules, seed, 0.0, [B5])
    for move in moves:
        run, news = step(run, move(run), 1.0)
    return run, news


def test_lookup_takes_the_books_button_at_any_second_with_its_digit():
    half, digit = lookup_book(41)[B5]
    run, _ = play(LOOKUP)
    for option in options(run.game, LOOKUP):
        fits = (option.half, option.second % 10) == (half, digit)
        first = step(run, Press(option.half, option.second), 1.0)[1][0]
        assert (type(first), option.outcome) == (
            (events.Matched, "win") if fits else (events.Strike, "strike")
        )


def test_signal_takes_only_the_books_cube_and_ignores_a_number_out_of_range():
    run, _ = play(SIGNAL)
    for half, second, cube, outcome in options(run.game, SIGNAL):
        expected = events.Named if cube == signal_book(41)[B5] else events.Strike if cube else events.Ignored
        assert type(step(run, Press(half, second), 1.0)[1][0]) is expected
        assert outcome == {events.Named: "win", events.Strike: "strike", events.Ignored: "ignored"}[expected]


@pytest.mark.parametrize(("rules", "presses"), [(LOOKUP, 3), (SIGNAL, 4)])
def test_right_answers_must_come_in_a_row(rules, presses):
    assert play(rules, *[right] * presses)[0].status == "solved"
    for before in range(presses):
        shown = play(rules, *[right] * before)[0].game.opponent
        run, news = play(rules, *[right] * before, wrong)
        judging = rules is SIGNAL and before % 2
        assert news[0].cause == ("wrong_judgement" if judging else "wrong_press")
        assert (run.strikes, run.game.streak, run.phase) == (1, 0, "message")
        assert run.game.opponent != shown
        assert play(rules, *[right] * before, wrong, *[right] * (presses - 1))[0].status == "running"


@pytest.mark.parametrize("rules", [LOOKUP, SIGNAL])
def test_the_solver_needs_no_strike_and_meets_no_cube_twice(rules):
    for seed in range(200):
        (run, _), now = start(rules, seed, 0.0), 0.0
        while advice := soonest(run, now, lead=0.5):
            now += advice.wait + 0.1
            run, _ = step(run, Press(advice.option.half, run.countdown.shown(now) % 60), now)
        assert (run.status, run.strikes, "pile" in run.game.public) == ("solved", 0, False)
        assert len(set(run.game.played)) == rules.wins


def test_a_wrong_press_is_taken_back_with_the_count_that_it_cost():
    before, _ = play(LOOKUP, right, right)
    run, _ = play(LOOKUP, right, right, wrong, lambda run: TakeBack())
    assert (run.game, run.strikes, run.adjusted) == (before.game, 0, True)
