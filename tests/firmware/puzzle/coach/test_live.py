"""Whatever the coach says, the engine then does."""

import random
from contextlib import suppress
from copy import copy
from itertools import pairwise

import pytest

from colocube_engine import NotNow, actions, best_presses, lookup_book, options
from colocube_firmware.common.words import LANGUAGES, worded
from colocube_firmware.model.commands import Hint
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.puzzle.coach.live import LiveCoach
from tests.firmware.puzzle.coach.positions import LOOKUP, SIGNAL, Team, two_wins
from tests.sweeps import sampled

MEDDLING = [
    *[Hint()] * 8, actions.Pause(), actions.AddTime(-45), actions.AddTime(20), actions.SetStrikes(0),
    actions.SetStrikes(1), actions.TakeBack(), actions.Press("back", 59),
]  # fmt: skip


def coached(team, coach=None):
    return (coach or LiveCoach()).message(team.record, team.now)


def wander(seed):
    """The states of a run with odd settings, a fallible team and a restless game master."""
    rng = random.Random(seed)
    team = Team(
        seed=seed,
        time=rng.choice([70, 200, 600]),
        strikes=rng.choice([1, 2, 3, None]),
        strike_time=rng.choice([0, 0, 60]),
        strike_lockout=rng.choice([0, 0, 25]),
        **rng.choice([{}, {}, {}, LOOKUP, SIGNAL]),
    )
    follows = rng.random() < 0.3
    for _ in range(60):
        team.now += rng.uniform(0, 9)
        team.do(actions.Wait())
        if team.run.over:
            return
        yield team
        with suppress(NotNow):
            if team.run.paused_by:
                team.do(actions.Resume())
            elif follows and rng.random() < 0.2:
                team.do(
                    actions.FollowClock(max(1, team.run.countdown.shown(team.now) + rng.randint(-14, 14)))
                )
            elif rng.random() < 0.5:
                team.do(rng.choice(MEDDLING))
            else:
                aim = rng.choice(["win", "win", "win", "lose", "lose", "tie", "strike"])
                presses = [o for o in options(team.run.game, team.run.rules) if o.outcome == aim]
                careful = team.run.game.player and rng.random() < 0.9 and best_presses(team.run)
                team.press(*rng.choice(careful or presses or [("back", 0)])[:2], after=0)


def in_play(team):
    twin = copy(team)
    if twin.run.paused_by:
        twin.do(actions.Resume())
    return twin


def check_the_answer(team, message):
    answer = message["answer"]
    if answer["kind"] == "too_late":
        countdown, lockout = team.run.countdown, team.run.lockout(team.now)
        left = range(countdown.shown(team.now), 0, -1)
        free = {s % 60 for s in left if countdown.wait_until(s - 1, team.now) > lockout + 1e-6}
        assert not free & {option.second for option in best_presses(team.run)}
    for press in filter(None, [answer, answer["then"]] if answer["kind"] == "press" else []):
        twin = in_play(team)
        # The wait is rounded up, so the display turns within the second before it is over.
        turns = (team.now + max(0, press["wait"] + 0.001 - part / 20) for part in range(21))
        twin.now = next(at for at in turns if twin.run.countdown.shown(at) % 60 == press["second"])
        twin.press(press["half"], press["second"], after=0)
        assert twin.run.strikes == team.run.strikes
        assert twin.run.game != team.run.game
        assert (twin.run.game.player and str(twin.run.game.player)) == press["cube"]
    if answer["kind"] == "judge":
        twin = in_play(team)
        twin.press(answer["half"], after=0)
        assert twin.run.strikes == team.run.strikes
        lost_game = twin.record.entries[-2].type == "new_game" and answer["outcome"] == "lose"
        assert ("third win" in message["says"]["why"]) == lost_game


def check_the_stakes(team, message):
    twin, strike, says = in_play(team), message["strike"], message["says"]
    if team.run.lockout(team.now) or "s" not in message["dial"]:
        return
    place = message["dial"].index("s")
    twin.press("back" if place >= 60 else "front", place % 60, after=0)
    if twin.run.game.player and twin.run.strikes == team.run.strikes:
        twin.press("back", after=0)
    run = twin.run
    assert run.strikes == team.run.strikes + 1
    assert strike["ends_run"] == (twin.record.entries[-1].event.cause if run.over else None)
    assert strike["forgivable"] == (not run.over) == ("ends the run" not in says["stakes"])
    if run.over:
        assert (
            not any(promise in says["why"] for promise in ("new game.", "afterwards"))
            or "third" in says["why"]
        )
        return
    lost = team.run.countdown.remaining(team.now) - run.countdown.remaining(team.now)
    assert (lost, run.lockout(team.now)) == pytest.approx((strike["time"], strike["lockout"]), abs=1e-5)
    assert run.countdown.speed == (strike["speed"] or team.run.countdown.speed)


@sampled("runs", [50, 120])
def test_coaching_is_true_in_every_state_and_the_same_after_a_restart(runs):
    seen = set()
    for seed in range(runs):
        coach, game, said = LiveCoach(), None, []
        for team in wander(seed):
            message = coached(team, coach)
            check_the_answer(team, message)
            check_the_stakes(team, message)
            hints = message["hints"]
            assert len(hints) == team.record.hint_step
            assert team.run.game is not game or hints[: len(said)] == said
            game, said = team.run.game, hints
            if len(hints) > 1:
                restarted = RunRecord.replayed(team.record.opening, team.record.moves)
                again = LiveCoach().message(restarted, team.run.countdown.elapsed(team.now))
                assert again == message
            seen |= {(team.run.game.name, message["answer"]["kind"]), message["strike"]["ends_run"]}
    assert len(seen) == 9 + 3


