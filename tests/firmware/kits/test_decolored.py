import re
from dataclasses import replace
from functools import partial
from itertools import islice, product
from pathlib import Path
from statistics import fmean, median

import pytest

from colocube_engine import Color, Cube, Rules, best_presses, events, start, step
from colocube_engine.actions import Press
from colocube_engine.deck import Deck
from colocube_engine.modules.decolored import FACINGS, GRID, Decolored, Walker, fair_walks
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import parse_config
from colocube_firmware.kits.decolored import KIT
from colocube_firmware.kits.decolored.manual import EXAMPLE
from colocube_firmware.kits.pages import Teaching
from colocube_firmware.model.commands import Start
from colocube_firmware.model.events import Entry, plain
from colocube_firmware.puzzle.manual.pages import manual_html
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.glyphs import SMALL
from colocube_firmware.tools.replay import play
from colocube_hardware.layout import offset
from tests.firmware.harness import make_rig
from tests.firmware.kits.decolored_blind import BlindWalker
from tests.sweeps import sampled

GAMES = (Path(__file__).parents[2] / "vectors/decolored.txt").read_text()
BODIES = ["", "[cube]\nbody = 'budget'\ndriver = 'spi'"]
RULES = Rules(5 * 60, modules=("decolored",))
# From cell 6, a yellow cube that faces back.
YELLOW = {"deal": (Cube(Color.YELLOW, 9),), "given": ("facing back",)}
WALK = "f" * 9 + "b" + "f" * 2


def halves(presses):
    return [{"f": "front", "b": "back"}[letter] for letter in presses]


def dealt(rules=RULES, seed=0, deal=(), given=()):
    return Decolored.deal(rules, Deck(seed, deal, given=given)).game


def after(game, presses):
    for half in presses:
        game, _, _, solved, miss = game.press(half, 0, RULES, Deck(0))
        assert not miss
    return game, solved


def rules_starting_on(cell):
    return replace(RULES, time=(cell - 1) % 100 * 60 + 30)


@sampled("toml", BODIES)
def test_the_observed_games_through_mock_pins_and_decoded_bytes(toml):
    presses = [line.split() for line in GAMES.splitlines() if line.startswith(("front", "back"))]
    assert len(presses) > 500
    results = play(parse_script(GAMES, "s.txt"), "s.txt", make_rig(toml))
    for (half, _, cube, strikes, *solved), seen in zip(presses, results, strict=True):
        assert (seen["half"], seen["cube"] or "-", seen["strikes"]) == (half, cube, int(strikes))
        assert (seen["phase"] == "solved") == bool(solved)


def test_the_grid_has_the_walks_that_the_original_has():
    walks = [
        Walker(color, cell, cell, facing).straights()
        for cell, color, facing in product(range(100), Color, FACINGS)
        if color is not GRID[cell]
    ]
    assert (median(map(sum, walks)), max(map(sum, walks))) == (24, 132)
    assert min(len(fair_walks(cell)) for cell in range(100)) == 2


def test_the_solver_clears_fair_walks_from_the_cell_that_the_rules_give():
    for seed in range(200):
        minutes, modules = seed % 100, 1 + seed % 7
        run = start(Rules(minutes * 60 + 59, modules=("decolored",) * modules), seed, 0.0)[0]
        assert run.game.walker.cell == modules * (minutes + 1) % 100
        assert run.cube.color is not GRID[run.game.walker.cell]
        pressed = []
        while not run.over and run.place == 0:
            pressed.append(best_presses(run)[0].half)
            run = step(run, Press(pressed[-1], 0), 0.0)[0]
        assert run.strikes == 0
        assert pressed.count("back") >= 3
        assert pressed.count("front") <= 80


def test_seeds_deal_every_fair_walk_and_number():
    games = [dealt(seed=seed) for seed in range(200)]
    assert {game.first for game in games} == set(fair_walks(6))
    assert {game.number for game in games} == set(range(10))


