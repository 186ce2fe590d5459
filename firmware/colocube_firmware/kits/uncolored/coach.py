"""What the game master is told of Uncolored Cube as it is played."""

from colocube_engine import FAVOURED, Game, Rules, Verdict, events, judge
from colocube_engine.module import Option
from colocube_firmware.common.words import Text, pgettext, sentences
from colocube_firmware.kits.kit import Account, Coach
from colocube_firmware.kits.parts import rounds
from colocube_firmware.kits.parts.cards import GOAL, NAMING, VALUES, Card, with_card
from colocube_firmware.kits.parts.nouns import spoken
from colocube_firmware.kits.uncolored import timeline

CHOOSING = Card("choosing", Text("Choosing a cube"), Text("No, but it saves much time"))
JUDGING = Card("judging", Text("Who won"))

_FIND_A_WIN = Text(
    "The cube you see is your opponent's. The button you press, and the seconds on the clock as you "
    "press it, choose your own cube. Look for one that beats it."
)
_NO_WIN = Text("No cube that wins is within reach this round. Look for a cube that costs you no strike.")
_MIND_THE_STREAK = Text(
    "You are on a winning streak, and your opponent is getting suspicious. What does the manual "
    "say about wins in a row?"
)
_RESULTS = {
    "player": pgettext("what a cube does", "wins"),
    "opponent": pgettext("what a cube does", "loses"),
    "tie": pgettext("what a cube does", "ties"),
}


class UncoloredCoach(Coach[Game]):
    after_strike = Text("A strike starts a new game.")
    has_choices = True

    def why(self, game: Game, rules: Rules, option: Option) -> Text:
        verdict = _verdict(game, option)
        why = rounds.how_it_stands(verdict) if game.player else _what_it_names(verdict)
        if option.outcome == "lose" and game.loss_ends_game:
            return sentences(why, Text("That is the opponent's third win: a new game, but no strike."))
        return why

    def hints(self, game: Game, rules: Rules, option: Option) -> tuple[Text, Text, Text]:
        verdict, pile = _verdict(game, option), timeline.pile_sentence(game.discard)
        reminder = Text("Don't forget the discard pile.") if FAVOURED[game.discard] else ""
        if game.player:
            nudge = with_card(sentences(rounds.JUDGING_NUDGE, reminder), VALUES)
            values = with_card(sentences(rounds.values_hint(verdict), pile), JUDGING)
            return nudge, values, rounds.JUDGEMENTS[verdict.winner]
        aim = sentences(pile, _aim(verdict))
        if option.outcome == "lose" and game.loss_ends_game:
            aim = sentences(aim, Text("That gives your opponent the game, but costs you no strike."))
        if game.streak_threatens(rules):
            nudge, aim = (
                with_card(_MIND_THE_STREAK, GOAL),
                sentences(Text("A win now would be a strike."), aim),
            )
        else:
            nudge = with_card(
                sentences(_FIND_A_WIN if option.outcome == "win" else _NO_WIN, reminder), CHOOSING
            )
        return nudge, with_card(aim, NAMING), rounds.naming_hint(option)

    def headline(self, event: events.RunEvent) -> Text:
        return timeline.headline(event)

    def account(
        self, event: events.RunEvent, rules: Rules, before: events.RunEvent | None, gap: float | None
    ) -> Account:
        return timeline.account(event, rules, before, gap or 0.0)

    def warning(self, game: Game, rules: Rules) -> str:
        if not game.streak_threatens(rules):
            return ""
        if game.loss_ends_game:
            return Text(
                "Another win in a row is a strike, and a loss ends this game. Only a tie keeps the score."
            )
        return Text("Another win in a row is a strike. The team must tie or lose this round.")

    def trapped(self, fatal: bool) -> tuple[Text, tuple[Text, Text, Text]]:
        rule = Text("Taking all your wins in a row is a strike. A tie or a loss has to come between them.")
        end = Text("This game can't be saved. Play the round out and take the strike, and a new game begins.")
        if fatal:
            end = Text("This game can't be saved, and the strike will end your run.")
        why = Text("The streak rule leaves no way out of this game.")
        return why, (with_card(_MIND_THE_STREAK, GOAL), with_card(rule, GOAL), end)


def _verdict(game: Game, option: Option) -> Verdict:
    assert option.cube  # a press that helps names one
    return judge(option.cube, game.opponent, game.discard)


def _what_it_names(verdict: Verdict) -> Text:
    cubes = {"cube": spoken(verdict.player), "opponent": spoken(verdict.opponent)}
    if verdict.winner == "tie":
        return Text("It names {cube}, which ties with {opponent}.", **cubes)
    if verdict.winner == "player":
        return Text("It names {cube}, which beats {opponent}.", **cubes)
    return Text("It names {cube}, which loses to {opponent}.", **cubes)


def _aim(verdict: Verdict) -> Text:
    return Text(
        "Aim for {player}: against {opponent} it {result}, {ours} to {theirs}. Now find the button and "
        "the second that name it.",
        player=spoken(verdict.player),
        opponent=spoken(verdict.opponent),
        result=_RESULTS[verdict.winner],
        ours=verdict.player_value,
        theirs=verdict.opponent_value,
    )
