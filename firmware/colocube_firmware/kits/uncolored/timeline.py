"""Each event of Uncolored Cube in plain words, with the arithmetic behind it."""

from colocube_engine import FAVOURED, Color, Rules, Verdict, events
from colocube_firmware.common.words import Text, listed, sentences
from colocube_firmware.kits.kit import Account
from colocube_firmware.kits.parts import rounds
from colocube_firmware.kits.parts.nouns import COLORS, HALF, spoken
from colocube_firmware.kits.parts.slips import TimedPress
from colocube_firmware.kits.uncolored.slips import judgement_slips, message_of, message_slips, streak_slip

_NEW_GAMES = {
    "strike": Text("A new game: score, pile and played cubes are cleared."),
    "opponent_won": Text("The opponent has three wins. A new game starts, with no strike."),
    "deck_spent": Text("No cube is left within reach. A new game starts, with no strike."),
}
_PROSPECTS = {
    "win": Text("It wins."),
    "lose": Text("It loses."),
    "tie": Text("It ties."),
    "strike": Text("It wins, and that will be a strike."),
}


def headline(event: events.RunEvent) -> Text:
    match event:
        case events.Dealt(cube):
            return Text("The opponent plays {cube}.", cube=spoken(cube))
        case events.Ignored() | events.Named():
            return rounds.message_headline(event)
        case events.Judged():
            return _judged(event)
        case events.Strike("played_cube", strikes, half, second, named):
            facts = {"strikes": strikes, "half": HALF[half], "second": second, "cube": spoken(named)}
            return Text(
                "Strike {strikes}: {half} at :{second:02} names {cube}, which has been played.", **facts
            )
        case events.Strike("streak", strikes):
            return Text("Strike {strikes}: the team took all its wins in a row.", strikes=strikes)
        case events.Strike():
            return rounds.misjudged_headline(event)
        case events.NewGame(reason):
            return _NEW_GAMES[reason]
    raise TypeError(f"Uncolored Cube has no {event!r}")


def account(event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float) -> Account:
    match event:
        case events.Judged(verdict=verdict):
            return Account(working=_working(verdict), winner=verdict.winner)
        case events.Strike("wrong_judgement", verdict=Verdict() as verdict) if isinstance(
            before, events.Named
        ):
            slips = judgement_slips(message_of(before, rules), verdict, event.half, gap)
            return Account(working=_working(verdict), slips=slips)
        case events.Strike(verdict=Verdict() as verdict):
            return Account(working=_working(verdict), slips=[streak_slip(event.game)])
        case events.Ignored() | events.Named() | events.Strike():
            message = message_of(event, rules)
            note = _prospect(message) if isinstance(event, events.Named) else ""
            working = rounds.message_working(event.game.opponent, event.half, event.second)
            return Account(note, working, message_slips(message))
    return Account()


def pile_sentence(discard: Color | None) -> Text:
    if discard is None:
        return Text("The pile is empty, so no value is favoured.")
    if not FAVOURED[discard]:
        return Text("The top of the pile is {color}, which favours no value.", color=COLORS[discard])
    facts = {"color": COLORS[discard], "values": listed(FAVOURED[discard])}
    return Text("The top of the pile is {color}, which favours {values}.", **facts)


def _judged(event: events.Judged) -> Text:
    score = {"wins": event.player_wins, "losses": event.opponent_wins}
    if event.verdict.winner == "tie":
        return Text("The round is a tie. Score {wins}–{losses}.", **score)
    if event.verdict.winner == "player":
        return Text("The team wins the round and judges it right. Score {wins}–{losses}.", **score)
    return Text("The team loses the round and judges it right. Score {wins}–{losses}.", **score)


def _working(verdict: Verdict) -> list[Text]:
    return rounds.round_working(verdict, pile_sentence(verdict.discard))


def _prospect(message: TimedPress) -> Text:
    game, rules, outcome = message.game, message.rules, message.option.outcome
    if outcome == "lose" and game.loss_ends_game:
        return sentences(_PROSPECTS[outcome], Text("That gives the opponent the game."))
    unbroken = rules.forbids_streak(rules.wins) and game.streak == game.player_wins > 0
    if unbroken and outcome in ("lose", "tie"):
        return sentences(_PROSPECTS[outcome], Text("That breaks the streak, as the team must once."))
    return _PROSPECTS[outcome]
