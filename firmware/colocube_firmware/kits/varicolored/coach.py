"""What the game master is told of Varicolored Cube."""

from dataclasses import replace

from colocube_engine import Color, Cube, Rules, events
from colocube_engine.module import Option
from colocube_engine.modules.varicolored import KINDS, QUESTIONS, YES, Varicolored, answer
from colocube_firmware.common.words import Text, sentences
from colocube_firmware.kits.kit import Account, Coach, Slip
from colocube_firmware.kits.parts.cards import with_card
from colocube_firmware.kits.parts.nouns import COLORS, HALF, spoken
from colocube_firmware.kits.parts.slips import MOST_SLIPS, double_press
from colocube_firmware.kits.varicolored.manual import QUESTIONS_CARD, SUBJECTS_CARD
from colocube_firmware.kits.varicolored.nouns import ASKS, KIND_WORDS, named

_HALF_A_FIT = {
    "color": Slip("color_only", Text("They checked only the colour. The number's kind must match too.")),
    "number": Slip("number_only", Text("They checked only the number. The colour's kind must match too.")),
}
_TOO_SOON = Slip("too_soon", Text("They answered the question before saying that it fits."))
_FITS_AGAIN = Slip("fits_again", Text("They said again that it fits, when it was time to answer it."))
_K_FOR_BLACK = Slip("initial", Text("They looked for K in the serial number. Black begins with B."))
_SERIAL = Slip("serial", Text("They misread the serial number."))
_OTHERWISE = Slip("button", Text("They mixed up the buttons, or the subject. BACK is yes, and FRONT is no."))


class VaricoloredCoach(Coach[Varicolored]):
    after_strike = Text("A strike shows the subject again. The answers so far still count.")

    def why(self, game: Varicolored, rules: Rules, option: Option) -> Text:
        return reason(game)

    def hints(self, game: Varicolored, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        if game.stage == "subject":
            nudge = Text("This cube stands for your subject. Look up its colour and number, and remember it.")
            way = Text("The cube is {cube}. Find it in the table of subjects.", cube=spoken(game.cube))
            told = sentences(_subject(game), Text("Press either button for a question."))
            return with_card(nudge, SUBJECTS_CARD), with_card(way, SUBJECTS_CARD), told
        if game.accepted:
            nudge = Text("This question fits, so the cube has stayed. Now answer it about your subject.")
            way = sentences(_asked(game), Text("BACK is yes, and FRONT is no."))
        else:
            nudge = Text(
                "Don't answer the question yet. First say whether it fits: its colour and its number must "
                "both be of your subject's kind."
            )
            way = sentences(_kinds(game), Text("Press BACK if all three kinds are the same, or else FRONT."))
        told = sentences(_verdict(game), Text("Press the {half} button.", half=HALF[option.half]))
        return with_card(nudge, QUESTIONS_CARD), way, told

    def headline(self, event: events.RunEvent) -> Text:
        match event:
            case events.Dealt(cube):
                return Text("The prop shows {cube}.", cube=spoken(cube))
            case events.Moved():
                return _moved(event)
            case events.Strike():
                return _struck(event)
        return Text("The cube stays, for its question to be answered.")

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        if isinstance(event, events.Strike):
            slips = double_press(gap) or _slips(event)[:MOST_SLIPS] or [_OTHERWISE]
            return Account(reason(event.game), slips=slips)
        if isinstance(event, events.Moved):
            return Account(working=[reason(event.game)], winner="player" if event.game.accepted else None)
        return Account()


def reason(game: Varicolored) -> Text:
    if game.stage == "subject":
        return _subject(game)
    return sentences(_asked(game) if game.accepted else _kinds(game), _verdict(game))


def _subject(game: Varicolored) -> Text:
    kind, subject = KIND_WORDS[game.subject.kind], named(game.subject)
    return Text("The subject is the {kind} {subject}.", kind=kind, subject=subject)


def _kinds(game: Varicolored) -> Text:
    color, number = game.cube.color, game.cube.number
    kinds = Text(
        "On this cube, {color} stands for “{color_kind}” and {number} for “{number_kind}”.",
        color=COLORS[color],
        color_kind=KIND_WORDS[KINDS[color]],
        number=number,
        number_kind=KIND_WORDS[QUESTIONS[number].kind],
    )
    return sentences(_subject(game), kinds)


def _asked(game: Varicolored) -> Text:
    number = game.cube.number
    serial = Text("The serial number is {serial}.", serial=game.serial)
    return sentences(_subject(game), serial if QUESTIONS[number].needs_serial else "", ASKS[number])


def _verdict(game: Varicolored) -> Text:
    if game.accepted:
        return Text("The answer is yes.") if YES in game.right else Text("The answer is no.")
    return Text("The question fits.") if YES in game.right else Text("The question does not fit.")


def _moved(event: events.Moved) -> Text:
    facts = {"half": HALF[event.half], "cube": spoken(event.game.cube), "count": event.game.answers + 1}
    return {
        "began": Text("{half} moves on from the subject."),
        "passed": Text("{half} is right: {cube} does not fit."),
        "accepted": Text("{half} is right: {cube} fits."),
        "answered": Text("{half} is the right answer to {cube}. That makes {count}."),
    }[event.move].given(**facts)


def _struck(event: events.Strike) -> Text:
    return {
        "false_fit": Text("Strike {strikes}: they pressed {half}, but {cube} does not fit."),
        "missed_fit": Text("Strike {strikes}: they pressed {half}, but {cube} fits."),
        "wrong_answer": Text("Strike {strikes}: {half} is the wrong answer to {cube}."),
    }[event.cause].given(strikes=event.strikes, half=HALF[event.half], cube=spoken(event.cube))


def _slips(strike: events.Strike) -> list[Slip]:
    """Those that would have led to this very press."""
    game: Varicolored = strike.game
    cube, subject, said_yes = game.cube, game.subject, strike.half == YES
    question, slips = QUESTIONS[cube.number], []
    if game.accepted:
        if cube.number == 9 and subject.name == "black" and (Color.BLACK.letter in game.serial) == said_yes:
            slips.append(_K_FOR_BLACK)
        slips += [_FITS_AGAIN] if said_yes else []
        return slips + ([_SERIAL] if question.needs_serial else [])
    if said_yes:
        kinds = {"color": KINDS[cube.color], "number": question.kind}
        slips += [_HALF_A_FIT[half] for half, kind in kinds.items() if kind == subject.kind]
    elif not answer(cube, subject, game.serial):
        slips.append(_TOO_SOON)
    if cube.number in (6, 9):
        turned = Cube(cube.color, 15 - cube.number)
        if strike.half in replace(game, question=turned).right:
            slips.append(Slip("misread", Text("They read the cube as {cube}.", cube=spoken(turned))))
    return slips
