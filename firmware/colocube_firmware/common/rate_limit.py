"""How often each sender may do something. The caller supplies the time, in seconds."""

from collections.abc import Hashable

MOST_SENDERS = 1024


class RateLimit:
    """Each sender has `turns`, and a spent turn comes back after `seconds`.

    With `one_by_one` they queue to come back, which makes a burst and then a steady pace.
    """

    def __init__(self, turns: int, seconds: float, *, one_by_one: bool = False) -> None:
        self._turns, self._seconds, self._one_by_one = turns, seconds, one_by_one
        self._spent: dict[Hashable, dict[Hashable, float]] = {}

    def wait(self, now: float, sender: Hashable = None) -> float:
        """Seconds until the sender has a turn; 0 if it has one now."""
        back_at = self._out(now, sender).values()
        return min(back_at) - now if len(back_at) >= self._turns else 0.0

    def spend(self, now: float, sender: Hashable = None, on: Hashable = None) -> None:
        """Spending `on` the same thing again takes no second turn."""
        out = self._out(now, sender)
        since = max(out.values(), default=now) if self._one_by_one else now
        out[object() if on is None else on] = since + self._seconds
        self._spent.pop(sender, None)
        self._spent[sender] = out
        if len(self._spent) > MOST_SENDERS:
            del self._spent[next(iter(self._spent))]

    def allows(self, now: float, sender: Hashable = None) -> bool:
        """Spend a turn, if the sender has one."""
        if allowed := not self.wait(now, sender):
            self.spend(now, sender)
        return allowed

    def _out(self, now: float, sender: Hashable) -> dict[Hashable, float]:
        return {turn: back_at for turn, back_at in self._spent.get(sender, {}).items() if back_at > now}
