"""Lays the current cue over an activity's scene, within the flash limit."""

from collections.abc import Iterable

from colocube_engine import events
from colocube_firmware.model.events import Event
from colocube_firmware.prop.activity import Scene, due, earliest
from colocube_firmware.prop.controls import Controls
from colocube_firmware.prop.snapshot import Frame
from colocube_firmware.render.canvas import Look
from colocube_firmware.render.cues import OF_THE_CLOCK, Cue, duration, tone_at, twin
from colocube_firmware.render.flashes import FlashGuard

# When one action brings several events, the first of these that it brought is heard.
_CUES: dict[type, Cue] = {
    events.Solved: Cue.SOLVED,
    events.Failed: Cue.FAILED,
    events.Strike: Cue.STRIKE,
    events.ModuleSolved: Cue.MODULE_SOLVED,
    events.NextStage: Cue.NEXT_STAGE,
    events.NewGame: Cue.NEW_GAME,
    events.Judged: Cue.PRESS,
    events.Matched: Cue.PRESS,
    events.Moved: Cue.PRESS,
    events.Named: Cue.PRESS,
    events.Ignored: Cue.PRESS,
    events.Started: Cue.PRESS,
}
# The simulator's page may see only every so many frames.
_CUES_KEPT = 6


def cue_for(happened: Iterable[Event]) -> Cue | None:
    # Nobody is there to hear an abandoned run fail.
    kinds = {type(e) for e in happened if not (isinstance(e, events.Failed) and e.cause == "abandoned")}
    return next((cue for kind, cue in _CUES.items() if kind in kinds), None)


class Presenter:
    def __init__(self, look: Look) -> None:
        self.look = look
        self._guard = FlashGuard()
        self._cue: Cue | None = None
        self._began = 0.0
        self._for_speaker: tuple[tuple[int, str | None], ...] = ()
        self._fresh: list[str | None] = []
        self._muted = False

    def play(self, cue: Cue, now: float) -> None:
        self.play_on_speaker(cue)  # which can mix, so there no cue gives way
        if cue not in OF_THE_CLOCK or not self._sounding(now):
            self._cue, self._began = cue, now

    def play_on_speaker(self, name: str | None) -> None:
        self._fresh.append(name)

    def hides_the_cube(self, now: float) -> bool:
        """Someone who was hammering a dark cube must not play before seeing it."""
        return self._cue is Cue.WAKE and not due(now, self._began + duration(Cue.WAKE))

    def silence(self) -> None:
        self._cue = None
        self.play_on_speaker(None)

    def present(
        self, scene: Scene, controls: Controls, released: bool, now: float
    ) -> tuple[Frame, float | None]:
        picture, tone, until = scene.picture, scene.tone, scene.until
        if self._cue:
            age = max(0.0, now - self._began)
            hz, next_tone = tone_at(self._cue, age)
            picture, next_picture = twin(self._cue, age, picture, self.look)
            tone = tone or (None if controls.muted else hz)
            if (change := earliest(next_tone, next_picture)) is None:
                self._cue = None
            else:
                until = earliest(until, self._began + change)
        picture, offer_again = self._guard.admit(picture, now, controls.brightness / 100)
        frame = Frame(
            picture,
            self._guard.brightness,
            scene.digits,
            scene.seconds,
            tone,
            released,
            scene.secret,
            scene.tone,
            self._number_cues(controls.muted),
        )
        return frame, earliest(until, offer_again)

    def _number_cues(self, muted: bool) -> tuple[tuple[int, str | None], ...]:
        fresh, self._fresh = self._fresh, []
        if muted:
            fresh = [] if self._muted else [None]
        self._muted = muted
        if fresh:
            last = self._for_speaker[-1][0] if self._for_speaker else 0
            self._for_speaker = (*self._for_speaker, *enumerate(fresh, last + 1))[-_CUES_KEPT:]
        return self._for_speaker

    def _sounding(self, now: float) -> bool:
        # The gap keeps a tick from running into the cue's last note.
        return self._cue is not None and now < self._began + duration(self._cue) + 0.05
