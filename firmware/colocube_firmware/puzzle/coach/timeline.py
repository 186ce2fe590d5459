"""A run told in plain words: what happened, the arithmetic behind it, and the likely slip."""

from functools import lru_cache
from typing import Any

from colocube_engine import Rules, events
from colocube_engine.words import Language, Words
from colocube_firmware.model.events import Entry
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.puzzle.coach.headlines import headline
from colocube_firmware.puzzle.coach.slips import Message, Slip, judgement_slips, message_slips, streak_slip
from colocube_firmware.puzzle.coach.working import message_working, round_working

MOST_ITEMS = 150
MASHING_SECONDS = 2.0
"""An ignored press this soon after another is left out, or a masher would bury the rounds."""

_PROSPECTS = {
    "win": Words("It wins.", "このキューブは勝ちです。"),
    "lose": Words("It loses.", "このキューブは負けです。"),
    "tie": Words("It ties.", "このキューブは引き分けです。"),
    "strike": Words(
        "It wins, and that will be a strike.", "このキューブは勝ちなので、連勝でミスになります。"
    ),
}
_BREAKS_STREAK = Words(
    " That breaks the streak, as the team must once.", "連勝は一度止める必要があるので、無駄にはなりません。"
)

Item = dict[str, Any]


def timeline(record: RunRecord, language: Language, since: int = 0) -> dict[str, Any]:
    """The newest items from entry `since` on, oldest first. `length` is the next call's `since`."""
    entries, items = record.entries, list[Item]()
    index = len(entries) - 1
    while index >= since and len(items) < MOST_ITEMS:
        if not _mashed(entries, index):
            items.append(_item(entries[index], _message_before(entries, index), record.run.rules, language))
        index -= 1
    return {"run": record.opening.id, "length": len(entries), "cut": index >= since, "items": items[::-1]}


def _mashed(entries: tuple[Entry, ...], index: int) -> bool:
    # A run's first entry is its start, so an ignored press always has one before it.
    if not (isinstance(entries[index].event, events.Ignored) and entries[index - 1].type == "ignored"):
        return False
    return _gap(entries[index - 1], entries[index]) < MASHING_SECONDS


def _message_before(entries: tuple[Entry, ...], index: int) -> Entry | None:
    """The press that named the cube, if this entry is its wrong judgement."""
    event = entries[index].event
    if isinstance(event, events.Strike) and event.cause == "wrong_judgement":
        return next(entries[i] for i in range(index, 0, -1) if entries[i].type == "named")
    return None


def _gap(earlier: Entry, later: Entry) -> float:
    return (later.elapsed or 0.0) - (earlier.elapsed or 0.0)


@lru_cache(maxsize=4 * MOST_ITEMS)
def _item(entry: Entry, named: Entry | None, rules: Rules, language: Language) -> Item:
    event = entry.event
    note, outcome = "", None
    working: list[str] = []
    slips: list[Slip] = []
    match event:
        case events.Ignored() | events.Named() | events.Strike(cause="played_cube"):
            message = Message(event.game, rules, event.half, event.second)
            working = message_working(event.game.opponent, event.half, event.second, language)
            slips = message_slips(message)
            if isinstance(event, events.Named):
                note = _prospect(message, language)
        case events.Judged(verdict=verdict):
            working, outcome = round_working(verdict, language), verdict.winner
        case events.Strike(verdict=verdict) if verdict:
            working, slips = round_working(verdict, language), [streak_slip(event.game)]
            if named and isinstance(sent := named.event, events.Named):
                message = Message(sent.game, rules, sent.half, sent.second)
                slips = judgement_slips(message, verdict, event.half, _gap(named, entry))
    return {
        "type": entry.type,
        "winner": outcome,
        "remaining": entry.remaining,
        "text": headline(event, language),
        "note": note,
        "working": working,
        "slips": [{"name": slip.name, "text": slip.sentence(language)} for slip in slips],
    }


def _prospect(message: Message, language: Language) -> str:
    game, rules, outcome = message.game, message.rules, message.option.outcome
    unbroken = rules.streak_rule and game.streak == game.player_wins > 0
    useful = unbroken and outcome in ("lose", "tie")
    return _PROSPECTS[outcome][language] + (_BREAKS_STREAK[language] if useful else "")
