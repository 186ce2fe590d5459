"""Turns events into HTTP calls. Each receiver has its own queue, and holds up no other."""

from collections import defaultdict
from contextlib import AbstractAsyncContextManager
from itertools import count

from colocube_firmware.config.room import WebhookSection, wanted
from colocube_firmware.model.events import Entry, FaultChanged
from colocube_firmware.net.link import Link
from colocube_firmware.net.room.background import running
from colocube_firmware.net.room.public import public_event, public_state
from colocube_firmware.net.room.trouble import Troubles
from colocube_firmware.net.room.webhooks.exchange import Address, request
from colocube_firmware.net.room.webhooks.receiver import Call, Receiver, standing_of
from colocube_firmware.prop.snapshot import Listener, Snapshot

_PART = "webhooks"


def webhooks(link: Link) -> AbstractAsyncContextManager[None]:
    hooks: dict[Address, dict[int, WebhookSection]] = defaultdict(dict)
    for number, hook in enumerate(link.config.webhooks, 1):
        hooks[Address.of(hook.url)][number] = hook
    troubles = Troubles(link.report, _PART)
    receivers = [Receiver(link, address, its_hooks, troubles) for address, its_hooks in hooks.items()]
    for receiver in receivers:
        link.watch(_caller(link, receiver))
    return running([receiver.deliver() for receiver in receivers], [receiver.part for receiver in receivers])


def _caller(link: Link, receiver: Receiver) -> Listener:
    moments, numbers = count(), count(1)

    def watch(snapshot: Snapshot, news: tuple[Entry, ...]) -> None:
        for entry in news:
            if isinstance(entry.event, FaultChanged) and entry.event.part == _PART:
                continue  # a call about a failed call could go on for ever
            moment = next(moments)
            for number, hook in receiver.hooks.items():
                if wanted(entry.type, hook.events):
                    state = public_state(link)
                    event = {**public_event(snapshot, entry), "id": state["id"], "seq": next(numbers)}
                    standing = standing_of(state)
                    receiver.add(
                        Call(number, hook, request(hook, state, event), entry.type, moment, standing)
                    )

    return watch
