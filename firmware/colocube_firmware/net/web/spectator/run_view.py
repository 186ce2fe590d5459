"""A run as everyone may see it: no verdict that is still to be given, and no entry of a secret book."""

from typing import Any

from colocube_engine import Run, events
from colocube_engine.working import working
from colocube_firmware.model.events import plain
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.net.web.level_facts import level_facts

_Round = events.Judged | events.Matched | events.Strike


def run_view(record: RunRecord, secret: bool) -> dict[str, Any]:
    """With a secret book no cube is named: beside the clock, even the one on show would give its entry."""
    run, ending = record.run, record.ending
    game: Any = run.game
    earned = ending == events.Solved(forced=False)
    # The last strike deals a cube that the prop never shows.
    on_show = not secret and (earned or not run.over)
    rounds = _rounds_that_stand(record)
    return {
        "level": level_facts(record.opening.level, run.rules),
        "secret": secret,
        "status": run.status,
        "judging": run.phase == "judge",
        "paused_by": run.paused_by,
        "failed_by": ending.cause if isinstance(ending, events.Failed) else None,
        "took": run.countdown.spent if earned else None,
        "unranked": record.unranked if earned else None,
        "strikes": run.strikes,
        "time_lost": sum(_cost(event, run) for event, _ in rounds),
        "opponent": plain(game.opponent) if on_show else None,
        "player": plain(game.player) if on_show else None,
        "pile": plain(game.pile[-1]) if game.public.get("pile") else None,
        "player_wins": game.public["player_wins"],
        "opponent_wins": game.public.get("opponent_wins", 0),
        "last_round": _round_view(*rounds[-1], run, secret, earned) if rounds else None,
    }


def _rounds_that_stand(record: RunRecord) -> list[tuple[_Round, str | None]]:
    """Each press that ended a round and was not taken back, with the reason if a new game followed."""
    presses: list[tuple[_Round | events.Named, str | None]] = []
    for entry in record.entries:
        match event := entry.event:
            case events.Named() | events.Judged() | events.Matched() | events.Strike():
                presses.append((event, None))
            case events.NewGame():
                presses[-1] = presses[-1][0], event.reason
            case events.TakenBack():
                presses.pop()
    return [(event, new_game) for event, new_game in presses if not isinstance(event, events.Named)]


def _round_view(event: _Round, new_game: str | None, run: Run, secret: bool, earned: bool) -> dict[str, Any]:
    verdict = None if secret or isinstance(event, events.Matched) else event.verdict
    game: Any = run.game
    if verdict and not earned and (verdict.player, verdict.opponent) == (game.player, game.opponent):
        verdict = None  # the same two cubes have met again
    press = strike = None
    if not secret and run.game.name == "lookup" and not isinstance(event, events.Judged):
        press = {"cube": plain(event.cube), "half": event.half, "second": event.second}
    if isinstance(event, events.Strike):
        strike = {
            "cause": event.cause,
            "cube": None if secret else plain(event.cube),
            "cost": _cost(event, run),
        }
    return {
        "working": verdict and plain(working(verdict)),
        "press": press,
        "strike": strike,
        "new_game": new_game,
    }


def _cost(event: _Round, run: Run) -> int:
    """The strike that ends a run takes no time off."""
    costs = isinstance(event, events.Strike) and not run.rules.ends_run(event.strikes)
    return run.rules.strike_time if costs else 0
