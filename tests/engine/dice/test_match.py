import doctest
import re
from collections import Counter
from dataclasses import FrozenInstanceError

import pytest

from colocube_engine import dice
from colocube_engine.dice import GAMES, JOKER, MAX_DICE, IllegalMove, Kind, Match, Note, Result, Roll, throw
from tests.engine.dice.lengths import at_random, played, stubborn
from tests.engine.dice.rig import Rig
from tests.sweeps import sampled

SEVEN_SEGMENT = re.compile(r"[0-9AbCcdEFGHhIJLnOoPqrStUuy\- ]{1,4}")
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_the_packages_example_runs():
    assert doctest.testmod(dice)[:] == (0, 3)


def test_the_catalogue_can_be_told_apart_on_the_display():
    labels = {game.label for game in GAMES.values()}
    assert len(labels) == len(GAMES) == 17
    assert all(SEVEN_SEGMENT.fullmatch(label) for label in labels)


def assert_lawful(match):
    """Judges the result from what a spectator sees."""
    places, winners = match.view().places, set(match.result.winners)
    assert (match.turn, match.legal_moves) == (None, ())
    assert match.result.draw == (len(winners) > 1 and match.game.id != "chicken-race")
    if match.game.id == "poker":
        hands = {hand.words: hand for hand in dice.PokerHand}
        assert {hands[places[winner].remark] for winner in winners} == {max(hands[p.remark] for p in places)}
    elif any(place.out for place in places):
        assert winners == {player for player, place in enumerate(places) if not place.out}
    elif places[0].score is not None:
        best = max(place.score for place in places)
        assert winners == {player for player, place in enumerate(places) if place.score == best}
        assert best >= {"five-thousand": 5000, "centennial": 23}.get(match.game.id, 0)
    else:
        assert [player for player, place in enumerate(places) if not place.seats] == list(winners)
    assert winners


@every_game
@sampled("games", [150, 1000])
def test_computer_games_end_lawfully_before_time_is_called(game, games):
    winners = set()
    for seed in range(games):
        match = played(game, seed, Match.computer_move)
        assert match.moves_left > 0
        assert_lawful(match)
        winners.update(match.result.winners)
    assert winners == set(range(game.players[-1]))


@every_game
def test_random_play_keeps_every_promise_to_the_front_ends(game):
    for seed in range(15):
        match, choose = Match.start(game.id, game.players[seed % len(game.players)], seed), at_random(seed)
        while match.result is None:
            moves, view = match.legal_moves, match.view()
            assert (
                len({move.token for move in moves}) == len({move.label for move in moves}) == len(moves) > 0
            )
            assert all(
                SEVEN_SEGMENT.fullmatch(move.label) and move.words.en and move.words.ja for move in moves
            )
            spellings = [spelling for move in moves for spelling in move.spellings]
            assert len(set(spellings)) == len(spellings)
            assert all(map(game.knows, spellings))
            assert len(view.places) == match.players
            assert not view.places[match.turn].out
            assert 0 <= view.headline <= 9999
            match, events = match.play(choose(match))
            for roll in (event for event in events if isinstance(event, Roll)):
                assert len(roll.faces) <= MAX_DICE
                assert roll.total == (sum(roll.faces) or JOKER)
            assert events
            assert isinstance(events[-1], Result) == (match.result is not None)
        assert_lawful(match)
        assert Match.replay(game.id, match.players, seed, match.moves) == match


@pytest.mark.sweep
@pytest.mark.parametrize(
    "game_id",
    [
        id
        for id in GAMES
        if id not in ("poker", "chinchiro", "cho-han", "centennial", "dice-up", "dice-up-shared")
    ],
)
def test_the_computer_beats_random_play_wherever_there_is_skill(game_id):
    tally, choose = Counter(), at_random(0)
    for seed in range(200):
        match, computer = Match.start(game_id, 2, seed), seed % 2
        while match.result is None:
            match, _ = match.play(match.computer_move() if match.turn == computer else choose(match))
        tally[match.result.winners == (computer,)] += 1
    assert tally[True] > 1.2 * tally[False]


@pytest.mark.parametrize("game_id", ["uno-koru", "uno-joint", "rummy", "five-thousand"])
def test_time_is_called_on_a_game_that_would_never_end(game_id):
    match = played(GAMES[game_id], 0, stubborn)
    before = Match.replay(game_id, 2, 0, match.moves[:-1])
    _, events = before.play(match.moves[-1])
    assert events[-2:] == (Note(Kind.TIME_CALLED, before.turn, 600), match.result)
    seats = [len(place.seats or ()) for place in match.view().places]
    assert {seats[winner] for winner in match.result.winners} == {min(seats)}


@pytest.mark.parametrize(
    ("game_id", "position", "winner"),
    [
        ("rummy", {"seats": ((1, 2, 3), (1, 6))}, 1),
        ("rummy", {"seats": ((1, 6), (1, 5))}, 1),
        ("five-thousand", {"scores": (500, 3000)}, 1),
    ],
)
def test_at_time_fewest_seats_wins_then_fewest_dice_then_most_points(game_id, position, winner):
    state = Rig(game_id, **position).state
    match = Match(GAMES[game_id], 2, 0, ("",) * 599, state.moves(), None, None, state, 0)
    assert match.play(match.computer_move())[0].result == Result((winner,))


def test_an_illegal_move_names_the_legal_ones_and_changes_nothing():
    match = Match.start("chicken-race", 2, 0)
    with pytest.raises(IllegalMove, match="dice1, dice2, dice3"):
        match.play("dice4")
    match.play("dice1")
    assert match == Match.start("chicken-race", 2, 0)
    with pytest.raises(FrozenInstanceError):
        match.seed = 1


def test_a_finished_game_takes_no_more_moves():
    match = Match.replay("poker", 2, 0, ["roll", "roll"])
    assert match.last_roll.player == 1
    for attempt in (match.computer_move, lambda: match.play("roll")):
        with pytest.raises(IllegalMove, match="over"):
            attempt()


@pytest.mark.parametrize(
    ("game_id", "players", "cause"),
    [("go", 2, "no dice game"), ("ten-dice", 3, "not for 3"), ("poker", 7, "not for 7")],
)
def test_a_game_that_cannot_be_is_refused(game_id, players, cause):
    with pytest.raises(ValueError, match=cause):
        Match.start(game_id, players, 0)


def test_every_die_in_a_roll_is_fair():
    rolls = [throw(1, number, MAX_DICE) for number in range(6000)]
    for position in range(MAX_DICE):
        counts = Counter(roll[position] for roll in rolls)
        assert all(900 < counts[face] < 1100 for face in range(1, 7))


@pytest.mark.parametrize("count", [0, 11])
def test_a_roll_has_one_to_ten_dice(count):
    with pytest.raises(ValueError, match="1 to 10"):
        throw(0, 0, count)
