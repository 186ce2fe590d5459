from collections import Counter
from pathlib import Path

import pytest

from colocube_engine import CUBES, Color, Cube, judge, named_cube
from colocube_engine.message import FEWEST_IN_REACH, within_reach

PILES = (None, *Color)


def test_every_observed_verdict():
    lines = (Path(__file__).parents[1] / "vectors/verdicts.txt").read_text().splitlines()
    cases = [line.split() for line in lines if not line.startswith("#")]
    assert len(cases) > 100
    for discard, opponent, player, winner in cases:
        pile = None if discard == "-" else Color.parse(discard)
        assert judge(Cube.parse(player), Cube.parse(opponent), pile).winner == winner, (
            discard,
            opponent,
            player,
        )


def test_totals_over_all_triples():
    winners = Counter(
        judge(player, opponent, pile).winner for pile in PILES for opponent in CUBES for player in CUBES
    )
    assert winners == {"player": 21_303, "opponent": 21_303, "tie": 14_994}


def test_a_fresh_deck_always_leaves_a_choice():
    tallies = [
        Counter(judge(cube, opponent, pile).winner for cube in within_reach(opponent) - {opponent})
        for pile in PILES
        for opponent in CUBES
    ]
    assert [min(t[winner] for t in tallies) for winner in ("player", "opponent", "tie")] == [8, 6, 6]


def test_the_fewest_cubes_in_reach():
    assert min(len(within_reach(cube)) for cube in CUBES) == FEWEST_IN_REACH


def test_the_worked_example():
    opponent = Cube.parse("B5")
    assert opponent.color is Color.BLUE
    assert named_cube(opponent, "back", 20) == Cube.parse("M7")
    verdict = judge(player=Cube.parse("M7"), opponent=opponent, discard=None)
    assert (verdict.player_value, verdict.opponent_value, verdict.rule, verdict.winner) == (
        10,
        2,
        "higher",
        "player",
    )


def test_a_favoured_value_beats_a_higher_one_and_says_so():
    verdict = judge(Cube.parse("M7"), Cube.parse("B5"), Color.RED)
    assert (verdict.favoured, verdict.rule, verdict.winner) == ((1, 2, 3, 4), "favoured", "opponent")


def test_two_favoured_values_fall_back_to_the_higher():
    verdict = judge(Cube.parse("M7"), Cube.parse("B5"), Color.GREEN)
    assert (verdict.rule, verdict.winner) == ("higher", "player")


def test_a_number_out_of_range_names_nothing():
    assert named_cube(Cube.parse("R1"), "front", 7) is None
    assert named_cube(Cube.parse("R10"), "back", 7) is None


def test_every_cube_survives_being_written_down():
    assert [Cube.parse(str(cube).lower()) for cube in CUBES] == list(CUBES)


@pytest.mark.parametrize("text", ["", "B", "5", "B0", "B11", "X5", "B05", "BB5"])
def test_what_is_not_a_cube(text):
    with pytest.raises(ValueError, match="is not a cube"):
        Cube.parse(text)
