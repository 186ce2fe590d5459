"""A game with the people and computers who sit at it, and the form in which it outlasts a restart."""

from typing import Any, NamedTuple, Self

from colocube_engine.dice import Match
from colocube_firmware.common.words import Text

MEMORY = "dice"

_PERSON = Text("Player {number}")
_COMPUTER = Text("CPU {number}")


class Sitting(NamedTuple):
    match: Match
    computers: int
    """They take the last places."""
    result_shown: bool = False

    def is_computer(self, player: int) -> bool:
        return player >= self.match.players - self.computers

    @property
    def has_people(self) -> bool:
        return self.computers < self.match.players

    def names(self) -> list[Text]:
        return [
            (_COMPUTER if self.is_computer(player) else _PERSON).given(number=player + 1)
            for player in range(self.match.players)
        ]

    def stored(self) -> dict[str, Any]:
        """Every later release has to read this."""
        match = self.match
        return {
            "game": match.game.id,
            "players": match.players,
            "computers": self.computers,
            "seed": match.seed,
            "moves": list(match.moves),
            **({"result_shown": True} if self.result_shown else {}),
        }

    @classmethod
    def restored(cls, stored: object) -> tuple[Self, str | None]:
        """The game before its last move, and that move, which nobody may have seen. Raises ValueError."""
        match stored:
            case {
                "game": str(game),
                "players": int(players),
                "computers": int(computers),
                "seed": int(seed),
                "moves": list(moves),
                **rest,
            } if 0 <= computers <= players and all(isinstance(move, str) for move in moves):
                before = Match.replay(game, players, seed, moves, stop=-1)
                last = moves[-1] if moves else None
                if last is not None:
                    before.play(last)  # raises now, rather than in the middle of a scene
                return cls(before, computers, rest.get("result_shown") is True), last
        raise ValueError("It is not a game, players, computers, seed and moves.")
