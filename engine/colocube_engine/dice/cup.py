"""Where the dice come from."""

from hashlib import sha256

from colocube_engine.dice.events import Event, Kind, Note, Roll
from colocube_engine.words import Words

MAX_DICE = 10
JOKER = 100


def throw(seed: int, number: int, count: int) -> tuple[int, ...]:
    """The faces of a seed's roll of that number. Stored games replay through this: never change it."""
    if not 1 <= count <= MAX_DICE:
        raise ValueError(f"A roll has 1 to {MAX_DICE} dice, not {count}.")
    digits = int.from_bytes(sha256(b"%d:%d" % (seed, number)).digest(), "big")
    faces = []
    for _ in range(count):
        digits, digit = divmod(digits, 6)
        faces.append(digit + 1)
    return tuple(faces)


class Cup:
    """Lives for one move: hands out the seed's next rolls and collects the move's events."""

    def __init__(self, seed: int, rolls: int) -> None:
        self.seed = seed
        self.rolls = rolls
        self.events: list[Event] = []
        self.last_roll: Roll | None = None

    def shake(self, count: int) -> tuple[int, ...]:
        self.rolls += 1
        return throw(self.seed, self.rolls - 1, count)

    def roll(self, player: int, count: int, for_draw: bool = False) -> Roll:
        if count == JOKER:
            roll = Roll(player, (), JOKER)
        else:
            faces = self.shake(count)
            roll = Roll(player, faces, sum(faces), for_draw)
        self.events.append(roll)
        self.last_roll = roll
        return roll

    def note(self, kind: Kind, player: int, number: int = 0, words: Words | None = None) -> None:
        self.events.append(Note(kind, player, number, words))
