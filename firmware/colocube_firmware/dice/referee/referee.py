"""One table and its referee: lines of chat in, lines of chat out. No I/O and no clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from colocube_engine.dice import GAMES, JOKER, Game, Match, Move, throw
from colocube_firmware.common.errors import quoted
from colocube_firmware.common.words import ENGLISH, LANGUAGES, OWN_NAME, Text, either, listed, pgettext, say
from colocube_firmware.dice.referee import phrases
from colocube_firmware.dice.referee.requests import ME, ROLLS, Request, Verb, find_game, parse, spells
from colocube_firmware.dice.referee.text import MAX_LINE, MAX_NAME, fold, plain
from colocube_firmware.dice.sentences import field_text, place_text, roll_text, sentence

IDLE_MINUTES = 10
_ENGLISH = pgettext("typed commands", "english")


class Refusal(Exception):
    """The line changed nothing; the message says why."""

    def __init__(self, message: str, maybe_talk: bool) -> None:
        super().__init__(plain(message))
        self.maybe_talk = maybe_talk  # in a channel, the line may not have been for the referee at all


@dataclass
class Player:
    name: str
    computer: bool = False


class Referee:
    def __init__(self, seed: int, language: str = "en", identity: Callable[[str], str] = fold) -> None:
        """Two names are one person if `identity` makes the same of them."""
        self.language = language
        self.game: Game | None = None
        self.match: Match | None = None  # None while the players gather
        self._players: list[Player] = []
        self._seed = seed
        self._identity = identity
        self._free_rolls = 0
        self._matches = 0
        self._now = 0.0
        self._active = 0.0

    def hear(self, line: str, speaker: str | None = None, now: float = 0.0) -> list[str]:
        """Raises Refusal. No speaker means a shared keyboard, which speaks for whoever's turn it is."""
        if len(line) > MAX_LINE:
            raise self._refusal(phrases.TOO_LONG, maybe_talk=True, limit=MAX_LINE)
        self._now = now
        request = parse(line)
        try:
            return [plain(reply) for reply in self._answer(request, speaker)]
        except Refusal as refusal:
            refusal.maybe_talk &= not request.addressed
            raise

    def rename(self, old: str, new: str) -> None:
        if (seat := self._seat_of(old)) is not None and self._seat_of(new) in (None, seat):
            self._players[seat].name = new

    def status(self) -> list[str]:
        if self.match:
            return [plain(line) for line in (*self._standings(self.match), self._prompt(self.match))]
        if self.game:
            return [plain(self._say(phrases.SEATED, names=listed(self._names)))]
        return []

    def _answer(self, request: Request, speaker: str | None) -> list[str]:
        match request.verb:
            case None:
                return self._move_or_roll(request, speaker)
            case Verb.HELP:
                others = [code for code in LANGUAGES if code != self.language]
                languages = listed(f"{say(OWN_NAME, code)}: lang {code}" for code in others)
                return [self._say(line, languages=languages) for line in phrases.HELP]
            case Verb.GAMES:
                return self._catalogue()
            case Verb.RULES:
                return self._rules(request.arguments)
            case Verb.LANGUAGE:
                return self._switch_language(request.arguments)
            case Verb.PLAY:
                return self._open(request.arguments, speaker)
            case verb if self.game:
                return self._at_table(verb, self.game, speaker)
        raise self._refusal(phrases.NO_TABLE, maybe_talk=True)

    def _at_table(self, verb: Verb, game: Game, speaker: str | None) -> list[str]:
        if verb is Verb.STATUS:
            return self.status()
        if verb is Verb.ABANDON:
            if speaker is not None and self._seat_of(speaker) is None:
                self._insist_idle()
            return self._close()
        if verb is Verb.LEAVE:
            return self._leave(self._seated(speaker))
        if verb is Verb.AUTO:
            if not self.match:
                raise self._refusal(phrases.NOT_BEGUN, maybe_talk=True)
            self._insist_turn(self.match, speaker)
            return self._play(self.match, self.match.computer_move())
        if self.match:
            raise self._refusal(phrases.BEGUN)
        if verb is Verb.JOIN:
            return self._sit(game, Player(self._name_of(speaker)))
        self._seated(speaker)
        if verb is Verb.COMPUTER:
            return self._sit(game, _computer(self._players))
        return self._start(game, self._players)

    # Without a game

    def _catalogue(self) -> list[str]:
        entries = [f"{n} {game.id} = {game.title[self.language]}" for n, game in enumerate(GAMES.values(), 1)]
        return [" | ".join(entries[first : first + 3]) for first in range(0, len(entries), 3)]

    def _rules(self, arguments: Sequence[str]) -> list[str]:
        game, extra = (self.game, ()) if self.game and not arguments else self._find(arguments)
        if extra:
            raise self._refusal(phrases.NO_SUCH_GAME, maybe_talk=True, typed=quoted(" ".join(arguments)))
        language = self.language
        return [f"{game.title[language]} ({_span(game)}) {game.credit[language]}", game.rules[language]]

    def _find(self, arguments: Sequence[str]) -> tuple[Game, Sequence[str]]:
        game, rest = find_game(arguments)
        if game is None:
            phrase = phrases.NO_SUCH_GAME if arguments else phrases.WHICH_GAME
            raise self._refusal(phrase, maybe_talk=True, typed=quoted(" ".join(arguments)))
        return game, rest

    def _switch_language(self, arguments: Sequence[str]) -> list[str]:
        typed = fold("".join(arguments))
        names = {fold(name): code for code in LANGUAGES for name in (code, say(OWN_NAME, code))}
        language = ENGLISH if spells(typed, _ENGLISH) else names.get(typed)
        if language is None:
            choices = either(f"lang {code}" for code in LANGUAGES)
            raise self._refusal(phrases.NO_SUCH_LANGUAGE, maybe_talk=True, choices=choices)
        self.language = language
        return [self._say(phrases.SPEAKS)]

    def _free_roll(self, count: int, speaker: str | None) -> list[str]:
        faces = () if count == JOKER else throw(self._seed, self._free_rolls, count)
        self._free_rolls += 1
        text = roll_text(faces, sum(faces) or JOKER)
        return [text if speaker is None else f"{speaker[:MAX_NAME]}: {text}"]

    # Gathering

    def _open(self, arguments: Sequence[str], speaker: str | None) -> list[str]:
        game, names = self._find(arguments)
        if names or speaker is None:
            players = self._line_up(names or ("me", "cpu"), speaker)
            self._insist_idle()
            return self._start(game, players)
        self._insist_idle()
        self.game, self.match, self._players, self._active = game, None, [Player(speaker)], self._now
        return [self._say(phrases.OPENED, name=speaker, players=_span(game))]

    def _line_up(self, names: Sequence[str], speaker: str | None) -> list[Player]:
        players: list[Player] = []
        for name in names:
            if spells(name, Verb.COMPUTER.value):
                players.append(_computer(players))
            else:
                players.append(Player(self._name_of(speaker) if spells(name, ME) else name))
        people = [self._identity(player.name) for player in players if not player.computer]
        if speaker is not None and people != [self._identity(speaker)]:
            raise self._refusal(phrases.ONLY_YOURSELF)
        for person in people:
            if people.count(person) > 1:
                raise self._refusal(phrases.ALREADY_SEATED, name=person)
        return players

    def _sit(self, game: Game, player: Player) -> list[str]:
        if not player.computer and self._seat_of(player.name) is not None:
            raise self._refusal(phrases.ALREADY_SEATED, name=player.name)
        if len(self._players) == game.players[-1]:
            raise self._wrong_count(game, len(self._players) + 1)
        self._players.append(player)
        self._active = self._now
        return self.status()

    def _start(self, game: Game, players: list[Player]) -> list[str]:
        if len(players) not in game.players:
            raise self._wrong_count(game, len(players))
        self._matches += 1
        self.game, self._players = game, players
        begins = self._say(phrases.BEGINS, names=listed(self._names))
        return [begins, *self._play(Match.start(game.id, len(players), self._seed + self._matches), None)]

    def _leave(self, seat: int) -> list[str]:
        if sum(not player.computer for player in self._players) == 1:
            return self._close()
        if not self.match:
            del self._players[seat]
            return self.status()
        self._players[seat].computer = True
        return [self._say(phrases.TAKEN_OVER, name=self._players[seat].name), *self._play(self.match, None)]

    def _close(self) -> list[str]:
        self.game, self.match, self._players = None, None, []
        return [self._say(phrases.CLOSED)]

    # Playing

    def _move_or_roll(self, request: Request, speaker: str | None) -> list[str]:
        match, typed = self.match, request.typed
        if match and (speaker is None or self._seat_of(speaker) is not None):
            move = next((move for move in match.legal_moves if typed in move.spellings), None)
            meant = match.game.knows(typed)
            if meant:
                self._insist_turn(match, speaker)
            if move and meant:
                return self._play(match, move)
            raise self._refusal(phrases.ILLEGAL, not meant, typed=quoted(typed), prompt=self._prompt(match))
        if typed in ROLLS:
            return self._free_roll(ROLLS[typed], speaker)
        raise self._refusal(phrases.UNKNOWN, maybe_talk=True, typed=quoted(typed))

    def _play(self, match: Match, move: Move | None) -> list[str]:
        """Makes the move, if any, and then the computers' moves. One line a move."""
        lines = []
        while match.turn is not None and (move or self._players[match.turn].computer):
            match, events = match.play(move or match.computer_move())
            lines.append(" ".join(say(sentence(event, self._names), self.language) for event in events))
            move = None
        self.match, self._active = match, self._now
        if match.result is None:
            return [*lines, self._prompt(match)]
        lines += self._standings(match)
        self._close()
        return lines

    def _prompt(self, match: Match) -> str:
        turn, language = match.turn or 0, self.language
        facts = (field_text(match), place_text(match.view().places[turn]))
        context = say(listed(facts), language)
        moves = listed(_offer(move, language) for move in match.legal_moves)
        return self._say(
            phrases.TO_MOVE, name=self._names[turn], context=context and f" ({context})", moves=moves
        )

    def _standings(self, match: Match) -> list[str]:
        places = (say(place_text(place), self.language) for place in match.view().places)
        line = " | ".join(
            f"{name}: {place}" for name, place in zip(self._names, places, strict=True) if place
        )
        return [line] if line else []

    # Who may do what

    @property
    def _names(self) -> list[str]:
        return [player.name[:MAX_NAME] for player in self._players]

    def _name_of(self, speaker: str | None) -> str:
        return self._say(phrases.KEYBOARD_NAME) if speaker is None else speaker

    def _seat_of(self, name: str) -> int | None:
        for seat, player in enumerate(self._players):
            if not player.computer and self._identity(player.name) == self._identity(name):
                return seat
        return None

    def _seated(self, speaker: str | None) -> int:
        if speaker is None:
            people = (seat for seat, player in enumerate(self._players) if not player.computer)
            return (self.match.turn or 0) if self.match else next(people)
        seat = self._seat_of(speaker)
        if seat is None:
            raise self._refusal(phrases.NOT_SEATED, name=speaker)
        return seat

    def _insist_turn(self, match: Match, speaker: str | None) -> None:
        if (seat := self._seated(speaker)) != match.turn:
            raise self._refusal(phrases.OUT_OF_TURN, name=self._names[seat], prompt=self._prompt(match))

    def _insist_idle(self) -> None:
        if self.game and self._now - self._active < IDLE_MINUTES * 60:
            raise self._refusal(phrases.BUSY, minutes=IDLE_MINUTES)

    def _wrong_count(self, game: Game, count: int) -> Refusal:
        return self._refusal(
            phrases.WRONG_COUNT, title=game.title[self.language], players=_span(game), count=count
        )

    def _refusal(self, phrase: Text, maybe_talk: bool = False, **values: object) -> Refusal:
        return Refusal(self._say(phrase, **values), maybe_talk)

    def _say(self, phrase: Text, name: object = "", **values: object) -> str:
        title = self.game.title[self.language] if self.game else ""
        return say(phrase, self.language, **{"title": title, "name": str(name)[:MAX_NAME], **values})


def _computer(players: Sequence[Player]) -> Player:
    # No IRC nickname has a "#" in it.
    return Player(f"CPU#{sum(player.computer for player in players) + 1}", computer=True)


def _span(game: Game) -> str:
    fewest, most = game.players[0], game.players[-1]
    return str(most) if fewest == most else f"{fewest}-{most}"


def _offer(move: Move, language: str) -> str:
    # A dice command explains itself, and there may be eleven of them.
    if move.token in ROLLS or move.token == fold(move.words[language]):
        return move.token
    return f"{move.token} = {move.words[language]}"
