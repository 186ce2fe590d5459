"""What pages show of a round of Colocuber."""

from typing import Any

from colocube_engine import Color, Cube, Half, judge, named_cube
from colocube_engine.events import Judged, RunEvent, Strike
from colocube_engine.message import HALVES, SECONDS
from colocube_engine.working import working
from colocube_firmware.common.words import Text
from colocube_firmware.kits.pages import Cause, Script, Typed
from colocube_firmware.kits.parts.rounds import distance, seconds_chart

WHO_WON = Text("Who won this round?")
MISJUDGED = Cause(Text("Wrong judgement"), Text("Strike: misjudged."))


def sums(press: RunEvent, game: Any) -> Script | None:
    """None if the same two cubes have met again, since their verdict is then still to be given."""
    verdict = press.verdict if isinstance(press, Judged | Strike) else None
    if not verdict or (game and (verdict.player, verdict.opponent) == (game.player, game.opponent)):
        return None
    return Script("parts/recap.js", working(verdict))


def taught_round(theirs: Cube, ours: Cube, half: Half, second: int) -> dict[str, Any]:
    """The facts for round_steps.js and charts.js."""
    return {
        "colors": {color.letter: color.value for color in Color},
        "seconds": [{color.letter: at for color, at in row.items()} for row in seconds_chart().values()],
        "half": half,
        "second": second,
        "gap": distance(second),
        "round": working(judge(ours, theirs)),
        "named": {h: [named_cube(theirs, h, each) for each in SECONDS] for h in HALVES},
    }


def check_round(typed: Typed) -> dict[str, Any]:
    opponent, player = typed("opponent", Cube.parse), typed("player", Cube.parse)
    pile = typed("pile", lambda text: Color.parse(text) if text else None)
    presses = [
        {"half": half, "second": second}
        for half in HALVES
        for second in SECONDS
        if named_cube(opponent, half, second) == player
    ]
    return {**vars(working(judge(player, opponent, pile))), "presses": presses}
