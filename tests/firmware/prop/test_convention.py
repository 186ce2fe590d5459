import random

import pytest

from colocube_engine import soonest
from colocube_firmware.model.commands import NewDay, Pause, Reset, SetNext, Solve, Start
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.reading import read_cue
from colocube_firmware.store.history import History
from tests.firmware import visitors
from tests.firmware.harness import hold_both, make_rig, power_cut, press_option, solve, state
from tests.firmware.render.flashmeter import worst_flashes_per_second
from tests.sweeps import sampled

CONVENTION = 'preset = "convention"\n'
STILL = CONVENTION + "[prop]\nattract = false\n"
HOUR = 3600
LEVELS = ("lookup", "short", "full", "bomb", "echo")  # as the picker steps through them


def tap(rig, *halves):
    for half in halves:
        rig.press(half)
        rig.advance(0.5)


def pick(rig, level, levels=LEVELS):
    tap(rig, "front", *["front"] * levels.index(level), "back")


def test_attract_moves_quietly_and_one_press_starts_lookup():
    rig, pictures = make_rig(CONVENTION), set()
    for _ in range(10):
        rig.advance(0.5)
        pictures.add(rig.board.picture())
    assert (len(pictures), rig.display(), [hz for _, hz in rig.board.tones if hz]) == (10, "PLAy", [])
    tap(rig, "back")
    rig.advance(6)
    assert (state(rig)["status"], state(rig)["level"]) == ("running", "lookup")


@pytest.mark.parametrize(
    ("level", "wins", "aids"), [("taster", 1, True), ("middle", 2, True), ("full", 3, False)]
)
def test_each_level_is_picked_and_solved_and_the_table_frees_itself(level, wins, aids):
    offer = ["taster", "middle", "full"]
    rig, plain = make_rig(f"{CONVENTION}[prop]\noffer = {offer}"), make_rig()
    tap(rig, "front", *["front"] * offer.index(level), "back")
    plain.command(Start(deal=(rig.snapshot.run.cube,)))
    plain.advance(1)
    assert (rig.cube(), rig.board.picture() != plain.board.picture()) == (plain.cube(), aids)
    solve(rig)
    assert (state(rig)["status"], state(rig)["player_wins"]) == ("solved", wins)
    rig.advance(20)
    assert (state(rig)["status"], rig.display()) == ("idle", "PLAy")


def test_a_run_that_is_walked_away_from_gives_a_warning_and_then_a_silent_result():
    rig = make_rig(CONVENTION)
    pick(rig, "full")
    rig.advance(149)
    assert rig.snapshot.view is None
    rig.advance(1)
    assert (rig.snapshot.view, rig.cube()) == ({"gives_up_in": 30}, None)
    rig.advance(29)
    assert (state(rig)["status"], read_cue(rig.board.tones)) == ("running", Cue.STILL_THERE)
    rig.board.tones.clear()
    rig.advance(2)
    assert (state(rig)["status"], rig.news[-1].json()["cause"]) == ("failed", "abandoned")
    rig.advance(20)
    assert (state(rig)["status"], list(rig.board.tones)) == ("idle", [])


def test_no_warning_takes_the_last_seconds_of_a_short_run():
    rig = make_rig(CONVENTION)
    rig.command(Start(level="lookup", seconds=180))
    rig.advance(175)
    assert rig.snapshot.view is None
    rig.advance(5)
    assert rig.news[-1].json()["cause"] == "time"


def warned(level):
    rig = make_rig(CONVENTION)
    rig.command(Start(level=level, seconds=1200))
    rig.advance(150)
    assert rig.snapshot.view == {"gives_up_in": 30}
    return rig, soonest(rig.snapshot.run, rig.now, lead=1.01).option


@pytest.mark.parametrize("level", LEVELS)
def test_a_right_press_during_the_warning_is_a_move(level):
    rig, option = warned(level)
    rig.advance(rig.snapshot.run.deaf_for(rig.now))
    press_option(rig, option)
    assert [move.action.half for move in rig.snapshot.record.moves] == [option.half]
    assert (state(rig)["strikes"], rig.snapshot.view) == (0, None)


def test_a_wrong_press_during_the_warning_costs_nothing_and_gives_the_time_again():
    rig, option = warned("lookup")
    tap(rig, "back" if option.half == "front" else "front")
    assert (rig.snapshot.record.moves, rig.snapshot.view, rig.cube()) == ((), None, rig.snapshot.run.cube)
    rig.advance(175)
    assert state(rig)["status"] == "running"


