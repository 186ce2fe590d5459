"""Every picture of the dice table, for whatever has to check them all."""

from collections.abc import Iterator
from itertools import accumulate

from colocube_firmware.dice.pips import (
    PLAYER_COLORS,
    TUMBLE,
    dice_picture,
    pages,
    player_picture,
    tumble_picture,
    winner_picture,
)
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.gallery import Frames

# The joker, and the brightest of the large die and of the small ones.
_ROLLS = ((), (6,), (6,) * 10)


def stills(look: Look) -> Iterator[tuple[str, bytes]]:
    for player in range(len(PLAYER_COLORS)):
        yield f"player {player + 1}", player_picture(player, look)
        yield f"player {player + 1} against a field", player_picture(player, look, 28)
        yield f"player {player + 1} wins", winner_picture(player, look)


def animations(look: Look) -> Iterator[tuple[str, Frames]]:
    for player in range(len(PLAYER_COLORS)):
        for faces in _ROLLS:
            yield f"player {player + 1} rolls {faces or 'the joker'}", _roll(faces, player, look)


def _roll(faces: tuple[int, ...], player: int, look: Look) -> Frames:
    tumble = [tumble_picture(len(faces), frame, player, look) for frame in range(len(TUMBLE))]
    landed = [dice_picture(faces, player, look, page) for page in range(len(pages(len(faces), look)))]
    return list(zip(accumulate([0.0, *TUMBLE, *[1.0] * (len(landed) - 1)]), tumble + landed, strict=True))