def test_what_a_script_leaves_out_is_dealt_fairly():
    for seed in range(20):
        assert dealt(seed=seed, given=("facing left",)).first == Walker(Color.MAGENTA, 6, 6, "left")
        assert dealt(seed=seed, deal=(Cube(Color.BLUE, 0),)).first.facing == "back"


def test_a_cube_of_the_start_cells_colour_is_taken_as_it_is():
    game = dealt(deal=(Cube(GRID[6], 1),))
    assert game.cube == Cube(GRID[6], 1)
    assert after(game, [walker.right_half for walker in game.walker.onward()])[1]


def test_discoloreds_facing_is_left_to_it():
    assert dealt(given=("facing right", "facing left back")).first.facing == "right"


@pytest.mark.parametrize("words", ["", "up", "left back"])
def test_a_script_is_told_what_a_facing_can_be(words):
    with pytest.raises(BadInput, match="one of back, right, front and left"):
        parse_script(f"level decolored\nfacing {words}\nstart", "s.txt")


def art(rig, face, rows, columns):
    """What is lit in amber."""
    picture = rig.board.picture()

    def amber(row, column):
        red, green, blue = picture[offset(face, row, column) :][:3]
        return not blue and 0.2 * red < green < 0.7 * red

    return " ".join("".join(".#"[amber(row, column)] for column in columns) for row in rows)


@pytest.mark.parametrize("toml", BODIES)
def test_the_arrow_turns_with_the_cube_and_a_strike_turns_it_back(toml):
    rig = make_rig(toml)
    rig.command(Start(level="decolored", rules=RULES, **YELLOW))
    rig.advance(1)
    arrows = [art(rig, "top", range(5, 8), range(3))]
    *nearly_home, _ = (walker.right_half for walker in rig.snapshot.run.game.walker.onward())
    for half in [*nearly_home, "back"]:
        rig.press(half)
        rig.advance(1)
        if half == "back":
            arrows.append(art(rig, "top", range(5, 8), range(3)))
    up, right, down, left = "... .#. ###", "#.. ##. #..", "... ### .#.", ".#. ##. .#."
    assert arrows == [up, right, down, left, up, up]
    rig.advance(1)
    for half in halves(WALK + "b"):
        rig.press(half)
        rig.advance(1)
    assert (rig.snapshot.run.strikes, art(rig, "top", range(5, 8), range(3))) == (2, up)


@pytest.mark.parametrize(("toml", "face"), [(BODIES[0], "left"), (BODIES[0], "right"), (BODIES[1], "top")])
def test_the_starting_minutes_and_the_modules_are_read_with_no_press(toml, face):
    rig, signs = make_rig(toml), {shape: sign for sign, shape in SMALL.items() if sign.isdigit()}
    signs["... #.# .#. #.# ..."] = "x"
    rig.command(Start(level="decolored", rules=Rules(9 * 60 + 30, modules=("decolored", "lookup", "signal"))))
    for wait in (0, 200, 310):  # the last is in the final minute
        rig.advance(wait)
        read = set()
        for _ in range(8):
            rig.advance(1)
            read.add("".join(signs.get(art(rig, face, range(1, 6), range(at, at + 3)), "") for at in (0, 4)))
        assert read - {""} == {"09", "x3"}


def test_the_room_is_told_only_what_the_cube_has_done():
    game, _ = after(dealt(**YELLOW), halves(WALK))
    assert plain(dict(game.public)) == {"player_wins": 0, "facing": "right", "steps": 11}
    (moved,) = game.press(game.walker.right_half, 0, RULES, Deck(0)).events
    assert set(Entry(moved).json()) == {"type", "half", "move", "run", "module", "remaining", "elapsed"}


def test_the_last_hint_solves_it_from_anywhere():
    game = dealt(**YELLOW)
    for walker in game.walker.onward():
        here = replace(game, walker=walker)
        answer = KIT.coach.hints(here, RULES, here.options(RULES)[0])[2]
        told = re.findall(r"(FRONT|BACK)(?: × (\d+))?", answer)
        assert after(here, [half.lower() for half, times in told for _ in range(int(times or 1))])[1]


