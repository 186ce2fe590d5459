import re
from collections import Counter
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import median

import pytest

from colocube_engine import Rules, best_presses, events, start, step
from colocube_engine.actions import Press
from colocube_engine.deck import Deck
from colocube_engine.message import HALVES
from colocube_engine.modules.discolored import (
    FACINGS,
    PLACES,
    STRIPS,
    Discolored,
    Place,
    right_position,
)
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import parse_config
from colocube_firmware.kits.discolored import KIT
from colocube_firmware.kits.discolored.manual import EXAMPLE
from colocube_firmware.kits.discolored.method import explore
from colocube_firmware.kits.pages import Teaching
from colocube_firmware.model.commands import Start
from colocube_firmware.model.events import Entry
from colocube_firmware.puzzle.manual.pages import manual_html
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.reading import read_cue
from colocube_firmware.tools.replay import play
from colocube_hardware.layout import offset
from tests.firmware.harness import make_rig
from tests.firmware.kits.discolored_blind import BlindSubmitter, blind_guess, kinds_of
from tests.sweeps import sampled

GAMES = (Path(__file__).parents[2] / "vectors/discolored.txt").read_text()
BODIES = ["", "[cube]\nbody = 'budget'\ndriver = 'spi'"]
RULES = Rules(20 * 60, modules=("discolored",))


def halves(presses):
    return [{"f": "front", "b": "back"}[letter] for letter in presses]


def dealt(seed=0, given=()):
    return Discolored.deal(RULES, Deck(seed, given=given)).game


def after(game, presses):
    for half in presses:
        outcome = game.press(half, 0, RULES, Deck(0))
        game = outcome.game
    return outcome


def submission(positions):
    """For a cube that goes right. Positions are counted from 1."""
    moves = zip([1, *positions], positions, strict=False)
    return halves("b" * 6 + "".join("f" * ((to - at) % 6) + "b" for at, to in moves))


def wandering(seed):
    """The positions of a team that is right four times in five, and presses at random when exploring."""
    game, rng = dealt(seed), Random(seed)
    for half in [*rng.choices(HALVES, k=12), *[None] * 25]:
        yield game
        half = half or (game.quickest if rng.random() < 0.8 else rng.choice(HALVES))
        game, _, _, solved, _ = game.press(half, 0, RULES, Deck(seed))
        if solved:
            return


@sampled("toml", BODIES)
def test_the_observed_games_through_mock_pins_and_decoded_bytes(toml):
    presses = [line.split() for line in GAMES.splitlines() if line.startswith(("front", "back"))]
    assert len(presses) > 700
    results = play(parse_script(GAMES, "s.txt"), "s.txt", make_rig(toml))
    for (half, _, cube, strikes, *solved), seen in zip(presses, results, strict=True):
        assert (seen["half"], seen["cube"] or "-", seen["strikes"]) == (half, cube, int(strikes))
        assert (seen["phase"] == "solved") == bool(solved)


def test_the_solver_clears_seeded_runs():
    for seed in range(200):
        run, _ = start(RULES, seed, 0.0)
        for _ in range(6 + 6 * 6):
            if not run.over:
                run, _ = step(run, Press(best_presses(run)[0].half, 0), 0.0)
        assert (run.status, run.strikes) == ("solved", 0)


def fewest_presses(game):
    """To a solve with no strike, by trying every way. None if there is none."""
    level, seen = [game], set()
    for presses in range(1, 50):
        outcomes = [each.press(half, 0, RULES, Deck(0)) for each in level for half in HALVES]
        if any(outcome.solved for outcome in outcomes):
            return presses
        level = []
        for each in (outcome.game for outcome in outcomes if not outcome.miss):
            # Where it is while exploring makes no difference to the submission.
            key = (
                (each.place, len(each.answers), not each.wrong_answers)
                if each.submitting
                else each.backs_in_a_row
            )
            if key not in seen:
                seen.add(key)
                level.append(each)
    return None


