"""The expert's tutorial and worksheet. Every answer here follows from the request and the config alone."""

import asyncio
import json
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from aiohttp import web

from colocube_engine import FAVOURED, Color, Cube, judge, named_cube
from colocube_engine.message import HALVES, SECONDS
from colocube_engine.rules import OPPONENT_WINS
from colocube_engine.working import working
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import Config
from colocube_firmware.model.events import plain
from colocube_firmware.net.web.access import open_page, public
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.files import page
from colocube_firmware.puzzle.manual import charts

LONGEST_TEXT = 16

T = TypeVar("T")


def add_routes(app: web.Application) -> None:
    config = app[LINK].config
    one_at_a_time = asyncio.Lock()
    written = cache(lambda: json.dumps(_charts(config)))

    @public
    async def all_charts(request: web.Request) -> web.Response:
        async with one_at_a_time:
            return web.json_response(text=await asyncio.to_thread(written))

    app.router.add_get("/expert", _page)
    app.router.add_get("/expert/tables", all_charts)
    app.router.add_get("/expert/round", _round)


@open_page
async def _page(request: web.Request) -> web.Response:
    return page("expert/index.html")


@public
async def _round(request: web.Request) -> web.Response:
    opponent, player = _typed(request, "opponent", Cube.parse), _typed(request, "player", Cube.parse)
    pile = _typed(request, "pile", lambda text: Color.parse(text) if text else None)
    presses = [
        {"half": half, "second": second}
        for half in HALVES
        for second in SECONDS
        if named_cube(opponent, half, second) == player
    ]
    return web.json_response({**plain(working(judge(player, opponent, pile))), "presses": presses})


def _typed(request: web.Request, name: str, parse: Callable[[str], T]) -> T:
    """Phones add spaces, and Japanese keyboards type full-width letters."""
    text = request.query.get(name, "")
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"{name}: at most {LONGEST_TEXT} characters.")
    try:
        return parse("".join(unicodedata.normalize("NFKC", text).split()))
    except ValueError as error:
        raise BadInput(f"{name}: {error}.") from None


def _charts(config: Config) -> dict[str, Any]:
    example, rules = charts.example_round(), config.rules()
    opponent = example.working.opponent.cube
    return {
        "language": config.prop.language,
        "levels": config.offered,
        "forbidden_streak": rules.wins if rules.forbids_streak(rules.wins) else None,
        "opponent_wins": OPPONENT_WINS,
        "colors": {color.letter: color.value for color in Color},
        "piles": {
            pile.letter if pile else "": {
                "favoured": favoured,
                "tips": {number: color.letter for number, color in charts.tips().colors[pile].items()},
            }
            for pile, favoured in FAVOURED.items()
        },
        "seconds": [
            {color.letter: second for color, second in row.items()} for row in charts.seconds_chart().values()
        ],
        "lesson": {
            "half": example.half,
            "second": example.second,
            "gap": charts.distance(example.second),
            "round": plain(example.working),
            "upset": plain(charts.upset()),
            "named": {h: [plain(named_cube(opponent, h, second)) for second in SECONDS] for h in HALVES},
        },
    }
