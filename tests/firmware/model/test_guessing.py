import random
from dataclasses import replace

import pytest

from colocube_engine import best_presses
from colocube_engine.actions import Press
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import Opening, RunRecord
from colocube_firmware.puzzle.odds.players import Learner, play
from tests.firmware import visitors


def begin(level, seed, **rules):
    return RunRecord.begin(Opening("id", 0, 1, level, replace(Config().rules(level), **rules), seed), 0.0)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("lockout", [0, 30])
def test_no_amount_of_luck_ranks_a_press_every_two_seconds(level, lockout):
    for seed in range(40):
        rng, record, now = random.Random(seed), begin(level, seed, strikes=None, strike_lockout=lockout), 0.0
        while not record.run.over:
            now += rng.choice([2, rng.uniform(0.3, 2)])
            lucky = best_presses(record.run) if rng.random() < 0.9 else ()
            half, second, *_ = rng.choice(lucky or [("back", rng.randrange(60))])
            record = record.after(Press(half, second), now)
        assert (record.run.status, record.unranked) == ("solved", "guessed")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("judging", [0.5, 40])
def test_a_team_that_thinks_is_ranked_even_if_it_judges_at_once(level, judging):
    for seed in range(40):
        rng, record, now = random.Random(seed), begin(level, seed, strikes=None, time=5999), 0.0
        while not record.run.over:
            now += judging if record.run.phase == "judge" else rng.uniform(15, 60)
            press, wait = visitors.choose(record.run, now, rng)
            record = record.after(press, now := now + wait)
        assert (record.run.status, record.unranked) == ("solved", None)


@pytest.mark.parametrize("level", ["lookup", "signal"])
def test_a_book_learned_by_trial_is_a_guess_however_long_each_press_waits(level):
    rules = replace(Config().rules(level), strikes=None, time=5999)
    solves = [one for seed in range(12) if (one := play(rules, Learner(True), seed)).run.status == "solved"]
    assert len(solves) >= 3
    assert sum(one.ranked for one in solves) <= len(solves) / 3


def test_a_team_that_mashes_and_then_reads_the_book_is_ranked():
    record, now = begin("lookup", 1, strikes=None), 0.0
    while record.run.strikes < 15:
        record = record.after(Press("back", 0), now := now + 0.5)
    while not record.run.over:
        record = record.after(Press(*best_presses(record.run)[0][:2]), now := now + 20)
    assert (record.run.status, record.unranked) == ("solved", None)
