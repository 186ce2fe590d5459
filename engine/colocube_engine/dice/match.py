"""A game in progress, which is all a front end needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from colocube_engine.dice.catalogue import GAMES
from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Event, Kind, Result, Roll
from colocube_engine.dice.game import Game, Place, State, View
from colocube_engine.dice.moves import Move

# Time is called after this many moves for each player: some games as written need never end.
MOVES_EACH = 300
# A game's first token names the revision of its rules, as in "dice6@2", unless that is the first revision.
_UNDER = "@"


class IllegalMove(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Match:
    """Wholly determined by game.id, players, seed and moves: store those, and replay() restores it."""

    game: Game
    players: int
    seed: int
    moves: tuple[str, ...]  # the tokens played so far
    legal_moves: tuple[Move, ...] = field(compare=False)  # best guess first; empty once the game is over
    result: Result | None
    last_roll: Roll | None
    _state: State = field(repr=False)
    _rolls: int = field(repr=False)

    @classmethod
    def start(cls, game_id: str, players: int, seed: int) -> Self:
        if game_id not in GAMES:
            raise ValueError(f"There is no dice game {game_id!r:.40}. The games: {', '.join(GAMES)}.")
        return cls._opened(GAMES[game_id], players, seed)

    @classmethod
    def _opened(cls, game: Game, players: int, seed: int) -> Self:
        if players not in game.players:
            allowed = ", ".join(map(str, game.players))
            raise ValueError(f"{game.title.en} is not for {players} players. It is for {allowed}.")
        state = game.opening(players)
        return cls(game, players, seed, (), state.moves(), None, None, state, 0)

    @classmethod
    def replay(
        cls, game_id: str, players: int, seed: int, moves: Iterable[str], stop: int | None = None
    ) -> Self:
        """Plays moves[:stop]. Raises ValueError if these are not the makings of a lawful game."""
        match, tokens = cls.start(game_id, players, seed), list(moves)
        while tokens and match.game.earlier and not tokens[0].endswith(match._mark):
            match = cls._opened(match.game.earlier, players, seed)
        for token in tokens[:stop]:
            match, _ = match.play(token)
        return match

    @property
    def turn(self) -> int | None:
        return None if self.result else self._state.turn

    @property
    def moves_left(self) -> int:
        """Until time is called."""
        return MOVES_EACH * self.players - len(self.moves)

    def view(self) -> View:
        return self._state.view()

    def computer_move(self) -> Move:
        """A sensible move for whoever's turn it is. It knows no more about the next roll than a person."""
        if self.result:
            raise IllegalMove("The game is over.")
        return self.legal_moves[0]

    def play(self, move: Move | str) -> tuple[Self, tuple[Event, ...]]:
        """Makes a move, or the move with that token, for whoever's turn it is."""
        move = self._legal(move.removesuffix(self._mark) if isinstance(move, str) else move.token)
        cup = Cup(self.seed, self._rolls)
        state = self._state.after(move, cup)
        moves = (*self.moves, move.token + self._mark)
        result = state.result
        if result is None and self.moves_left == 1:
            cup.note(Kind.TIME_CALLED, self._state.turn, len(moves))
            result = Result.highest([_standing(place) for place in state.view().places])
        if result:
            cup.events.append(result)
        legal = () if result else state.moves()
        last_roll = cup.last_roll or self.last_roll
        match = type(self)(
            self.game, self.players, self.seed, moves, legal, result, last_roll, state, cup.rolls
        )
        return match, tuple(cup.events)

    @property
    def _mark(self) -> str:
        """What the next token is stored with."""
        return f"{_UNDER}{self.game.revision}" if self.game.earlier and not self.moves else ""

    def _legal(self, token: str) -> Move:
        for move in self.legal_moves:
            if move.token == token:
                return move
        legal = ", ".join(move.token for move in self.legal_moves) or "nothing, as the game is over"
        raise IllegalMove(f"{token!r:.40} is not a legal move. Legal now: {legal}.")


def _standing(place: Place) -> tuple[int, ...]:
    seats = place.seats or ()
    return (not place.out, -len(seats), -sum(seats), place.score or 0)
