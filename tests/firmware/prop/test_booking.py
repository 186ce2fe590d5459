"""The cube as one link in an escape room's chain."""

import random

import pytest

from colocube_engine import NotNow
from colocube_firmware.common import addresses
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.commands import parse_command
from colocube_firmware.store.history import History
from tests.firmware import visitors
from tests.firmware.harness import do, hold_both, make_rig, power_cut, solve, state

ROOM = 'preset = "escape-room"\n[lock]\npin = 22\n[prop]\n'
BY_PRESS = ROOM + "start_on_press = true\n"


def where(rig):
    now = state(rig)
    return now["status"], now["activity"], now["lock"]


def test_asleep_it_is_dark_silent_and_deaf_whatever_is_wrong():
    rig = make_rig(BY_PRESS + "menu = true\nattract = true")
    rig.loop._report("power", "Low.")
    visitors.mash(rig, random.Random(0), 10)
    hold_both(rig, 6)
    assert where(rig) == ("idle", "asleep", "locked")
    assert (any(rig.board.led_bytes), rig.display().strip()) == (False, "")
    assert [hz for _, hz in rig.board.tones if hz] == []


def test_waking_is_an_entrance_that_takes_no_press_and_a_second_wake_does_nothing():
    rig, pictures = make_rig(ROOM), set()
    run = do(rig, "wake")["run"]
    for _ in range(5):
        rig.press("back")
        rig.advance(0.3)
        pictures.add(rig.board.picture())
    assert (len(pictures), rig.snapshot.record.moves) == (5, ())
    rig.advance(0.5)
    assert rig.cube() == rig.snapshot.run.cube
    assert (do(rig, "wake")["run"], [e.type for e in rig.news]) == (run, ["woke", "started", "dealt"])


def cut_in(rig, *expected):
    rig = power_cut(rig)
    assert where(rig) == expected
    return rig


def test_every_state_outlasts_a_power_cut(tmp_path):
    rig = cut_in(make_rig(BY_PRESS, tmp_path), "idle", "asleep", "locked")
    do(rig, "wake")
    rig = cut_in(rig, "idle", "idle", "locked")
    rig.press("front")
    rig = cut_in(rig, "paused", "puzzle", "locked")
    do(rig, "resume")
    solve(rig)
    rig = cut_in(rig, "solved", "puzzle", "released")
    do(rig, "reset")
    cut_in(rig, "idle", "asleep", "locked")


def test_any_idle_prop_can_be_put_to_sleep_until_a_reset(tmp_path):
    rig = make_rig("", tmp_path)
    do(rig, "sleep")
    rig = cut_in(rig, "idle", "asleep", None)
    assert do(rig, "reset")["activity"] == "idle"
    for command in ("start", "solve"):
        do(rig, command)
        with pytest.raises(NotNow, match="only an idle prop"):
            do(rig, "sleep")


@pytest.mark.parametrize("result", ["solve", "fail"])
def test_a_result_stays(result):
    rig = make_rig(BY_PRESS + 'reset_on_hold = true\nreturn_after = "20s"')
    do(rig, "start")
    before = do(rig, result)
    with pytest.raises(NotNow, match="stays until a reset"):
        do(rig, "start")
    do(rig, "wake")
    visitors.mash(rig, random.Random(0), 3)
    hold_both(rig, 3)
    rig.advance(60)
    assert state(rig) == before
    assert result == "solve" or do(rig, "solve")["lock"] == "released"


@pytest.mark.parametrize("how", ["start", "wake", "press", "picker"])
def test_the_next_run_is_as_planned_however_it_starts(tmp_path, how):
    rig = make_rig({"wake": ROOM, "picker": 'preset = "convention"'}.get(how, ""), tmp_path)
    do(rig, "set_next", level="signal", seconds=600)
    do(rig, "set_next", team=" The  Owls ")
    do(rig, "reset")
    rig = power_cut(rig)
    assert state(rig)["next"] == {"level": "signal", "seconds": 600, "team": "The Owls", "language": None}
    rig.press("front") if how in ("press", "picker") else do(rig, how)
    if how == "picker":
        rig.advance(0.5)
        rig.press("back")
    assert [state(rig)[key] for key in ("level", "remaining", "team", "next")] == [
        "signal",
        600,
        "The Owls",
        None,
    ]
    assert rig.writer.flush()
    assert History(rig.writer.path).runs()[0]["team"] == "The Owls"
    do(rig, "reset")
    assert do(rig, "start")["level"] == rig.snapshot.config.prop.level


