"""Varicolored Cube: its rules, its picture, its coach, its pages and its odds."""

import re
from collections import Counter
from io import BytesIO
from itertools import islice, product
from pathlib import Path

import pytest
from pypdf import PdfReader

from colocube_engine import Color, Cube, Rules, best_presses, events, start, step
from colocube_engine.actions import Press
from colocube_engine.modules.varicolored import (
    NO,
    QUESTION_CUBES,
    SUBJECTS,
    YES,
    Varicolored,
    fits,
)
from colocube_firmware.common.words import LANGUAGES, say
from colocube_firmware.config import Config
from colocube_firmware.kits.kit import Showing
from colocube_firmware.kits.pages import Teaching
from colocube_firmware.kits.parts.marks import Marks
from colocube_firmware.kits.parts.notices import EACH_SECONDS
from colocube_firmware.kits.varicolored import KIT
from colocube_firmware.kits.varicolored.manual import EXAMPLE
from colocube_firmware.model.commands import Start
from colocube_firmware.model.luck import is_ranked
from colocube_firmware.net.web.spectator.routes import message
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.render.canvas import FACE_BYTES, Look
from colocube_firmware.render.glyphs import LARGE, NUMERALS
from colocube_firmware.render.reading import read_cube
from colocube_firmware.tools.replay import play
from colocube_hardware.layout import offset
from tests.firmware.harness import make_rig, state
from tests.firmware.kits.varicolored_blind import chances
from tests.firmware.puzzle.manual.paper import longest_theme, manual, table

RULES = Rules(modules=("varicolored",))
VECTORS = Path(__file__).parents[2] / "vectors" / "varicolored.txt"
LOOKS = [Look(sides, letters) for sides, letters in product((True, False), repeat=2)]


def position(subject, question=None, accepted=False, serial="AB3CD7", answers=0):
    asked = question and Cube.parse(question, Varicolored.numbers)
    return Varicolored(Cube.parse(subject), serial, 12, asked, accepted, answers)


def solver_run(seed):
    run, _ = start(RULES, seed, 0.0)
    asked = []
    while not run.over:
        if run.game.stage == "question":
            asked.append(fits(run.cube, run.game.subject))
        run, _ = step(run, Press(best_presses(run)[0].half, 0), 0.0)
    return run, asked


def test_the_originals_games_come_out_the_same_through_pins_and_leds():
    script = VECTORS.read_text()
    observed = re.findall(r"^(?:front|back) +# (\S+) (\d+)( solved)?$", script, re.M)
    results = play(parse_script(script, "vectors"), "vectors")
    seen = [(r["cube"] or "-", str(r["strikes"]), " solved" * (r["phase"] == "solved")) for r in results]
    assert observed
    assert seen == observed


def test_the_solver_clears_every_deal_and_a_quarter_of_the_first_questions_fit():
    runs, games = zip(*map(solver_run, range(200)), strict=True)
    assert {(run.status, run.strikes) for run in runs} == {("solved", 0)}
    assert {sum(asked) for asked in games} == {5}
    assert max(map(len, games)) == 15
    assert Counter(map(len, games))[12] > 30
    assert sum(sum(asked[:5]) for asked in games) / 1000 == pytest.approx(0.25, abs=0.04)


def test_a_struck_question_does_not_count_and_the_answers_stay():
    game = position("W8", "C4", accepted=True, answers=3)
    after = game.press(NO, 0, RULES, start(RULES, 0, 0.0)[0].deck).game
    assert after == position("W8", answers=3)


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_the_top_alone_tells_the_cube_the_stage_and_the_answers_without_colour(look):
    def top(game):
        return KIT.pictures.draw(game, Showing(RULES, look, Marks(3, fault=True))).picture[:FACE_BYTES]

    for cube in QUESTION_CUBES:
        games = [position("R1", str(cube), accepted, answers=n) for accepted in (0, 1) for n in range(5)]
        games += [position(str(cube), answers=n) for n in range(5) if cube in SUBJECTS]
        tops = list(map(top, games))
        assert set(map(read_cube, tops)) == {cube}
        assert len({bytes(max(it[n : n + 3]) for n in range(0, FACE_BYTES, 3)) for it in tops}) == len(games)


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("number", Varicolored.numbers)
def test_on_a_white_cube_the_number_stands_on_dark_and_only_the_lamp_is_as_bright(look, number):
    game = position("R1", f"W{number}", accepted=True)
    picture = KIT.pictures.draw(game, Showing(RULES, look, Marks())).picture
    levels = {
        (row, col): min(picture[offset("top", row, col) :][:3]) for row, col in product(range(8), repeat=2)
    }
    numeral = NUMERALS[number].split()
    assert {levels[row, col] for row in range(5) for col in range(len(numeral[0]) + 1)} == {0, 255}
    assert list(levels.values()).count(255) == "".join(numeral).count("#") + 4


def character_on(picture, face):
    rows = (
        "".join(".#"[any(picture[offset(face, row, col) :][:3])] for col in range(1, 6)) for row in range(7)
    )
    return {art: character for character, art in LARGE.items()}.get(" ".join(rows), "")


@pytest.mark.parametrize(("body", "face"), [("panels", "left"), ("panels", "right"), ("budget", "top")])
@pytest.mark.parametrize(("question", "presses"), [("R9", 1), ("C6", 1), ("C6", 2)])
def test_the_serial_number_is_spelled_out_with_no_press(body, face, question, presses):
    rig = make_rig(f'[cube]\nbody = "{body}"')
    deal = Cube.parse("W8"), Cube.parse(question)
    rig.command(Start(level="varicolored", deal=deal, given=("serial B88ZZ0",)))
    for _ in range(presses):
        rig.advance(1)
        rig.press(YES)
    rig.advance(0.9)
    assert rig.cube() == deal[1]
    spelled = ""
    for _ in range(20):
        spelled += character_on(rig.board.picture(), face)
        rig.advance(EACH_SECONDS)
    assert spelled.startswith("B88ZZ0" * 2)


