"""What the game master is told of Echo."""

from colocube_engine import Rules, events
from colocube_engine.module import Option
from colocube_engine.modules.echo import Echo
from colocube_firmware.common.words import Text, listed, sentences
from colocube_firmware.kits.kit import Account, Coach, Slip
from colocube_firmware.kits.parts.cards import GOAL, with_card
from colocube_firmware.kits.parts.nouns import HALF

_DOUBLE_TAP_SECONDS = 0.3
_ONE_TOO_MANY = Slip("again", Text("A double tap: one step got two presses."))
_TWO_AS_ONE = Slip("two_as_one", Text("The same half lit twice in a row, and they pressed it only once."))
_LAST_FIRST = Slip("last_first", Text("They began with the last light instead of the first."))
_FORGOT = Slip("forgot", Text("They missed a light or forgot it. Waiting shows the sequence again."))


class EchoCoach(Coach[Echo]):
    after_strike = Text("A strike shows the same sequence again. The rounds so far still count.")

    def why(self, game: Echo, rules: Rules, option: Option) -> Text:
        place = Text("Step {number} is next, once the arrows show.", number=game.repeated + 1)
        return sentences(_sequence(game), place)

    def hints(self, game: Echo, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        nudge = Text("Take your hands off the buttons and watch. The cube will show you again.")
        way = Text(
            "When the front half lights, that means FRONT, and the back half means BACK. Wait for the two "
            "arrows, then press the buttons in the same order."
        )
        told = sentences(Text("Watch it once more, and wait for the arrows."), _sequence(game))
        return nudge, with_card(way, GOAL), told

    def headline(self, event: events.RunEvent) -> Text:
        match event:
            case events.Moved(half, "step", game):
                return Text("{half} is right for step {number}.", half=HALF[half], number=game.repeated + 1)
            case events.Moved(half, _, game):
                return Text("{half} completes round {number}.", half=HALF[half], number=len(game.sequence))
            case events.Strike():
                return Text(
                    "Strike {strikes}: {half} is wrong for step {number}.",
                    strikes=event.strikes,
                    half=HALF[event.half],
                    number=event.game.repeated + 1,
                )
            case events.ShownAgain():
                return Text("They stopped part-way, so the sequence is shown again.")
        return Text("A new sequence plays, one step longer.")

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        if isinstance(event, events.Strike):
            return Account(_sequence(event.game), slips=[_slip(event, gap)])
        won = isinstance(event, events.Moved) and event.move == "repeated"
        return Account(winner="player" if won else None)


def _sequence(game: Echo) -> Text:
    return Text("The sequence is {steps}.", steps=listed(HALF[half] for half in game.sequence))


def _slip(strike: events.Strike, gap: float | None) -> Slip:
    game: Echo = strike.game
    if not game.repeated:
        return _LAST_FIRST if strike.half == game.sequence[-1] else _FORGOT
    if strike.half != game.sequence[game.repeated - 1]:
        return _TWO_AS_ONE
    return _ONE_TOO_MANY if gap is not None and gap < _DOUBLE_TAP_SECONDS else _FORGOT
