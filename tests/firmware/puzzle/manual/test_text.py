import re
from contextlib import closing
from itertools import product
from statistics import fmean

import pytest

from colocube_engine import CUBES, FAVOURED, Color, Cube, judge, named_cube
from colocube_engine.message import within_reach
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.model.commands import Start
from tests.firmware.harness import make_rig
from tests.firmware.puzzle.manual.paper import CONVENTION, Reader, manual, rounds, section, words

RULE_SETS = [(CONVENTION, level) for level in ("taster", "middle", "full")] + [
    ("[game]\nwins = 2", "full"),
    ("[game]\nstreak_rule = false", "full"),
]


@pytest.fixture(scope="module", params=LANGUAGES)
def reader(request):
    return Reader(section(manual(lang=request.param), "card"))


def test_the_cards_tables_judge_every_round_as_the_engine_does(reader):
    for color in Color:
        assert reader.favoured(color.letter) == FAVOURED[color]
    for ours, theirs, pile in product(CUBES, CUBES, (Color.BLACK, Color.YELLOW)):
        assert reader.winner(str(ours), str(theirs), pile.letter) == judge(ours, theirs, pile).winner


def test_the_seconds_chart_names_exactly_the_cubes_within_reach(reader):
    for ours, theirs in product(CUBES, CUBES):
        press = reader.press(str(ours), str(theirs))
        assert (press and named_cube(theirs, *press)) == (ours if ours in within_reach(theirs) else None)


def test_the_suggested_colours_win_as_often_as_the_manual_says():
    html = manual()
    reader = Reader(section(html, "card"))
    rates = [
        fmean(
            judge(ours, theirs, pile).winner == "player"
            for ours in within_reach(theirs) - {theirs}
            if ours.color.letter == reader.piles[pile.letter][theirs.number]
        )
        for pile, theirs in product(Color, CUBES)
    ]
    assert f"About {round(10 * fmean(rates))} in 10 of these cubes win, against 4 in 10" in words(html)


@pytest.mark.parametrize(("toml", "level"), RULE_SETS)
def test_the_quick_card_alone_solves_the_prop_without_a_strike(toml, level):
    card = section(manual(toml, level=level), "card")
    reader, limit = Reader(card), re.search(r"but not (\d) in a row", words(card))
    for seed in range(3):
        with closing(make_rig(toml)) as rig:
            rig.command(Start(level=level, seed=seed))
            rig.advance(1)
            pile, played, streak = "K", [], 0
            while rig.cube():
                played.append(theirs := str(rig.cube()))
                ours = reader.choose(theirs, pile, played, to_win=not limit or streak + 1 < int(limit[1]))
                half, second = reader.press(ours, theirs)
                rig.wait_for(second)
                rig.press(half)
                rig.advance(1)
                winner = reader.winner(str(rig.cube()), theirs, pile)
                rig.press("back" if winner == "player" else "front")
                rig.advance(1)
                played.append(ours)
                streak = streak + 1 if winner == "player" else 0
                pile = {"player": ours[0], "opponent": theirs[0], "tie": pile}[winner]
            assert (rig.snapshot.status, rig.snapshot.run.strikes) == ("solved", 0)


@pytest.mark.parametrize(("toml", "level"), RULE_SETS)
def test_the_worked_example_plays_out_on_the_prop(toml, level):
    sheet = rounds(section(manual(toml, level=level), "example"))
    with closing(make_rig(toml)) as rig:
        rig.command(Start(level=level, deal=tuple(Cube.parse(boxes[2]) for boxes in sheet)))
        for _, _, theirs, ours, message, _, judgement, score, *sums in sheet:
            half, second = message.lower().split(" :")
            rig.wait_for(int(second))
            rig.press(half)
            rig.advance(1)
            assert str(rig.cube()) == ours
            verdict = judge(rig.cube(), Cube.parse(theirs))
            assert (int(sums[9]), int(sums[19])) == (verdict.player_value, verdict.opponent_value)
            rig.press(judgement.lower())
            game = rig.snapshot.run.game
            assert score == f"{game.player_wins} : {game.opponent_wins}"
        assert (rig.snapshot.status, rig.snapshot.run.strikes) == ("solved", 0)


@pytest.mark.parametrize(
    ("toml", "level", "said", "unsaid"),
    [
        ("", "full", "Win 3 rounds, but not 3 in a row, before time runs out", "Level 3"),
        ("", "full", "×1.25 after 1 strike, ×1.5 after 2 strikes.", "×1.75"),
        ("", "full", "a wrong judgement is a strike, and wipes the score", "The score is at"),
        ("", "full", "That press only starts the countdown", "game master"),
        ("", "taster", "Press either button. That press only starts", "L- "),
        ('[game]\ntime = "42:07"\nstrikes = 7', "full", "Strike 7", "42:07"),
        ("[game]\nstrikes = 7", "full", "×2 after 4 strikes.", "Strike 3"),
        ("[game]\nstrikes = 1", "full", "The first strike ends the run.", "×1.25"),
        ("[game]\nspeedup = false", "full", "The countdown keeps its speed.", "×1.25"),
        (
            "[game]\nspeeds = [0.5, 0.5, 1]",
            "full",
            "×0.5 from the start, ×1 after 2 strikes.",
            "after 1 strike",
        ),
        ("[game]\nstreak_rule = false", "full", "The wins may come in a row.", "win in a row"),
        ("[game]\nwins = 2", "full", "Our second win in a row", "third win in a row"),
        ("[game]\naids = true", "full", "The score is at", "not whose it is"),
        ('[game]\naids = true\n[cube]\nbody = "budget"', "full", "under the strikes", "left side"),
        ('[cube]\nbody = "budget"', "full", "Each strike is a red dot", "red bar"),
        ("[cube]\nletters = false", "full", "glows in its colour.", "letter"),
        ('preset = "escape-room"', "full", "the game master resets", "Press either button"),
        (CONVENTION, "taster", "until the display shows L- 6", "in a row"),
        (CONVENTION, "middle", "Win 2 rounds before time runs out", "win in a row"),
    ],
)
def test_the_text_follows_the_config(toml, level, said, unsaid):
    text = words(manual(toml, level=level))
    assert said in text
    assert unsaid not in text


def test_the_japanese_text_follows_the_config_in_the_games_own_terms():
    text = words(manual('[game]\ntime = "12:34"\nstrikes = 2', lang="ja"))
    for said in (
        "色無しキューブ",
        "捨て札の山",
        "優先される値",
        "前面",
        "後面",
        "時間内に3勝",
        "ミス2回で終了",
    ):
        assert said in text
    assert "連勝" not in words(manual(CONVENTION, lang="ja", level="taster"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_is_one_file_that_gives_credit_and_keeps_secrets(lang):
    html = manual('[game]\nseed = 918273645\n[web]\ntoken = "hush-hush"', lang)
    assert re.findall(r'(?:src|href)="([^"]*)"', html) == ["data:,"]
    assert not re.search("<script|@import|url\\(|918273645|hush-hush|bomb|爆弾", html, re.I)
    assert words(html).count("_Play_") == words(html).count("Steel Crate Games") == 6


def test_in_a_level_of_several_a_modules_pages_are_headed_and_numbered_with_its_name():
    html = manual(level="short")
    assert re.findall(r"<h1><bdi>(.*?)</bdi>", html) == ["Uncolored Cube", "Decolored", "Varicolored"]
    assert words(section(html, "varicolored-questions")).endswith("Varicolored · 2")
