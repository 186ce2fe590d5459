"""What the spectator page is told."""

from typing import Any

from colocube_engine.dice import JOKER, Game, Roll, Words
from colocube_firmware.common.words import Text
from colocube_firmware.dice.pips import PLAYER_COLORS
from colocube_firmware.dice.sitting import Sitting
from colocube_firmware.model.events import plain

Json = dict[str, Any]


def game_view(game: Game) -> Json:
    parts = "id", "title", "rules", "credit", "by_total", "adds_up"
    return {part: plain(getattr(game, part)) for part in parts}


def option_view(label: str, words: Text | Words) -> Json:
    return {"label": label, "words": words}


def table_view(sitting: Sitting) -> Json:
    view, names = sitting.match.view(), sitting.names()
    players = [
        {
            "name": names[player],
            "computer": sitting.is_computer(player),
            "color": plain(PLAYER_COLORS[player]),
            "seats": None if place.seats is None else ["x" if s == JOKER else s for s in place.seats],
            "score": place.score,
            "out": place.out,
            "remark": plain(place.remark),
        }
        for player, place in enumerate(view.places)
    ]
    order = range(len(players)) if view.order is None else view.order
    return {
        "players": players,
        "order": [player for player in order if not view.places[player].out],
        **{part: plain(getattr(view, part)) for part in ("field", "dice", "melds", "remark")},
    }


def roll_view(roll: Roll, landed: int | None = None) -> Json:
    """With `landed`, only that many dice have shown on the cube. The others and the total are null."""
    whose = {"player": roll.player, "for_draw": roll.for_draw}
    if landed is None:
        return {**whose, "faces": list(roll.faces), "total": roll.total}
    hidden = [None] * (max(len(roll.faces), 1) - landed)
    return {**whose, "faces": [*roll.faces[:landed], *hidden], "total": None}
