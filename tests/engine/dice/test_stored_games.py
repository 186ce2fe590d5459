"""Props hold games as a seed and tokens. If a test here fails, the change breaks their stored games."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from colocube_engine.dice import GAMES, IllegalMove, Match, Roll, throw

FINGERPRINTS = {
    "poker": "e396726f25ef",
    "chinchiro": "a82f2c105e84",
    "cho-han": "e7cdb36bc6c7",
    "dice-up": "072a5b553835",
    "dice-up-lower": "21bc4b7bcf67",
    "dice-up-shared": "46d08b077252",
    "dice-up-shared-lower": "60aa8e8f16c3",
    "ten-dice": "f95f22edc6ec",
    "daifugo": "f77bae788c89",
    "daifugo-joker": "5b942c491958",
    "chicken-race": "6af436b16d84",
    "centennial": "7da74476774b",
    "five-thousand": "93231d453517",
    "uno-koru": "3132c5f601df",
    "uno-joint": "5d9aaeee30b0",
    "uno-wand": "3511044ed746",
    "rummy": "c0f0e42eaf7c",
}
# Played and written by release 1.0. Each has a turn that the later rule would have made longer.
RUMMY_1_0 = json.loads((Path(__file__).parent / "rummy_1_0.json").read_text())


def fingerprint(game, start=Match.start):
    """Of ten games' legal moves, rolls and results. The order of the moves is free to change."""
    digest = sha256()
    for seed in range(10):
        match = start(game.id, game.players[seed % len(game.players)], seed)
        while match.result is None:
            tokens = sorted(move.token for move in match.legal_moves)
            digest.update(f"{match.turn} {tokens}".encode())
            match, events = match.play(tokens[digest.digest()[0] % len(tokens)])
            digest.update(str([event.faces for event in events if isinstance(event, Roll)]).encode())
        digest.update(str(match.result.winners).encode())
    return digest.hexdigest()[:12]


@pytest.mark.parametrize("game_id", sorted(GAMES.keys() | FINGERPRINTS.keys()))
def test_stored_games_replay_as_they_always_have(game_id):
    assert fingerprint(GAMES[game_id]) == FINGERPRINTS[game_id]


def test_a_seed_rolls_what_it_always_has():
    assert throw(7, 0, 10) == (2, 2, 6, 6, 2, 2, 4, 3, 1, 3)


def test_asking_the_computer_uses_no_dice():
    match = Match.start("rummy", 2, 5)
    before = match.play("dice6")
    match.computer_move()
    assert match.play("dice6") == before
    assert before[0].last_roll.faces == throw(5, 0, 6)


def test_rummy_begun_in_1_0_keeps_the_rules_of_1_0():
    def begun_in_1_0(*opening):
        return Match.replay(*opening, ["dice6"], stop=0)

    assert fingerprint(GAMES["rummy"], begun_in_1_0) == "45b8cbc3f1fb"


@pytest.mark.parametrize("stored", RUMMY_1_0, ids=lambda stored: stored["seed"])
def test_rummy_stored_by_1_0_replays_alike_and_its_computers_choose_alike(stored):
    opening, moves = ("rummy", stored["players"], stored["seed"]), stored["moves"]
    match = Match.replay(*opening, moves, stop=0)
    for token in moves:
        if match.turn >= stored["players"] - stored["computers"]:
            assert match.computer_move().token == token
        match, _ = match.play(token)
    assert match == Match.replay(*opening, moves)
    assert (list(match.moves), list(match.result.winners)) == (moves, stored["winners"])
    assert [[meld.owner, "".join(map(str, meld.faces))] for meld in match.view().melds] == stored["melds"]
    with pytest.raises(IllegalMove):
        Match.replay(*opening, [f"{moves[0]}@2", *moves[1:]])


def test_a_new_game_of_rummy_names_its_rules_and_a_later_releases_is_refused():
    assert Match.replay("rummy", 2, 5, []) == Match.start("rummy", 2, 5)
    assert Match.start("rummy", 2, 5).play("dice6")[0].moves == ("dice6@2",)
    with pytest.raises(IllegalMove):
        Match.replay("rummy", 2, 5, ["dice6@3"])
