"""What the web pages show of Uncolored Cube."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from colocube_engine import FAVOURED, Game, Rules
from colocube_engine.events import Named, NewGame, RunEvent
from colocube_engine.modules.uncolored import OPPONENT_WINS
from colocube_firmware.common.words import Text, ngettext, pgettext
from colocube_firmware.kits.pages import (
    Cause,
    Fact,
    Lesson,
    Pages,
    Recap,
    Script,
    Spot,
    Tally,
    Teaching,
    Typed,
)
from colocube_firmware.kits.parts.round_pages import MISJUDGED, WHO_WON, check_round, sums, taught_round
from colocube_firmware.kits.uncolored import charts

_NEW_GAME = {
    "opponent_won": Text("Game lost. A new one begins."),
    "deck_spent": Text("No cubes left. New game."),
}


class UncoloredPages(Pages[Game]):
    causes: ClassVar[Mapping[str, Cause]] = {
        "played_cube": Cause(Text("Played cube"), Text("Strike: {cube} had been played already.")),
        "wrong_judgement": MISJUDGED,
        "streak": Cause(Text("Wins in a row"), Text("Strike: a winning streak.")),
    }
    pitch = Text("Rig a card game against the clock. One of you sees the cube; the others hold the rules.")
    how = Text("The team names its own cube, then works out which one won.")
    no_recap = Text("The sums appear here once the team has judged a round.")
    keeps_dial = True

    def goal(self, rules: Rules, needed: int, time: str) -> Sequence[Text]:
        wins = ngettext("{n} win in {time}", "{n} wins in {time}", needed, time=time)
        return [wins, Text("not {wins} in a row", wins=needed)] if rules.forbids_streak(needed) else [wins]

    def step(self, game: Game) -> tuple[Text, Text]:
        if game.player:
            return Text("Who won the round?"), Text(
                "This is your cube. Press back if it wins, front if it loses, and either for a tie."
            )
        return Text("Name your cube"), Text(
            "This is the opponent's cube. The button you press, and the second you press it on, name yours."
        )

    def question(self, game: Game) -> Text:
        return WHO_WON if game.player else Text("Which cube will they play?")

    def score(self, game: Game | None, needed: int) -> Sequence[Tally]:
        return [
            Tally(Text("Your wins"), game.player_wins if game else 0, needed),
            Tally(Text("Opponent's"), game.opponent_wins if game else 0, OPPONENT_WINS),
        ]

    def facts(self, game: Game | None, needed: int) -> Sequence[Fact]:
        score = " \N{EN DASH} ".join(str(tally.score) for tally in self.score(game, needed))
        return [
            Fact("score", Text("Team – opponent"), score, pgettext("wins needed", "of {wins}", wins=needed)),
            Fact("streak", Text("Wins in a row"), game.streak if game else 0),
            Fact("pile", Text("Discard pile"), game.pile[::-1] if game else (), piled=True),
            Fact("played", Text("Played cubes"), game.played if game else ()),
        ]

    def spots(self, game: Game, needed: int) -> Sequence[Spot]:
        return [
            Spot("cube", Text("Opponent"), game.opponent, game.opponent_wins, pgettext("rounds won", "won")),
            Spot("pile", Text("Discard pile"), game.pile[-1] if game.pile else None),
            Spot("cube", Text("Team"), game.player, game.player_wins, Text("won of {needed}", needed=needed)),
        ]

    def recap(self, press: RunEvent, after: Sequence[RunEvent], game: Game | None) -> Recap | None:
        if isinstance(press, Named):
            return None
        news = next((_NEW_GAME.get(event.reason) for event in after if isinstance(event, NewGame)), None)
        return Recap(Text("Last round"), news=news, script=sums(press, game))

    def lesson(self, teaching: Teaching) -> Lesson:
        rules, (half, second, shown, _, _) = teaching.rules, charts.example_round()
        piles = {
            pile.letter if pile else "": {
                "favoured": favoured,
                "tips": {number: color.letter for number, color in charts.tips().colors[pile].items()},
            }
            for pile, favoured in FAVOURED.items()
        }
        facts = taught_round(shown.opponent.cube, shown.player.cube, half, second) | {
            "piles": piles,
            "upset": charts.upset(),
            "opponent_wins": OPPONENT_WINS,
            "streak_rule": rules.forbids_streak(rules.wins),
        }
        return Lesson(script=Script("uncolored/expert.js", facts))

    def check(self, typed: Typed) -> Any:
        return check_round(typed)
