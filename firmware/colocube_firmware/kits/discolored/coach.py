"""What the game master is told of Discolored."""

from collections.abc import Callable

from colocube_engine import Rules, events
from colocube_engine.module import Option
from colocube_engine.modules.discolored import (
    HIDDEN,
    LENGTH,
    TO_SUBMIT,
    Discolored,
    Place,
    fronts_between,
    partner,
    position_given_by,
    right_position,
    submission_order,
)
from colocube_firmware.common.words import Text, listed, ngettext, sentences
from colocube_firmware.kits.discolored.manual import EXPLORING, SUBMITTING, TABLE
from colocube_firmware.kits.discolored.method import last_before_tail
from colocube_firmware.kits.kit import Account, Coach, Slip
from colocube_firmware.kits.parts.cards import with_card
from colocube_firmware.kits.parts.nouns import COLORS, HALF, spoken
from colocube_firmware.kits.parts.slips import MOST_SLIPS

_ACCIDENT = Slip("accident", Text("They never moved along. They may have begun the submission by accident."))
_OWN = Slip("own", Text("They used each strip’s own value, not its partner’s."))
_SHORT = Slip("short", Text("Every answer is one position too low. They may have left out the + 1."))
_RESTART = Slip("restart", Text("They counted from position 1 on every strip, but the position stays."))
_MIRRORED = Slip("mirrored", Text("They counted along the strips in the wrong direction."))
_MISCOUNT = Slip("miscount", Text("They miscounted FRONT once, which shifted every answer after it."))
_MISREAD = Slip("misread", Text("They may have taken a strip for another that looks like it."))

_HOW_TO_NOTE = Text(
    "BACK shows a colour of the strip that you just left, and FRONT moves one position along. Note the "
    "colours in a column for each strip, and begin a new row after each FRONT. Never press BACK six times "
    "in a row until you are ready."
)
_PARTNERS = Text(
    "Each strip’s answer comes from its partner’s value: 1 goes with 6, 2 with 5, and 3 with 4. Move there "
    "with FRONT, and answer with BACK. The position stays as you go on to the next strip."
)
_UNSAVABLE = Text("An answer that you have given is wrong, so this submission can’t succeed.")


