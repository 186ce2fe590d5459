import random
import re
from contextlib import suppress
from string import Formatter

import pytest

from colocube_engine import NotNow, actions, judge, options
from colocube_engine.words import LANGUAGES
from colocube_firmware.model.commands import Hint
from colocube_firmware.puzzle.coach import headlines, hints, slips, timeline, words, working
from tests.firmware.puzzle.coach.positions import Team, two_wins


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
        team = Team(seed=seed, strikes=6)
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
                assert not re.search("None|[{}]|" + ("[a-zA-Z]" if language == "ja" else "[ぁ-ん]"), text)
    assert len(told) == 14


def test_both_languages_of_a_phrase_use_the_same_facts():
    phrases = []
    for module in (headlines, hints, slips, timeline, words, working):
        for value in vars(module).values():
            group = value.values() if isinstance(value, dict) else value if type(value) is tuple else [value]
            phrases += [phrase for phrase in group if isinstance(phrase, words.Words)]
    assert len(phrases) > 70
    for phrase in phrases:
        english, japanese = (
            {field for _, field, _, _ in Formatter().parse(text) if field} for text in (phrase.en, phrase.ja)
        )
        assert english == japanese, phrase