@pytest.mark.parametrize(
    ("presses", "cause", "slips"),
    [
        ("b", "wrong_turn", ["first"]),
        ("fb", "wrong_turn", ["start"]),
        ("f" * 8 + "b", "wrong_turn", ["early", "start"]),
        ("f" * 10, "missed_turn", ["start", "over"]),
        ("f" * 9 + "bb", "wrong_turn", ["twice"]),
        ("f" * 9 + "bfb", "wrong_turn", ["lost"]),
    ],
)
def test_a_strike_has_its_cause_and_the_likely_slip(presses, cause, slips):
    rig = make_rig("")
    rig.command(Start(level="decolored", rules=RULES, **YELLOW))
    for half in halves(presses):
        rig.press(half)
        rig.advance(1)
    (strike,) = [entry.event for entry in rig.prop.record.entries if isinstance(entry.event, events.Strike)]
    account = KIT.coach.account(strike, RULES, None, None)
    assert (strike.cause, [slip.name for slip in account.slips]) == (cause, slips)
    assert "1 × (5 + 1) = 6" in account.working[0]


def test_the_manual_prints_the_grid_and_an_example_that_is_never_dealt():
    page = manual_html(parse_config(""), "en", "a4", "decolored")
    assert re.findall(r">(\d+)</small>(\w)<", page) == [(str(n), c.letter) for n, c in enumerate(GRID)]
    assert EXAMPLE.straights() == [1, 10, 1]  # as its words tell it
    assert EXAMPLE not in fair_walks(EXAMPLE.start)


def test_the_lesson_has_one_right_answer_to_each_question():
    steps = KIT.pages.lesson(Teaching(RULES, Look(), 0, False)).steps
    rights = [[choice.label for choice in step.choices if choice.right] for step in steps]
    assert rights == [["right"], [], ["42"], ["BACK"], ["10"], ["FRONT"]]


def test_spectators_are_told_the_same_of_two_walks_that_have_gone_alike():
    def shown(minutes):
        game, _ = after(dealt(replace(RULES, time=60 * minutes), **YELLOW), ["front"])
        pages = KIT.pages
        return game.walker.straights(), (pages.spots(game, 1), pages.question(game), pages.step(game))

    (one_walk, one), (other_walk, other) = shown(5), shown(7)
    assert one_walk != other_walk
    assert one == other


def strikes_of(player, first, most):
    game, strikes = Decolored(0, first, first), 0
    while not game.walker.home and strikes < most:
        half = player.choose()
        game, _, _, _, miss = game.press(half, 0, RULES, Deck(0))
        player.note(half, bool(miss))
        strikes += bool(miss)
    return strikes


def solved_within(attempts, player, cell):
    costs = [strikes_of(player(), first, attempts) for first in fair_walks(cell)]
    return [fmean(cost <= strikes for cost in costs) for strikes in range(attempts)]


def ceilings(attempts, cell):
    unsolved = 1.0
    chances = islice(KIT.odds.blind_chances(rules_starting_on(cell)), attempts)
    return [1 - (unsolved := unsolved * (1 - chance)) for chance in chances]


@pytest.mark.parametrize("hunches", [(), (None, 6)])
@sampled("step", [11, 1])
def test_no_learner_beats_the_ceiling_from_any_start_cell(hunches, step):
    player = partial(BlindWalker, hunches)
    for cell in range(0, 100, step):
        for solved, ceiling in zip(solved_within(5, player, cell), ceilings(5, cell), strict=True):
            assert solved <= ceiling + 1e-9


@pytest.mark.sweep
def test_no_bolder_guess_beats_the_ceiling_over_the_start_cells():
    cells, player = range(100), partial(BlindWalker, (2, 4))
    solved = map(fmean, zip(*(solved_within(3, player, cell) for cell in cells), strict=True))
    most = map(fmean, zip(*(ceilings(3, cell) for cell in cells), strict=True))
    assert all(0 < share <= ceiling for share, ceiling in zip(solved, most, strict=True))
