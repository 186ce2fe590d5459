"""Hints in three steps, worded to be read to the team: a nudge, the way, the answer."""

from colocube_engine import FAVOURED, Game, Rules, judge
from colocube_engine.solver import Option, streak_threatens
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.puzzle.coach.answer import NAMING_HINT, Occasion
from colocube_firmware.puzzle.coach.stakes import Stakes, loss_ends_game
from colocube_firmware.puzzle.coach.words import HALF, paragraph, pile_sentence, say
from colocube_firmware.puzzle.manual import cards

_NUDGES = {
    "win": Text(
        "The cube you see is your opponent's. The button you press, and the seconds on the clock as you "
        "press it, choose your own cube. Look for one that beats it."
    ),
    "streak": Text(
        "You are on a winning streak, and your opponent is getting suspicious. What does the manual "
        "say about wins in a row?"
    ),
    "no_win": Text("No cube that wins is within reach this round. Look for a cube that costs you no strike."),
    "judge": Text(
        "The cube you see now is your own, and the clock's seconds no longer matter. Work out what both "
        "cubes are worth, then tell the prop who won."
    ),
}
_MIND_THE_PILE = Text("Don't forget the discard pile.")
_AVOID_A_WIN = Text("A win now would be a strike.")
_AIM = Text(
    "{pile} Aim for {player}: against {opponent} it {result}, {ours} to {theirs}. Now find the button and "
    "the second that name it."
)
_RESULTS = {
    "player": pgettext("what a cube does", "wins"),
    "opponent": pgettext("what a cube does", "loses"),
    "tie": pgettext("what a cube does", "ties"),
}
_PRESS = Text(
    "Press the {half} button while the last two digits of the clock read {second:02}. You will see {player}."
)
_VALUES = Text("Your {player} is worth {ours}, and your opponent's {opponent} is worth {theirs}. {pile}")
_JUDGEMENTS = {
    "player": Text("You won this round. Press the BACK button."),
    "opponent": Text("Your opponent won this round. Press the FRONT button."),
    "tie": Text("This round is a tie. Press either button."),
}
_LAST_LOSS = Text("That gives your opponent the game, but costs you no strike.")
_STREAK_RULE = Text("Taking all your wins in a row is a strike. A tie or a loss has to come between them.")
_TRAPPED = {
    False: Text("This game can't be saved. Play the round out and take the strike, and a new game begins."),
    True: Text("This game can't be saved, and the strike will end your run."),
}
_LOOKUP = (
    Text("Tell each other the cube's colour and its number. Your code book has an entry for every cube."),
    Text(
        "The cube is {opponent}. Its entry gives a button and a digit. Press that button while the clock's "
        "last digit is that digit."
    ),
    Text("Press the {half} button while the last digit of the clock is {digit}."),
)
_SIGNAL = (
    Text(
        "Look up the cube you see in your code book: it gives the cube to answer with. The button you press, "
        "and the seconds on the clock as you press it, name that cube."
    ),
    Text(
        "The book answers {opponent} with {player}. How far apart their numbers are gives the button and a "
        "range of seconds, and the colour picks one second of those."
    ),
    _PRESS,
)
_CARD = Text("If you have clue cards, you need the one called “{name}”.")
_CHANGE_OF_PLAN = Text("There is no time left for {cube}.")
_NEEDS_TIME = Text("You will need more time on the clock for this.")


def hint_given(place: int, occasion: Occasion, language: str) -> str:
    """The first, second or third hint (from 0), in the words that it had when it was given."""
    run, now, answer = occasion
    fatal = Stakes.of(run, now).ends_run is not None
    hint = hints(run.game, run.rules, answer.option, language, fatal)[place]
    if answer.named and answer.option and answer.named.cube != answer.option.cube:
        return paragraph(language, say(_CHANGE_OF_PLAN, language, cube=answer.named.cube), hint)
    too_late = answer.kind == "too_late" and place + 1 >= NAMING_HINT
    return paragraph(language, hint, say(_NEEDS_TIME, language) if too_late else "")


def hints(
    game: Game, rules: Rules, option: Option | None, language: str, fatal: bool = False
) -> tuple[str, ...]:
    """`option` is the press to lead the team to, None if each is a strike. A `fatal` strike ends the run."""
    nudge, way, answer = _steps(game, rules, option, language, fatal)
    first, second = (say(_CARD, language, name=card.name) for card in _cards_needed(game, rules, option))
    return paragraph(language, nudge, first), paragraph(language, way, second), answer


def _cards_needed(game: Game, rules: Rules, option: Option | None) -> tuple[cards.Card, cards.Card]:
    """To follow the nudge, and to go on from the second hint."""
    if option is None:
        return cards.GOAL, cards.GOAL
    if game.player:
        return cards.VALUES, cards.VALUES if rules.has_book else cards.JUDGING
    if rules.has_book:
        entry = cards.book_card(game.opponent.color)
        return entry, entry if rules.puzzle == "lookup" else cards.NAMING
    return cards.GOAL if streak_threatens(game, rules) else cards.CHOOSING, cards.NAMING


def _steps(game: Game, rules: Rules, option: Option | None, language: str, fatal: bool) -> tuple[str, ...]:
    if option is None:
        return say(_NUDGES["streak"], language), say(_STREAK_RULE, language), say(_TRAPPED[fatal], language)
    facts: dict[str, object] = {"opponent": game.opponent, "half": HALF[option.half], "second": option.second}
    if option.cube is None:
        return tuple(say(phrase, language, digit=option.second % 10, **facts) for phrase in _LOOKUP)
    verdict = judge(option.cube, game.opponent, game.discard)
    facts |= {
        "player": verdict.player,
        "ours": verdict.player_value,
        "theirs": verdict.opponent_value,
        "pile": "" if rules.has_book else pile_sentence(game.discard, language),
    }
    reminder = say(_MIND_THE_PILE, language) if FAVOURED[game.discard] else ""
    if game.player:
        nudge = paragraph(language, say(_NUDGES["judge"], language), reminder)
        return nudge, say(_VALUES, language, **facts).strip(), say(_JUDGEMENTS[verdict.winner], language)
    if rules.has_book:
        return tuple(say(phrase, language, **facts) for phrase in _SIGNAL)

    press = say(_PRESS, language, **facts)
    last_loss = say(_LAST_LOSS, language) if option.outcome == "lose" and loss_ends_game(game) else ""
    aim = paragraph(language, say(_AIM, language, result=_RESULTS[verdict.winner], **facts), last_loss)
    if streak_threatens(game, rules):
        return say(_NUDGES["streak"], language), paragraph(language, say(_AVOID_A_WIN, language), aim), press
    nudge = say(_NUDGES["win" if option.outcome == "win" else "no_win"], language)
    return paragraph(language, nudge, reminder), aim, press
