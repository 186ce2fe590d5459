"""All that the console says about a run in play, as one message."""

from typing import Any

from colocube_engine import Run, judge, lookup_book, step
from colocube_engine.actions import Forgive
from colocube_engine.solver import Option
from colocube_firmware.common.words import LANGUAGES, Text
from colocube_firmware.model.run_record import RunRecord
from colocube_firmware.puzzle.coach.answer import Adviser, Answer
from colocube_firmware.puzzle.coach.hints import hint_given
from colocube_firmware.puzzle.coach.stakes import Stakes, loss_ends_game
from colocube_firmware.puzzle.coach.words import HALF, paragraph, say

_OUTCOMES = {"player": "win", "opponent": "lose", "tie": "tie"}
_NAMES = {
    "win": Text("It names {cube}, which beats {opponent}."),
    "lose": Text("It names {cube}, which loses to {opponent}."),
    "tie": Text("It names {cube}, which ties with {opponent}."),
}
_JUDGES = {
    "win": Text("The team's {cube} beats {opponent}."),
    "lose": Text("The team's {cube} loses to {opponent}."),
    "tie": Text("The team's {cube} ties with {opponent}."),
}
_LOOKUP = Text("For {opponent} the book gives {half} on any second that ends in {digit}.")
_SIGNAL = Text("The book answers {opponent} with {cube}.")
_LAST_LOSS = Text("That is the opponent's third win: a new game, but no strike.")
_TOO_LATE = Text("No second that helps comes round before 00:00. Add time to give them one.")
_TRAPPED = Text("The streak rule leaves no way out of this game.")
_FORGIVE = Text("You can forgive the strike afterwards.")
_FORGIVE_FIRST = Text("To keep the run going, forgive a strike before they press.")
_ADD_TIME_FIRST = Text("To keep the run going, add time before they press.")
_STREAK = {
    False: Text("Another win in a row is a strike. The team must tie or lose this round."),
    True: Text("Another win in a row is a strike, and a loss ends this game. Only a tie keeps the score."),
}
_LOCKED = Text("The buttons are locked after the strike.")
_OFF_HINT = Text("The hint's {cube} does not come round in time, so this is another cube.")
_LAST_FOR_HINT = Text("This is the last chance for the hint's {cube}. The one after names another cube.")


class Coach:
    """Keep one for all consoles: it remembers its working, though a new one would say the same."""

    def __init__(self) -> None:
        self._adviser = Adviser()

    def message(self, record: RunRecord | None, now: float) -> dict[str, Any] | None:
        """None unless a run is in play. It gives the code book away, so it is for the game master alone.

        puzzle     "colocuber", "lookup" or "signal".
        opponent   The cube to answer, as "B5".
        answer
          kind     "press" (`half` at `second`, in `wait` s of running clock, 0 for now; a lockout is
                   allowed for), "judge" (`half` at any second), "too_late" (no second that helps is left)
                   or "trapped" (every press that counts is a strike, and the other fields are absent).
          half, second, wait
          either   True if both buttons are right in a judgement.
          digit    In `lookup`, the last digit that the book gives. Otherwise null.
          cube     The team's cube. Null in `lookup`.
          outcome  The round's result for that cube: "win", "lose" or "tie". "win" in `lookup`.
          then     If they miss it: {half, second, cube, outcome, wait}, or null if no chance follows.
                   It is always the answer that comes next.
        dial       A letter for each press, front at :00 to :59 and then back: w(in), l(ose), t(ie),
                   i(gnored) or s(trike). With a code book, w is the right press, whoever wins the round.
        streak_warning  True if winning this round is a strike.
        strike     What the next one does: `ends_run` (null, "strikes" or "time"), `forgivable` (whether
                   Forgive will work after it), `time` and `lockout` in seconds, `speed` (null: as now).
        says       By language, whole sentences to show as they are. The last two may be "".
          why      Goes under the answer, whatever its kind.
          stakes   What the next strike does.
          warning  The streak rule, while the team can still steer round it.
          aside    Goes by `then`: a lockout, or that the answer leaves the cube that a hint named.
        hints      By language, those given for the cubes on the table, as they were said.
        """
        if record is None or record.run.over:
            return None
        run, adviser = record.run, self._adviser
        answer, stakes = adviser.answer(record, now), Stakes.of(run, now)
        warn = adviser.streak_warning and answer.kind in ("press", "too_late")
        return {
            "puzzle": run.rules.puzzle,
            "opponent": str(run.game.opponent),
            "answer": _answer_json(run, answer),
            "dial": adviser.dial,
            "streak_warning": adviser.streak_warning,
            "strike": {**stakes._asdict(), "forgivable": stakes.ends_run is None},
            "says": {
                language: {
                    "why": _why(run, now, answer, language),
                    "stakes": stakes.told(run.rules, language),
                    "warning": say(_STREAK[loss_ends_game(run.game)], language) if warn else "",
                    "aside": say(_LOCKED, language)
                    if run.lockout(now)
                    else _leaving_the_hint(answer, language),
                }
                for language in LANGUAGES
            },
            "hints": {
                language: [hint_given(step, then, language) for step, then in enumerate(adviser.occasions)]
                for language in LANGUAGES
            },
        }


def _answer_json(run: Run, answer: Answer) -> dict[str, Any]:
    json = answer.json()
    if option := answer.option:
        outcome = _outcome(run, option)
        digit = option.second % 10 if run.rules.puzzle == "lookup" else None
        json |= {"outcome": outcome, "either": answer.kind == "judge" and outcome == "tie", "digit": digit}
    if answer.then:
        json["then"]["outcome"] = _outcome(run, answer.then.option)
    return json


def _outcome(run: Run, option: Option) -> str:
    game = run.game
    return _OUTCOMES[judge(option.cube, game.opponent, game.discard).winner] if option.cube else "win"


def _why(run: Run, now: float, answer: Answer, language: str) -> str:
    game, rules, option = run.game, run.rules, answer.option
    if option is None:
        stakes = Stakes.of(run, now).told(rules, language)
        return paragraph(language, say(_TRAPPED, language), stakes, _remedy(run, now, language))
    if answer.kind == "too_late":
        return say(_TOO_LATE, language)
    if rules.puzzle == "lookup":
        half, digit = lookup_book(rules.book)[game.opponent]
        return say(_LOOKUP, language, opponent=game.opponent, half=HALF[half], digit=digit)
    outcome = _outcome(run, option)
    phrase = _JUDGES[outcome] if game.player else _SIGNAL if rules.has_book else _NAMES[outcome]
    last_loss = say(_LAST_LOSS, language) if outcome == "lose" and loss_ends_game(game) else ""
    return paragraph(language, say(phrase, language, cube=option.cube, opponent=game.opponent), last_loss)


def _remedy(run: Run, now: float, language: str) -> str:
    """What the game master can do about a strike that can't be avoided."""
    ending = Stakes.of(run, now).ends_run
    if ending != "strikes":
        return say(_ADD_TIME_FIRST if ending else _FORGIVE, language)
    forgiving_helps = run.strikes and not Stakes.of(step(run, Forgive(), now)[0], now).ends_run
    return say(_FORGIVE_FIRST, language) if forgiving_helps else ""


def _leaving_the_hint(answer: Answer, language: str) -> str:
    if not (answer.named and answer.option):
        return ""
    cube = answer.named.cube
    if answer.option.cube != cube:
        return say(_OFF_HINT, language, cube=cube)
    return say(_LAST_FOR_HINT, language, cube=cube) if answer.then and answer.then.option.cube != cube else ""
