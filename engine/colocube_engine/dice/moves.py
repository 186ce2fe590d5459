"""A move, and the moves that several games share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from colocube_engine.dice.cup import JOKER
from colocube_engine.words import Words

ROLL_WORDS = ("roll", "振る", "ふる")


@dataclass(frozen=True, slots=True)
class Move:
    token: str  # what is stored and typed; never changes
    label: str  # at most four characters, for a seven-segment display
    words: Words
    dice: int = 0  # how many dice its player rolls; JOKER for the joker
    aliases: tuple[str, ...] = ()  # other things to type for it

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.token, *self.aliases)


def dice_command(count: int) -> str:
    return "dicex" if count == JOKER else f"dice{count % 10}"


def roll_words(count: int) -> Words:
    return Words(f"roll {count} {'die' if count == 1 else 'dice'}", f"{count}個振る")


@cache
def roll_move(count: int) -> Move:
    """A roll whose size the rules set."""
    return Move("roll", "roLL", roll_words(count), count, (dice_command(count), *ROLL_WORDS[1:]))


@cache
def dice_move(count: int) -> Move:
    """A roll whose size the player chooses."""
    words = Words("play the joker", "ジョーカーを出す") if count == JOKER else roll_words(count)
    return Move(dice_command(count), f"d{count:3}", words, count)


@cache
def seat_move(seat: int) -> Move:
    roll = roll_words(seat)
    words = Words(f"use seat {seat}: {roll.en}", f"{seat}の席で{roll.ja}")
    return dice_move(seat) if seat == JOKER else replace(dice_move(seat), words=words)


def dice_moves(counts: Iterable[int], best: int) -> tuple[Move, ...]:
    """The best count first, then on upwards and round again, so that stepping through them counts."""
    return tuple(map(dice_move, _counted_from(best, counts)))


def seat_moves(seats: Iterable[int], best: int) -> tuple[Move, ...]:
    return tuple(map(seat_move, _counted_from(best, seats)))


def _counted_from(best: int, counts: Iterable[int]) -> list[int]:
    rising = sorted(set(counts))
    return [count for count in rising if count >= best] + [count for count in rising if count < best]
