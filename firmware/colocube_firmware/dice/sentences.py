"""Any game's events and views, put into words."""

from collections.abc import Iterable, Sequence

from colocube_engine.dice import JOKER, Event, Kind, Match, Place, Result, Roll
from colocube_firmware.common.words import Text, listed, ngettext, pgettext

_PIPS = ("・", "･･", "…", "::", ":･:", ":::")

_NOTES = {
    Kind.CALLS: Text("{name} calls {words}."),
    Kind.SHOWS: Text("That is {words}."),
    Kind.LAYS: Text("{name} lays down {words}."),
    Kind.KEEPS: Text("{name} keeps {n} and rolls on."),
    Kind.PASSES: Text("{name} passes."),
    Kind.LEADS: Text("{name} leads afresh."),
    Kind.TAKES_BANK: Text("{name} takes the bank."),
    Kind.HOLDS: Text("{n} at risk."),
    Kind.NO_SCORE: Text("Nothing scores."),
    Kind.REACHES: Text("{name} reaches {n}."),
    Kind.TIES: Text("A tie."),
    Kind.FALLS: Text("{name} is out."),
    Kind.STARTS_OVER: Text("{name} plays off from one die."),
    Kind.LAST_ROUND: Text("The others have one last turn to catch {name}."),
    Kind.COUNTS_AS: Text("That counts as {n}."),
    Kind.PLACES: Text("{name} places {n}."),
    Kind.SPENDS: Text("{name} spends seat {n}."),
    Kind.MISSES: Text("No good."),
    Kind.VOID: Text("{name}'s {n} is void."),
    Kind.CLEARS: Text("{name} clears the field and leads."),
    Kind.REVOLUTION: Text("Revolution!"),
    Kind.REVERSES: Text("Reverse!"),
    Kind.GOES_AGAIN: Text("{name} goes again."),
    Kind.SKIPPED: Text("{name} misses a turn."),
    Kind.WILD: Text("Wild: {name} sets a new field."),
    Kind.GAINS_SEAT: Text("{name} gains seat {n}."),
    Kind.FORGETS_CALL: Text("{name} made no call, and starts again."),
    Kind.TIME_CALLED: Text("Time is called after {n} moves."),
}
_DRAW = Text("A draw between {names}.")
_SEATS = Text("seats {seats}")
_SCORE = Text("score {score}")
_OUT = pgettext("a dice player", "out")
_FIELD = Text("field {field}")
_SHARED_TOTAL = Text("shared total {field}")
_MELDS = Text("melds {melds}")


def dice_text(faces: Iterable[int]) -> str:
    return "".join(f"[{_PIPS[face - 1]}]" for face in faces)


def roll_text(faces: Sequence[int], total: int) -> str:
    """The channel's own notation, in any language."""
    return f"{dice_text(faces) or f'[{total}]'} 計：{total}"


def sentence(event: Event, names: Sequence[str]) -> Text:
    """The names go in as they are: escaping them is for whoever shows the sentence."""
    if isinstance(event, Roll):
        return Text("{name}: {roll}", name=names[event.player], roll=roll_text(event.faces, event.total))
    if isinstance(event, Result):
        winners = listed(names[player] for player in event.winners)
        if event.draw:
            return _DRAW.given(names=winners)
        return ngettext("{names} wins!", "{names} win!", len(event.winners), names=winners)
    name, n = names[event.player], event.number or 0
    if event.kind is Kind.WINS_POINTS:
        return ngettext("{name} wins {n} point.", "{name} wins {n} points.", n, name=name)
    if event.kind is Kind.LOSES_POINTS:
        return ngettext("{name} loses {n} point.", "{name} loses {n} points.", n, name=name)
    return _NOTES[event.kind].given(name=name, n=n, words=event.words or "")


def place_text(place: Place) -> Text:
    seats = " ".join("x" if seat == JOKER else str(seat) for seat in place.seats or ())
    parts = (
        seats and _SEATS.given(seats=seats),
        "" if place.score is None else _SCORE.given(score=place.score),
        _OUT if place.out else "",
        place.remark,
    )
    return listed(parts)


def field_text(match: Match) -> Text:
    """What lies in the middle of the table; empty if nothing does."""
    view = match.view()
    melds = " ".join("".join(map(str, meld.faces)) for meld in view.melds)
    parts = (
        ""
        if view.field is None
        else (_SHARED_TOTAL if match.game.adds_up else _FIELD).given(field=view.field),
        dice_text(view.dice),
        melds and _MELDS.given(melds=melds),
        view.remark,
    )
    return listed(parts)
