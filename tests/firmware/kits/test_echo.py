"""Echo, played through the pins by what its LEDs show."""

from collections import Counter
from itertools import groupby, islice, product
from random import Random

import pytest

from colocube_engine import Rules, best_presses, events, start, step
from colocube_engine.actions import Press
from colocube_engine.deck import Deck
from colocube_engine.message import HALVES
from colocube_engine.modules.echo import PATIENCE, Echo
from colocube_firmware.common.words import LANGUAGES, say
from colocube_firmware.config import Config
from colocube_firmware.kits.echo import KIT
from colocube_firmware.kits.echo.pictures import TONES
from colocube_firmware.model.luck import blind_odds, is_ranked
from colocube_firmware.net.web.spectator.run_view import run_view
from colocube_firmware.puzzle.activity import STILL_SECONDS
from colocube_firmware.puzzle.coach.live import LiveCoach
from colocube_firmware.puzzle.coach.timeline import timeline
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.puzzle.scripts.writing import script_for
from colocube_firmware.render.flashes import FlashGuard
from colocube_firmware.tools.replay import play
from colocube_hardware.layout import offset
from tests.firmware.harness import do, make_rig, power_cut, state
from tests.firmware.render.flashmeter import worst_flashes_per_second

RULES = Rules(modules=("echo",))
OTHER = {"front": "back", "back": "front"}
BODIES = ['[cube]\nbody = "panels"\n', '[cube]\nbody = "budget"\n']


def begin(toml="", state_dir=None, seed=1):
    rig = make_rig(toml, state_dir)
    do(rig, "start", level="echo", seed=seed)
    return rig


def seen(rig):
    """By the top's shape alone, in a column that no mark covers."""
    picture = rig.board.picture()
    column = "".join(".#"[any(picture[offset("top", row, 3) :][:3])] for row in range(8))
    if column[:3] == column[5:] == "###":
        return "turn"
    return {"....####": "front", "####....": "back"}.get(column)


def watch(rig):
    """The halves that light until it is the player's turn."""
    looks = []
    while seen(rig) != "turn":
        looks.append(seen(rig))
        rig.advance(0.1)
        assert len(looks) < 300
    return [half for half, _ in groupby(looks) if half]


def tap(rig, halves, gap=0.5):
    for half in halves:
        rig.press(half, 0.04)
        rig.advance(gap - 0.04)


def reach(rig, length):
    """The sequence of that length, once it has been watched."""
    while len(halves := watch(rig)) < length:
        tap(rig, halves)
    return halves


def finish(rig, gap=0.5):
    while state(rig)["status"] == "running":
        tap(rig, watch(rig), gap)


def sequence(rig):
    return list(rig.snapshot.run.game.sequence)


def solver_run(seed):
    run, now, met = start(RULES, seed, 0.0)[0], 0.0, []
    while not run.over:
        met.append(run.game.right)
        now += run.deaf_for(now) + 0.5
        run, _ = step(run, Press(best_presses(run)[0].half, 0), now)
    return run, met


def blind_run(seed):
    """It guesses each step once, and remembers what the guess taught it."""
    run, now, known = start(Rules(strikes=None, modules=("echo",)), seed, 0.0)[0], 0.0, {}
    while not run.over:
        place, strikes = (len(run.game.sequence), run.game.repeated), run.strikes
        now += run.deaf_for(now) + 0.1
        run, _ = step(run, Press(known.setdefault(place, "front"), 0), now)
        if run.strikes > strikes:
            known[place] = "back"
    return run


def test_the_solver_clears_every_deal():
    runs, deals = zip(*map(solver_run, range(200)), strict=True)
    assert {(run.status, run.strikes) for run in runs} == {("solved", 0)}
    assert all(70 < steps.count("front") < 130 for steps in zip(*deals, strict=True))


def test_stored_runs_keep_their_sequences():
    assert "".join(half[0] for half in solver_run(1)[1]) == "bfbfffffbbbbbbf"