@pytest.mark.parametrize(
    ("planned", "offered"),
    [
        (None, "L- 2 lookup, L- 3 short, L- 4 full, L- 5 bomb, L- 1 echo, L- 2 lookup"),
        ("echo", "L- 1 echo, L- 2 lookup"),
        ("taster", "L- 6 taster, L- 1 echo, L- 2 lookup"),
    ],
)
def test_the_picker_offers_no_practice_unless_planned_and_opens_on_the_plan(planned, offered):
    rig, seen = make_rig(CONVENTION), []
    rig.command(SetNext(level=planned))
    for _ in offered.split(", "):
        tap(rig, "front")
        seen.append(f"{rig.display()} {rig.snapshot.view['choice']}")
    assert ", ".join(seen) == offered


@pytest.mark.parametrize(
    ("more", "level"),
    [("", "lookup"), ('level = "full"', "lookup"), ('level = "echo"', "echo"), ('offer = ["echo"]', "echo")],
)
def test_left_alone_the_picker_starts_a_childrens_level_only_if_the_owner_chose_it(more, level):
    rig = make_rig(STILL + more)
    tap(rig, "front")
    rig.advance(7)
    assert state(rig)["level"] == level


@pytest.mark.parametrize(("more", "then"), [("", "idle"), ("[lock]\npin = 22", "solved")])
def test_the_next_player_skips_a_result_but_not_at_once_nor_to_lock_a_box(more, then):
    rig = make_rig(CONVENTION + more)
    rig.command(Solve())
    visitors.mash(rig, random.Random(0), 3)
    assert state(rig)["status"] == "solved"
    rig.advance(1)
    tap(rig, "front")
    assert state(rig)["status"] == then


@pytest.mark.parametrize("toml", [CONVENTION, "[prop]\nmenu = true"])
@pytest.mark.parametrize("gap", [0, 0.1, 0.5, 0.9])
@pytest.mark.parametrize("hands", [("front", "back"), ("back", "front")])
def test_holding_both_buttons_between_runs_opens_the_menu_and_nothing_else(toml, gap, hands):
    rig = make_rig(toml)
    for half in hands:
        rig.board.set_button(half, True)
        rig.advance(gap)
    rig.advance(8)
    assert (state(rig)["activity"], rig.news) == ("menu", [])


def test_the_operators_pause_is_not_a_walk_away():
    rig = make_rig(CONVENTION)
    rig.command(Start())
    rig.command(Pause())
    rig.advance(HOUR)
    assert state(rig)["status"] == "paused"


def test_the_menu_mutes_and_dims_and_closes_by_itself():
    rig = make_rig(CONVENTION)
    hold_both(rig, 5)
    assert (state(rig)["activity"], rig.display()) == ("menu", "donE")
    tap(rig, "front", "back", "front", "back", "back", "back")
    assert (state(rig)["muted"], state(rig)["brightness"], rig.display()) == (True, 20, "b 20")
    rig.advance(15)
    assert (state(rig)["activity"], state(rig)["status"]) == ("idle", "idle")


def test_the_menu_does_not_open_while_a_runs_clock_is_going():
    rig = make_rig(CONVENTION)
    rig.command(Start(level="full"))
    hold_both(rig, 8)
    assert (state(rig)["activity"], state(rig)["status"], state(rig)["unranked"]) == (
        "puzzle",
        "running",
        None,
    )


def test_a_hold_that_began_in_play_does_nothing_to_the_result():
    rig = make_rig(CONVENTION)
    rig.command(Start(level="full", seconds=1))
    hold_both(rig, 8)
    assert (state(rig)["activity"], state(rig)["status"]) == ("puzzle", "failed")


@pytest.mark.parametrize("why", ["operator", "power"])
def test_the_menu_opens_over_a_paused_run_leaves_it_paused_and_can_end_it(tmp_path, why):
    rig = make_rig(CONVENTION, tmp_path)
    rig.command(Start())
    if why == "power":
        rig = power_cut(rig)
    else:
        rig.command(Pause())
    hold_both(rig, 5)
    assert state(rig)["activity"] == "menu"
    tap(rig, "back")
    assert (state(rig)["activity"], state(rig)["paused_by"], state(rig)["unranked"]) == ("puzzle", why, None)
    hold_both(rig, 5)
    tap(rig, "front", "front", "front", "back")
    assert (state(rig)["activity"], state(rig)["status"]) == ("idle", "idle")


@pytest.mark.parametrize(("on_for", "item", "day"), [(100, "dAy", 2), (120, "IP", 1)])
def test_the_menu_offers_a_new_day_only_just_after_power_on(on_for, item, day):
    rig = make_rig(STILL)
    day_of_a_run(rig)
    rig.advance(on_for)
    hold_both(rig, 5)
    tap(rig, *["front"] * 4)
    assert rig.display().strip().upper().replace("1", "I") == item.upper()
    tap(rig, "back")
    assert rig.snapshot.day == day


