"""The simulator's page. It shows what the virtual board decoded, and its buttons ground the mock pins."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

from aiohttp import web

from colocube_engine import Run, book_mark
from colocube_engine.events import Failed
from colocube_firmware.common.words import Text
from colocube_firmware.kits import kit_of
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.feed import Feed
from colocube_firmware.net.web.files import page
from colocube_firmware.net.web.level_facts import level_facts, levels_facts, module_in_play
from colocube_firmware.net.web.mirror import mirror
from colocube_firmware.net.web.page_data import for_pages
from colocube_firmware.net.web.refusals import Refusal
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.puzzle.activity import may_skip
from colocube_firmware.puzzle.coach.timeline import timeline
from colocube_hardware.debounce import ButtonName
from colocube_hardware.virtual import VirtualBoard
from colocube_hardware.wiring import INPUTS, InputName

TAP_SECONDS = 0.05
"""A click can be shorter than any finger, and the debouncer would take it for noise."""
OPEN_SECONDS = 0.25
"""A contact that closes again sooner has only bounced."""

_TONES_SENT = 32
_MOVES: dict[str, tuple[ButtonName, bool]] = {
    "hold front": ("front", True),
    "hold back": ("back", True),
    "release front": ("front", False),
    "release back": ("back", False),
}


class Simulator:
    def __init__(self, app: web.Application, board: VirtualBoard) -> None:
        self._link, self._board = app[LINK], board
        self._fingers: Counter[ButtonName] = Counter()
        self._contacts_in_use: set[InputName] = set()
        app.router.add_get("/", self._page)
        app.router.add_get(
            "/sim/live", Feed(app, self._message, self._follow_buttons, with_tones=True).handle
        )
        app.router.add_get("/sim/sounds/{whose:own|shipped}/{name}", _sound)
        app.router.add_post("/sim/press/{button:front|back}", self._tap)
        app.router.add_post(f"/sim/input/{{name:{'|'.join(INPUTS)}}}", self._close_contact)

    async def _page(self, request: web.Request) -> web.Response:
        return page("sim/index.html")

    def _message(self, snapshot: Snapshot) -> dict[str, Any]:
        board, config, now = self._board, snapshot.config, self._link.now()
        released = board.lock_level == (config.lock.release_level == "high")
        record = snapshot.record
        return {
            "prop": mirror(_as_bright_as(board.picture(), snapshot.frame.picture), board.digits(), config),
            "now": now,
            # With their times, since a note can begin and end between two messages.
            "tones": list(board.tones)[-_TONES_SENT:],
            "sound": _soundtrack(snapshot) if config.sound.speaker else None,
            "lock": None if config.lock.pin is None else "released" if released else "locked",
            "state": snapshot.json(now),
            "view": snapshot.told,
            "levels": levels_facts(config, tuple(LEVELS)),
            "playing": record and level_facts(record.opening.level, record.run.rules),
            "module": record and _module(record.run, now),
            "abandoned": record is not None and record.ending == Failed("abandoned"),
            "last_strike": record and _last_strike(record),
            "book_mark": book_mark(config.book.seed),
            "usual_level": config.first_offered,
            "has_picker": config.prop.levels or config.prop.dice,
            "has_menu": config.prop.menu,
            "has_spectators": config.web.spectator,
            "may_skip": may_skip(snapshot.config, snapshot.status),
            "inputs": config.inputs.pins,
            "start_on_press": config.prop.start_on_press,
        }

    async def _tap(self, request: web.Request) -> web.Response:
        button: ButtonName = "front" if request.match_info["button"] == "front" else "back"
        self._move(button, True)
        try:
            await asyncio.sleep(TAP_SECONDS)
        finally:
            self._move(button, False)
        await asyncio.sleep(TAP_SECONDS)  # so that the next tap finds it let go
        return web.json_response(self._link.state())

    async def _close_contact(self, request: web.Request) -> web.Response:
        name = next(name for name in INPUTS if name == request.match_info["name"])
        if name not in self._link.config.inputs.pins:
            raise Refusal(404, Text("That contact has no pin. Set inputs.{name} in the config.", name=name))
        if name in self._contacts_in_use:
            raise Refusal(429, Text("That contact has only just closed."), retry_after=1)
        self._contacts_in_use.add(name)
        self._board.set_input(name, True)
        try:
            await asyncio.sleep(TAP_SECONDS)
        finally:
            self._board.set_input(name, False)
            asyncio.get_running_loop().call_later(OPEN_SECONDS, self._contacts_in_use.remove, name)
        await asyncio.sleep(OPEN_SECONDS)  # so that the next closing finds it open
        return web.json_response(self._link.state())

    async def _follow_buttons(self, client: web.WebSocketResponse) -> None:
        clock = asyncio.get_running_loop().time
        held: dict[ButtonName, float] = {}
        try:
            async for message in client:
                if message.data not in _MOVES:
                    return
                button, down = _MOVES[message.data]
                if down and button not in held:
                    held[button] = clock()
                    self._move(button, True)
                elif not down and button in held:
                    await asyncio.sleep(held[button] + TAP_SECONDS - clock())
                    del held[button]
                    self._move(button, False)
        finally:
            for button in held:
                self._move(button, False)

    def _move(self, button: ButtonName, down: bool) -> None:
        self._fingers[button] += 1 if down else -1
        self._board.set_button(button, self._fingers[button] > 0)


def _module(run: Run, now: float) -> dict[str, Any]:
    pages = kit_of(run.game.name).pages
    return {
        "in_play": module_in_play(run.rules, run.place),
        "changing": run.changeover(now) > 0,
        "step": for_pages(pages.step(run.game)),
        "score": for_pages(pages.score(run.game, run.game.needed(run.rules))),
    }


def _last_strike(record: RunRecord) -> Callable[[str], str] | None:
    """Why the last press was a strike, if it was. Someone who plays alone has no game master to ask."""
    entries = record.entries
    presses = (n for n in reversed(range(len(entries))) if hasattr(entries[n].event, "half"))
    if (last := next(presses, None)) is None or entries[last].type != "strike" or not record.run.before_press:
        return None

    def told(language: str) -> str:
        item = timeline(record, language, since=last)["items"][0]
        return " ".join([item["text"], *item["working"][-1:], *(slip["text"] for slip in item["slips"][:1])])

    return told


def _soundtrack(snapshot: Snapshot) -> dict[str, Any] | None:
    from colocube_firmware.net.web.simulator import speaker

    return speaker.message(snapshot)


async def _sound(request: web.Request) -> web.StreamResponse:
    from colocube_firmware.net.web.simulator import speaker

    return await speaker.sound(request)


def _as_bright_as(decoded: bytes, meant: bytes) -> bytes:
    """A dimmed LED still looks lit, where the same level on a screen looks muddy."""
    gain = max(1.0, max(meant) / (max(decoded) or 255))
    return decoded.translate(bytes(min(255, round(level * gain)) for level in range(256)))
