from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from colocube_engine import Countdown, Cube, NotNow, Rules, events, soonest, start, step
from colocube_engine.actions import (
    AddTime,
    Fail,
    FollowClock,
    Forgive,
    Pause,
    Press,
    Resume,
    Revive,
    SetStrikes,
    Solve,
    TakeBack,
    Wait,
)


class Team:
    def __init__(self, **rules):
        self.now = 0.0
        self.run, _ = start(Rules(**rules), 0, self.now, [Cube.parse("B5"), Cube.parse("R1")])

    def do(self, action, after=0.0):
        self.now += after
        self.run, news = step(self.run, action, self.now)
        return news

    def strike(self, after=0.0):
        """Name the opponent's own cube."""
        return self.do(Press("back", self.run.game.opponent.color - 1), after)

    @property
    def left(self):
        return pytest.approx(self.run.countdown.remaining(self.now))


def test_a_strike_and_then_an_ignored_press_is_still_taken_back():
    team = Team()
    team.strike()
    assert isinstance(team.do(Press("front", 30))[0], events.Ignored)
    assert team.do(TakeBack()) == (events.TakenBack(),)
    assert (team.run.strikes, str(team.run.cube), team.run.countdown.speed) == (0, "B5", 1)
    with pytest.raises(NotNow):
        team.do(TakeBack())


def test_a_strike_costs_time_which_taking_it_back_returns_and_setting_the_count_does_not():
    team = Team(strike_time=60, speeds=(1,))
    team.strike(10)
    assert (team.left, team.run.adjusted) == (830, False)
    team.do(TakeBack(), 5)
    assert team.left == 885
    team.strike()
    team.do(SetStrikes(0))
    assert team.left == 825


def test_a_strike_that_costs_the_last_seconds_ends_the_run():
    assert Team(time=50, strike_time=60).strike()[-1] == events.Failed("time")


def test_a_lockout_swallows_presses_for_its_length_of_running_clock():
    team = Team(strike_lockout=30)
    team.strike(5)
    assert soonest(team.run, team.now).wait >= 30
    team.do(Pause(), 10)
    team.do(Resume(), 500)
    assert (team.strike(19.9), team.run.strikes) == ((), 1)
    assert team.strike(0.1)[0].strikes == 2


@pytest.mark.parametrize("mercy", [TakeBack(), SetStrikes(0), Forgive()])
def test_mercy_lifts_a_lockout(mercy):
    team = Team(strike_lockout=30)
    team.strike()
    team.do(mercy, 1)
    assert team.run.lockout(team.now) == 0


def test_a_wait_grows_with_each_strike_that_stands():
    team, waits = Team(strikes=None, strike_lockout=20, lockout_step=15), []
    for forgiven in (False, False, True, False):
        team.strike(100)
        waits.append(team.run.lockout(team.now))
        if forgiven:
            team.do(Forgive())
    assert waits == [20, 35, 50, 50]


def test_forgiving_every_strike_leaves_the_clock_as_if_there_had_been_none():
    team = Team(strike_time=60)
    team.strike(10)
    team.strike(40)
    assert team.do(Forgive(), 20) == (events.StrikesSet(1), events.TimeAdded(65))
    assert (team.left, team.run.countdown.speed) == (900 - 10 - 60 - 60 * 1.25, 1.25)
    team.do(Pause(), 10)
    team.do(Forgive(), 500)
    assert (team.left, team.run.countdown.speed, team.run.adjusted) == (820, 1, True)
    with pytest.raises(NotNow, match="no strike"):
        team.do(Forgive())


def test_forgiving_returns_only_what_was_taken():
    team = Team(strike_time=60, speeds=(1,))
    team.do(SetStrikes(1))
    assert team.do(Forgive(), 10) == (events.StrikesSet(0),)
    assert team.left == 890


def test_time_that_is_forgiven_stays_when_the_rooms_clock_next_speaks():
    team = Team(strike_time=60)
    team.do(FollowClock(900))
    team.strike(10)
    team.do(Forgive(), 10)
    assert (team.do(FollowClock(880)), team.left) == ((), 880)


def test_with_strikes_off_only_the_clock_ends_a_run():
    team = Team(strikes=None, modules=("lookup",))
    for n in range(300):
        team.do(Press("front", 0), 0.1)
        assert team.run.status == "running", n
    assert team.run.strikes > 99
    team.do(SetStrikes(team.run.strikes - 1))
    assert team.do(Wait(), 900) == (events.Failed("time"),)


