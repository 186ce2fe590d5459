import random
import re
from contextlib import suppress

import pytest

from colocube_engine import NotNow, actions, best_presses, book_mark, judge, options
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.model.commands import Hint
from colocube_firmware.puzzle.coach import timeline
from tests.firmware.puzzle.coach.positions import LOOKUP, SIGNAL, Team, two_wins


def plain_spaces(lines):
    return [line.replace("\xa0", " ") for line in lines]


def test_a_round_is_explained_with_its_arithmetic():
    team = Team("B5")
    team.round("back", 20)
    named, judged = team.last("named"), team.last("judged")
    assert (named["text"], named["note"], named["slips"]) == ("BACK at :20 names magenta 7.", "It wins.", [])
    assert plain_spaces(named["working"]) == [
        "Colour: 20 mod 8 + 1 = 5, magenta.",
        "Number: 20 div 7 = 2, and BACK makes it 5 + 2 = 7.",
    ]
    assert plain_spaces(judged["working"]) == [
        "Team, magenta 7: 3 − 7 = −4 → 4; 5 − 5 = 0 → 10; 4 × 10 = 40 → 10.",
        "Opponent, blue 5: 5 − 5 = 0 → 8; 7 − 3 = 4; 8 × 4 = 32 → 2.",
        "The pile is empty, so no value is favoured.",
        "The higher value wins: 10 beats 2.",
    ]


@pytest.mark.parametrize(
    ("half", "second", "kind", "sentence"),
    [
        ("back", 19, "named", "One second late: :20 would have won."),
        ("back", 22, "named", "One second early: :21 would have won."),
        ("front", 18, "named", "The wrong button: BACK at :18 would have won."),
        ("front", 39, "ignored", "The wrong button: BACK at :39 would have won."),
        ("back", 50, "ignored", "They may expect the number to wrap. It doesn't: it has to land in 1 to 10."),
        ("back", 2, "strike", "They named the opponent's own cube, which counts as played."),
    ],
)
def test_the_slip_behind_a_message(half, second, kind, sentence):
    team = Team("B5")
    team.press(half, second)
    assert team.last(kind)["slips"][0]["text"] == sentence


def test_late_reaches_across_the_minute():
    team = Team("G5")
    assert options(team.run.game, team.run.rules)[60].outcome == "win"
    team.press("back", 59)
    assert team.last("ignored")["slips"][0]["text"] == "One second late: :00 would have won."


def test_a_cube_played_earlier_is_placed():
    team = Team("B5 R3")
    team.round("back", 20)
    team.press("back", 28)
    assert "magenta 7 was cube 2 of this game" in team.last("strike")["slips"][0]["text"]


@pytest.mark.parametrize(
    ("second", "judgement", "after", "expected"),
    [
        (20, "front", 5, ["swapped"]),
        (19, "back", 5, ["meant", "swapped"]),
        (23, "back", 5, ["swapped"]),
        (19, "back", 0.3, ["double"]),
    ],
)
def test_the_slip_behind_a_wrong_judgement(second, judgement, after, expected):
    team = Team("B5")
    team.press("back", second)
    team.press(judgement, after=after)
    assert team.slips("strike") == expected


def press_where(team, wanted):
    """Name a fresh cube that loses, for which `wanted(winner under a given pile colour)` holds."""
    game = team.run.game
    option = next(
        o
        for o in options(game, team.run.rules)
        if o.outcome == "lose" and wanted(lambda pile, o=o: judge(o.cube, game.opponent, pile).winner)
    )
    team.press(option.half, option.second)


def test_forgetting_the_pile_shows_in_the_message_and_in_the_judgement():
    team = Team("B5 G4")
    team.round("back", 8)  # red 6 wins
    press_where(team, lambda winner: winner(None) == "player")
    team.press("back")
    assert team.slips("named")[0] == "pile"
    assert team.last("strike")["slips"][0]["text"].endswith("favoured values: red favours 1, 2, 3, 4.")
    assert "is favoured and" in team.last("strike")["working"][-1]


def test_using_the_colour_under_the_top_one():
    team = Team("B5 K3 G4")
    team.round("back", 8)
    press_where(team, lambda winner: True)
    team.press("front")  # the opponent's black cube covers the red one
    old = team.run.game.pile[0].color
    press_where(team, lambda winner: winner(old) == "player")
    team.press("back")
    assert team.slips("strike")[0] == "old_pile"


def test_a_third_straight_win_is_foretold_and_explained():
    team = two_wins()
    game = team.run.game
    option = next(
        o for o in options(game, team.run.rules) if o.outcome == "strike" and o.cube not in game.played
    )
    team.round(option.half, option.second)
    assert team.last("named")["note"] == "It wins, and that will be a strike."
    assert team.slips("named")[0] == "streak"
    assert team.slips("strike") == ["streak"]


def test_breaking_the_streak_on_purpose_is_no_slip():
    team = two_wins()
    press_where(team, lambda winner: True)
    assert team.slips("named") == []
    assert "breaks the streak" in team.last("named")["note"]


def test_a_timeline_is_fetched_in_parts_and_bounded():
    team = Team("B5", time=5000)
    first = timeline.timeline(team.record, "en")
    for _ in range(500):
        team.press("back", 50, after=0.2)
    mashed = timeline.timeline(team.record, "en", since=first["length"])
    assert ([item["type"] for item in mashed["items"]], mashed["cut"]) == (["ignored"], False)
    for _ in range(500):
        team.press("back", 50)
    long = timeline.timeline(team.record, "en", since=mashed["length"])
    assert (len(long["items"]), long["cut"], long["length"]) == (timeline.MOST_ITEMS, True, 1002)
    assert timeline.timeline(team.record, "en", since=5000)["items"] == []


