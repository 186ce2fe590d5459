"""Players that make games last: random ones, and stubborn ones."""

from random import Random

from colocube_engine.dice import Match


def played(game, seed, choose):
    """The seed also picks the number of players, so that a range of seeds tries every count."""
    match = Match.start(game.id, game.players[seed % len(game.players)], seed)
    while match.result is None:
        match, _ = match.play(choose(match))
    return match


def at_random(seed):
    chance = Random(seed)
    return lambda match: match.legal_moves[int(chance.random() * len(match.legal_moves))]


def stubborn(match):
    """Never calls Uno, lays dice down or banks."""
    willing = [move for move in match.legal_moves if move.dice or move.token == "done"]
    return (willing or match.legal_moves)[-1]
