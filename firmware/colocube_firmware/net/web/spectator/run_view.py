"""A run as everyone may see it: no answer that is still to be given, and no entry of a secret book."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from colocube_engine import Run, events
from colocube_firmware.common.words import Text
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.pages import Spot
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.net.web.level_facts import level_facts, module_in_play
from colocube_firmware.net.web.page_data import for_pages


class _Press(NamedTuple):
    place: int
    event: Any
    after: list[Any]


def run_view(record: RunRecord, secret: bool, now: float) -> dict[str, Any]:
    """With a secret book no cube is named: beside the clock, even the one on show would give its entry."""
    run, ending = record.run, record.ending
    pages = kit_of(run.game.name).pages
    earned, changing = ending == events.Solved(forced=False), run.changeover(now) > 0
    presses = _presses_that_stand(record)
    # The last strike deals a cube that the prop never shows, and a solve one that it doesn't show yet.
    on_show = earned or not (run.over or changing)
    return {
        "level": level_facts(record.opening.level, run.rules),
        "in_play": module_in_play(run.rules, run.place),
        "changing": changing,
        "status": run.status,
        "paused_by": run.paused_by,
        "failed_by": ending.cause if isinstance(ending, events.Failed) else None,
        "took": run.countdown.spent if earned else None,
        "unranked": record.unranked if earned else None,
        "strikes": run.strikes,
        "time_lost": sum(_cost(press.event, run) for press in presses),
        "question": for_pages(pages.question(run.game)),
        "spots": for_pages(_spots(run, secret, on_show)),
        "recap": for_pages(_recap(presses, run, secret, earned)),
        "no_recap": for_pages(pages.no_recap),
    }


def _spots(run: Run, secret: bool, on_show: bool) -> Sequence[Spot]:
    pages, needed = kit_of(run.game.name).pages, run.game.needed(run.rules)
    if secret:
        why = Text("The code book is a secret, so this screen shows no cubes.")
        return [Spot("text", pages.how), pages.score_spot(run.game, needed), Spot("text", why)]
    spots = pages.spots(run.game, needed)
    return [spot if on_show or spot.kind != "cube" else spot._replace(cube=None) for spot in spots]


def _presses_that_stand(record: RunRecord) -> list[_Press]:
    presses: list[_Press] = []
    place = 0
    for event in (entry.event for entry in record.entries):
        if isinstance(event, events.TakenBack):
            place = presses.pop().place if presses else place
        elif hasattr(event, "half") and not isinstance(event, events.Ignored):
            presses.append(_Press(place, event, []))
        elif presses:
            presses[-1].after.append(event)
        place += isinstance(event, events.ModuleSolved)
    return presses


def _recap(presses: list[_Press], run: Run, secret: bool, earned: bool) -> dict[str, Any] | None:
    pages = kit_of(run.game.name).pages
    for place, event, after in reversed(presses):
        if place == run.place and (recap := pages.recap(event, after, None if earned else run.game)):
            break
    else:
        return None
    if secret:
        recap = recap._replace(cube=None, line=None, script=None)
    strike = None
    if isinstance(event, events.Strike):
        strike = pages.cause(event.cause).told.given(cube="?" if secret else str(event.cube))
    return {**recap._asdict(), "strike": strike, "cost": _cost(event, run)}


def _cost(event: object, run: Run) -> int:
    """The strike that ends a run takes no time off."""
    costs = isinstance(event, events.Strike) and not run.rules.ends_run(event.strikes)
    return run.rules.strike_time if costs else 0
