"""The lesson of a kit that has written none: the start of a practice game, told by its coach."""

from collections.abc import Iterator
from dataclasses import replace

from colocube_engine import best_presses, start, step
from colocube_engine.actions import Press
from colocube_engine.message import HALVES
from colocube_firmware.common.words import Text
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.kit import Showing
from colocube_firmware.kits.pages import Choice, Step, Teaching
from colocube_firmware.kits.parts.marks import NO_MARKS
from colocube_firmware.kits.parts.nouns import HALF

_PRESSES = 5
_SEED = 1


def practice(module: str, teaching: Teaching) -> Iterator[Step]:
    kit, rules = kit_of(module), replace(teaching.rules, modules=(module,))
    yield Step(kit.title, kit.pages.how)
    run, _ = start(rules, _SEED, 0.0)
    # Its answers would be those of another book than the prop's.
    for number in range(0 if run.game.uses_book else _PRESSES):
        if not (best := best_presses(run)):
            return
        nudge, way, answer = kit.coach.hints(run.game, rules, best[0])
        title = Text("Practice press {number}", number=number + 1)
        picture = kit.pictures.draw(run.game, Showing(rules, teaching.look, NO_MARKS)).picture
        if run.game.timed:
            yield Step(title, answer, picture)
        else:
            right, why = {option.half for option in best}, kit.coach.why(run.game, rules, best[0])
            choices = [Choice(HALF[half], half in right, why if half in right else way) for half in HALVES]
            yield Step(title, nudge, picture, choices=choices)
        run, _ = step(run, Press(best[0].half, best[0].second), 0.0)