def test_a_plan_is_shown_overridden_and_cleared():
    rig = make_rig('[prop]\nlevel = "signal"')
    do(rig, "set_next", seconds=61, team="Owls")
    assert (rig.display(), do(rig, "set_next", team="")["next"]["team"]) == ("01:01", None)
    assert do(rig, "set_next")["next"] is None
    do(rig, "set_next", seconds=61)
    do(rig, "start", seconds=90)
    assert [state(rig)[key] for key in ("level", "remaining")] == ["signal", 90]
    with pytest.raises(BadInput, match="at most 40"):
        parse_command("set_next", {"team": "x" * 41})


def test_it_wakes_with_the_rooms_time_and_stays_ranked(tmp_path):
    rig = make_rig(ROOM, tmp_path)
    do(rig, "follow_clock", seconds=1000)
    rig.advance(100)
    assert [do(rig, "wake")[key] for key in ("remaining", "follows_clock")] == [900, True]
    rig.advance(10)
    do(rig, "follow_clock", seconds=500)
    rig = power_cut(rig)
    assert do(rig, "resume")["remaining"] == 500
    solve(rig)
    assert (state(rig)["status"], state(rig)["unranked"]) == ("solved", None)


@pytest.mark.parametrize("then", ["reset", "runs out"])
def test_the_last_bookings_clock_is_forgotten(then):
    rig = make_rig(ROOM)
    do(rig, "follow_clock", seconds=60)
    do(rig, "reset") if then == "reset" else rig.advance(61)
    assert [do(rig, "wake")[key] for key in ("remaining", "follows_clock")] == [900, False]


def room_says(rig, *readings):
    for seconds in readings:
        do(rig, "follow_clock", seconds=seconds)
        rig.advance(1)


def clock(rig):
    return [state(rig)[key] for key in ("status", "remaining", "follows_clock")]


@pytest.mark.parametrize("before_the_reset", [(42, 41, 40, 40, 40), (41, 40), (44, 43)])
@pytest.mark.parametrize("cut", [False, True])
def test_the_last_teams_stopped_clock_is_not_the_next_teams(tmp_path, before_the_reset, cut):
    rig = make_rig(ROOM, tmp_path)
    do(rig, "wake")
    room_says(rig, *before_the_reset)
    do(rig, "reset")
    room_says(rig, *range(before_the_reset[-1], 40, -1), 40, 40, 40)
    rig = power_cut(rig) if cut else rig
    room_says(rig, 40)
    do(rig, "wake")
    room_says(rig, 40, 40)
    assert clock(rig) == ["running", 898, False]
    room_says(rig, 3600)
    assert clock(rig) == ["running", 3599, True]


def test_a_room_that_sends_only_its_starting_time_is_believed_each_booking():
    rig = make_rig(ROOM)
    for _ in range(2):
        room_says(rig, 3600)
        rig.advance(99)
        assert do(rig, "wake")["remaining"] == 3500
        do(rig, "reset")


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("resumed", [False, True])
def test_a_room_that_pauses_while_the_cube_sleeps_pauses_it(tmp_path, repeats, resumed):
    rig = make_rig(ROOM, tmp_path)
    room_says(rig, 1002, 1001)
    do(rig, "pause")
    room_says(rig, *[1000] * 10) if repeats else rig.advance(10)
    rig = power_cut(rig)
    rig.advance(100)
    if resumed:
        do(rig, "resume")
        rig.advance(10)
    do(rig, "wake")
    rig.advance(5)
    assert clock(rig) == (["running", 985, True] if resumed else ["paused", 1000, True])


@pytest.mark.parametrize("then", ["reset", "counts down"])
def test_a_pause_that_is_never_ended_does_not_hold_the_next_team(then):
    rig = make_rig(ROOM)
    do(rig, "pause")
    do(rig, "reset") if then == "reset" else room_says(rig, 3600, 3599, 3598, 3597)
    assert do(rig, "wake")["status"] == "running"


@pytest.mark.parametrize(("off_for", "left"), [(60, 840), (-1.8e9, 1000), (86_400, None)])
def test_a_sleeping_prop_keeps_the_rooms_clock_through_a_power_cut(tmp_path, off_for, left):
    rig = make_rig(ROOM, tmp_path)
    do(rig, "follow_clock", seconds=1000)
    rig.advance(100)
    rig = power_cut(rig, rig.wall_offset + rig.now + off_for)
    do(rig, "wake")
    assert clock(rig) == ["running", left or 900, left is not None]


