import json

import pytest

from colocube_engine import options, start, step
from colocube_engine.actions import Press
from colocube_firmware.config import BadConfig, parse_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.puzzle.pictures import lockout_picture
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.glyphs import SMALL
from tests.firmware.harness import best_move, do, make_rig, power_cut, press_option, solve, state

SEED = 987654321987
BOOK = f"[book]\nseed = {SEED}\n"


def slip(rig):
    run = rig.snapshot.run
    press_option(rig, next(o for o in options(run.game, run.rules) if o.outcome == "strike"))


@pytest.mark.parametrize("level", ["lookup", "signal"])
@pytest.mark.parametrize("body", ["panels", "budget"])
def test_it_is_played_on_the_pins_across_a_power_cut_and_never_tells_the_seed(tmp_path, level, body):
    rig = make_rig(f'{BOOK}[cube]\nbody = "{body}"\n[prop]\nlevel = "{level}"', tmp_path)
    rig.press("front")
    slip(rig)
    best_move(rig)
    before = rig.snapshot.run
    assert rig.cube() == before.cube
    said = json.dumps([state(rig), *(entry.json() for entry in rig.news)]) + settings_in_force(
        rig.snapshot.config
    )
    assert str(SEED) not in said + repr(rig.snapshot.config) + repr(before)
    rig = power_cut(rig)
    assert (rig.snapshot.run.game, rig.snapshot.run.rules.book) == (before.game, SEED)
    do(rig, "resume")
    solve(rig)
    assert [state(rig)[key] for key in ("status", "strikes", "level")] == ["solved", 1, level]


def test_players_pick_from_the_offer_in_its_order():
    rig = make_rig('[prop]\nlevels = true\noffer = ["signal", "lookup"]')
    for half in ("front", "front"):
        rig.press(half)
        rig.advance(0.5)
    assert rig.display() == "L- 2"
    rig.press("back")
    assert state(rig)["level"] == "lookup"


@pytest.mark.parametrize(("left", "text"), [(1, "01"), (42, "42"), (98, "98"), (121, "3M")])
def test_the_cube_spells_the_wait(left, text):
    top = lockout_picture(left, 200, Look())
    rows = ["".join(".#"[top[3 * (8 * row + col)] > 0] for col in range(7)) for row in range(1, 6)]
    assert rows == [".".join(pair) for pair in zip(*(SMALL[sign].split() for sign in text), strict=True)]


def test_the_cube_shows_a_lockout_running_down():
    rig, shown = make_rig('[game]\nstrike_lockout = "16s"\nstrikes = "off"'), []
    do(rig, "start", level="lookup")
    slip(rig)
    while state(rig)["lockout"] > 1:
        assert rig.cube() is None
        shown.append(rig.snapshot.frame.picture)
        rig.press("back")
        rig.advance(0.4)
    rig.advance(1)
    assert rig.cube() == rig.snapshot.run.cube
    assert {lockout_picture(left, 16, Look()) for left in range(2, 15)} <= set(shown)
    assert (state(rig)["strikes"], state(rig)["max_strikes"]) == (1, None)


@pytest.mark.parametrize("level", LEVELS)
def test_no_presses_end_an_escape_rooms_run_or_move_its_clock(level):
    rules = parse_config('preset = "escape-room"', "config").rules(level)
    run, _ = start(rules, 1, 0.0)
    for now in range(1, rules.time):
        run, _ = step(run, Press("back" if now % 29 else "front", run.countdown.shown(now) % 60), now)
        assert (run.status, run.countdown.shown(now)) == ("running", rules.time - now)
    assert run.strikes >= 3


@pytest.mark.parametrize(
    ("config", "waits"),
    [
        ('[game]\nstrikes = "off"', [20, 40, 60]),
        ('[lookup]\nstrikes = "off"', [20, 40, 60]),
        ('[game]\nstrikes = "off"\nstrike_lockout = "30s"', [30, 30, 30]),
        ('[game]\nstrikes = "off"\nstrike_time = "30s"', [0, 0, 0]),
        ("", [0, 0, 0]),
    ],
)
def test_a_strike_that_would_be_free_costs_a_growing_wait(config, waits):
    rules = parse_config(config, "config").rules("lookup")
    assert [rules.lockout(strikes) for strikes in (1, 2, 3)] == waits


def test_a_book_level_follows_the_games_time_and_strikes_unless_it_has_its_own():
    config = parse_config(
        '[game]\ntime = "60:00"\nstrikes = "off"\nstrike_time = "1:00"\n[signal]\nstrikes = 5'
    )
    assert parse_config(settings_in_force(config)) == config
    rules = [config.rules(level) for level in ("lookup", "signal", "taster")]
    assert [(r.time, r.strikes, r.strike_time) for r in rules] == [
        (3600, None, 60),
        (3600, 5, 60),
        (300, 5, 60),
    ]


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('[prop]\noffer = ["full", "full"]', "each level once"),
        ('[prop]\noffer = ["lokup"]', 'Did you mean "lookup"'),
        ("[prop]\noffer = []", f"a list of 1 to {len(LEVELS)}"),
        ("[game]\nstrike_time = 60", "ambiguous"),
        ("[game]\nstrikes = 0", 'or "off"'),
        ("[book]\nseed = -1", "a whole number from 0"),
    ],
)
def test_bad_settings(toml, said):
    with pytest.raises(BadConfig, match=said):
        parse_config(toml)
