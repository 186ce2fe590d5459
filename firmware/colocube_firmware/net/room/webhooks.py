"""HTTP calls on events. Each receiver has its own queue, so it gets them in order and holds up no other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, NamedTuple

import aiohttp

from colocube_firmware.config.room import WebhookSection, wanted
from colocube_firmware.model.events import Entry, FaultChanged
from colocube_firmware.model.templates import fill
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.address import Address
from colocube_firmware.net.room.background import running
from colocube_firmware.net.room.backlog import RESULTS, Backlog
from colocube_firmware.net.room.trouble import Troubles, out_of_reach
from colocube_firmware.prop.snapshot import Snapshot

FIRST_WAIT, LONGEST_WAIT = 0.5, 30.0
KNOCK_EVERY, KNOCK_AGAIN_AFTER = 60.0, 5.0

_PART = "webhooks"
_WORTH_RETRYING = (408, 429)


class Call(NamedTuple):
    number: int
    """The webhook's place in the config. Faults and the log use it, as any part of a URL may be a secret."""
    url: str
    event: dict[str, Any]


class Receiver:
    def __init__(self, link: Link, address: Address, troubles: Troubles) -> None:
        self._link, self._address, self._troubles = link, address, troubles
        self._hooks = {
            number: hook
            for number, hook in enumerate(link.config.webhooks, 1)
            if Address.of(hook.url) == address
        }
        self._backlog = Backlog[Call]()
        self._numbers = count(1)
        self._away = False

    def watch(self, snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        for entry in news:
            if isinstance(entry.event, FaultChanged) and entry.event.part == _PART:
                continue  # a call about a failed call could go on for ever
            for number, hook in self._hooks.items():
                if wanted(entry.type, hook.events):
                    state = self._link.state()
                    event = {**entry.json(), "id": state["id"], "seq": next(self._numbers)}
                    call = Call(number, fill(hook.url, state, entry.type), event)
                    self._backlog.put(call, result=entry.type in RESULTS)

    async def deliver(self, http: aiohttp.ClientSession) -> None:
        while True:
            async with self._backlog.first() as call:
                if not await self._insist(http, call):
                    self._link.log(f'Webhook {call.number} is given up for a "{call.event["type"]}" event.')
            if dropped := self._backlog.take_dropped():
                self._link.log(f"{dropped} webhook calls found no room in the queue, and were dropped.")

    async def keep_watch(self) -> None:
        """The game master should learn of a dead receiver before a team's solve is lost to it."""
        while True:
            self._note_away(await self._address.knock(max(hook.timeout for hook in self._hooks.values())))
            waited = 0.0
            while waited < (KNOCK_AGAIN_AFTER if self._away else KNOCK_EVERY):
                await asyncio.sleep(KNOCK_AGAIN_AFTER)
                waited += KNOCK_AGAIN_AFTER

    async def part(self) -> None:
        if not self._away:
            await self._backlog.sent()

    async def _insist(self, http: aiohttp.ClientSession, call: Call) -> bool:
        hook = self._hooks[call.number]
        for tries in range(hook.retries + 1):
            if tries:
                await asyncio.sleep(min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_WAIT))
            try:
                status = await _request(http, hook, call)
            except aiohttp.ClientConnectorError as error:
                self._note_away(out_of_reach(error.__cause__ or error))
            except Exception as error:  # aiohttp's own messages quote the URL
                self._note(call.number, out_of_reach(error))
            else:
                self._note_away(None)
                self._note(call.number, _complaint(status))
                if status < 500 and status not in _WORTH_RETRYING:
                    return status < 300
        return False

    def _note(self, number: int, problem: str | None) -> None:
        self._troubles.note(number, problem and f"The receiver of webhook {number} {problem}")

    def _note_away(self, problem: str | None) -> None:
        self._away = problem is not None
        numbers = " and ".join(map(str, self._hooks))
        self._troubles.note(self, problem and f"The receiver of webhook {numbers} {problem}")


async def _request(http: aiohttp.ClientSession, hook: WebhookSection, call: Call) -> int:
    body = call.event if hook.method == "POST" else None
    async with (
        asyncio.timeout(hook.timeout),
        http.request(hook.method, call.url, json=body, allow_redirects=False) as response,
    ):
        return response.status


def _complaint(status: int) -> str | None:
    if status < 300:
        return None
    fix = "Redirects are not followed: give the final URL." if status < 400 else "Check its URL and method."
    return f"answers with status {status}. {fix}"


@asynccontextmanager
async def webhooks(link: Link) -> AsyncIterator[None]:
    troubles = Troubles(link.report, _PART)
    addresses = dict.fromkeys(Address.of(hook.url) for hook in link.config.webhooks)
    receivers = [Receiver(link, address, troubles) for address in addresses]
    for receiver in receivers:
        link.watch(receiver.watch)
    # Only the system's resolver knows .local names. Small receivers drop idle connections unannounced.
    connector = aiohttp.TCPConnector(resolver=aiohttp.ThreadedResolver(), force_close=True)
    async with aiohttp.ClientSession(
        connector=connector, cookie_jar=aiohttp.DummyCookieJar(), headers={"User-Agent": "Colocube"}
    ) as http:
        jobs = [job for receiver in receivers for job in (receiver.deliver(http), receiver.keep_watch())]
        async with running(jobs, [receiver.part for receiver in receivers]):
            yield
