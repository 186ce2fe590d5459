from collections import Counter

import pytest

from colocube_engine import CUBES, Cube, NotNow, Rules, events, options, safe_presses, soonest, start, step
from colocube_engine.actions import AddTime, Fail, Pause, Press, Resume, SetStrikes, Solve, Wait
from colocube_engine.deck import Deck
from colocube_engine.message import within_reach
from colocube_engine.rules import STEADY
from tests.sweeps import sampled


class Team:
    """A run and what has happened in it, with the clock standing wherever the test leaves it."""

    def __init__(self, rules=None, seed=1, deal=""):
        self.now = 0.0
        self.run, happened = start(rules or Rules(), seed, self.now, map(Cube.parse, deal.split()))
        self.events = list(happened)

    def do(self, action):
        self.run, happened = step(self.run, action, self.now)
        self.events += happened
        return happened

    def press(self, outcome):
        option = next(o for o in options(self.run.game, self.run.rules) if o.outcome == outcome)
        return self.do(Press(option.half, option.second))

    def rounds(self, *outcomes):
        for outcome in outcomes:
            self.press(outcome)
            self.press(outcome)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    "outcomes",
    [("win", "win", "tie", "win"), ("win", "win", "lose", "win"), ("win", "lose", "lose", "win", "win")],
)
def test_three_wins_solve_if_the_streak_was_broken(outcomes):
    team = Team()
    team.rounds(*outcomes)
    assert (team.run.status, team.run.strikes, team.run.game.player_wins, team.run.cube) == (
        "solved",
        0,
        3,
        None,
    )


def test_the_third_win_in_a_row_strikes_at_the_judging_press():
    team = Team()
    team.rounds("win", "win")
    assert not any(option.outcome == "win" for option in options(team.run.game, team.run.rules))
    doomed = next(o for o in options(team.run.game, Rules(streak_rule=False)) if o.outcome == "win")
    team.do(Press(doomed.half, doomed.second))
    assert team.run.strikes == 0
    assert safe_presses(team.run) == ()
    strike, new_game, _ = team.do(Press("back", 0))
    assert (strike.cause, strike.verdict.winner, new_game.reason) == ("streak", "player", "strike")


def test_the_opponents_third_win_is_a_new_game_without_a_strike():
    team = Team()
    team.rounds("win", "lose", "lose", "lose")
    assert team.of(events.NewGame) == [events.NewGame("opponent_won")]
    game = team.run.game
    assert (team.run.strikes, game.player_wins, game.opponent_wins, game.pile) == (0, 0, 0, ())


def test_the_winner_goes_on_the_pile_and_a_tie_leaves_it():
    team = Team()
    team.rounds("win", "lose", "tie")
    won, lost, _ = (judged.verdict for judged in team.of(events.Judged))
    assert team.run.game.pile == (won.player, lost.opponent)
    assert lost.discard is won.player.color


@pytest.mark.parametrize("half", ["front", "back"])
def test_either_button_judges_a_tie(half):
    team = Team()
    team.press("tie")
    assert isinstance(team.do(Press(half, 0))[0], events.Judged)


def test_naming_the_opponents_own_cube_strikes_at_once_and_clears_the_game():
    team = Team(deal="B5 R1 G2")
    team.do(Press("back", 20))
    team.do(Press("back", 19))
    strike, *_ = team.do(Press("front", 0))
    assert (strike.cause, strike.cube, strike.verdict) == ("played_cube", Cube.parse("R1"), None)
    game = team.run.game
    assert (game.played, game.pile, game.player_wins, game.streak) == ((Cube.parse("G2"),), (), 0, 0)


def test_a_wrong_judgement_strikes_with_its_arithmetic():
    team = Team(deal="B5")
    team.do(Press("back", 20))
    strike, *_ = team.do(Press("front", 10))
    assert (strike.cause, strike.verdict.player_value, strike.verdict.opponent_value) == (
        "wrong_judgement",
        10,
        2,
    )


def test_a_number_out_of_range_changes_nothing():
    team = Team(deal="R1")
    before = team.run
    (ignored,) = team.do(Press("front", 20))
    assert (ignored.number, team.run) == (-1, before)


def test_ties_that_use_up_the_deck_start_a_new_game_and_never_hang():
    spent = 0
    for seed in range(40):
        team = Team(seed=seed)
        while not team.of(events.NewGame) and not team.run.over:
            game = team.run.game
            assert within_reach(game.opponent) - set(game.played)
            possible = {o.outcome for o in safe_presses(team.run)}
            if not possible:
                break
            team.rounds(next(outcome for outcome in ("tie", "win", "lose") if outcome in possible))
        spent += team.of(events.NewGame) == [events.NewGame("deck_spent")]
        assert team.run.strikes == 0
    assert spent > 0


