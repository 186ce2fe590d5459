"""The one loop that owns the prop. It sleeps until a deadline or an item, and waits for nothing else."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from colocube_engine import NotNow
from colocube_engine.message import HALVES
from colocube_firmware.prop.requests import Report, Request
from colocube_firmware.prop.sleep import Asleep
from colocube_firmware.prop.snapshot import Frame, Listener
from colocube_firmware.prop.state import Prop
from colocube_firmware.service.inbox import Item, RecordedPress, Stop
from colocube_firmware.service.outputs import Outputs
from colocube_firmware.service.switches import Switches
from colocube_firmware.service.vitals import Vitals
from colocube_firmware.store.keeper import Keeper
from colocube_hardware.board import Board
from colocube_hardware.debounce import (
    BothHeld,
    ButtonFault,
    Debouncer,
    Edge,
    Gesture,
    HastyPress,
    InputClosed,
    Press,
)
from colocube_hardware.wiring import Wiring

if TYPE_CHECKING:
    from colocube_firmware.service.speaker import Speaker

_CHORES_EVERY = 0.9
# In a run the display turns sooner than this, so chores follow a turn and are never in its way.
_CHORES_SLACK = 1.1
_SLACK_ASLEEP = 3.1


class Loop:
    def __init__(
        self,
        prop: Prop,
        keeper: Keeper,
        board: Board,
        clock: Callable[[], float],
        wall: Callable[[], float],
        inbox: SimpleQueue[Item],
    ) -> None:
        self.clock = clock
        self.listeners: list[Listener] = []
        """Called on the loop's thread after each change, so they must only hand it on."""
        self.heartbeat: Callable[[], None] = lambda: None
        self._inbox = inbox
        self._prop, self._keeper, self._board = prop, keeper, board
        self._outputs = Outputs(board, prop.config.wiring, clock, self._report)
        self._speaker: Speaker | None = None
        self._vitals = Vitals(board, clock, wall)
        self._wiring = prop.config.wiring
        self._listen_to_switches()
        self._accepted: list[Request] = []
        self._chores_at = clock()
        self._stopped = False
        self.snapshot = prop.snapshot(prop.frame(clock())[0], clock())

    def run(self) -> None:
        item: Item | None = None
        while True:
            deadline = self.turn(item)
            if self._stopped:
                return
            try:
                item = self._inbox.get(timeout=max(0.0, deadline - self.clock()))
            except Empty:
                item = None

    def turn(self, first: Item | None = None) -> float:
        """Do all that is due, and return when to come again."""
        prop = self._prop
        now = self.clock()
        # Every edge up to `now` is in the queue already. What arrives meanwhile waits, or a flood
        # would starve the display.
        waiting = self._inbox.qsize()
        if first is not None:
            self._take(first)
        for _ in range(waiting):
            self._take(self._inbox.get_nowait())
        if prop.config.wiring is not self._wiring:
            self._rewire(prop.config.wiring)
        debouncer = self._debouncer
        self._gestures(debouncer.poll(now))

        now, contact = self.clock(), debouncer.undecided_since
        prop.tick(self._before_any_contact(now))
        frame, until = prop.frame(now)
        faults = prop.faults
        on_speaker = self._speaker and self._speaker.working
        driven = frame._replace(tone=frame.steady_tone) if on_speaker else frame
        self._outputs.show(driven)

        # Chores give way to a press, but noise on a wire must not keep them from the watchdog.
        if now >= self._chores_at + (0 if contact is None else _CHORES_SLACK):
            self._chores(driven)
            self._chores_at = now + _CHORES_EVERY
        self._publish(frame, now)
        self._feed_speaker()
        if prop.faults is not faults:
            return now  # the frame doesn't show that yet
        if contact is not None and until is not None and until <= now:
            until = None  # overdue only because of that contact, whose own deadline is near
        slack = _SLACK_ASLEEP if self.snapshot.activity == Asleep.name else _CHORES_SLACK
        return min(t for t in (until, debouncer.deadline, self._chores_at + slack) if t is not None)

    def close(self) -> None:
        self._switches.close()
        self._outputs.close()
        if self._speaker:
            self._speaker.close()

    def _feed_speaker(self) -> None:
        if self._speaker is None and self._prop.config.sound.speaker:
            from colocube_firmware.service.speaker import Speaker

            self._speaker = Speaker(self._board, self._keeper.state_dir, self._speaker_reports, self.snapshot)
        if self._speaker:
            self._speaker.follow(self.snapshot)

    def _speaker_reports(self, message: str | None) -> None:
        self._inbox.put(Report("speaker", message, self.clock()))

    def _listen_to_switches(self) -> None:
        self._debouncer = Debouncer(self._wiring.inputs.pins)
        self._switches = Switches(self._board, self._wiring, self._inbox.put, self._report)

    def _rewire(self, wiring: Wiring) -> None:
        """Every changed part lets go before any claims a pin, as two may have swapped theirs."""
        old, self._wiring = self._wiring, wiring
        if switches_moved := (old.buttons, old.inputs) != (wiring.buttons, wiring.inputs):
            self._switches.close()
            self._switches.clear_faults()
            self._prop.buttons_down.clear()
        self._outputs.rewire(wiring)
        if switches_moved:
            self._listen_to_switches()
            self._switches.open()

    def _take(self, item: Item) -> None:
        if isinstance(item, Edge):
            if item.button in HALVES:
                (self._prop.buttons_down.add if item.pressed else self._prop.buttons_down.discard)(
                    item.button
                )
            self._gestures(self._debouncer.feed(item))
        elif isinstance(item, Stop):
            self._stopped = True
        elif isinstance(item, Report):
            self._prop.report(*item)
        elif isinstance(item, RecordedPress):
            self._prop.press(*item)
        else:
            self._gestures(self._debouncer.poll(item.at))
            try:
                self._prop.do(item.command, self._before_any_contact(item.at))
            except NotNow as refusal:
                item.answered(refusal)
            else:
                self._accepted.append(item)

    def _before_any_contact(self, time: float) -> float:
        """Time doesn't run out on a press that made contact before it did."""
        contact = self._debouncer.undecided_since
        return time if contact is None else min(time, contact)

    def _gestures(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            match gesture:
                case Press(button, at):
                    self._prop.press(button, self._outputs.second_at(at), at)
                case HastyPress(button, at):
                    self._prop.hasty_press(button, self._outputs.second_at(at), at)
                case BothHeld(seconds, at):
                    self._prop.hold(seconds, at)
                case InputClosed(name, at):
                    self._prop.input_closed(name, self._before_any_contact(at))
                case ButtonFault():
                    self._switches.report(gesture)

    def _chores(self, frame: Frame) -> None:
        self._switches.open()
        self._outputs.refresh(frame)
        for part, message in self._vitals.check():
            self._report(part, message)
        self.heartbeat()

    def _publish(self, frame: Frame, now: float) -> None:
        snapshot, news = self._prop.snapshot(frame, now), self._prop.take_news()
        if news or snapshot != self.snapshot:
            self.snapshot = snapshot
            for listener in self.listeners:
                listener(snapshot, news)
        accepted, self._accepted = self._accepted, []
        for request in accepted:
            request.answered(snapshot)
        self._prop.save(now)
        self._keeper.commit([request.stored for request in accepted if request.stored])

    def _report(self, part: str, message: str | None) -> None:
        self._prop.report(part, message, self.clock())
