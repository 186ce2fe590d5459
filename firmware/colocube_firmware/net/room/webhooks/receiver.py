"""The calls to one host and port: one queue, and one call at a time.

First tries go in order. Retries use the gaps between them, and are dropped if they could undo a newer call.
"""

import asyncio
from dataclasses import dataclass, field

from colocube_firmware.common.words import (
    Text,
    both,
    sentences,
)
from colocube_firmware.config.room import WebhookSection
from colocube_firmware.model.templates import State
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.background import within
from colocube_firmware.net.room.backlog import MOST_WAITING, RESULTS
from colocube_firmware.net.room.trouble import Troubles, out_of_reach
from colocube_firmware.net.room.webhooks.exchange import Address, answer

FIRST_WAIT, LONGEST_WAIT = 0.5, 30.0
# How much longer an unanswered retry gets once a new call is waiting.
GRACE_SECONDS = 1.0

_WORTH_RETRYING = (408, 429)


@dataclass(eq=False)
class Call:
    number: int
    """The webhook's place in the config. Faults and the log use it, as any part of a URL may be a secret."""
    hook: WebhookSection
    request: bytes = field(repr=False)
    event_type: str
    moment: int
    """Counts events. The calls about one event are equally new."""
    standing: object
    """The run and its status."""
    failures: int = 0
    wait: float = 0
    due: float = 0
    sent: bool = False

    @property
    def result(self) -> bool:
        return self.event_type in RESULTS

    @property
    def spent(self) -> bool:
        return self.failures > self.hook.retries

    def overtakes(self, other: "Call") -> bool:
        """Whether `other` could undo this call. A result that still stands undoes no running commentary."""
        commentary = "all" in self.hook.events and other.result and self.standing == other.standing
        return self.moment > other.moment and not commentary


class Receiver:
    def __init__(
        self, link: Link, address: Address, hooks: dict[int, WebhookSection], troubles: Troubles
    ) -> None:
        self.hooks = hooks
        self._link, self._address, self._troubles = link, address, troubles
        self._clock = asyncio.get_running_loop().time
        self._calls: list[Call] = []
        self._added, self._resting = asyncio.Event(), asyncio.Event()
        self._retry_limit: asyncio.Timeout | None = None

    def add(self, call: Call) -> None:
        self._calls.append(call)
        if len(self._calls) > MOST_WAITING:
            oldest = min(self._calls, key=lambda call: call.result)
            self._give_up(oldest, f" {MOST_WAITING} calls are waiting.")
        if self._retry_limit and self._retry_limit.when() is None:
            self._retry_limit.reschedule(self._clock() + GRACE_SECONDS)
        self._added.set()
        self._resting.clear()

    async def deliver(self) -> None:
        while True:
            self._added.clear()
            unsent = next((call for call in self._calls if not call.sent), None)
            call = unsent or min(self._calls, key=lambda call: call.due, default=None)
            if call and call.due <= self._clock():
                await (self._retry(call) if call.sent else self._try(call))
                continue
            self._resting.set()
            added = await within(call.due - self._clock() if call else None, self._added)
            if added and unsent and unsent in self._calls:
                await self._try(unsent, counts=False)  # the device may be back, so the wait is not sat out

    async def part(self) -> None:
        await self._resting.wait()

    async def _retry(self, call: Call) -> None:
        try:
            async with asyncio.timeout(None) as self._retry_limit:
                await self._try(call)
        except TimeoutError:
            self._note_taken(call)
            self._note_failure(call)
        finally:
            self._retry_limit = None

    async def _try(self, call: Call, counts: bool = True) -> None:
        if call.spent and not self._stands(call):
            self._give_up(call)
            return
        try:
            reader, writer = await self._address.connect(call.hook.timeout)
        except (OSError, ValueError) as error:
            self._troubles.note(self, out_of_reach(_named(*self.hooks), error))
            if counts:
                self._note_failure(call, keep=self._stands(call))
            return
        self._troubles.note(self, None)
        writer.write(call.request)
        call.sent = True
        try:
            status = await answer(reader, writer, call.hook.timeout) or 200
        except (OSError, EOFError) as error:
            self._troubles.note(call.number, out_of_reach(_named(call.number), error))
            self._note_taken(call)
            self._note_failure(call)
            return
        self._troubles.note(call.number, None if status < 300 else _complaint(_named(call.number), status))
        if status < 400:  # many a device acts, and then sends the browser back to its page
            self._note_taken(call)
        if status < 300:
            self._remove(call)
        elif status < 500 and status not in _WORTH_RETRYING:
            self._give_up(call)
        else:
            self._note_failure(call)

    def _note_taken(self, call: Call) -> None:
        """The device may have acted on it."""
        for older in [older for older in self._calls if call.overtakes(older)]:
            self._give_up(older, " Its receiver has had a newer call, which it could undo.")

    def _note_failure(self, call: Call, keep: bool = False) -> None:
        call.wait = min(2 * call.wait or FIRST_WAIT, LONGEST_WAIT)
        call.due = self._clock() + call.wait
        call.failures += 1
        if call.spent and not keep:
            self._give_up(call)

    def _stands(self, call: Call) -> bool:
        """Whether it is the result that the prop still shows, which outwaits a receiver that is off."""
        state = self._link.state()
        shown = call.result and call.event_type == state["status"] and call.standing == standing_of(state)
        return shown and call.hook.retries > 0

    def _give_up(self, call: Call, why: str = "") -> None:
        self._remove(call)
        self._link.log(f'Webhook {call.number} is given up for a "{call.event_type}" event.{why}')

    def _remove(self, call: Call) -> None:
        self._calls = [other for other in self._calls if other is not call]


def standing_of(state: State) -> object:
    return state["run"], state["status"]


def _named(*numbers: int) -> Text:
    return Text("The receiver of webhook {number}", number=both(numbers))


def _complaint(who: Text, status: int) -> Text:
    fix = (
        Text("Redirects are not followed: give the final URL.")
        if status < 400
        else Text("Check its URL and method.")
    )
    return sentences(Text("{who} answers with status {status}.", who=who, status=status), fix)