def test_neither_the_room_nor_the_spectators_are_told_the_subject():
    rig, told = make_rig(), []
    rig.command(Start(level="varicolored", deal=tuple(map(Cube.parse, ("Y2", "W7", "R1")))))
    for _ in range(4):
        rig.advance(1)
        rig.press(YES)
        told += [state(rig), message(rig.snapshot, rig.now)]
    assert (state(rig)["player_wins"], state(rig)["strikes"]) == (1, 1)
    assert not re.search("south|direction", str([*told, *(entry.json() for entry in rig.news)]))
    assert "south-west" in [fact.value for fact in KIT.pages.facts(rig.snapshot.run.game, 5)]


def test_each_step_of_the_lesson_has_one_right_choice():
    steps = KIT.pages.lesson(Teaching(RULES, Look(), 0, False)).steps
    right = [[choice.label for choice in each.choices if choice.right] for each in steps]
    assert right == [["7"], ["FRONT"], ["BACK"], ["BACK"], ["FRONT"]]
    assert [str(read_cube(each.picture)) for each in steps] == ["W8", "C3", "C4", "C4", "K6"]


def test_the_hints_lead_up_to_the_press_in_every_language():
    for game in (position("Y2"), position("Y2", "W7"), position("Y2", "R7"), position("W2", "G9", True)):
        option = next(option for option in game.options(RULES) if option.outcome == "win")
        hints = KIT.coach.hints(game, RULES, option)
        assert ("either" if game.stage == "subject" else option.half.upper()) in hints[2]
        assert game.subject.name not in hints[0]
        assert len({say(hint, language) for hint in hints for language in LANGUAGES}) == 3 * len(LANGUAGES)
    assert "The serial number is AB3CD7." in hints[1]


@pytest.mark.parametrize(
    ("game", "half", "cause", "slips", "reason"),
    [
        (position("W8", "C3"), YES, "false_fit", ["color_only"], "3 for “colour”"),
        (position("W8", "R4"), YES, "false_fit", ["number_only"], "red stands for “letter”"),
        (position("W8", "C9"), YES, "false_fit", ["color_only", "misread"], "does not fit"),
        (position("Y5", "C4"), NO, "missed_fit", ["too_soon"], "The question fits."),
        (position("W8", "C4"), NO, "missed_fit", ["button"], "the number 7"),
        (position("Y5", "C4", True), YES, "wrong_answer", ["fits_again"], "The answer is no."),
        (position("W2", "G9", True), NO, "wrong_answer", ["initial", "serial"], "AB3CD7"),
    ],
)
def test_a_strike_has_its_reason_and_the_likely_slip(game, half, cause, slips, reason):
    miss = game.press(half, 0, RULES, start(RULES, 0, 0.0)[0].deck).miss
    strike = events.Strike(miss.cause, 1, half, 0, miss.cube, None, game)
    account = KIT.coach.account(strike, RULES, None, None)
    assert (miss.cause, [slip.name for slip in account.slips]) == (cause, slips)
    assert reason in account.note
    assert KIT.coach.headline(strike).startswith("Strike 1: ")
    assert [slip.name for slip in KIT.coach.account(strike, RULES, None, 0.4).slips] == ["again"]


def test_the_printed_tables_tell_what_fits_and_the_example_is_true():
    html = manual(level="varicolored")
    heads, *rows = table(html, "colours subjects")
    kinds = {
        Cube(Color.parse(head[0]), int(row[0])): cell.split()[-1]
        for row in rows
        for head, cell in zip(heads[1:], row[1:], strict=True)
    }
    fitting = {}
    for row in table(html, "signals questions")[1:]:
        if len(row) == 4:
            kind, letters = row[0], re.findall(r"\b([A-Z]) ", row[1])
        fitting.setdefault(kind, set()).update(Cube(Color.parse(it), int(row[-2])) for it in letters)
    for cube, subject in SUBJECTS.items():
        assert fitting[kinds[cube]] == {it for it in QUESTION_CUBES if fits(it, subject)}
    subject, unfit, fit = map(str, EXAMPLE.values())
    assert position(subject).subject == ("number", "7")
    games = position(subject, unfit), position(subject, fit), position(subject, fit, True)
    assert [game.right for game in games] == [(NO,), (YES,), (YES,)]


@pytest.mark.sweep
def test_the_manual_keeps_to_two_sheets_under_the_longest_story(browser):
    toml = '[game]\nstrike_time = "1:30"\nstrike_lockout = "1:45"\n' + longest_theme("W")
    with browser.new_page() as page:
        for language, paper in product(LANGUAGES, ("a4", "letter")):
            page.set_content(manual(toml, language, paper, "varicolored"))
            assert len(PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 2, (language, paper)


@pytest.mark.sweep
def test_the_best_blind_player_stays_under_the_ceiling_and_is_too_lucky_for_a_ranking():
    measured, ceilings = chances(2500, 4), list(islice(KIT.odds.blind_chances(RULES), 4))
    assert all(ceiling / 3 < chance <= ceiling for chance, ceiling in zip(measured, ceilings, strict=True))
    assert not is_ranked(Config().rules("varicolored"))
