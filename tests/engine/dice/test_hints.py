"""What a view and a move's words tell the players is true."""

import re

import pytest

from colocube_engine.dice.uno import is_void
from colocube_engine.dice.uno_joint import JointUno
from colocube_engine.dice.uno_koru import KoruUno
from tests.engine.dice.rig import Rig


def as_a_player_reads(hint, total):
    usual, _, wilds = hint.partition("wild")
    multiple = any(total % int(number) == 0 for number in re.findall(r"\d+", usual))
    if "no multiple" in hint:
        return not multiple and total % 2 == ("odd" in hint)
    return multiple or str(total) in wilds.split()


@pytest.mark.parametrize(("game", "rules"), [("uno-koru", KoruUno), ("uno-joint", JointUno)])
def test_each_unos_hint_names_the_totals_that_fit_by_its_own_rules(game, rules):
    totals = [total for total in range(1, 61) if not is_void(total)]
    for field in totals:
        hint = Rig(game, field=field).state.view().remark
        assert re.findall(r"\d+", hint.en) == re.findall(r"\d+", hint.ja)
        for total in totals:
            assert as_a_player_reads(hint.en, total) == rules.fits(total, field), (field, total)


def test_the_order_of_play_is_undecided_until_the_opening_and_follows_a_reverse():
    game = Rig("uno-koru", players=3)
    assert game.state.view().order == ()
    game.seat("55").seat("66666").seat("3")
    assert game.state.view().order == (1, 2, 0)
    assert game.seat("23").state.view().order == (0, 2, 1)


def test_a_roll_says_whether_it_uses_a_seat():
    game = Rig("uno-koru", field=7, order=(0, 1))
    assert "use seat 2: roll 2 dice" in {move.words.en for move in game.state.moves()}
    assert "roll 2 dice" in {move.words.en for move in game.seat("1").state.moves()}  # after a wild


def test_a_poker_hands_total_is_not_the_headline():
    assert Rig("poker").rolls("66655").state.view().headline == 0