@given(st.floats(-10, 10), st.floats(0, 400))
def test_a_slewing_countdown_knows_when_each_reading_comes(gap, now):
    countdown = Countdown(600, since=0.0, gap=gap)
    assert countdown.time_at(countdown.remaining(now)) == pytest.approx(now, abs=1e-6)
    assert countdown.changed(now).remaining(450) == pytest.approx(countdown.remaining(450)) == 150 - gap


@pytest.mark.parametrize("pace", [0.97, 1, 1.03])
@pytest.mark.parametrize("lead", [-9, -2.5, 0.4, 6])
def test_following_a_drifting_clock_repeats_and_skips_no_second(pace, lead):
    team, shown, changes = Team(time=600), [], 0
    for tenth in range(3000):
        room = 600 + lead - team.now * pace
        if tenth % 10 == 0:
            changes += len(team.do(FollowClock(round(room))))
        shown.append(team.run.countdown.shown(team.now))
        team.now += 0.1
    seconds = [(second, len(list(tenths))) for second, tenths in groupby(shown)]
    assert [second for second, _ in seconds] == list(range(600, shown[-1] - 1, -1))
    assert {tenths for _, tenths in seconds[1:-1]} <= {9, 10, 11, 12}
    assert abs(shown[-1] - room) < 2.5
    assert (changes < 20, team.run.adjusted) == (True, False)


def test_a_large_change_jumps_and_silence_changes_nothing():
    team = Team()
    assert team.do(FollowClock(300)) == (events.ClockFollowed(-600),)
    team.do(FollowClock(295))
    team.now += 100
    assert (team.left, team.run.adjusted) == (195, False)


def test_strikes_do_not_speed_a_followed_clock_and_their_cost_stays_lost():
    team = Team(strike_time=60)
    team.strike()
    team.do(FollowClock(900))
    team.strike()
    assert team.do(FollowClock(800), 100) == ()
    assert (team.left, team.run.countdown.speed) == (680, 1)


def test_a_room_clock_that_the_display_cannot_show_is_waited_for():
    team = Team(time=5999)
    for second in range(30):
        team.do(FollowClock(7200 - second), 1)
    assert team.left == 5969


def test_a_room_clock_at_zero_ends_only_a_running_run_that_it_has_counted_down():
    team = Team()
    assert team.do(FollowClock(0)) == ()
    team.do(FollowClock(900))
    team.do(Pause())
    assert team.do(FollowClock(0)) == ()
    team.do(Resume())
    assert team.do(FollowClock(0))[-1] == events.Failed("time")


def test_a_gift_of_time_outlasts_the_rooms_clock():
    team = Team(time=100)
    team.do(FollowClock(100))
    team.do(AddTime(60))
    for second in range(1, 151):
        team.do(FollowClock(max(0, 100 - second)), 1)
    assert (team.left, team.run.status) == (10, "running")


@pytest.mark.parametrize(
    ("ending", "seconds", "left", "strikes"),
    [
        (SetStrikes(3), None, 900, 2),
        (SetStrikes(3), 30, 30, 2),
        (AddTime(-900), None, 120, 0),
        (Fail(), 1000, 1000, 0),
    ],
)
def test_a_revived_run_is_paused_unranked_and_has_a_strike_and_time(ending, seconds, left, strikes):
    team = Team()
    team.do(ending)
    assert team.do(Revive(seconds), 60) == (events.Revived(strikes), events.Paused("operator"))
    assert (team.left, team.run.status, team.run.strikes, team.run.adjusted) == (
        left,
        "paused",
        strikes,
        True,
    )
    team.do(Resume())
    assert team.run.countdown.speed == team.run.rules.speed(strikes)


@pytest.mark.parametrize("action", [Wait(), Pause(), Solve()])
def test_only_a_failed_run_is_revived(action):
    team = Team()
    team.do(action)
    with pytest.raises(NotNow):
        team.do(Revive())


@pytest.mark.parametrize(("reason", "adjusted"), [("menu", True), ("power", False), ("display", False)])
def test_the_menu_is_the_one_pause_that_players_can_make_so_it_unranks(reason, adjusted):
    team = Team()
    team.do(Pause(reason))
    assert team.run.adjusted is adjusted