@pytest.mark.parametrize(("toml", "command"), [(ROOM, "sleep"), (ROOM, "wake"), (BY_PRESS, "wake")])
def test_a_box_that_staff_opened_is_locked_for_the_next_team(tmp_path, toml, command):
    rig = make_rig(toml, tmp_path)
    assert do(rig, "unlock")["lock"] == "released"
    assert do(rig, command)["lock"] == "locked"
    assert state(power_cut(rig))["lock"] == "locked"


def test_the_bare_preset_sleeps_begins_lookup_and_keeps_its_result():
    rig = make_rig('preset = "escape-room"')
    assert (state(rig)["activity"], do(rig, "wake")["level"]) == ("asleep", "lookup")
    do(rig, "solve")
    with pytest.raises(NotNow, match="stays until a reset"):
        do(rig, "start")


def test_a_revived_run_plays_on_and_outlasts_a_restart(tmp_path):
    rig = make_rig(ROOM + 'return_after = "20s"', tmp_path)
    do(rig, "start")
    do(rig, "set_strikes", count=2)
    do(rig, "fail")
    do(rig, "revive")
    rig.advance(60)
    rig = power_cut(rig)
    assert [state(rig)[key] for key in ("status", "strikes", "unranked")] == ["paused", 2, "adjusted"]
    do(rig, "resume")
    solve(rig)
    assert where(rig) == ("solved", "puzzle", "released")


def test_an_operators_pause_is_still_theirs_after_a_restart(tmp_path):
    rig = make_rig("", tmp_path)
    do(rig, "start")
    do(rig, "pause")
    rig = power_cut(rig)
    rig.press("front")
    assert state(rig)["paused_by"] == "operator"


def test_a_run_is_ranked_on_the_day_that_it_ends(tmp_path):
    rig = make_rig(ROOM, tmp_path)
    do(rig, "start")
    do(rig, "new_day")
    solve(rig)
    assert rig.writer.flush()
    assert [len(History(rig.writer.path).scoreboard(day)["lookup"]) for day in (1, rig.snapshot.day)] == [
        0,
        1,
    ]


def spelled(rig, seconds):
    words = []
    for _ in range(seconds * 10):
        rig.advance(0.1)
        if [word := rig.display().strip()] != words[-1:]:
            words.append(word)
    return " ".join(filter(None, words))


def test_the_address_is_spelled_once_the_network_is_up(monkeypatch):
    found = []
    monkeypatch.setattr(addresses, "own_addresses", lambda: found)
    rig = make_rig("[prop]\nshow_address = true")
    assert spelled(rig, 20) == "15:00"
    found.append("10.42.1.1")
    assert spelled(rig, 40).removeprefix("15:00 ") == "IP 10 42 1 1 IP 10 42 1 1 15:00"


def test_a_sleeping_prop_spells_it_only_until_it_has_been_played(monkeypatch, tmp_path):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["10.0.0.7"])
    rig = make_rig(ROOM + "show_address = true", tmp_path)
    assert spelled(rig, 7) == "IP 10 0 0 7"
    do(rig, "start")
    do(rig, "reset")
    assert spelled(power_cut(rig), 7) == ""


@pytest.mark.parametrize(("found", "words"), [(["10.0.0.7"], "IP 10 0 0 7"), ([], "IP nonE IP")])
def test_the_menu_spells_it(monkeypatch, found, words):
    monkeypatch.setattr(addresses, "own_addresses", lambda: found)
    rig = make_rig("[prop]\nmenu = true")
    hold_both(rig, 5)
    for half in [*["front"] * 5, "back"]:
        rig.advance(0.4)
        rig.press(half)
    assert spelled(rig, 7) == words


def test_addresses_are_read_from_the_kernels_list(monkeypatch, tmp_path):
    hosts = {"10.42.0.0": "/24 link UNICAST", "10.42.0.1": "/32 host LOCAL", "127.0.0.1": "/32 host LOCAL"}
    (tmp_path / "trie").write_text("".join(f"   |-- {a}\n      {kind}\n" for a, kind in hosts.items()) * 2)
    monkeypatch.setattr(addresses, "_ROUTES", tmp_path / "trie")
    assert addresses.own_addresses() == ["10.42.0.1"]


def test_a_solve_forced_to_test_the_box_leaves_the_next_teams_plan():
    rig = make_rig(ROOM)
    plan = do(rig, "set_next", team="Owls", level="signal", seconds=300)["next"]
    forced = do(rig, "solve")
    assert (forced["lock"], forced["team"], forced["next"]) == ("released", None, plan)
    do(rig, "reset")
    begun = do(rig, "wake")
    assert [begun[key] for key in ("team", "level", "remaining", "next")] == ["Owls", "signal", 300, None]
