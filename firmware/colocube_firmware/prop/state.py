"""The prop's whole state. It hands each command to its handler, has no clock and waits for nothing."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from colocube_engine import Half, NotNow, actions, events
from colocube_firmware.config import Config
from colocube_firmware.model import commands
from colocube_firmware.model.events import Entry, Event, FaultChanged, LockChanged
from colocube_firmware.model.run_record import Deed, RunRecord
from colocube_firmware.prop.activity import Activity, earliest
from colocube_firmware.prop.address import AddressAtBoot
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.days import Days
from colocube_firmware.prop.idle import Idle
from colocube_firmware.prop.latch import UNTRUSTED, UNTRUSTED_SOLVE, Latch
from colocube_firmware.prop.menu import HOLD_SECONDS, Menu, MenuHold
from colocube_firmware.prop.message import Message
from colocube_firmware.prop.next_run import NextRun
from colocube_firmware.prop.notices import ClaimCode, Servicing
from colocube_firmware.prop.presenter import Presenter, cue_for
from colocube_firmware.prop.room_clock import RoomClock
from colocube_firmware.prop.settings import look_of
from colocube_firmware.prop.sleep import Asleep
from colocube_firmware.prop.snapshot import Frame, Snapshot
from colocube_firmware.render.cues import Cue
from colocube_firmware.store.keeper import Keeper

Handler = Callable[["Prop", Any, float], None]
"""Takes the prop, the command and the time. Raises NotNow."""


def _fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


class Prop:
    """Activities know it as their Stage."""

    def __init__(
        self,
        config: Config,
        keeper: Keeper,
        now: float,
        wall: Callable[[], float],
        activity_named: Callable[[str], type[Activity]],
        handlers: Mapping[type[commands.Command], Handler],
        seeds: Callable[[], int] = _fresh_seed,
    ) -> None:
        self.config = config
        self.look = look_of(config)
        self.faults: Mapping[str, str] = {}
        self.record: RunRecord | None = None
        self.keeper, self.wall, self.activity_named, self.seeds = keeper, wall, activity_named, seeds
        self.remember, self.recall = keeper.remember, keeper.recall
        self.presenter = Presenter(self.look)
        self._news: list[Entry] = []
        self.controls = Controls.restored(config, self.recall("controls"))
        self.days = Days(self.recall("days"), now, wall())
        self.latch = Latch(config.lock)
        self.next_run = NextRun.restored(self.recall("next_run"))
        self.message = Message.restored(self.recall("message"))
        self.room_clock = RoomClock.restored(self.recall("room_clock"), now, wall())
        self.guest: Activity | None = None
        self.claim_code: ClaimCode | None = None
        self.servicing: Servicing | None = None
        self.buttons_down: set[str] = set()
        self._handlers = handlers
        self._menu_hold = MenuHold()
        self._switched_on_at = now
        self.put(None, now)
        self._pick_up_run(now)
        self._pick_up_lock(now)
        self._was_released = self.latch.released
        # A sleeping prop must stay dark for players, so it tells its address only while it is new.
        new = self.recall("days") is None
        self._address = AddressAtBoot(now) if config.prop.show_address and (new or not self.asleep) else None
        if self.recall("guest") in commands.OPENED:
            self.open(activity_named(self.recall("guest"))(self, now), now)

    # What the loop calls

    def press(self, half: Half, second: int | None, at: float) -> None:
        hold = self._menu_hold
        if earlier := hold.let_through(self._activity, self._hands - {half}, at):
            self._press(earlier, None, at)  # a late loop never saw its button up
        hold.watch(self._hands, self._running)
        if self.presenter.hides_the_cube(at):
            return
        if not hold.holds_back(self._activity, half, self.config.prop.menu, at):
            self._press(half, second, at)

    def hasty_press(self, half: Half, second: int | None, at: float) -> None:
        """One that came within the buttons' lockout, and is not the second hand of a hold."""
        if (self._running or len(self._hands) < 2) and self._activity.counts_haste(half, at):
            self.press(half, second, at)

    def _press(self, half: Half, second: int | None, at: float) -> None:
        self._settle(at)
        activity = self._activity
        activity.pressed_at = at
        with suppress(NotNow):  # no press is an error
            activity.press(half, second, at)

    def hold(self, seconds: int, at: float) -> None:
        if self._running or self._menu_hold.began_in_play:
            return
        if seconds == HOLD_SECONDS and self.config.prop.menu and not (self.asleep or self._notice):
            self.play(Cue.PRESS, at)
            self.open(Menu(self, at, on_for=at - self._switched_on_at), at)
        else:
            self._activity.hold(seconds, at)

    def input_closed(self, name: str, at: float) -> None:
        if not self._activity.takes_input(name, at):
            with suppress(NotNow):  # a wire can't be answered
                self.do(commands.parse_command(name), at)

    def report(self, part: str, message: str | None, now: float) -> None:
        if self.faults.get(part) != message:
            others = {name: text for name, text in self.faults.items() if name != part}
            self.faults = others if message is None else {**others, part: message}
            self.announce(FaultChanged(part, message))
            self._settle(now)

    def tick(self, now: float) -> None:
        self._settle(now)
        if half := self._menu_hold.let_through(self._activity, self._hands, now):
            self._press(half, None, now)
        self._menu_hold.watch(self._hands, self._running)
        self._activity.tick(now)
        self.latch.tick(now)
        if self.latch.released != self._was_released:
            self._was_released = self.latch.released
            if self.config.lock.pin is not None:
                self.announce(LockChanged(self.latch.released))

    def frame(self, now: float) -> tuple[Frame, float | None]:
        """What to show, and when to ask again."""
        scene = self._activity.scene(now)
        if self.record or self.guest or self._notice:
            self._address = None
        elif self._address:
            scene = self._address.over(scene, now)
        frame, until = self.presenter.present(scene, self.controls, self.latch.released, now)
        return frame, earliest(until, self.latch.changes_at, self._menu_hold.changes_at)

    def snapshot(self, frame: Frame, now: float) -> Snapshot:
        activity, day = self._activity, self.days.today(now)
        return Snapshot(
            self.config,
            self.record,
            activity.name,
            activity.view(),
            self.controls,
            self.faults,
            day,
            frame,
            self.next_run,
            self.message,
        )

    def take_news(self) -> tuple[Entry, ...]:
        news, self._news = tuple(self._news), []
        return news

    def save(self, now: float) -> None:
        if self.record:
            self.keeper.keep(self.record, now)
        self.remember("lock_open", self.latch.held_open or None)

    # What activities and handlers call too

    @property
    def playing(self) -> bool:
        return self.record is not None and not self.record.run.over

    @property
    def asleep(self) -> bool:
        """A command overrides prop.sleeps until the next reset or run."""
        told = self.recall("asleep")
        return self.record is None and (told if isinstance(told, bool) else self.config.prop.sleeps)

    def do(self, command: commands.Command, now: float) -> None:
        self._settle(now)
        handler = next(self._handlers[cls] for cls in type(command).__mro__ if cls in self._handlers)
        handler(self, command, now)

    def put(self, record: RunRecord | None, now: float) -> None:
        """Put a run on the cube, or with None go idle or to sleep."""
        self.record = record
        home = self.activity_named("puzzle") if record else Asleep if self.asleep else Idle
        self._home: Activity = home(self, now)

    def act(self, action: Deed, now: float) -> None:
        if (before := self.record) is None:
            raise NotNow("no run has started")
        self.record = before.after(action, now)
        if self.record.run.over and self.record.run.status != before.run.status:
            opening = self.record.opening._replace(day=self.note_run(now))
            self.record = replace(self.record, opening=opening)
            self.say(None)
        if self.message and self.message.hint and not self.record.hint_step:
            self.say(None)
        if self.record is not before:
            self.tell(self.record.entries[len(before.entries) :], now)

    def tell(self, entries: tuple[Entry, ...], now: float) -> None:
        self._news += entries
        if cue := cue_for(entry.event for entry in entries):
            self.play(cue, now)
        if isinstance(entries[-1].event, events.Solved):
            self.latch.release(now)

    def play(self, cue: Cue, now: float) -> None:
        self.presenter.play(cue, now)

    def announce(self, event: Event) -> None:
        self._news.append(Entry(event))

    def open(self, guest: Activity | None, now: float) -> None:
        self.guest = guest
        self._home.pressed_at = now
        self.remember("guest", guest.name if guest and guest.survives_restart else None)
        self._settle(now)

    def plan(self, next_run: NextRun) -> None:
        self.next_run = next_run
        self.remember("next_run", next_run.json())

    def say(self, message: Message | None) -> None:
        self.message = message
        self.remember("message", message and list(message))

    def note_room_clock(self, clock: RoomClock, now: float) -> None:
        self.room_clock = clock
        if self.record is None:  # a run keeps its own time
            self.remember("room_clock", clock.saved(now, self.wall()))

    def note_run(self, now: float) -> int:
        """A run begins or ends. Returns today."""
        day = self.days.note_run(now, self.wall())
        self.remember("days", self.days.saved())
        return day

    def close_lock(self, now: float) -> None:
        self.latch.close()
        self.report("saved_lock", None, now)

    def _settle(self, now: float) -> None:
        """End a run whose time is up, and hold the clock while players can't see it."""
        if self.record is None or self.record.run.over:
            return
        run = self.record.run
        if run.countdown.shown(now) == 0:
            self.act(actions.Wait(), now)
        elif "display" in self.faults:
            if run.status == "running":
                self.act(actions.Pause("display"), now)
        elif run.paused_by == "display" and self.guest is None:
            self.act(actions.Resume(), now)

    def _pick_up_run(self, now: float) -> None:
        """Go on from where the last process stopped."""
        if left := self.keeper.unfinished():
            record, elapsed = left
            self.put(record, now)
            if self.playing and record.run.paused_by not in ("power", "operator"):
                self.act(actions.Pause("power"), elapsed)

    def _pick_up_lock(self, now: float) -> None:
        """Open the lock as it was saved, unless the save may be stale."""
        was_open = self.recall("lock_open") and self.config.lock.mode == "hold"
        if self.keeper.trusted:
            if was_open:
                self.latch.release(now)
        elif self.keeper.doubtful_solve:
            self.report("saved_lock", UNTRUSTED_SOLVE, now)
        elif was_open and self.config.lock.pin is not None:
            self.report("saved_lock", UNTRUSTED, now)

    @property
    def _running(self) -> bool:
        return self.record is not None and self.record.run.status == "running"

    @property
    def _hands(self) -> set[str]:
        """The buttons that are down, less any that is stuck there."""
        return {name for name in self.buttons_down if f"{name}_button" not in self.faults}

    @property
    def _notice(self) -> Activity | None:
        return None if self._running else self.servicing or self.claim_code

    @property
    def _activity(self) -> Activity:
        return self._notice or self.guest or self._home
