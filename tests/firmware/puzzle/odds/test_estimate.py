"""The quick estimates, against whole runs on the real engine."""

from dataclasses import replace
from functools import partial
from math import sqrt
from statistics import mean, median

import pytest

from colocube_engine import CUBES, named_cube, signal_book
from colocube_engine.words import LANGUAGES
from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LADDER
from colocube_firmware.puzzle.odds.estimate import card_odds, odds, report
from colocube_firmware.puzzle.odds.guesses import guesses
from colocube_firmware.puzzle.odds.learning import EDGE, learner_odds
from colocube_firmware.puzzle.odds.players import Learner, Masher, OneSecond, Team, play

CONVENTION = parse_config('preset = "convention"')


def solves(rules, player, runs):
    played = (play(rules, player(), seed).run for seed in range(runs))
    return [run.countdown.spent for run in played if run.status == "solved"]


def agrees(estimate, solved, runs):
    """Within two standard errors of the real sample, and a little for the estimate's own."""
    return abs(estimate - len(solved) / runs) < 2 * sqrt(estimate * (1 - estimate) / runs) + 0.04


@pytest.mark.parametrize(
    ("level", "settings"),
    [
        ("lookup", {"time": 150, "strikes": None, "strike_lockout": 30}),
        ("signal", {"strike_time": 200}),
        ("middle", {"time": 400}),
    ],
)
def test_the_teams_figures(level, settings):
    rules = replace(CONVENTION.rules(level), **settings)
    solved, estimate = solves(rules, Team, 120), odds(rules)
    assert 0.5 < estimate.team < 0.85
    assert agrees(estimate.team, solved, 120)
    assert estimate.median == pytest.approx(median(solved), rel=0.08)


@pytest.mark.parametrize(
    ("level", "settings", "fixed"),
    [
        ("taster", {"strikes": 2}, None),
        ("middle", {"strikes": None, "strike_lockout": 90}, None),
        ("full", {"strikes": None, "strike_time": 90}, None),
        ("taster", {"time": 100}, ("back", 35)),
        ("middle", {}, ("back", 35)),
    ],
)
def test_luck_at_the_card_game(level, settings, fixed):
    rules = replace(CONVENTION.rules(level), **settings)
    player = partial(OneSecond, *fixed) if fixed else partial(Masher, "back")
    assert agrees(card_odds(rules, fixed), solves(rules, player, 150), 150)


@pytest.mark.parametrize(
    ("level", "settings", "patient"),
    [("lookup", {"time": 1500, "strike_lockout": 5}, False), ("signal", {"time": 5999}, True)],
)
def test_learning_a_book_by_trial(level, settings, patient):
    rules = replace(CONVENTION.rules(level), strikes=None, **settings)
    estimate = learner_odds(rules, patient)
    assert 0.25 < estimate < 0.75
    assert agrees(estimate, solves(rules, partial(Learner, patient), 30), 30)


def test_three_tries_at_lookup_are_three_in_eight_thousand():
    assert odds(CONVENTION.rules("lookup")).blind == pytest.approx(3 / 8000, rel=0.02)


def test_the_likeliest_answer_has_the_edge_that_is_assumed():
    first = {cube: named_cube(cube, *guesses("signal", cube)[0]) for cube in CUBES}
    hits = mean(signal_book(seed)[cube] == first[cube] for seed in range(30) for cube in CUBES)
    assert hits == pytest.approx(EDGE * mean(1 / len(guesses("signal", cube)) for cube in CUBES), rel=0.2)


@pytest.mark.parametrize(("level", "team", "minutes"), [("lookup", 0.9, (1, 2)), ("signal", 0.85, (3, 5))])
def test_the_book_levels_need_the_book_and_suit_a_newcomer(level, team, minutes):
    estimate = odds(CONVENTION.rules(level))
    assert estimate.blind <= 0.005
    assert estimate.team >= team
    assert minutes[0] <= estimate.median / 60 <= minutes[1]


def test_the_report_warns_of_practice_levels_and_of_strikes_that_cost_nothing():
    assert [item["level"] for item in report(CONVENTION, LADDER) if item["warning"]] == ["taster", "middle"]
    free = parse_config('[prop]\nlevel = "lookup"\n[game]\nstrikes = "off"\ntime = "99:00"')
    (item,) = report(free)
    assert item["text"]["en"].startswith("Guessing without the code book solves over 99% of runs.")
    assert len({item["warning"][language] for language in LANGUAGES}) == 2
    costly = replace(free, game=replace(free.game, strike_time=300))
    assert report(costly)[0]["warning"] is None


def test_a_time_too_short_for_anyone():
    (item,) = report(parse_config('[prop]\nlevel = "signal"\n[game]\ntime = "1s"'))
    assert (item["team"], item["median"]) == (0, None)
    assert item["text"]["en"].endswith("under 0.1% of runs. No simulated team solves it in the time allowed.")
