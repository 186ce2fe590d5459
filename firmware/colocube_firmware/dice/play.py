"""One game on the cube, from its first turn to its result.

Between people's choices the game runs as a script of beats. A generator yields them, so nothing is saved,
logged or told to spectators before the beat that it belongs to begins.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from colocube_engine import Half
from colocube_engine.dice import Event, Place, Result, Roll
from colocube_firmware.common.words import Text
from colocube_firmware.dice import pips
from colocube_firmware.dice.lessons import Teacher
from colocube_firmware.dice.sentences import sentence
from colocube_firmware.dice.sitting import MEMORY, Sitting
from colocube_firmware.dice.views import Json, game_view, option_view, roll_view, table_view
from colocube_firmware.model.events import Notice, plain
from colocube_firmware.prop.activity import Activity, Scene, Stage, due
from colocube_firmware.render.cues import Cue, duration
from colocube_hardware.digits import Digits

# A press any sooner was on its way before the choice could be read.
READING_SECONDS = 0.4
_SIGN_SECONDS = 0.8
_ROLL_SECONDS, _SECONDS_A_DIE = 1.2, 0.15
_ALTERNATE_SECONDS = 1.5
_RESULT_SECONDS = 2.5
_STORY_LINES = 6


class _Beat(NamedTuple):
    seconds: float
    picture: bytes
    text: str
    cue: Cue | None = None


class Play(Activity):
    def __init__(self, stage: Stage, now: float, sitting: Sitting, last_move: str | None = None) -> None:
        """`last_move` is made at once: a game that is picked up shows its last move again."""
        super().__init__(stage, now)
        self.sitting = sitting
        self.waiting_since: float | None = None
        """Since when a choice or the result has waited for a press. None while the script runs."""
        self._chosen = 0
        self._introduced: int | None = None
        self._teacher = Teacher(sitting.match.game)
        self._view: Json = {
            "step": "play",
            "game": game_view(sitting.match.game),
            "table": table_view(sitting),
            "turn": sitting.match.turn,
            "roll": None,
            "options": [],
            "chosen": None,
            "story": [],
            "lessons": [],
            "new_lessons": 0,
            "result": None,
        }
        self._taught_at: int | None = None
        self._teach(self._teacher.at_the_start(sitting.match))
        self._script = self._onward(last_move)
        self._next_beat(now)

    @property
    def over(self) -> bool:
        return self.waiting_since is not None and self.sitting.match.result is not None

    def carry_on(self, now: float) -> None:
        """After an interruption, what was showing gets its full time again."""
        self._beat_began = now
        if self.waiting_since is not None:
            self.waiting_since = now

    def ready(self, now: float) -> bool:
        """Whether a press may count: a choice or the result is waiting, and there was time to read it."""
        return self.waiting_since is not None and due(now, self.waiting_since + READING_SECONDS)

    def press(self, half: Half, second: int | None, now: float) -> None:
        self.stage.play(Cue.PRESS, now)
        moves = self.sitting.match.legal_moves
        if half == "front":
            self._chosen, self._beat_began = (self._chosen + 1) % len(moves), now
            self._show(chosen=self._chosen)
        else:
            self._script = self._onward(moves[self._chosen].token)
            self._next_beat(now)

    def tick(self, now: float) -> None:
        # One beat at a time: a late loop makes the game late, and never skips a roll.
        if self._beat and due(now, self._beat_began + self._beat.seconds):
            self._next_beat(now)

    def scene(self, now: float) -> Scene:
        if beat := self._beat:
            return Scene(beat.picture, Digits.text(beat.text), self._beat_began + beat.seconds)
        slot = int((max(0.0, now - self._beat_began) + 1e-6) // _ALTERNATE_SECONDS)
        result = self.sitting.match.result
        picture, text = self._outcome(result, slot) if result else self._choice(slot)
        return Scene(picture, Digits.text(text), self._beat_began + (slot + 1) * _ALTERNATE_SECONDS)

    def view(self) -> Json:
        return self._view

    def _choice(self, slot: int) -> tuple[bytes, str]:
        match, look = self.sitting.match, self.stage.look
        view, player = match.view(), match.turn
        assert player is not None
        pictures = [pips.player_picture(player, look, view.field)]
        if view.dice:
            pages = range(len(pips.pages(len(view.dice), look)))
            pictures = [pips.dice_picture(view.dice, player, look, page, lying=True) for page in pages]
        if not look.sides:
            pictures.append(pips.player_picture(player, look))
        picture = pictures[slot % len(pictures)]
        glance = view.headline and slot % 3 == 2
        return picture, str(view.headline) if glance else match.legal_moves[self._chosen].label

    def _outcome(self, result: Result, slot: int) -> tuple[bytes, str]:
        winner = result.winners[slot // 2 % len(result.winners)]
        verdict = "tIE" if result.draw else "1St"
        return pips.winner_picture(winner, self.stage.look), verdict if slot % 2 else self._name(winner)

    def _name(self, player: int) -> str:
        return f"{'C' if self.sitting.is_computer(player) else 'P'}{player + 1:3}"

    def _next_beat(self, now: float) -> None:
        self._beat, self._beat_began = next(self._script, None), now
        self.waiting_since = None if self._beat else now
        if self._beat and self._beat.cue:
            self.stage.play(self._beat.cue, now)

    def _onward(self, move: str | None) -> Iterator[_Beat]:
        """Up to a person's next choice, or the result."""
        if move is not None:
            yield from self._move(move)
        while (player := (match := self.sitting.match).turn) is not None:
            picture = pips.player_picture(player, self.stage.look)
            self._show(turn=player)
            if player != self._introduced:
                self._introduced = player
                yield _Beat(_SIGN_SECONDS, picture, self._name(player))
            moves, computer = match.legal_moves, self.sitting.is_computer(player)
            self._chosen = moves.index(match.computer_move()) if computer else 0
            self._show(options=[option_view(each.label, each.words) for each in moves], chosen=self._chosen)
            self._teach(self._teacher.on_offer(moves))
            if not computer:
                return
            chosen = moves[self._chosen]
            if len(moves) > 1 or not chosen.dice:
                yield _Beat(_SIGN_SECONDS, picture, chosen.label)
            yield from self._move(chosen.token)
        assert match.result
        yield self._ending(match.result)

    def _move(self, token: str) -> Iterator[_Beat]:
        before = self.sitting.match
        after, events = before.play(token)
        self.sitting = self.sitting._replace(match=after)
        self.stage.remember(MEMORY, self.sitting.stored())
        self._show(options=[], chosen=None)

        # What follows a roll is told when that roll has landed, and the table changes with the last one.
        starts = [index for index, event in enumerate(events) if isinstance(event, Roll)]
        self._tell(events[: starts[0]] if starts else events)
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            roll = events[start]
            assert isinstance(roll, Roll)
            *beats, last = self._roll(roll)
            for landed, beat in beats:
                self._show(roll=roll_view(roll, landed))
                yield beat
            self._show(roll=roll_view(roll))
            self._tell(events[start:end])
            if end is None:
                self._show(table=table_view(self.sitting))
            yield last[1]
        self._show(table=table_view(self.sitting))

        for player, (old, new) in enumerate(zip(before.view().places, after.view().places, strict=True)):
            if standing := _standing(old, new):
                yield _Beat(_SIGN_SECONDS, pips.player_picture(player, self.stage.look), standing)

    def _roll(self, roll: Roll) -> Iterator[tuple[int, _Beat]]:
        """Each beat comes with how many of the dice have shown by then."""
        look, count = self.stage.look, len(roll.faces)
        # The budget body has no side for the player's number, so the display leads with it.
        lead = "" if look.sides or not count else f"{roll.player + 1} "
        decides = self.sitting.match.game.by_total or roll.for_draw
        text = f"{lead}{roll.total:2}" if decides else self._name(roll.player)
        for frame, seconds in enumerate(pips.TUMBLE):
            picture = pips.tumble_picture(count, frame, roll.player, look)
            yield 0, _Beat(seconds, picture, f"{lead:-<4}", None if frame else Cue.RATTLE)
        for page, dice in enumerate(pips.pages(count, look)):
            seconds = _ROLL_SECONDS + _SECONDS_A_DIE * len(roll.faces[dice])
            picture = pips.dice_picture(roll.faces, roll.player, look, page)
            yield dice.stop, _Beat(seconds, picture, text)

    def _ending(self, result: Result) -> _Beat:
        sitting = self.sitting = self.sitting._replace(result_shown=True)
        self.stage.remember(MEMORY, sitting.stored())
        self._record(result)
        self._show(step="result", turn=None, result=plain(result))
        beaten = sitting.has_people and all(map(sitting.is_computer, result.winners))
        cue = Cue.FAILED if beaten else Cue.SOLVED
        return _Beat(duration(cue) + _RESULT_SECONDS, *self._outcome(result, 1), cue)

    def _tell(self, events: Sequence[Event]) -> None:
        for event in events:
            if not isinstance(event, Result):
                self._record(event)

    def _record(self, event: Event) -> None:
        told = sentence(event, self.sitting.names())
        self.stage.announce(Notice("dice", str(told)))
        line = roll_view(event) if isinstance(event, Roll) else told
        self._show(story=[*self._view["story"], line][-_STORY_LINES:])
        self._teach(self._teacher.after(event))

    def _teach(self, lessons: Sequence[Text]) -> None:
        """All of one move's lessons are new together, and stay so until another move brings one."""
        if not lessons:
            return
        moves = len(self.sitting.match.moves)
        kept = self._view["new_lessons"] if moves == self._taught_at else 0
        self._taught_at = moves
        self._show(lessons=[*self._view["lessons"], *lessons], new_lessons=kept + len(lessons))

    def _show(self, **changes: Any) -> None:
        if any(self._view[part] != value for part, value in changes.items()):
            self._view = self._view | changes


def _standing(old: Place, new: Place) -> str | None:
    """The display's word for what a move has changed most for a player."""
    if new.out and not old.out:
        return "Out"
    if new.score is not None and new.score != old.score:
        return str(max(-999, min(new.score, 9999)))
    if new.seats is not None and len(new.seats) != len(old.seats or ()):
        return f"h{len(new.seats):3}"
    return None
