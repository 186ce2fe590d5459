"""The dice games of the #ツクール IRC channel, by 瑚瑠 (Koru) and わんど (Wand).

>>> match = Match.start("chicken-race", players=2, seed=7)
>>> while match.result is None:
...     match, events = match.play(match.computer_move())
>>> Match.replay("chicken-race", 2, 7, match.moves) == match
True
"""

from colocube_engine.dice.catalogue import GAMES
from colocube_engine.dice.cup import JOKER, MAX_DICE, throw
from colocube_engine.dice.events import Event, Kind, Note, Result, Roll
from colocube_engine.dice.game import Game, Meld, Place, View
from colocube_engine.dice.match import IllegalMove, Match
from colocube_engine.dice.moves import Move
from colocube_engine.dice.poker import PokerHand, poker_hand
from colocube_engine.words import Language, Words

__all__ = [
    "GAMES", "JOKER", "MAX_DICE", "Event", "Game", "IllegalMove", "Kind", "Language", "Match", "Meld", "Move",
    "Note", "Place", "PokerHand", "Result", "Roll", "View", "Words", "poker_hand", "throw",
]  # fmt: skip