def test_players_do_not_stumble_into_the_menu():
    rig, seen = make_rig(CONVENTION), set()
    rig.loop.listeners.append(lambda snapshot, news: seen.add(snapshot.activity))
    visitors.mash(rig, random.Random(1), 120)
    rig.press("front", 12)
    rig.advance(1)
    hold_both(rig, 4)
    assert seen == {"idle", "levels", "puzzle"}


def day_of_a_run(rig):
    rig.command(Solve())
    rig.command(Reset())
    return rig.snapshot.day


def test_a_day_ends_with_a_quiet_night_or_on_command_but_not_at_a_false_midnight(tmp_path):
    rig = make_rig(STILL, tmp_path)
    assert day_of_a_run(rig) == 1
    rig.wall_offset += 400 * 24 * HOUR  # the network appears, and the date is put right
    rig.advance(60)
    assert day_of_a_run(rig) == 1
    rig.now += 7 * HOUR
    rig.advance(0)
    assert (rig.snapshot.day, day_of_a_run(rig)) == (2, 2)
    rig.command(NewDay())
    rig.command(NewDay())
    assert power_cut(rig).snapshot.day == 3


@pytest.mark.parametrize(("walls", "day"), [([60], 1), ([-HOUR], 1), ([14 * HOUR], 2), ([-1.8e9, HOUR], 1)])
def test_a_boot_with_the_wrong_date_keeps_the_day(tmp_path, walls, day):
    rig = make_rig(STILL, tmp_path, wall=1.8e9)
    day_of_a_run(rig)
    for wall in walls:
        rig = power_cut(rig, 1.8e9 + wall)
        last = day_of_a_run(rig)
    assert last == day


class Day:
    """A day with nobody in charge. Teams' solves are timed as by a stopwatch; mashers' don't rank."""

    levels = ("lookup", "signal", "full")  # few presses an hour, which keeps the test quick

    def __init__(self, folder, hours):
        self.rng = random.Random(8)
        self.rig = make_rig(f"{CONVENTION}[prop]\noffer = {list(self.levels)}", folder)
        self.before = 0.0
        self.solves = {level: [] for level in self.levels}
        self.cuts = [eighths * HOUR * hours / 8 for eighths in (2.5, 6)]

    @property
    def time(self):
        return self.before + self.rig.now

    def team(self, patience):
        level = self.rng.choice(self.levels)
        pick(self.rig, level, self.levels)
        assert (state(self.rig)["status"], state(self.rig)["level"]) == ("running", level)
        began = self.time - 0.6
        while patience and visitors.step(self.rig, self.rng):
            patience -= 1
            if self.cuts and self.time > self.cuts[0]:
                self.cuts.pop(0)
                self.before, self.rig = self.time, power_cut(self.rig, wall=0)
                self.rig.press("front")
        if state(self.rig)["status"] == "solved":
            self.solves[level].append(self.time - began)

    def mashers(self):
        frames, rig = [], self.rig
        rig.board.on_write = lambda part: (
            part == "cube" and frames.append((rig.now, rig.board.picture(), rig.board.amps()))
        )
        visitors.mash(rig, self.rng, self.rng.uniform(3, 15))
        rig.board.on_write = None
        assert worst_flashes_per_second([frame[:2] for frame in frames]) <= 3
        assert max(amps for *_, amps in frames) <= rig.snapshot.config.cube.supply_amps

    def wait_until_free(self):
        for _ in range(210):
            if state(self.rig)["activity"] == "idle":
                return
            self.rig.advance(1)
        pytest.fail("the table needed an operator")


@sampled("hours", [1.5, 8])
def test_a_day_needs_no_operator_and_the_scoreboard_is_right(tmp_path, hours):
    day = Day(tmp_path, hours)
    while day.time < hours * HOUR:
        day.rig.advance(day.rng.expovariate(1 / 30))
        kind = day.rng.random()
        if kind < 0.2:
            day.mashers()
        else:
            day.team(patience=day.rng.randint(0, 1) if kind < 0.4 else 99)
        day.wait_until_free()

    assert (day.cuts, day.rig.writer.flush(), state(day.rig)["faults"]) == ([], True, [])
    history = History(day.rig.writer.path)
    assert all(history.summary()["results"][result] for result in ("solved", "failed", "abandoned"))
    for level in ("lookup", "signal"):
        ranked = history.scoreboard(day.rig.snapshot.day, limit=999)[level]
        assert ranked
        assert [run["elapsed"] for run in ranked] == pytest.approx(sorted(day.solves[level]), abs=1.2)