def test_the_solver_and_the_last_hint_take_the_shortest_way_from_anywhere():
    kinds = Counter()
    for game in (game for seed in range(8) for game in islice(wandering(seed), 0, None, 2)):
        best, fewest = game.best(game.options(RULES)), fewest_presses(game)
        kinds[game.submitting, fewest is None] += 1
        if fewest is None:
            assert {option.half for option in best} == (set() if len(game.answers) == 5 else {"back"})
            continue
        told = re.findall(r"(FRONT|BACK)(?: × (\d+))?", KIT.coach.hints(game, RULES, best[0])[2])
        route = [half.lower() for half, times in told for _ in range(int(times or 1))]
        assert (len(route), route[0], after(game, route).solved) == (fewest, best[0].half, True)
    assert len(kinds) == 3


def test_only_the_sixth_answer_is_a_strike_and_the_options_know_it():
    for game in (game for seed in range(30) for game in wandering(seed)):
        for option in game.options(RULES)[::60]:
            struck = after(game, [option.half]).miss is not None
            assert struck == (option.outcome == "strike")
            assert not struck or len(game.answers) == 5


def test_seeds_deal_everything_and_a_script_fixes_only_what_it_says():
    games = [dealt(seed) for seed in range(300)]
    assert {game.facing for game in games} == set(FACINGS)
    assert {game.place for game in games} == set(PLACES)
    assert {game.values[5] for game in games} == set(STRIPS)
    fixed = dealt(1, ("facing right back", "facing left"))  # the second is Decolored's
    assert (fixed.facing, fixed.values, fixed.place) == (("right", "back"), games[1].values, games[1].place)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("facing left", "left or right and then back or front"),
        ("facing back left", "left or right and then back or front"),
        ("strips 1 2 3 4 5", "six values"),
        ("strips 1 2 3 4 5 13", "six values"),
        ("places", "such as 2.1"),
        ("places 2.1 7.1", "such as 2.1"),
    ],
)
def test_a_script_is_told_what_a_line_can_be(line, told):
    with pytest.raises(BadInput, match=told):
        parse_script(f"level discolored\n{line}\nstart", "s.txt")


def amber(red, green, blue):
    return not blue and 0.2 * red < green < 0.7 * red


def white(red, green, blue):
    return min(red, green, blue) > 0


def art(rig, lit, rows, columns):
    picture = rig.board.picture()
    return " ".join(
        "".join(".#"[lit(*picture[offset("top", row, column) :][:3])] for column in columns) for row in rows
    )


@pytest.mark.parametrize(("toml", "rows"), [(BODIES[0], (6, 7)), (BODIES[1], (1, 2))])
@pytest.mark.parametrize(
    ("facing", "bars"),
    [
        ("left back", "### #.. #.."),
        ("left front", "#.. #.. ###"),
        ("right back", "### ..# ..#"),
        ("right front", "..# ..# ###"),
    ],
)
def test_players_see_the_directions_and_the_stage_and_hear_the_submission(toml, rows, facing, bars):
    rig = make_rig(toml)
    rig.command(Start(level="discolored", rules=RULES, given=(f"facing {facing}", "strips 1 2 3 4 5 6")))
    rig.advance(1)
    lights, cues = [], []
    for _ in range(12):
        rig.press("back")
        rig.advance(1.5)
        assert art(rig, amber, range(5, 8), range(3)) == bars
        lights.append(art(rig, white, rows, range(5, 8)).count("#"))
        cues.append(read_cue(rig.board.tones))
    assert lights == [0, 0, 0, 0, 0, 6, 5, 4, 3, 2, 1, 0]
    assert cues == [Cue.PRESS] * 5 + [Cue.NEXT_STAGE] + [Cue.PRESS] * 5 + [Cue.STRIKE]


def test_the_room_and_the_spectators_cannot_tell_a_wrong_answer_from_a_right_one():
    def seen(values):
        game, pages = Discolored.exploring(values, EXAMPLE.facing, EXAMPLE.place), KIT.pages
        for half in submission([3, 2, 1, 6, 4, 4])[:-1]:
            game, _, news, _, _ = game.press(half, 0, RULES, Deck(0))
            told = [Entry(event).json() for event in news]
            yield told, game.public, pages.spots(game, 1), pages.step(game), pages.score(game, 1)

    assert list(seen(EXAMPLE.values)) == list(seen((1,) * 6))


