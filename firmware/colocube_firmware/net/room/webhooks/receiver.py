"""The calls to one host and port: first tries in order, and retries that neither delay nor undo them."""

import asyncio
from dataclasses import dataclass, field

from colocube_firmware.config.room import WebhookSection
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.background import within
from colocube_firmware.net.room.backlog import RESULTS, Backlog
from colocube_firmware.net.room.trouble import Troubles, out_of_reach
from colocube_firmware.net.room.webhooks.address import Address
from colocube_firmware.net.room.webhooks.exchange import answer

FIRST_WAIT, LONGEST_WAIT = 0.5, 30.0
KNOCK_EVERY, KNOCK_AGAIN_AFTER = 60.0, 5.0
MOST_RETRYING = 100

_WORTH_RETRYING = (408, 429)

Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]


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

    @property
    def result(self) -> bool:
        return self.event_type in RESULTS

    @property
    def spent(self) -> bool:
        return self.failures > self.hook.retries

    @property
    def wait(self) -> float:
        return min(FIRST_WAIT * 2.0 ** (self.failures - 1), LONGEST_WAIT)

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
        self._backlog = Backlog[Call]()
        self._added = asyncio.Event()
        self._retrying: dict[Call, asyncio.Task[None]] = {}
        # A first try keeps the turn until it is answered, and a retry only until it is sent.
        self._turn, self._one_retry = asyncio.Lock(), asyncio.Lock()
        self._taken: dict[int, Call] = {}
        """Each webhook's newest call that the device may have acted on."""
        self._away = False

    def add(self, call: Call) -> None:
        self._backlog.put(call, result=call.result)
        self._added.set()

    async def deliver(self) -> None:
        async with asyncio.TaskGroup() as retries:
            while True:
                async with self._backlog.first() as call:
                    if not await self._first_try(call):
                        self._make_room()
                        self._retrying[call] = retries.create_task(self._retry(call))
                if dropped := self._backlog.take_dropped():
                    self._link.log(f"{dropped} webhook calls found no room in the queue, and were dropped.")

    async def keep_watch(self) -> None:
        """The game master should learn of a dead receiver before a team's solve is lost to it."""
        while True:
            # A device that is busy with a call may turn everyone else away.
            if not (self._turn.locked() or self._one_retry.locked()):
                self._note_away(await self._address.knock(max(hook.timeout for hook in self.hooks.values())))
            waited = 0.0
            while waited < (KNOCK_AGAIN_AFTER if self._away else KNOCK_EVERY):
                await asyncio.sleep(KNOCK_AGAIN_AFTER)
                waited += KNOCK_AGAIN_AFTER

    async def part(self) -> None:
        if not self._away:
            await self._backlog.sent()

    async def _first_try(self, call: Call) -> bool:
        """Whether the call is done with. It keeps its place while no call at all could get through."""
        clock = asyncio.get_running_loop().time
        due, early = clock(), False
        while not call.spent:
            self._added.clear()
            async with self._turn:
                if line := await self._send(call):
                    return await self._hear(call, line)
            if not early:
                call.failures += 1
                due = clock() + call.wait
            if not call.spent:
                # A new call doesn't sit the wait out: the device may be back.
                early = await within(due - clock(), self._added) and clock() < due
        self._give_up(call)
        return True

    async def _retry(self, call: Call) -> None:
        try:
            while not call.spent:
                await asyncio.sleep(call.wait)
                async with self._one_retry:
                    async with self._turn:
                        if any(newer.overtakes(call) for newer in self._taken.values()):
                            self._give_up(call, " Its receiver has had a newer call, which it could undo.")
                            return
                        line = await self._send(call)
                    if not line:
                        call.failures += 1
                    elif await self._hear(call, line):
                        return
            self._give_up(call)
        finally:
            self._retrying.pop(call, None)

    def _make_room(self) -> None:
        if len(self._retrying) >= MOST_RETRYING:
            oldest = min(self._retrying, key=lambda call: (call.result, call.moment))
            self._retrying.pop(oldest).cancel()
            self._give_up(oldest, f" {MOST_RETRYING} calls wait for another try.")

    async def _send(self, call: Call) -> Line | None:
        try:
            async with asyncio.timeout(call.hook.timeout):
                reader, writer = await self._address.connect()
        except (OSError, ValueError) as error:
            self._note_away(out_of_reach(error))
            return None
        writer.write(call.request)
        self._note_away(None)
        return reader, writer

    async def _hear(self, call: Call, line: Line) -> bool:
        """Whether the call is done with."""
        try:
            status = await answer(*line, call.hook.timeout)
        except (OSError, EOFError) as error:
            self._note(call.number, out_of_reach(error))
            self._note_taken(call)
        else:
            if status is None or status < 300:
                self._note(call.number, None)
                self._note_taken(call)
                return True
            self._note(call.number, _complaint(status))
            if status < 400:
                self._note_taken(call)  # many a device acts, and then sends the browser back to its page
            if status < 500 and status not in _WORTH_RETRYING:
                self._give_up(call)
                return True
        call.failures += 1
        return False

    def _note_taken(self, call: Call) -> None:
        if call.moment >= self._taken.get(call.number, call).moment:
            self._taken[call.number] = call

    def _give_up(self, call: Call, why: str = "") -> None:
        self._link.log(f'Webhook {call.number} is given up for a "{call.event_type}" event.{why}')

    def _note(self, number: int, problem: str | None) -> None:
        self._troubles.note(number, problem and f"The receiver of webhook {number} {problem}")

    def _note_away(self, problem: str | None) -> None:
        self._away = problem is not None
        numbers = " and ".join(map(str, self.hooks))
        self._troubles.note(self, problem and f"The receiver of webhook {numbers} {problem}")


def _complaint(status: int) -> str:
    fix = "Redirects are not followed: give the final URL." if status < 400 else "Check its URL and method."
    return f"answers with status {status}. {fix}"
