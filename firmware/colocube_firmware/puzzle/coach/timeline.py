"""A run told in plain words: what happened, the arithmetic behind it, and the likely slip."""

from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from colocube_engine import Rules, events
from colocube_firmware.common.words import say
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.kit import Account
from colocube_firmware.model.events import Entry
from colocube_firmware.model.narration import headline
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.puzzle.coach.stakes import Stakes

MOST_ITEMS = 150
MASHING_SECONDS = 2.0
"""An ignored press this soon after another is left out, or a masher would bury the rounds."""
DRAGGING_SECONDS = 30.0
"""So is a jump to the room's clock this soon after another: a clock that stands still causes many."""

Item = dict[str, Any]


class Earlier(NamedTuple):
    press: events.RunEvent
    gap: float
    """Seconds since. A pause has no length on record, so a gap with one in it is endless."""


def timeline(record: RunRecord, language: str, since: int = 0) -> dict[str, Any]:
    """The newest items from entry `since` on, oldest first. `length` is the next call's `since`."""
    entries, items = record.entries, list[Item]()
    index = len(entries) - 1
    first_followed = next((entry for entry in entries if isinstance(entry.event, events.ClockFollowed)), None)
    while index >= since and len(items) < MOST_ITEMS:
        entry = entries[index]
        if entry is first_followed or not (_mashed(entries, index) or _keeping_time(entries, index)):
            items.append(_item(entry, _press_before(entries, index), record.run.rules, language))
        index -= 1
    return {"run": record.opening.id, "length": len(entries), "cut": index >= since, "items": items[::-1]}


def _mashed(entries: tuple[Entry, ...], index: int) -> bool:
    # A run's first entry is its start, so an ignored press always has one before it.
    if not (isinstance(entries[index].event, events.Ignored) and entries[index - 1].type == "ignored"):
        return False
    return _gap(entries[index - 1], entries[index]) < MASHING_SECONDS


def _keeping_time(entries: tuple[Entry, ...], index: int) -> bool:
    """Whether this is a correction to the countdown that tells the game master nothing new."""
    entry = entries[index]
    if not isinstance(entry.event, events.ClockFollowed):
        return False
    if not entry.event.jump:
        return True
    for place in range(index - 1, 0, -1):
        earlier = entries[place]
        if not isinstance(earlier.event, events.ClockFollowed) or _gap(earlier, entry) > DRAGGING_SECONDS:
            break
        if earlier.event.jump:
            return (earlier.event.jump > 0) == (entry.event.jump > 0)
    return False


def _press_before(entries: tuple[Entry, ...], index: int) -> Earlier | None:
    """For a strike, the press that led up to it. Before a judgement, that one named the cube."""
    event = entries[index].event
    if not isinstance(event, events.Strike):
        return None
    kinds = ("named",) if event.verdict else ("matched", "judged", "moved", "strike")
    paused = False
    for place in range(index - 1, 0, -1):
        entry = entries[place]
        paused = paused or entry.type == "paused"
        if entry.type in kinds and isinstance(entry.event, events.RunEvent):
            return Earlier(entry.event, inf if paused else _gap(entry, entries[index]))
    return None


def _gap(earlier: Entry, later: Entry) -> float:
    return (later.elapsed or 0.0) - (earlier.elapsed or 0.0)


@lru_cache(maxsize=4 * MOST_ITEMS)
def _item(entry: Entry, before: Earlier | None, rules: Rules, language: str) -> Item:
    event, told = entry.event, account(entry, rules, before)
    working = list(told.working)
    if isinstance(event, events.Strike) and not rules.ends_run(event.strikes):
        stakes = Stakes(None, rules.strike_time, rules.lockout(event.strikes) if entry.remaining else 0)
        working.append(stakes.costs)
    return {
        "type": entry.type,
        "winner": told.winner,
        "remaining": entry.stamp,
        "text": say(headline(entry), language),
        "note": say(told.note, language),
        "working": [say(line, language) for line in working if line],
        "slips": [{"name": slip.name, "text": say(slip.text, language)} for slip in told.slips],
    }


def account(entry: Entry, rules: Rules, before: Earlier | None = None) -> Account:
    if not (entry.module and isinstance(entry.event, events.RunEvent)):
        return Account()
    coach = kit_of(entry.module).coach
    if before:
        return coach.account(entry.event, rules, before.press, before.gap)
    return coach.account(entry.event, rules, None, None)
