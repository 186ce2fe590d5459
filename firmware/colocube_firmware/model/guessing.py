"""Whether a solve was plainly guessed. Working a press out takes time, and a guess doesn't.

Judgements mostly go unweighed, as a team that chose its cube knows the verdict already.
"""

from collections.abc import Sequence

from colocube_engine import Rules, events
from colocube_firmware.model.events import Entry

HASTY_SECONDS = 2.5
LONE_ANSWER_SECONDS = 15.0
"""A game of one round has one answer to go by. With a hasty judgement, that must have taken this long."""


def is_guess(entries: Sequence[Entry], rules: Rules) -> bool:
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