@pytest.mark.parametrize("body", BODIES)
def test_a_player_who_sees_only_the_shapes_on_top_solves_it_well_inside_a_minute(body):
    rig = begin(body)
    finish(rig)
    assert (state(rig)["status"], state(rig)["strikes"], state(rig)["unranked"]) == ("solved", 0, None)
    assert state(rig)["player_wins"] == 5
    assert state(rig)["elapsed"] < 30


@pytest.mark.parametrize("muted", [False, True])
def test_each_half_has_its_tone_unless_the_prop_is_muted(muted):
    rig = begin()
    do(rig, "mute" if muted else "unmute")
    tap(rig, reach(rig, 3))
    began, halves = rig.now, watch(rig)
    tap(rig, halves[:3])
    heard = [round(hz) for at, hz in rig.board.tones if at >= began and hz and round(hz) in TONES.values()]
    assert heard == ([] if muted else [TONES[half] for half in halves + halves[:3]])


def test_hammering_from_the_start_costs_nothing_and_the_turn_comes_when_it_stops():
    rig, rng = begin(), Random(0)
    while rig.now < 25:
        tap(rig, [rng.choice(HALVES)], rng.uniform(0.1, 1.0))
        assert seen(rig) != "turn"
    assert rig.snapshot.record.moves == ()
    rig.advance(STILL_SECONDS)
    watch(rig)
    tap(rig, sequence(rig))
    assert (state(rig)["player_wins"], state(rig)["strikes"]) == (1, 0)


def test_an_answer_begun_during_the_last_light_is_not_taken_from_its_second_step():
    rig = begin()
    tap(rig, reach(rig, 4))
    rig.advance(rig.snapshot.run.deaf_for(rig.now) - 0.1)
    tap(rig, sequence(rig))
    assert (watch(rig), rig.snapshot.run.game.repeated, state(rig)["strikes"]) == ([], 0, 0)


@pytest.mark.parametrize("pressed", [0, 2])
def test_waiting_shows_it_again_and_the_answer_starts_from_the_first_step(pressed):
    rig = begin()
    halves = reach(rig, 4)
    tap(rig, halves[:pressed])
    for _ in range(3):
        rig.advance(PATIENCE)
        assert LiveCoach().message(rig.snapshot.record, rig.now)["answer"]["half"] == halves[0]
        assert watch(rig) == halves
    tap(rig, halves)
    assert (state(rig)["player_wins"], state(rig)["strikes"]) == (4, 0)
    assert [entry.type for entry in rig.news].count("shown_again") == bool(pressed)


def test_quick_presses_all_count_even_with_both_buttons_down():
    rig = begin()
    halves = reach(rig, 5)
    assert len(set(halves)) == 2
    for half, following in zip(halves, [*halves[1:], None], strict=True):
        rig.board.set_button(half, True)
        rig.advance(0.05)
        rig.board.set_button(OTHER[half], False)
        rig.board.set_button(half, following == OTHER[half])
        rig.advance(0.05)
    assert (state(rig)["status"], state(rig)["strikes"]) == ("solved", 0)


@pytest.mark.parametrize("upset", ["strike", "lockout", "pause", "power", "take_back", "revive"])
def test_after_an_upset_it_is_shown_whole_and_the_run_replays(upset, tmp_path):
    rig = begin('[game]\nstrike_lockout = "4s"' if upset == "lockout" else "", tmp_path)
    halves = reach(rig, 4)
    tap(rig, halves[:2])
    if upset in ("strike", "lockout"):
        tap(rig, [OTHER[halves[2]]], 0.7)
        rig.advance(rig.snapshot.run.lockout(rig.now))
    elif upset == "power":
        rig = power_cut(rig)
        tap(rig, ["back"])
    else:
        for command in {"pause": ["pause", "resume"], "revive": ["fail", "revive", "resume"]}.get(
            upset, [upset]
        ):
            do(rig, command)
            rig.advance(1)
    assert watch(rig) == halves
    tap(rig, halves[:1])
    rig.advance(PATIENCE)
    finish(rig, gap=0.15)
    record, again = rig.snapshot.record, make_rig()
    assert (record.run.status, record.run.strikes) == ("solved", upset in ("strike", "lockout"))
    list(play(parse_script(script_for({"number": 1, "result": "solved"}, record), "run"), "run", again))
    assert [entry.type for entry in again.news if entry.run] == [entry.type for entry in record.entries]
    assert "shown again" in str(timeline(record, "en"))
    rig.close()