def trapped(**rules):
    team = two_wins(**rules)
    game = team.run.game
    doomed = next(
        o for o in options(game, team.run.rules) if o.outcome == "strike" and o.cube not in game.played
    )
    team.press(doomed.half, doomed.second)
    return team


@pytest.mark.parametrize(
    ("rules", "strikes", "ending", "hint"),
    [
        ({}, 1, "×1.5. You can forgive the strike afterwards.", "a new game begins."),
        ({"strikes": None}, 9, "new game. You can forgive the strike afterwards.", "a new game begins."),
        ({}, 2, "ends the run. To keep the run going, forgive a strike before they press.", "end your run."),
        ({"strikes": 1}, 0, "The next strike ends the run.", "end your run."),
        ({"time": 60, "strike_time": 60}, 0, "add time before they press.", "end your run."),
    ],
)
def test_a_trap_promises_only_what_the_strike_allows(rules, strikes, ending, hint):
    team = trapped(**rules)
    team.do(actions.SetStrikes(strikes))
    for _ in range(3):
        team.hint()
    message = coached(team)
    assert message["says"]["why"].endswith(ending)
    assert message["hints"][2].endswith(hint)
    team.do(actions.SetStrikes(0))
    assert coached(team)["hints"] == message["hints"]


def play(team, *outcomes):
    for outcome in outcomes:
        option = next(o for o in options(team.run.game, team.run.rules) if o.outcome == outcome)
        team.round(option.half, option.second, "front" if outcome == "lose" else "back")


@pytest.mark.parametrize("losses", [1, 2])
def test_streak_advice_fits_the_score(losses):
    team = Team()
    play(team, *["lose"] * losses, "win", "win")
    team.hint()
    message = coached(team)
    assert "every round" not in message["hints"][0]
    assert ("tie or lose" in message["says"]["warning"]) == (losses == 1)
    assert losses == 1 or message["answer"]["outcome"] == "tie"
    play(team, "lose")
    note = (
        "That breaks the streak, as the team must once."
        if losses == 1
        else "That gives the opponent the game."
    )
    assert team.last("named")["note"] == f"It loses. {note}"


def test_after_the_second_hint_a_miss_leads_to_the_same_cube_until_time_is_too_short():
    team, coach = Team("B5", time=2 * 60 + 41), LiveCoach()
    team.hint()
    team.hint()
    first = coached(team, coach)
    assert "red 9" in first["hints"][1]
    assert (first["answer"]["then"]["cube"], first["answer"]["then"]["wait"]) == ("R9", 69)
    team.now = 125
    assert coached(team, coach)["says"]["aside"].startswith("This is the last chance for the hint's red 9")
    team.now = 131
    team.hint()
    last = coached(team, coach)
    assert last["hints"][:2] == first["hints"]
    assert last["hints"][2].startswith("There is no time left for red 9. Press the BACK button")
    assert f"read {last['answer']['second']:02}" in last["hints"][2]


@pytest.mark.parametrize("rules", [{}, LOOKUP, SIGNAL])
@pytest.mark.parametrize("hints", [0, 2])
def test_if_they_miss_it_is_always_the_next_answer(rules, hints):
    team, coach = Team(time=200, **rules), LiveCoach()
    for _ in range(hints):
        team.hint()
    answers = []
    for team.now in range(200):
        answers.append(coached(team, coach)["answer"])
    missed = [(a, b) for a, b in pairwise(answers) if a["wait"] == 0]
    assert len(missed) >= 3
    for before, after in missed:
        assert after["second"] == before["then"]["second"] if before["then"] else after["kind"] == "too_late"


def test_lookup_waits_out_a_lockout_and_hints_lead_to_the_book():
    team = Team("B5 R3", strike_lockout=30, **LOOKUP)
    team.press("back", lookup_book(41)[team.run.game.opponent].digit + 1)
    for _ in range(3):
        team.hint()
    message, (half, digit) = coached(team), lookup_book(41)[team.run.game.opponent]
    assert 30 <= message["answer"]["wait"] < 40
    assert (message["answer"]["half"], message["answer"]["second"] % 10) == (half, digit)
    assert "locked" in message["says"]["aside"]
    assert "red 3" in message["hints"][1]
    assert (
        message["hints"][2]
        == f"Press the {half.upper()} button while the last digit of the clock is {digit}."
    )


def test_signal_never_speaks_of_a_pile_and_tells_a_losing_cube_as_one():
    outcomes = set()
    for seed in range(8):
        team = Team(seed=seed, **SIGNAL)
        while not team.run.over:
            for _ in range(3):
                team.hint()
            message = coached(team)
            answer = message["answer"]
            assert all(len(set(worded(message["hints"], language))) == 3 for language in LANGUAGES)
            assert "pile" not in str(message)
            if answer["kind"] == "judge":
                outcomes.add(("loses" in message["says"]["why"], answer["half"]))
            team.press(answer["half"], answer["second"])
        assert team.run.status == "solved"
    assert outcomes == {(False, "back"), (True, "front")}


def test_there_is_no_coaching_without_a_run_in_play():
    team = Team()
    team.do(actions.Fail())
    assert coached(team) is LiveCoach().message(None, 0.0) is None