def test_each_strike_speeds_the_clock_after_settling_the_time_gone():
    team = Team(Rules(strikes=9))
    expected = 900.0
    for speed in (1, 1.25, 1.5, 1.75, 2, 2):
        team.now += 8
        expected -= 8 * speed
        team.press("strike")
        assert team.run.countdown.remaining(team.now) == expected
    assert team.run.countdown.elapsed(team.now) == 48


def test_the_last_strike_ends_the_run():
    team = Team()
    for _ in range(3):
        happened = team.press("strike")
    assert (happened[-1], team.run.phase) == (events.Failed("strikes"), "failed")
    assert team.do(Press("front", 0)) == ()


def test_time_runs_out_as_the_display_reaches_zero():
    team = Team(Rules(time=10))
    team.now = 9.999
    assert (team.do(Wait()), team.run.countdown.shown(team.now)) == ((), 1)
    team.now = 25
    assert team.do(Press("back", 1)) == (events.Failed("time"),)
    assert team.run.countdown.elapsed(99) == 10


def test_a_pause_holds_the_clock_and_ignores_presses():
    team = Team()
    team.now = 1.5
    team.do(Pause())
    team.now = 500
    assert team.do(Press("back", 0)) == ()
    team.do(Resume())
    assert team.run.countdown.remaining(501) == 897.5


def test_added_time_stops_at_the_displays_limit_and_taking_it_all_fails():
    team = Team()
    assert team.do(AddTime(5999)) == (events.TimeAdded(5099),)
    assert team.run.adjusted
    assert team.do(AddTime(-9999))[-1] == events.Failed("time")


def test_setting_strikes_sets_the_speed_and_keeps_the_game():
    team = Team()
    game = team.run.game
    team.do(SetStrikes(2))
    assert (team.run.countdown.speed, team.run.game) == (1.5, game)
    assert team.do(SetStrikes(3))[-1] == events.Failed("strikes")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Wait(), Resume()),
        (Pause(), Pause()),
        (Wait(), SetStrikes(4)),
        (Solve(), Solve()),
        (Solve(), Fail()),
        (Fail(), AddTime(5)),
    ],
)
def test_actions_that_do_not_fit_are_refused(first, second):
    team = Team()
    team.do(first)
    with pytest.raises(NotNow):
        team.do(second)


def test_the_operator_may_turn_a_failure_into_a_solve():
    team = Team()
    team.do(Fail())
    assert team.do(Solve()) == (events.Solved(forced=True),)


def test_one_win_solves_a_one_win_game():
    team = Team(Rules(wins=1, speeds=STEADY))
    team.rounds("win")
    assert team.run.status == "solved"


def test_a_seed_deals_the_same_cubes_in_every_release():
    deck, dealt = Deck(7), []
    for _ in range(6):
        cube, deck = deck.draw(dealt)
        dealt.append(cube)
    assert " ".join(map(str, dealt)) == "C7 B10 B6 W5 W3 B7"


def test_first_cubes_are_spread_evenly():
    counts = Counter(Deck(seed).draw(())[0] for seed in range(16_000))
    chi_square = sum((counts[cube] - 200) ** 2 / 200 for cube in CUBES)
    assert chi_square < 124  # the 99.9th percentile for 79 degrees of freedom


@sampled("runs", [300, 10_000])
def test_the_solver_clears_seeded_runs_without_a_strike(runs):
    for seed in range(runs):
        team = Team(seed=seed)
        while not team.run.over:
            advice = soonest(team.run, team.now)
            team.now += advice.wait
            team.do(Press(advice.option.half, team.run.countdown.shown(team.now) % 60))
            team.now += 0.5
        assert (team.run.status, team.run.strikes, len(team.of(events.Judged))) == ("solved", 0, 4), seed


@pytest.mark.parametrize("history", [(), ("win",), ("win", "win"), ("lose", "tie", "win", "lose")])
def test_the_solver_foretells_every_press(history):
    team = Team(seed=3)
    team.rounds(*history)
    names = {"player": "win", "opponent": "lose", "tie": "tie"}
    for option in options(team.run.game, team.run.rules):
        run, (first, *_) = step(team.run, Press(option.half, option.second), 0)
        if isinstance(first, events.Named):
            judgements = [step(run, Press(half, 0), 0)[1][0] for half in ("front", "back")]
            right = [j for j in judgements if isinstance(j, events.Judged)]
            assert option.outcome == (names[right[0].verdict.winner] if right else "strike")
            assert {o.half for o in safe_presses(run)} == {j.half for j in right}
        else:
            assert option.outcome == ("ignored" if isinstance(first, events.Ignored) else "strike")


def test_the_soonest_press_leaves_the_notice_asked_for_and_knows_when_time_is_too_short():
    team = Team(deal="B5")
    at_20 = tuple(o for o in safe_presses(team.run) if (o.half, o.second) == ("back", 20))
    assert soonest(team.run, 0, at_20).wait == 40
    assert soonest(team.run, 40.5, at_20).wait == 0
    assert soonest(team.run, 40.5, at_20, lead=1).wait == 59.5
    assert soonest(team.run, 885, at_20) is None
