"""Whether a solve was plainly guessed. Working a press out takes time, and a guess doesn't.

Judgements mostly go unweighed, as a team that chose its cube knows the verdict already.
"""

from collections.abc import Sequence

from colocube_engine import Cube, Rules, events
from colocube_firmware.model.events import Entry

HASTY_SECONDS = 2.5
LONE_ANSWER_SECONDS = 15.0
"""A game of one round has one answer to go by. With a hasty judgement, that must have taken this long."""
TRIAL_STRIKES = 10
"""From this many on, a team may have learned the code book's answers by trying them."""


def is_guess(entries: Sequence[Entry], rules: Rules) -> bool:
    return _is_hasty(entries, rules) or (rules.has_book and _is_by_trial(entries))


def _is_by_trial(entries: Sequence[Entry]) -> bool:
    """True if many strikes had tried all of the winning game's cubes, or found half of their answers."""
    tried, found, strikes = set[Cube](), set[Cube](), 0
    dealt = list[Cube]()
    for entry in entries:
        if isinstance(entry.event, events.Dealt):
            dealt.append(entry.event.cube)
        elif isinstance(entry.event, events.Strike):
            tried.update(dealt)
            found.update(dealt[:-1])
            dealt, strikes = [], strikes + 1
    known = tried.issuperset(dealt) or 2 * len(found.intersection(dealt)) >= len(dealt)
    return strikes >= TRIAL_STRIKES and known


def _is_hasty(entries: Sequence[Entry], rules: Rules) -> bool:
    """True if half or more of the winning game's answers came with no pause for thought."""
    thoughts: list[float] = []
    since = longest = pause = 0.0
    for entry in entries:
        event, at = entry.event, entry.elapsed or 0.0
        if isinstance(event, events.Ignored | events.Named | events.Matched | events.Judged):
            pause, since = at - since, at
            longest = max(longest, pause)
        match event:
            case events.Named() | events.Matched():
                thoughts.append(longest)
            case events.Strike():
                since = at + rules.strike_lockout
            case events.NewGame():
                thoughts = []
            case events.Dealt():
                longest = 0.0
    if len(thoughts) == 1 and pause < HASTY_SECONDS:
        return thoughts[0] < LONE_ANSWER_SECONDS
    return 2 * sum(thought < HASTY_SECONDS for thought in thoughts) >= len(thoughts)
