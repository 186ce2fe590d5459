from dataclasses import replace

import pytest

from colocube_engine import CUBES, actions, best_presses, options
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.kits import kit_of
from colocube_firmware.puzzle.coach.answer import NOTICE, Adviser
from tests.firmware.puzzle.coach.positions import Team, hints, two_wins


def advice(adviser, team):
    return adviser.answer(team.record, team.now).json()


def test_the_first_answer_leaves_time_to_say_it():
    team = Team("B5", time=14 * 60 + 41)  # :39 to :36 win, but come too soon
    assert advice(Adviser(), team) == {
        "kind": "press",
        "half": "back",
        "second": 32,
        "cube": "R9",
        "outcome": "win",
        "wait": 9,
        "then": {"half": "back", "second": 21, "cube": "C8", "outcome": "win", "wait": 20},
    }


def test_the_answer_holds_until_its_second_has_gone_and_then_moves_to_the_announced_one():
    team, adviser = Team("B5", time=14 * 60 + 41), Adviser()
    seen = []
    for tenth in range(101):
        team.now = tenth / 10
        seen.append(advice(adviser, team))
    assert {answer["second"] for answer in seen[:-1]} == {32}
    assert [answer["wait"] for answer in seen[:100:10]] == [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
    assert seen[-1]["second"] == seen[0]["then"]["second"]


def test_a_pause_keeps_the_answer_and_added_time_replaces_it():
    team, adviser = Team("B5", time=14 * 60 + 41), Adviser()
    advice(adviser, team)
    team.now = 7
    team.do(actions.Pause())
    team.now = 100
    assert (advice(adviser, team)["second"], advice(adviser, team)["wait"]) == (32, 2)
    team.do(actions.AddTime(25))
    assert (advice(adviser, team)["second"], advice(adviser, team)["wait"]) == (39, 20)


def test_once_a_hint_has_named_a_cube_the_answer_stays_with_it():
    team, adviser = Team("B5", time=14 * 60 + 41), Adviser()
    advice(adviser, team)
    team.hint()
    team.hint()
    team.now = 12
    assert (advice(adviser, team)["second"], advice(adviser, team)["wait"]) == (32, 57)


def test_the_last_seconds_get_short_notice_and_then_the_truth():
    team, adviser = Team("B5", time=5), Adviser()
    assert (advice(adviser, team)["second"], advice(adviser, team)["then"]["second"]) == (5, 4)
    team.now = 3.5
    assert advice(adviser, team)["kind"] == "too_late"
    team.do(actions.AddTime(60))
    assert advice(adviser, team)["kind"] == "press"


def test_a_threatened_streak_is_warned_of_and_steered_round():
    team, adviser = two_wins(), Adviser()
    assert advice(adviser, team)["outcome"] in ("tie", "lose")
    assert kit_of("uncolored").coach.warning(team.run.game, team.run.rules)
    assert "w" not in adviser.dial


def test_a_third_straight_win_on_the_table_has_no_answer():
    team, adviser = two_wins(), Adviser()
    doomed = next(
        o
        for o in options(team.run.game, team.run.rules)
        if o.outcome == "strike" and o.cube not in team.run.game.played
    )
    team.press(doomed.half, doomed.second)
    assert advice(adviser, team) == {"kind": "trapped", "then": None}
    assert adviser.dial == "s" * 120
    assert "can't be saved" in kit_of("uncolored").coach.trapped(fatal=False)[1][2]


def test_the_dial_tells_what_the_engine_then_does():
    team, adviser = Team("B5 R3"), Adviser()
    team.round("back", 20)
    advice(adviser, team)
    before = team.record
    for place, letter in enumerate(adviser.dial):
        team.record = before
        team.press("back" if place >= 60 else "front", place % 60)
        if team.run.game.player:
            team.press("front" if letter == "l" else "back")
        game = team.run.game
        result = (team.run.strikes, game.player_wins, game.opponent_wins, len(game.played))
        expected = {
            "w": (0, 2, 0, 5),
            "l": (0, 1, 1, 5),
            "t": (0, 1, 0, 5),
            "i": (0, 1, 0, 3),
            "s": (1, 0, 0, 1),
        }
        assert result == expected[letter]


@pytest.mark.parametrize("speed", [1.0, 2.0])
def test_following_the_answer_solves_every_seed_without_a_strike(speed):
    for seed in range(100):
        team, adviser = Team(seed=seed, speeds=(speed,)), Adviser()
        while not team.run.over:
            answer = advice(adviser, team)
            assert answer["kind"] == "judge" or answer["wait"] >= NOTICE - 1
            answer = adviser.answer(team.record, team.now)
            team.now += (answer.wait or 0) + 0.25
            team.press(answer.option.half, team.run.countdown.shown(team.now) % 60, after=0)
        assert (team.run.status, team.run.strikes) == ("solved", 0)


def test_hints_go_from_a_nudge_to_the_answer():
    team = Team("B5")
    option = options(team.run.game, team.run.rules)[80]
    nudge, way, answer = hints(team.run, option, "en")
    assert not any(character.isdigit() for character in nudge)
    assert "magenta 7: against blue 5 it wins, 10 to 2" in way
    assert "20" not in way
    assert "Press the BACK button while the last two digits of the clock read 20" in answer
    assert "20のときに、後面" in hints(team.run, option, "ja")[2]


@pytest.mark.parametrize(
    ("second", "ending"), [(20, "BACK button."), (19, "FRONT button."), (16, "either button.")]
)
def test_hints_for_a_judgement(second, ending):
    team = Team("B5")
    team.press("back", second)
    steps = hints(team.run, best_presses(team.run)[0], "en")
    assert "is worth" in steps[1]
    assert steps[2].endswith(ending)


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_differ_when_a_win_is_forbidden_or_out_of_reach(language):
    usual, streak = Team("B5").run, two_wins().run
    winners = {o.cube for o in best_presses(usual)}
    spent = replace(usual, game=replace(usual.game, played=tuple(c for c in CUBES if c in winners)))
    nudges = {hints(r, best_presses(r)[0], language)[0][:20] for r in (usual, streak, spent)}
    assert len(nudges) == 3
