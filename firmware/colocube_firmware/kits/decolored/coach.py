"""What the game master is told of Decolored."""

from colocube_engine import Rules, events
from colocube_engine.module import Option
from colocube_engine.modules.decolored import GRID, Decolored, Walker, ahead, start_cell
from colocube_firmware.common.words import Text, listed, ngettext, pgettext, sentences
from colocube_firmware.kits.decolored.manual import MAP, START, WALK, WAYS
from colocube_firmware.kits.kit import Account, Coach, Slip
from colocube_firmware.kits.parts.cards import with_card
from colocube_firmware.kits.parts.nouns import COLORS, spoken
from colocube_firmware.kits.parts.slips import MOST_SLIPS

_FIRST = Slip("first", Text("They may not know that the walk begins at the start cell, with a step."))
_TWICE = Slip("twice", Text("They turned twice. After one turn, the cube must step."))
_EARLY = Slip(
    "early",
    Text("They turned one step early. They may have counted the cell they left, or pressed too fast."),
)
_OVER = Slip("over", Text("They may have counted one step too many."))
_START = Slip("start", Text("They may have the wrong start cell, or have misread the arrow."))
_LOST = Slip("lost", Text("They may have lost their place, or turned anticlockwise on the map."))


class DecoloredCoach(Coach[Decolored]):
    after_strike = Text("A strike sends the cube back to the start cell and its first facing.")

    def why(self, game: Decolored, rules: Rules, option: Option) -> Text:
        return sentences(_whereabouts(game.walker), _next_straight(game.walker))

    def hints(self, game: Decolored, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        walker = game.walker
        if walker.steps:
            nudge = Text(
                "Follow the cube on the map with a finger. Step until you arrive on {color}, and turn "
                "clockwise there, once.",
                color=COLORS[walker.color],
            )
        else:
            nudge = Text(
                "Leave the buttons alone and watch the cube. It shows the starting minutes and the number of "
                "modules, which give your start cell on the map."
            )
        way = sentences("" if walker.steps else _reckoning(rules), _whereabouts(walker))
        return with_card(nudge, WALK if walker.steps else START), with_card(way, MAP), _route(walker)

    def headline(self, event: events.RunEvent) -> Text:
        match event:
            case events.Moved(move="turn"):
                return Text("BACK turns the cube clockwise.")
            case events.Moved(game=game):
                return Text("FRONT takes step {number}.", number=game.walker.steps + 1)
            case events.Strike(cause="missed_turn"):
                return Text("Strike {strikes}: they stepped where they had to turn.", strikes=event.strikes)
            case events.Strike():
                return Text("Strike {strikes}: they turned where they had to step.", strikes=event.strikes)
        assert isinstance(event, events.Dealt)
        return Text("The prop shows {cube}.", cube=spoken(event.cube))

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        if not isinstance(event, events.Strike):
            return Account()
        walker = event.game.walker
        note = Text(
            "The cube is {color}, and stood on cell {cell}, which is {ground}.",
            color=COLORS[walker.color],
            cell=walker.cell,
            ground=COLORS[GRID[walker.cell]],
        )
        return Account(note, [_reckoning(rules)], _slips(event.game)[:MOST_SLIPS])


def _reckoning(rules: Rules) -> Text:
    modules, minutes = Decolored.reckoned_from(rules)
    return Text(
        "Modules × (minutes + 1) is {modules} × ({minutes} + 1) = {product}, so the start is cell {cell}.",
        modules=modules,
        minutes=minutes,
        product=modules * (minutes + 1),
        cell=start_cell(modules, minutes),
    )


def _whereabouts(walker: Walker) -> Text:
    return Text(
        "The cube is on cell {cell}, which is {ground}, and faces {way} on the map.",
        cell=walker.cell,
        ground=COLORS[GRID[walker.cell]],
        way=WAYS[walker.facing],
    )


def _next_straight(walker: Walker) -> Text:
    steps, *later = walker.straights()
    if not steps:
        return Text("That is its own colour, so it must turn.")
    if later:
        return ngettext("It must turn after {n} step.", "It must turn after {n} steps.", steps)
    return ngettext("It is home after {n} step.", "It is home after {n} steps.", steps)


def _route(walker: Walker) -> Text:
    """All the rest of it, since one press of thirty would be no answer."""
    presses = []
    for steps in walker.straights():
        presses += [Text("FRONT × {count}", count=steps)] if steps else []
        presses.append(pgettext("a button, in a sentence", "BACK"))
    return Text("Press these in order, one beep at a time: {presses}.", presses=listed(presses[:-1]))


def _slips(game: Decolored) -> list[Slip]:
    walker = game.walker
    if not walker.steps:
        return [_FIRST]
    has_turned = len(walker.straights()) < len(game.first.straights())
    astray = _LOST if has_turned else _START
    if walker.must_turn:
        return [astray, _OVER]
    if GRID[walker.cell] is walker.color:
        return [_TWICE]
    return [_EARLY, astray] if GRID[ahead(walker.cell, walker.facing)] is walker.color else [astray]