class DiscoloredCoach(Coach[Discolored]):
    after_strike = Text("After a strike they explore the same six strips again, from a new place.")

    def why(self, game: Discolored, rules: Rules, option: Option) -> Text:
        if game.wrong_answers:
            return _lost(game)
        if game.submitting:
            return sentences(_whereabouts(game), _working(game, game.place.strip))
        return ngettext(
            "They are exploring. If they know the strips, {n} more BACK begins the submission.",
            "They are exploring. If they know the strips, {n} more BACKs in a row begin the submission.",
            TO_SUBMIT - game.backs_in_a_row,
        )

    def hints(self, game: Discolored, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        if game.wrong_answers:
            way = sentences(_UNSAVABLE, _working(game, game.wrong_answers[0].strip))
            end = Text("Press BACK until the strike comes. The six strips stay the same.")
            return with_card(sentences(_UNSAVABLE, _PARTNERS), SUBMITTING), way, sentences(end, _values(game))
        if game.submitting:
            way = sentences(_whereabouts(game), _working(game, game.place.strip))
            return with_card(_PARTNERS, SUBMITTING), way, _route(game)
        tail = Text(
            "A colour that comes twice in a column is the strip’s tail, and the row before it was position "
            "{position}. Number your rows from that, and find each column in the table of strips.",
            position=last_before_tail(game.facing) + 1,
        )
        way = with_card(sentences(tail, _whereabouts(game)), TABLE)
        return with_card(_HOW_TO_NOTE, EXPLORING), way, sentences(_values(game), _route(game))

    def trapped(self, fatal: bool) -> tuple[Text, tuple[Text, Text, Text]]:
        why = Text("An earlier answer was wrong. BACK brings the strike, and FRONT only puts it off.")
        end = Text("Press BACK until the strike comes. The six strips stay the same.")
        if fatal:
            end = Text("This game can't be saved, and the strike will end your run.")
        return why, (_UNSAVABLE, with_card(_PARTNERS, SUBMITTING), end)

    def headline(self, event: events.RunEvent) -> Text:
        match event:
            case events.Moved(move="along"):
                return Text("FRONT moves along strip {strip}.", strip=event.game.cube.number)
            case events.Moved(move="leave"):
                return Text("BACK leaves strip {strip}, which shows {color}.", **_leaving(event.game))
            case events.Moved(move="answer"):
                return Text("BACK answers {color} for strip {strip}.", **_leaving(event.game))
            case events.Moved():
                return Text("BACK is pressed for the sixth time in a row.")
            case events.NextStage():
                return Text("The submission begins.")
            case events.Strike():
                return Text("Strike {strikes}: the submission had a wrong answer.", strikes=event.strikes)
        assert isinstance(event, events.Dealt)
        return Text("The prop shows {cube}.", cube=spoken(event.cube))

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        if not isinstance(event, events.Strike):
            return Account()
        judged = event.game.moved("back")
        working = [sentences(_working(judged, given.strip), _gave(given)) for given in judged.wrong_answers]
        return Account(_values(judged), working, _slips(judged)[:MOST_SLIPS])


def _leaving(game: Discolored) -> dict[str, object]:
    return {"strip": game.cube.number, "color": COLORS[game.moved("back").color]}


def _values(game: Discolored) -> Text:
    return Text("Strips 1 to 6 have the values {values}.", values=listed(game.values))


def _whereabouts(game: Discolored) -> Text:
    strip, position = game.place
    if position >= LENGTH:
        return Text("The cube is in the tail of strip {strip}.", strip=strip + 1)
    return Text(
        "The cube is on strip {strip}, at position {position}.", strip=strip + 1, position=position + 1
    )


def _working(game: Discolored, strip: int) -> Text:
    position = right_position(game.values, strip)
    return Text(
        "Strip {partner} has the value {value}, so strip {strip} needs position {position}, which is "
        "{color}.",
        partner=partner(strip) + 1,
        value=game.values[partner(strip)],
        strip=strip + 1,
        position=position + 1,
        color=COLORS[game.strip(strip)[position]],
    )


def _gave(given: Place) -> Text:
    return Text("They gave position {position}.", position=given.position + 1)


def _lost(game: Discolored) -> Text:
    strip = game.wrong_answers[0].strip + 1
    return Text("Their answer for strip {strip} was wrong. The quickest way on is the strike.", strip=strip)


def _route(game: Discolored) -> Text:
    """All the rest of it, since one press of thirty would be no answer."""
    opening = "" if game.submitting else Text("BACK × {count}", count=TO_SUBMIT - game.backs_in_a_row)
    presses, position = [opening], game.place.position if game.submitting else 0
    for strip in submission_order(game.facing)[len(game.answers) :]:
        wanted = right_position(game.values, strip)
        if fronts := fronts_between(position, wanted, game.facing):
            presses.append(Text("FRONT × {count}", count=fronts))
        presses.append(HALF["back"])
        position = wanted
    return Text("Press these in order, one beep at a time: {presses}.", presses=listed(presses))


def _slips(judged: Discolored) -> list[Slip]:
    order = submission_order(judged.facing)
    given = [answer.position for answer in judged.answers]
    right = [right_position(judged.values, strip) for strip in order]
    mistakes: dict[Slip, Callable[[int], int]] = {
        _ACCIDENT: lambda turn: 0,
        _OWN: lambda turn: position_given_by(judged.values[order[turn]]),
        _SHORT: lambda turn: right[turn] - 1,
        _RESTART: lambda turn: sum(right[: turn + 1]),
        _MIRRORED: lambda turn: -right[turn],
    }
    slips = [slip for slip, gives in mistakes.items() if given == [gives(n) % LENGTH for n in range(HIDDEN)]]
    errors = [(answer - wanted) % LENGTH for answer, wanted in zip(given, right, strict=True)]
    since = errors[next(turn for turn, error in enumerate(errors) if error) :]
    if set(since) in ({1}, {LENGTH - 1}):
        return [*slips, _MISCOUNT]
    return slips or [_MISREAD]
