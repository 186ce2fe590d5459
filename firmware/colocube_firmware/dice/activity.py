"""The way round the dice table: choosing a game, playing it, and leaving."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from colocube_engine import Half
from colocube_engine.dice import GAMES, Game, Match
from colocube_firmware.common.words import Text, ngettext
from colocube_firmware.dice.picker import Answer, Picker
from colocube_firmware.dice.play import READING_SECONDS, Play
from colocube_firmware.dice.sitting import MEMORY, Sitting
from colocube_firmware.model.events import Notice
from colocube_firmware.prop.activity import Activity, Scene, Stage, due, earliest
from colocube_firmware.prop.still_there import StillThere
from colocube_firmware.render.cues import Cue
from colocube_hardware.digits import Digits

# It only asks, so a hold that goes on to the operator's menu costs nobody their game.
QUIT_HOLD_SECONDS = 2
_QUIT_LAPSES = 10.0
_LONGEST_CHOOSING = 60
# A press that can't count is answered on the display, briefly, so that hammering never hides the game.
_BUSY_SECONDS = 0.4
_REFUSAL_SECONDS = 1.5


class DiceTable(Activity):
    name = "dice"
    survives_restart = True

    def __init__(self, stage: Stage, now: float) -> None:
        super().__init__(stage, now)
        self._screen: Picker | Play
        self._interrupted: Play | None = None
        self._refused_at: float | None = None
        self._still_there = StillThere(stage)
        self._view: Mapping[str, Any] = {}
        stored = stage.recall(MEMORY)
        self._ask_game(None, now)
        if stored is not None:
            self._pick_up(stored, now)

    def awaits_hold(self, now: float) -> bool:
        return self._ready(now)

    def counts_haste(self, half: Half, now: float) -> bool:
        # Stepping is harmless at any speed, but a double tap must not confirm twice.
        if half == "back":
            self._refuse(now)
        return half == "front"

    def press(self, half: Half, second: int | None, now: float) -> None:
        if self._still_there.answer():
            self.stage.play(Cue.PRESS, now)
            return
        if not self._ready(now):
            self._refuse(now)
            return
        self._refused_at = None
        if isinstance(screen := self._screen, Play) and screen.over:
            self.stage.play(Cue.PRESS, now)
            self.stage.remember(MEMORY, None)
            self._ask_game(screen.sitting.match.game, now)
        else:
            screen.press(half, second, now)

    def hold(self, seconds: int, now: float) -> None:
        if seconds != QUIT_HOLD_SECONDS:
            return
        self.stage.play(Cue.PRESS, now)
        if isinstance(play := self._screen, Play) and not play.over:
            self._interrupted = play
            self._ask_to_go_on("quit", play.sitting.match.game, self._carry_on, now)
        elif not self._interrupted:
            self._leave(now)

    def tick(self, now: float) -> None:
        if self._refused_at is not None and due(now, self._refused_at + _REFUSAL_SECONDS):
            self._refused_at = None
        if (deadline := self._deadline()) is None or not due(now, deadline):
            self._screen.tick(now)
        elif self._interrupted:
            self._carry_on(now)
        else:
            if self._in_play:
                self._forget("Nobody is playing, so the game is given up.")
            self._leave(now)
        self._still_there.tick(self._deadline() if self._in_play else None, now)

    def scene(self, now: float) -> Scene:
        scene = self._still_there.over(self._screen.scene(now))
        sign_changes = None
        if self._refused_at is not None:
            sign_changes = self._refused_at + _BUSY_SECONDS
            if due(now, sign_changes):
                sign_changes = self._refused_at + _REFUSAL_SECONDS
            else:
                scene = scene._replace(digits=Digits.text("buSy"))
        return scene._replace(until=earliest(scene.until, self._deadline(), sign_changes))

    def view(self) -> Mapping[str, Any]:
        view = dict(self._screen.view())
        if self._refused_at is not None:
            view["too_soon"] = True
        if self._still_there.seconds_left is not None:
            view["gives_up_in"] = self._still_there.seconds_left
        if view != self._view:
            self._view = view
        return self._view

    @property
    def _in_play(self) -> bool:
        return isinstance(self._screen, Play) and not self._screen.over

    def _ready(self, now: float) -> bool:
        if isinstance(self._screen, Picker):
            return True
        readable = self._refused_at is None or due(now, self._refused_at + _BUSY_SECONDS + READING_SECONDS)
        return readable and self._screen.ready(now)

    def _refuse(self, now: float) -> None:
        if self._refused_at is None:
            self._refused_at = now

    def _deadline(self) -> float | None:
        """When the table stops waiting for a press."""
        prop, screen = self.stage.config.prop, self._screen
        since: float | None
        if self._interrupted:
            since, wait = screen.opened_at, _QUIT_LAPSES
        elif isinstance(screen, Picker):
            unattended = prop.abandon_after or prop.return_after
            longest = min(prop.abandon_after or _LONGEST_CHOOSING, _LONGEST_CHOOSING)
            since, wait = screen.opened_at, longest if unattended else 0
        elif screen.over:
            since, wait = screen.waiting_since, prop.return_after or prop.abandon_after or 0
        else:
            # People who wait for the computers have not walked away. Computers alone might play for an hour.
            since = screen.waiting_since if screen.sitting.has_people else screen.opened_at
            wait = prop.abandon_after or 0
        return max(since, self.pressed_at) + wait if wait and since is not None else None

    def _pick_up(self, stored: object, now: float) -> None:
        try:
            sitting, last_move = Sitting.restored(stored)
        except ValueError as error:
            self._forget(f"The saved game can't be used, and is dropped. {error}")
            return

        def go_on(now: float) -> None:
            self._say(f"{sitting.match.game.title.en} goes on.")
            self._screen = Play(self.stage, now, sitting, last_move)

        # If the table was closed meanwhile, those who open it may be strangers to this game.
        if self.stage.recall("guest") == self.name:
            go_on(now)
        elif sitting.result_shown:
            self.stage.remember(MEMORY, None)
        else:
            self._ask_to_go_on("resume", sitting.match.game, go_on, now)

    def _ask_to_go_on(self, step: str, game: Game, go_on: Callable[[float], None], now: float) -> None:
        answers = [
            Answer("Cont", "GO", Text("Play on"), game, go_on),
            Answer("End", "X", Text("End this game"), game, partial(self._end, game)),
        ]
        question = Text("Go on with this game?")
        self._ask(step, question, answers, now, first=int(step == "quit"))

    def _ask_game(self, last: Game | None, now: float) -> None:
        games = list(GAMES.values())
        answers = [
            Answer(game.label, str(number), game.title, game, partial(self._ask_players, game))
            for number, game in enumerate(games, 1)
        ]
        answers.append(Answer("donE", "X", Text("Leave the table"), None, self._leave))
        self._ask(
            "game",
            Text("Which game?"),
            answers,
            now,
            list(GAMES).index(last.id) if last else 0,
        )

    def _ask_players(self, game: Game, now: float) -> None:
        answers = [
            Answer(
                f"{n} PL",
                f"{n}P",
                ngettext("{n} player", "{n} players", n),
                game,
                partial(self._ask_cpus, game, n),
            )
            for n in game.players
        ]
        answers.append(_undo(game, partial(self._ask_game, game)))
        self._ask("players", Text("How many players, computers included?"), answers, now)

    def _ask_cpus(self, game: Game, players: int, now: float) -> None:
        answers = [
            Answer(f"{n}CPU", f"{n}C", _computers(n), game, partial(self._begin, game, players, n))
            for n in range(players + 1)
        ]
        answers.append(_undo(game, partial(self._ask_players, game)))
        self._ask("computers", Text("How many of them are computers?"), answers, now)

    def _ask(self, step: str, question: Text, answers: Sequence[Answer], now: float, first: int = 0) -> None:
        self._screen = Picker(self.stage, now, step, question, answers, first)

    def _begin(self, game: Game, players: int, computers: int, now: float) -> None:
        sitting = Sitting(Match.start(game.id, players, self.stage.seeds()), computers)
        self.stage.remember(MEMORY, sitting.stored())
        self._say(f"{game.title.en} begins: {', '.join(sitting.names())}.")
        self._screen = Play(self.stage, now, sitting)

    def _carry_on(self, now: float) -> None:
        assert self._interrupted
        self._screen, self._interrupted = self._interrupted, None
        self._screen.carry_on(now)

    def _end(self, game: Game, now: float) -> None:
        self._interrupted = None
        self._forget(f"{game.title.en} is ended early.")
        self._ask_game(game, now)

    def _leave(self, now: float) -> None:
        if isinstance(self._screen, Play) and self._screen.over:
            self.stage.remember(MEMORY, None)
        self.stage.open(None, now)

    def _forget(self, why: str) -> None:
        self.stage.remember(MEMORY, None)
        self._say(why)

    def _say(self, text: str) -> None:
        self.stage.announce(Notice(self.name, text))


def _undo(game: Game, then: Callable[[float], None]) -> Answer:
    return Answer("Undo", "-", Text("Go back"), game, then)


def _computers(count: int) -> Text:
    return ngettext("{n} computer", "{n} computers", count) if count else Text("No computers")


ACTIVITY = DiceTable
