"""What the game master is told of Signal."""

from colocube_engine import Rules, Verdict, events, judge, named_cube, signal_book
from colocube_engine.module import Option
from colocube_engine.modules.signal import Signal
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Account, Coach, Slip
from colocube_firmware.kits.parts import book, rounds
from colocube_firmware.kits.parts.cards import NAMING, VALUES, book_card, with_card
from colocube_firmware.kits.parts.nouns import HALF, spoken
from colocube_firmware.kits.parts.slips import DOUBLE_PRESS_SECONDS, TimedPress

_ASSUMED = Slip("assumed", Text("They took it that the book's cube always wins. Half of them lose."))
_NUMBER = Slip("number", Text("They had the colour right, but slipped in working out the number."))
_COLOR = Slip("color", Text("They had the number right, but slipped in working out the colour."))


class SignalCoach(Coach[Signal]):
    after_strike = book.COUNT_RESTARTS

    def why(self, game: Signal, rules: Rules, option: Option) -> Text:
        if game.player:
            return rounds.how_it_stands(judge(game.player, game.opponent))
        cubes = {"opponent": spoken(game.opponent), "cube": spoken(option.cube)}
        return Text("The book answers {opponent} with {cube}.", **cubes)

    def hints(self, game: Signal, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        if game.player:
            verdict = judge(game.player, game.opponent)
            values = with_card(rounds.values_hint(verdict), VALUES)
            return with_card(rounds.JUDGING_NUDGE, VALUES), values, rounds.JUDGEMENTS[verdict.winner]
        nudge = Text(
            "Look up the cube you see in your code book: it gives the cube to answer with. The button you "
            "press, and the seconds on the clock as you press it, name that cube."
        )
        way = Text(
            "The book answers {opponent} with {player}. How far apart their numbers are gives the button "
            "and a range of seconds, and the colour picks one second of those.",
            opponent=spoken(game.opponent),
            player=spoken(option.cube),
        )
        return (
            with_card(nudge, book_card(game.opponent.color)),
            with_card(way, NAMING),
            rounds.naming_hint(option),
        )

    def headline(self, event: events.RunEvent) -> Text:
        match event:
            case events.Ignored() | events.Named():
                return rounds.message_headline(event)
            case events.Judged(half, _, count):
                facts = {"half": HALF[half], "count": count}
                return Text("{half} is the right judgement. That is {count} in a row.", **facts)
            case events.Strike("wrong_judgement"):
                return rounds.misjudged_headline(event)
        return book.headline(event)

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        match event:
            case events.Judged(verdict=verdict):
                return Account(working=rounds.round_working(verdict), winner="player")
            case events.Strike(verdict=Verdict() as verdict):
                return Account(working=rounds.round_working(verdict), slips=_judging_slips(event, gap or 0.0))
            case events.Ignored() | events.Named() | events.Strike():
                return _of_a_message(event, TimedPress(event.game, rules, event.half, event.second), gap)
        return Account()


def _of_a_message(event: events.RunEvent, press: TimedPress, gap: float | None) -> Account:
    game, rules, half, second, _ = press
    answers, right, note = signal_book(rules.book), press.wanted[-1], ""
    if isinstance(event, events.Named):
        note = Text("That is the book's answer.")
    elif isinstance(event, events.Strike):
        note = Text(
            "It answers {shown} with {cube}, which is {half} at :{second:02}.",
            shown=spoken(game.opponent),
            cube=spoken(right.cube),
            half=HALF[right.half],
            second=right.second,
        )
    own = _working_slips(press)
    slips = book.slips(press, gap, own, lambda cube: named_cube(cube, half, second) == answers[cube])
    return Account(note, rounds.message_working(game.opponent, half, second), slips)


def _working_slips(press: TimedPress) -> list[Slip]:
    wanted, named = press.game.answer(press.rules), press.option.cube
    if named is None:
        return [] if press.near_misses() else [rounds.OUT_OF_RANGE]
    if named.color == wanted.color:
        return [_NUMBER]
    return [_COLOR] if named.number == wanted.number else []


def _judging_slips(strike: events.Strike, gap: float) -> list[Slip]:
    if gap < DOUBLE_PRESS_SECONDS:
        return [rounds.hasty_judgement(gap)]
    return [_ASSUMED, rounds.SWAPPED] if strike.half == "back" else [rounds.SWAPPED]
