"""The quick estimates, against whole runs on the real engine."""

from dataclasses import replace
from functools import partial
from math import sqrt
from statistics import median

import pytest

from colocube_engine import Rules
from colocube_firmware.common.words import say
from colocube_firmware.config import parse_config
from colocube_firmware.kits.uncolored import odds as uncolored
from colocube_firmware.model.luck import blind_odds
from colocube_firmware.puzzle.odds.estimate import odds, report
from tests.firmware.puzzle.odds.players import Counter, Learner, Planner, Team, play
from tests.firmware.puzzle.odds.search import Position, best_plans
from tests.sweeps import sampled

ROOM = parse_config('preset = "escape-room"')
CONVENTION = parse_config('preset = "convention"')


def solves(rules, player, runs):
    played = (play(rules, player(), seed) for seed in range(runs))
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
        ("signal", {"modules": ("lookup", "signal"), "time": 450}),
    ],
)
def test_the_teams_figures(level, settings):
    rules = replace(CONVENTION.rules(level), **settings)
    solved, estimate = solves(rules, Team, 120), odds(rules)
    assert 0.5 < estimate.team < 0.85
    assert agrees(estimate.team, solved, 120)
    assert estimate.median == pytest.approx(median(solved), rel=0.08)


@pytest.mark.parametrize(("wins", "streak_rule"), uncolored.BEST_CHANCE)
def test_the_card_games_chances_are_just_above_the_best_blind_plan(wins, streak_rule):
    best = best_plans(wins, streak_rule)[Position()][0].chance
    assert best + 0.02 <= uncolored.BEST_CHANCE[wins, streak_rule] < best + 0.03


@pytest.mark.parametrize(("player", "least"), [(Counter, 0.11), (Planner, 0.45)])
@sampled("runs", [500, 2000])
def test_the_full_games_odds_cover_its_blind_players(player, least, runs):
    assert least < len(solves(Rules(), player, runs)) / runs < blind_odds(Rules())


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("level", "settings", "patient"),
    [("lookup", {"time": 5999, "strike_lockout": 20}, False), ("signal", {"time": 5999}, True)],
)
def test_learning_a_book_by_trial_stays_under_the_ceiling(level, settings, patient):
    rules = replace(CONVENTION.rules(level), strikes=None, **settings)
    assert 0.15 < len(solves(rules, partial(Learner, patient), 40)) / 40 <= blind_odds(rules)


@pytest.mark.sweep
def test_the_ceiling_is_close_where_a_learner_is_held_up_only_by_its_strikes():
    rules = replace(CONVENTION.rules("lookup"), wins=2, strikes=60, time=5999)
    assert agrees(blind_odds(rules), solves(rules, partial(Learner, False), 200), 200)


def test_the_ceiling_of_two_modules_counts_their_strikes_together():
    one = uncolored.BEST_CHANCE[3, True]
    both = Rules(modules=("uncolored", "uncolored"))
    assert blind_odds(both) == pytest.approx(one**2 * (1 + 2 * (1 - one) + 3 * (1 - one) ** 2))


def test_three_tries_at_lookup_are_little_more_than_three_in_eight_thousand():
    assert 1 < blind_odds(CONVENTION.rules("lookup")) / (3 / 8000) < 1.1


@pytest.mark.parametrize(("minutes", "most"), [(15, 0.005), (60, 0.02)])
def test_an_escape_room_stops_luck_and_lets_teams_through(minutes, most):
    rules = replace(ROOM.rules("lookup"), time=60 * minutes)
    assert odds(rules).blind <= most
    assert min(odds(rules).team, len(solves(rules, Team, 100)) / 100) >= 0.95


@pytest.mark.parametrize(("level", "team", "minutes"), [("lookup", 0.9, (1, 2)), ("signal", 0.85, (3, 5))])
def test_the_book_levels_need_the_book_and_suit_a_newcomer(level, team, minutes):
    estimate = odds(CONVENTION.rules(level))
    assert estimate.blind <= 0.005
    assert estimate.team >= team
    assert minutes[0] <= estimate.median / 60 <= minutes[1]


def test_the_report_tells_a_lucky_level_from_cheap_strikes():
    items = {
        item["level"]: item for item in report(CONVENTION, ("lookup", "signal", "full", "taster", "middle"))
    }
    assert [items[level]["ranked"] for level in ("lookup", "signal", "full", "middle")] == [
        True,
        True,
        False,
        False,
    ]
    assert [bool(items[level]["warning"]) for level in ("lookup", "signal", "full", "taster")] == [
        False,
        False,
        True,
        True,
    ]
    assert "whatever a strike costs" in items["full"]["warning"]
    assert items["full"]["text"].startswith("Guessing solves at most 53% of runs. That is too many")
    free = '[prop]\nlevel = "lookup"\n[game]\nstrikes = "off"\ntime = "99:00"\n'
    assert report(parse_config(free))[0]["warning"] is None
    (item,) = report(parse_config(free + 'strike_lockout = "1s"'))
    assert "Allow fewer strikes" in item["warning"]
    assert say(item["warning"], "ja") != item["warning"]


def test_a_time_too_short_for_anyone():
    (item,) = report(parse_config('[prop]\nlevel = "signal"\n[game]\ntime = "1s"'))
    assert (item["team"], item["median"]) == (0, None)
    assert item["text"].endswith("No simulated team solves it in the time allowed.")
