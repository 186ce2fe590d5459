import pytest

from colocube_engine import Cube, lookup_book
from colocube_firmware.config import Config
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.puzzle.scripts.writing import script_for
from colocube_firmware.store.history import History
from colocube_firmware.tools.replay import play
from tests.firmware.harness import best_move, do, make_rig, solve, state
from tests.firmware.puzzle.test_book_levels import slip


def rules_of(script):
    return [instruction.what.rules for instruction in parse_script(script, "script")]


def test_a_level_brings_its_rules_and_later_lines_override_them():
    first, second, third = rules_of(
        "wins 1\nbook 41\nlevel lookup\nstart\ntime 60:00\nstart\nlevel taster\nstart"
    )
    assert (first.wins, first.book, first.time, second.time, second.modules) == (
        3,
        41,
        900,
        3600,
        ("lookup",),
    )
    assert (third.time, third.wins) == (Config().rules("taster").time, 1)


def test_lookup_stays_in_the_message_phase():
    cubes = ["B5", "R1", "G2"]
    presses = [lookup_book(41)[Cube.parse(cube)] for cube in cubes]
    script = f"level lookup\nbook 41\ndeal {' '.join(cubes)}\nstart\n" + "".join(
        f"{h} :3{d}\n" for h, d in presses
    )
    results = [(r["cube"], r["phase"], r["sound"]) for r in play(parse_script(script, "s"), "s")]
    assert results == [("R1", "message", "press"), ("G2", "message", "press"), (None, "solved", "solved")]


@pytest.mark.parametrize("level", ["lookup", "signal", "full"])
@pytest.mark.parametrize("seconds", [{}, {"seconds": 700}])
def test_a_run_with_costly_strikes_a_rooms_clock_and_a_revival_replays_exactly(tmp_path, level, seconds):
    rig = make_rig(
        '[book]\nseed = 41\n[game]\nstrikes = 2\nstrike_time = "45s"\nstrike_lockout = "10s"', tmp_path
    )
    do(rig, "follow_clock", seconds=3000)
    do(rig, "start", level=level)
    best_move(rig)
    do(rig, "follow_clock", seconds=2995 - rig.now)
    slip(rig)
    rig.press("back")
    rig.advance(10)
    do(rig, "follow_clock", seconds=2000)
    slip(rig)
    rig.advance(30)
    do(rig, "revive", **seconds)
    do(rig, "resume")
    solve(rig)
    assert rig.writer.flush()
    again = make_rig()
    list(play(parse_script(script_for(*History(rig.writer.path).run(1)), "s"), "s", again))

    def story(news):
        told = [entry.json() for entry in news if entry.run and entry.type not in ("paused", "resumed")]
        return [event | {"run": None, "elapsed": round(event["elapsed"], 1)} for event in told]

    assert story(again.news) == story(rig.news)
    assert {"revived", "clock_followed", "solved"} <= {event["type"] for event in story(rig.news)}


def test_a_script_has_only_the_costs_that_it_names():
    free, fixed = rules_of("strikes off\nstart\nstrike_lockout 30s\nstart")
    assert [(rules.lockout(1), rules.lockout(5)) for rules in (free, fixed)] == [(0, 0), (30, 30)]


def test_forgiving_returns_the_time_ends_the_wait_and_replays(tmp_path):
    rig = make_rig('[game]\nstrike_time = "1:00"\nstrike_lockout = "30s"', tmp_path)
    do(rig, "start")
    slip(rig)
    rig.advance(20)
    after = do(rig, "forgive")
    assert (after["strikes"], after["lockout"], after["speed"]) == (0, 0, 1)
    assert after["remaining_ms"] / 1000 == pytest.approx(900 - after["elapsed"], abs=0.01)
    assert rig.writer.flush()
    again = make_rig()
    list(play(parse_script(script_for(*History(rig.writer.path).run(1)), "s"), "s", again))
    assert state(again)["remaining_ms"] == pytest.approx(after["remaining_ms"], abs=20)


def test_an_export_carries_the_growing_wait(tmp_path):
    rig = make_rig('[game]\nstrikes = "off"', tmp_path)
    do(rig, "start", level="lookup")
    assert rig.writer.flush()
    (rules,) = rules_of(script_for(*History(rig.writer.path).run(1)))
    assert (rules, rules.lockout(3)) == (rig.snapshot.run.rules, 60)
