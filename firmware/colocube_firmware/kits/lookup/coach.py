"""What the game master is told of Lookup."""

from colocube_engine import Rules, events, lookup_book
from colocube_engine.module import Option
from colocube_engine.modules.lookup import Lookup
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Account, Coach, Slip
from colocube_firmware.kits.parts import book
from colocube_firmware.kits.parts.cards import book_card, with_card
from colocube_firmware.kits.parts.nouns import HALF, spoken
from colocube_firmware.kits.parts.slips import TimedPress

_TENS = Slip("tens", Text("They watched the tens of the seconds, and not the last digit."))


class LookupCoach(Coach[Lookup]):
    after_strike = book.COUNT_RESTARTS

    def why(self, game: Lookup, rules: Rules, option: Option) -> Text:
        facts = _entry(game, rules)
        return Text("For {opponent} the book gives {half} on any second that ends in {digit}.", **facts)

    def hints(self, game: Lookup, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        facts, card = _entry(game, rules), book_card(game.opponent.color)
        nudge = Text(
            "Tell each other the cube's colour and its number. Your code book has an entry for every cube."
        )
        way = Text(
            "The cube is {opponent}. Its entry gives a button and a digit. Press that button while the "
            "clock's last digit is that digit.",
            **facts,
        )
        answer = Text("Press the {half} button while the last digit of the clock is {digit}.", **facts)
        return with_card(nudge, card), with_card(way, card), answer

    def headline(self, event: events.RunEvent) -> Text:
        if not isinstance(event, events.Matched):
            return book.headline(event)
        return Text(
            "{half} at :{second:02} is right for {cube}. That is {count} in a row.",
            half=HALF[event.half],
            second=event.second,
            cube=spoken(event.cube),
            count=event.count,
        )

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        if not isinstance(event, events.Strike):
            return Account()
        game, half, second = event.game, event.half, event.second
        own = [_TENS] if game.code(rules) == (half, second // 10) else []
        codes, press = lookup_book(rules.book), TimedPress(game, rules, half, second)
        facts = _entry(game, rules) | {"shown": spoken(game.opponent)}
        return Account(
            Text("For {shown} it gives {half} on a second that ends in {digit}.", **facts),
            slips=book.slips(press, gap, own, lambda cube: codes[cube].fits(half, second)),
        )


def _entry(game: Lookup, rules: Rules) -> dict[str, object]:
    half, digit = game.code(rules)
    return {"opponent": spoken(game.opponent), "half": HALF[half], "digit": digit}