@pytest.mark.parametrize("toml", [*BODIES, '[theme]\ntension = true\n[echo]\ntime = "60s"'])
def test_it_keeps_the_flash_limit_at_any_speed_with_no_help_from_the_guard(toml, monkeypatch):
    offered, admit = [], FlashGuard.admit

    def never_holds(guard, picture, now, brightness):
        offered.append((now, picture))
        assert admit(guard, picture, now, brightness) == (picture, None)
        return picture, None

    monkeypatch.setattr(FlashGuard, "admit", never_holds)
    for seed, gap in enumerate((0.08, 0.12, 0.17, 0.21, 0.26, 0.35)):
        offered.clear()
        rig = begin(toml, seed=seed)
        halves = reach(rig, 5)
        tap(rig, [*halves[:4], OTHER[halves[4]], *HALVES * 3], gap)
        rig.advance(0.6)
        finish(rig, gap)
        rig.advance(1)
        assert state(rig)["status"] == "solved"
        assert worst_flashes_per_second(offered) <= 2


def test_the_room_and_the_tv_are_told_the_same_whatever_the_sequence():
    def told(seed):
        rig = begin(seed=seed)
        tap(rig, reach(rig, 4))
        public = state(rig) | {"serial": None, "run": None}
        return str([public, run_view(rig.snapshot.record, False, rig.now)]), str(sequence(rig))

    views, sequences = zip(*map(told, range(3)), strict=True)
    assert (len(set(views)), len(set(sequences))) == (1, 3)


def test_only_the_last_hint_tells_the_sequence():
    game = Echo(("back", "back", "front"), 1)
    hints = KIT.coach.hints(game, RULES, game.options(RULES)[60])
    assert ["BACK, BACK, FRONT" in hint for hint in hints] == [False, False, True]
    assert len({say(hint, language) for hint, language in product(hints, LANGUAGES)}) == 3 * len(LANGUAGES)


@pytest.mark.parametrize(
    ("repeated", "gap", "slip"),
    [(0, 5, "last_first"), (1, 0.5, "two_as_one"), (2, 0.15, "again"), (2, 0.6, "forgot")],
)
def test_a_strike_has_its_reason_and_the_likely_slip(repeated, gap, slip):
    game = Echo(("back", "back", "front"), repeated)
    half = OTHER[game.right]
    strike = events.Strike(game.press(half, 0, RULES, Deck(0)).miss.cause, 1, half, 0, None, None, game)
    account = KIT.coach.account(strike, RULES, None, gap)
    assert (account.note, account.slips[0].name) == ("The sequence is BACK, BACK, FRONT.", slip)
    assert strike.cause in KIT.pages.causes


def test_the_best_blind_player_meets_the_ceiling_which_is_low_enough_to_rank():
    left, strikes = 300, Counter(blind_run(seed).strikes for seed in range(300))
    for attempt, ceiling in enumerate(islice(KIT.odds.blind_chances(RULES), 10)):
        assert abs(strikes[attempt] - left * ceiling) < 1 + 3 * (left * ceiling) ** 0.5
        left -= strikes[attempt]
    rules = Config().rules("echo")
    assert blind_odds(rules) == pytest.approx(121 / 2**15)
    assert is_ranked(rules)