@pytest.mark.parametrize(
    ("positions", "slip"),
    [
        ([1, 1, 1, 1, 1, 1], "accident"),
        ([4, 4, 6, 1, 2, 3], "own"),
        ([2, 1, 6, 5, 3, 3], "short"),
        ([3, 4, 4, 3, 6, 3], "restart"),
        ([5, 6, 1, 2, 4, 4], "mirrored"),
        ([3, 2, 2, 1, 5, 5], "miscount"),
        ([3, 5, 1, 6, 4, 4], "misread"),
    ],
)
def test_a_strike_has_its_working_and_the_likely_slip(positions, slip):
    run, _ = start(RULES, 0, 0.0, given=("strips 3 9 5 12 7 2", "facing right front"))
    for half in submission(positions):
        run, news = step(run, Press(half, 0), 0.0)
    (strike,) = [event for event in news if isinstance(event, events.Strike)]
    account = KIT.coach.account(strike, RULES, None, None)
    assert (strike.cause, account.slips[0].name) == ("wrong_submission", slip)
    assert len(account.working) == sum(map(int.__ne__, positions, [3, 2, 1, 6, 4, 4]))


def test_the_manuals_method_tells_every_strip_from_every_position_in_six_rows():
    # The strips don't affect one another, and the list is a ring, so these are all the cases.
    for value, facing, position in product(STRIPS, FACINGS, range(6)):
        notes = explore(Discolored.exploring((value,) * 6, facing, Place(0, position)))
        assert [notes.fitting(strip) for strip in range(6)] == [[value]] * 6
        assert len(notes.rows) <= 6
        assert not notes.game.submitting


def test_the_simulated_team_pays_for_exploring_at_each_attempt():
    rng, games = Random(0), [dealt(seed) for seed in range(20)]
    struck = [after(game, halves("b" * 12)).game for game in games]
    for fresh in (games, struck):
        assert 240 < median(KIT.odds.thinking(game, rng) for game in fresh) < 540
    assert all(KIT.odds.thinking(game.moved("front"), rng) <= 3 for game in games)


def test_the_manual_prints_the_strips_and_an_example_that_solves():
    page = manual_html(parse_config(""), "en", "a4", "discolored")
    assert re.findall(r"<b>([A-Z])</b></td>", page) == [c.letter for row in STRIPS.values() for c in row]
    assert re.findall(r"<td><b>(\d)</b></td>", page) == list("234561" * 2)
    needs = re.findall(r"<td>(\d)</td>", page.rpartition("<th>Needs</th>")[2].partition("</tr>")[0])
    assert after(EXAMPLE, submission(list(map(int, needs)))).solved


def test_each_question_of_the_lesson_has_one_right_answer():
    steps = KIT.pages.lesson(Teaching(RULES, Look(), 0, False)).steps
    right = [[choice.label for choice in step.choices if choice.right] for step in steps]
    assert right == [["right, front"], ["1"], ["6"], ["3"], ["3"], ["5"]]


def test_the_blind_player_learns_from_its_strikes_on_the_engine():
    run, _ = start(RULES, 0, 0.0, given=("strips 2 2 3 3 2 3",))  # its third guess
    player, rng = BlindSubmitter(), Random(0)
    while not run.over:
        run, _ = step(run, Press(player.move(run, 0.0, rng)[0], 0), 0.0)
    assert (run.status, run.strikes) == ("solved", 2)


def test_a_blind_player_who_is_told_which_strips_are_alike_meets_the_ceiling_and_no_more():
    rng, runs, solved = Random(0), 40_000, Counter()
    for _ in range(runs):
        values = rng.choices(list(STRIPS), k=6)
        kinds = kinds_of(values)
        right = [right_position(values, strip) for strip in range(6)]
        solved.update(attempt for attempt in range(3) if blind_guess(kinds, attempt) == right)
    unsolved = 1.0
    for attempt, chance in enumerate(islice(KIT.odds.blind_chances(RULES), 3)):
        expected = runs * unsolved * chance
        assert abs(solved[attempt] - expected) < 3 * expected**0.5
        unsolved *= 1 - chance
    assert 1 - unsolved < 0.005
