"""A run told in plain words: what happened, the arithmetic behind it, and the likely slip."""

from functools import lru_cache
from typing import Any

from colocube_engine import Rules, Verdict, events
from colocube_firmware.common.words import Text
from colocube_firmware.model.events import Entry
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.puzzle.coach.book_slips import book_judgement_slips, book_slips, right_press
from colocube_firmware.puzzle.coach.headlines import headline
from colocube_firmware.puzzle.coach.slips import Message, Slip, judgement_slips, message_slips, streak_slip
from colocube_firmware.puzzle.coach.stakes import Stakes, loss_ends_game
from colocube_firmware.puzzle.coach.words import paragraph, say
from colocube_firmware.puzzle.coach.working import message_working, round_working

MOST_ITEMS = 150
MASHING_SECONDS = 2.0
"""An ignored press this soon after another is left out, or a masher would bury the rounds."""
DRAGGING_SECONDS = 30.0
"""So is a jump to the room's clock this soon after another: a clock that stands still causes many."""

_PROSPECTS = {
    "win": Text("It wins."),
    "lose": Text("It loses."),
    "tie": Text("It ties."),
    "strike": Text("It wins, and that will be a strike."),
}
_BREAKS_STREAK = Text("That breaks the streak, as the team must once.")
_LAST_LOSS = Text("That gives the opponent the game.")
_BY_THE_BOOK = Text("That is the book's answer.")

Item = dict[str, Any]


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


def _press_before(entries: tuple[Entry, ...], index: int) -> Entry | None:
    """For a strike, the press that led up to it. Before a judgement, that one named the cube."""
    event = entries[index].event
    if not isinstance(event, events.Strike):
        return None
    kinds = ("named",) if event.verdict else ("matched", "judged", "strike")
    return next((entries[i] for i in range(index - 1, 0, -1) if entries[i].type in kinds), None)


def _gap(earlier: Entry, later: Entry) -> float:
    return (later.elapsed or 0.0) - (earlier.elapsed or 0.0)


@lru_cache(maxsize=4 * MOST_ITEMS)
def _item(entry: Entry, before: Entry | None, rules: Rules, language: str) -> Item:
    event, gap = entry.event, _gap(before, entry) if before else None
    note, outcome = "", None
    working: list[str] = []
    slips: list[Slip] = []
    match event:
        case events.Ignored() | events.Named() | events.Strike(verdict=None):
            message = Message(event.game, rules, event.half, event.second)
            if rules.puzzle != "lookup":
                working = message_working(event.game.opponent, event.half, event.second, language)
            slips = book_slips(message, gap) if rules.has_book else message_slips(message)
            if isinstance(event, events.Named):
                note = _prospect(message, language)
            elif rules.has_book and isinstance(event, events.Strike):
                note = right_press(message, language)
        case events.Judged(verdict=verdict):
            working = round_working(verdict, language, has_pile=not rules.has_book)
            outcome = "player" if rules.has_book else verdict.winner  # by the book, a right round is a gain
        case events.Strike(verdict=verdict) if verdict:
            working = round_working(verdict, language, has_pile=not rules.has_book)
            slips = _round_slips(event, verdict, before, gap or 0.0, rules)
    if isinstance(event, events.Strike) and not rules.ends_run(event.strikes):
        costs = Stakes(None, rules.strike_time, rules.lockout(event.strikes) if entry.remaining else 0)
        working.append(costs.costs(language))
    return {
        "type": entry.type,
        "winner": outcome,
        "remaining": entry.remaining,
        "text": headline(event, rules, language),
        "note": note,
        "working": list(filter(None, working)),
        "slips": [{"name": slip.name, "text": slip.sentence(language)} for slip in slips],
    }


def _round_slips(
    strike: events.Strike, verdict: Verdict, named: Entry | None, gap: float, rules: Rules
) -> list[Slip]:
    if rules.has_book:
        return book_judgement_slips(strike.half, gap)
    if strike.cause == "wrong_judgement" and named and isinstance(sent := named.event, events.Named):
        return judgement_slips(Message(sent.game, rules, sent.half, sent.second), verdict, strike.half, gap)
    return [streak_slip(strike.game)]


def _prospect(message: Message, language: str) -> str:
    game, rules, outcome = message.game, message.rules, message.option.outcome
    if rules.has_book:
        return say(_BY_THE_BOOK, language)
    prospect = say(_PROSPECTS[outcome], language)
    if outcome == "lose" and loss_ends_game(game):
        return paragraph(language, prospect, say(_LAST_LOSS, language))
    unbroken = rules.forbids_streak(rules.wins) and game.streak == game.player_wins > 0
    useful = unbroken and outcome in ("lose", "tie")
    return paragraph(language, prospect, say(_BREAKS_STREAK, language) if useful else "")
