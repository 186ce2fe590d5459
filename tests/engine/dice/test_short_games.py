"""Poker, Chinchiro, Cho-han, Chicken Race, Centennial and Five Thousand."""

from collections import Counter
from itertools import product

import pytest

from colocube_engine.dice import Kind, PokerHand, Result, poker_hand
from colocube_engine.dice.five_thousand import score_of
from tests.engine.dice.rig import Rig, faces


def test_the_ten_poker_hands_weakest_first_with_their_counts():
    counts = Counter(map(poker_hand, product(range(1, 7), repeat=5)))
    assert [(hand.name, count) for hand, count in sorted(counts.items())] == [
        ("ONE_PAIR", 3600), ("THREE_DICE", 1200), ("TWO_PAIR", 1800), ("FOUR_DICE", 150),
        ("FULL_HOUSE", 300), ("PRE_STRAIGHT", 476), ("STRAIGHT", 238), ("FLUSH", 6),
        ("ROYAL_PRE_STRAIGHT", 4), ("ROYAL_STRAIGHT", 2),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("roll", "hand"),
    [
        ("12345", PokerHand.ROYAL_STRAIGHT),
        ("23456", PokerHand.ROYAL_STRAIGHT),
        ("54321", PokerHand.STRAIGHT),
        ("13456", PokerHand.ROYAL_PRE_STRAIGHT),
        ("31456", PokerHand.PRE_STRAIGHT),
    ],
)
def test_the_sources_straights(roll, hand):
    assert poker_hand(faces(roll)) is hand


@pytest.mark.parametrize("roll", ["1234", "123456", "12347", "01234"])
def test_a_poker_hand_is_five_faces(roll):
    with pytest.raises(ValueError, match="five faces"):
        poker_hand(faces(roll))


@pytest.mark.parametrize(
    ("weaker", "stronger"), [("66654", "11223"), ("22654", "33124"), ("33124", "33125"), ("22266", "33311")]
)
def test_poker_compares_the_hand_and_then_the_faces(weaker, stronger):
    assert Rig("poker").rolls(weaker, stronger).result == Result((1,))


def test_equal_poker_hands_draw():
    assert Rig("poker", 3).rolls("33124", "11234", "42133").result == Result((0, 2), draw=True)


@pytest.mark.parametrize(
    ("bank", "player", "won"),
    [
        ("666", "111", 5), ("456", "222", 3), ("116", "645", 2), ("662", "113", 1), ("114", "554", 0),
        ("221", "321", -2), ("123", "221", 2), ("111", "123", -10), ("333", "222", -3), ("123", "123", 0),
    ],
)  # fmt: skip
def test_chinchiro_pays(bank, player, won):
    assert Rig("chinchiro").rolls(bank, player).scores == [-won, won]


def test_chinchiro_gives_three_tries_and_no_result_ranks_between_1_and_hifumi():
    game = Rig("chinchiro", 3).rolls("124", "135")
    assert game.turn == 0
    assert game.rolls("246", "221", "123").scores == [1, 1, -2]


def test_chinchiro_says_how_many_tries_are_left():
    game, told = Rig("chinchiro"), []
    for roll in ("124", "135", "221", "124"):
        told.append([place.remark and place.remark.en for place in game.rolls(roll).state.view().places])
    assert told == [
        ["banker, 2 tries left", None],
        ["banker, 1 try left", None],
        ["banker", "3 tries left"],
        ["banker", "2 tries left"],
    ]


def test_the_bank_goes_round_once():
    game = Rig("chinchiro").rolls("221", "226")
    assert (game.turn, game.noted(Kind.TAKES_BANK)) == (1, [1])
    assert game.rolls("225", "223").scores == [-2, 2]
    assert game.result == Result((1,))


def test_cho_han_is_five_rounds_and_the_first_caller_rotates():
    game = Rig("cho-han").play("cho").play("han", "35")
    assert (game.scores, game.turn) == ([1, 0], 1)
    for _ in range(2):
        game.play("han").play("cho", "12").play("cho").play("han", "12")
    assert (game.scores, game.result) == ([1, 4], Result((1,)))


def test_chicken_race_is_lost_above_fifty_and_all_the_others_win():
    game = Rig("chicken-race", 3, total=44)
    assert game.legal == {"dice1", "dice2", "dice3"}
    assert game.seat("123").result is None
    assert game.seat("1").result == Result((0, 2), draw=False)


@pytest.mark.parametrize(
    ("step", "roll", "reached"), [(0, "124", 7), (0, "234", 0), (10, "156", 13), (3, "226", 4)]
)
def test_centennial_steps_on_dice_and_sums_and_turns_at_twelve(step, roll, reached):
    game = Rig("centennial", steps=(step, 0)).rolls(roll)
    assert (game.scores, game.turn) == ([reached, 0], 1)


def test_centennial_is_won_back_at_one():
    assert Rig("centennial", steps=(21, 22)).rolls("125").result == Result((0,))


@pytest.mark.parametrize(
    ("kept", "score"),
    [("1", 100), ("5", 50), ("222", 200), ("111", 1000), ("5555", 550), ("12345", 1500), ("23456", 1500),
     ("2222", 0), ("13456", 0), ("11666", 800)],
)  # fmt: skip
def test_five_thousand_scores(kept, score):
    assert score_of(faces(kept)) == score


def test_five_thousand_needs_500_to_open_and_offers_the_best_dice_to_keep():
    assert Rig("five-thousand").rolls("15236").legal == {"keep1", "keep15"}
    assert Rig("five-thousand").rolls("55523").play("bank").scores == [500, 0]
    assert Rig("five-thousand", scores=(500, 0)).rolls("52236").play("bank").scores == [550, 0]


def test_a_roll_with_no_score_loses_the_turns_points():
    game = Rig("five-thousand", scores=(600, 0)).rolls("11123").play("keep111", "46")
    assert (game.scores, game.turn) == ([600, 0], 1)


def test_five_scored_dice_roll_again_and_triples_do_not_span_rolls():
    game = Rig("five-thousand").rolls("11234").play("keep11", "155").play("keep155", "12236")
    assert game.play("bank").scores == [500, 0]


def test_after_5000_the_others_get_one_last_turn():
    game = Rig("five-thousand", 3, scores=(4900, 4900, 0), turn=1).rolls("12236").play("bank").rolls("22346")
    assert game.result is None
    assert game.rolls("11236").play("bank").result == Result((0,))
