import pytest

from colocube_engine.dice import Meld, Result
from tests.engine.dice.rig import Rig, faces


def rummy(mine=(), theirs=(), **position):
    melds = [Meld(owner, faces(meld)) for owner, owned in enumerate((mine, theirs)) for meld in owned]
    return Rig("rummy", melds=tuple(melds), **position)


def lays(game):
    """Nothing if the turn passed because no dice could go down."""
    return game.legal - {"done"} if game.turn == 0 else set()


def melds(game):
    return [(meld.owner, "".join(map(str, meld.faces))) for meld in game.state.view().melds]


def test_four_of_six_dice_down_leaves_a_seat_of_two():
    game = rummy().seat("123416").play("run1234")
    assert (game.seats[0], game.turn) == ((1, 2, 2, 3, 4, 5), 1)


def test_what_is_left_can_make_a_second_meld():
    game = rummy().seat("123666").play("run123").play("set666")
    assert (game.seats[0], melds(game)) == ((1, 2, 3, 4, 5), [(0, "123"), (0, "666")])


def test_22333_goes_down_as_a_set_and_then_a_pair():
    game = rummy().seat("22333")
    assert lays(game) == {"set333"}
    assert melds(game.play("set333").play("pairs")) == [(0, "333"), (0, "22")]


@pytest.mark.parametrize(
    ("roll", "down"), [("44", ["44"]), ("1616", ["11", "66"]), ("116655", ["11", "55", "66"])]
)
def test_dice_all_in_pairs_go_down(roll, down):
    assert melds(rummy().seat(roll).play("pairs")) == [(0, pair) for pair in down]


@pytest.mark.parametrize("roll", ["446", "4461", "561", "12"])
def test_a_roll_with_no_meld_keeps_its_seat(roll):
    game = rummy().seat(roll)
    assert (game.seats[0], game.turn) == ((1, 2, 3, 4, 5, 6), 1)


@pytest.mark.parametrize(
    ("meld", "roll", "expected"),
    [
        ("456", "1", set()),
        ("456", "12", set()),
        ("234", "15", {"add15to234"}),
        ("2345", "16", {"add16to2345"}),
        ("234", "16", {"add16to234"}),  # the source's own example
        ("345", "16", set()),
        ("234", "6", set()),
        ("12346", "51", {"add5to12346"}),
        ("234", "56", {"add56to234"}),
        ("234", "53", set()),
        ("234", "5", {"add5to234"}),
        ("12345", "63", {"add6to12345"}),
        ("333", "36", {"add3"}),
        ("33", "36", {"add3"}),
    ],
)
def test_extending(meld, roll, expected):
    assert lays(rummy(mine=[meld]).seat(roll)) == expected


def test_others_melds_open_up_with_a_meld_of_your_own_even_in_the_same_turn():
    assert lays(rummy(theirs=["666"]).seat("61")) == set()
    game = rummy(theirs=["666"]).seat("1236").play("run123").play("add6")
    assert melds(game) == [(1, "6666"), (0, "123")]


def test_laying_down_is_optional():
    game = rummy().seat("123").play("done")
    assert (game.seats[0], game.turn, melds(game)) == ((1, 2, 3, 4, 5, 6), 1, [])


def test_the_first_guess_leads_to_the_fewest_dice_left():
    assert rummy().seat("123455").state.moves()[0].token == "run1234"


def test_out_of_seats_wins():
    assert rummy(seats=((3,), (1,))).seat("456").play("run456").result == Result((0,))


def test_a_1_and_a_6_leave_2_3_4_lacking_only_its_5():
    game = rummy(mine=["234"]).seat("156").play("add16to234")
    assert melds(game) == [(0, "12346")]
    assert melds(game.play("add5to12346")) == [(0, "123456")]