def test_every_event_of_random_runs_is_told_in_both_languages():
    chance, told = random.Random(4), set()
    extras = [actions.Pause(), *[actions.Resume()] * 4, actions.AddTime(-45), actions.SetStrikes(0), Hint()]
    for seed in range(40):
        team = Team(seed=seed, strikes=6, strike_time=seed % 2, **[{}, {}, LOOKUP, SIGNAL][seed // 2 % 4])
        while not team.run.over:
            team.press(chance.choice(["front", "back"]), chance.randrange(60))
            with suppress(NotNow):
                team.do(chance.choice(extras + [actions.Wait()] * 20))
        for language in LANGUAGES:
            for item in timeline.timeline(team.record, language)["items"]:
                told.add(item["type"])
                text = " ".join(
                    [item["text"], item["note"], *item["working"], *(s["text"] for s in item["slips"])]
                )
                text = re.sub("（[RGBYMCWK]）", "", text.replace(book_mark(41), ""))
                assert not re.search("None|[{}]|" + ("[a-zA-Z]" if language == "ja" else "[ぁ-ん]"), text)
    assert len(told) == 15


@pytest.mark.parametrize("rules", [LOOKUP, SIGNAL])
def test_a_press_that_is_not_the_books_is_explained(rules):
    first = Team("B5", **rules)
    half, second, *_ = [o for o in options(first.run.game, first.run.rules) if o.outcome == "win"][-1]
    other = "front" if half == "back" else "back"
    for press, slip in [
        ((half, second - 1), "late"),
        ((half, second + 1), "early"),
        ((other, second), "button"),
    ]:
        team = Team("B5", **rules)
        team.press(*press)
        kind = "strike" if team.run.strikes else "ignored"
        assert team.slips(kind)[0] == slip
        assert team.last(kind)["slips"][0]["text"].endswith(f":{second:02} would have been right.")
        assert kind == "ignored" or "blue 5" in team.last(kind)["note"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [(LOOKUP, {"tens", "other_book"}), (SIGNAL, {"color", "number", "range", "other_book"})],
)
def test_every_wrong_press_gets_a_likely_slip_and_no_word_of_the_card_game(rules, expected):
    named = set()
    for deal in ("B5", "G4"):
        run = Team(deal, **rules).run
        for option in options(run.game, run.rules):
            team = Team(deal, **rules)
            team.press(option.half, option.second)
            if option.outcome != "win":
                assert team.slips(option.outcome)
                named.update(team.slips(option.outcome))
            assert not re.search(
                "pile|streak|Score|would have won", str(timeline.timeline(team.record, "en"))
            )
    assert named == expected | {"late", "early", "button", "misread"}


def test_a_double_press_and_a_wrong_judgement_by_the_book():
    team = Team("B5 R3", **LOOKUP)
    right = best_presses(team.run)[0]
    team.press(right.half, right.second)
    team.press(right.half, right.second, after=0.3)
    assert team.slips("strike") == ["again"]
    slips = set()
    for seed in range(16):
        team = Team(seed=seed, **SIGNAL)
        team.press(*best_presses(team.run)[0][:2])
        team.press("front" if best_presses(team.run)[0].half == "back" else "back")
        slips.add(tuple(team.slips("strike")))
    assert slips == {("assumed", "swapped"), ("swapped",)}


def test_a_strike_is_told_with_its_cost_unless_it_was_the_last():
    team = Team("B5 B5", strikes=2, strike_time=60, strike_lockout=30)
    team.press("back", 2)
    assert team.last("strike")["working"][-1] == "The clock loses 01:00. The buttons lock for 30 s."
    team.press("back", 2, after=31)
    assert team.run.over
    assert "clock" not in str(team.last("strike")["working"])


def test_keeping_with_the_rooms_clock_does_not_bury_the_timeline():
    team = Team("B5", time=3600)
    for team.now in range(0, 1200, 2):
        team.do(actions.FollowClock(3600 - team.now + team.now % 4 * 2))
    for team.now in range(1200, 1800):
        team.do(actions.FollowClock(2400))  # the room's clock stands still
    assert len(team.record.entries) > 600
    told = timeline.timeline(team.record, "en")
    assert [item["text"] for item in told["items"][2:]] == [
        "The countdown follows the room's clock.",
        "The countdown gains 00:10 to keep with the room's clock.",
    ]


@pytest.mark.parametrize(("time", "stamps"), [(900, [897, 837, 837]), (40, [37, 0])])
def test_a_strike_is_stamped_with_the_time_of_its_press(time, stamps):
    team = Team("B5", time=time, strike_time=60)
    team.press("back", 2)
    assert [item["remaining"] for item in timeline.timeline(team.record, "en")["items"][2:]] == stamps
    assert team.record.entries[2].json()["remaining"] == stamps[1]  # the room's clock needs what is left


def test_reviving_tells_of_the_game_that_the_last_strike_dealt_and_only_once():
    team = Team("B5 R3", strikes=1)
    team.press("back", 2)
    for action in (actions.Revive(None), actions.Fail(), actions.Revive(None)):
        team.do(action)
    told = [item["type"] for item in timeline.timeline(team.record, "en")["items"][3:]]
    assert told == ["failed", "revived", "new_game", "dealt", "paused", "failed", "revived", "paused"]
    assert "red 3" in team.last("dealt")["text"]


def test_a_press_after_a_pause_is_no_double_press():
    team = Team("B5")
    team.press("back", 20)
    team.do(actions.Pause())
    team.now += 60
    team.do(actions.Resume())
    team.press("front", after=0.3)
    assert team.slips("strike") == ["swapped"]
