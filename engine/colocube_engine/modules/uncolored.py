"""Uncolored Cube: the team rigs a game of Colocuber by naming its own cube, and then judges each round."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from colocube_engine import events
from colocube_engine.colocuber import CORRECT_HALVES, Winner, judge
from colocube_engine.cubes import Color, Cube
from colocube_engine.deck import Deck
from colocube_engine.message import (
    FEWEST_IN_REACH,
    HALVES,
    Half,
    messages,
    named_cube,
    named_number,
    within_reach,
)
from colocube_engine.module import Miss, Module, Option, Outcome, Prospect, at_any_second
from colocube_engine.rules import Rules

OPPONENT_WINS = 3
PROSPECTS: dict[Winner, Prospect] = {"player": "win", "opponent": "lose", "tie": "tie"}


@dataclass(frozen=True, slots=True)
class Game(Module):
    name = "uncolored"

    opponent: Cube
    played: tuple[Cube, ...]
    """In order, both sides' cubes, those on the table included."""
    player: Cube | None = None
    pile: tuple[Cube, ...] = ()
    """The top is last."""
    player_wins: int = 0
    opponent_wins: int = 0
    streak: int = 0

    @classmethod
    def deal(cls, rules: Rules, deck: Deck) -> Outcome:
        opponent, deck = deck.draw_any()
        return Outcome(cls(opponent, (opponent,)), deck, (events.Dealt(opponent),))

    @classmethod
    def needed(cls, rules: Rules) -> int:
        return rules.wins

    @property
    def discard(self) -> Color | None:
        return self.pile[-1].color if self.pile else None

    @property
    def cube(self) -> Cube:
        return self.player or self.opponent

    @property
    def timed(self) -> bool:
        return self.player is None

    @property
    def phase(self) -> Literal["message", "judge"]:
        return "judge" if self.player else "message"

    @property
    def public(self) -> Mapping[str, object]:
        names = ("player_wins", "opponent_wins", "streak", "discard", "pile", "played")
        return {name: getattr(self, name) for name in names}

    @property
    def loss_ends_game(self) -> bool:
        return self.opponent_wins + 1 == OPPONENT_WINS

    def streak_threatens(self, rules: Rules) -> bool:
        """Whether winning this round would be a strike."""
        return rules.forbids_streak(self.streak + 1)

    def press(self, half: Half, second: int, rules: Rules, deck: Deck) -> Outcome:
        if self.player:
            return self._judge(half, self.player, rules, deck)
        cube = named_cube(self.opponent, half, second)
        if cube is None:
            number = named_number(self.opponent, half, second)
            return Outcome(self, deck, (events.Ignored(half, second, number, self),))
        if cube in self.played:
            return _strike(Miss("played_cube", cube), rules, deck)
        named = replace(self, player=cube, played=(*self.played, cube))
        return Outcome(named, deck, (events.Named(half, second, cube, self),))

    def options(self, rules: Rules) -> tuple[Option, ...]:
        """A message that leads to the forbidden straight win counts as a strike: no judgement escapes it."""
        forbidden = "win" if self.streak_threatens(rules) else None
        if player := self.player:
            winner = judge(player, self.opponent, self.discard).winner
            right = () if PROSPECTS[winner] == forbidden else CORRECT_HALVES[winner]
            front, back = (
                at_any_second(half, player, PROSPECTS[winner] if half in right else "strike")
                for half in HALVES
            )
            return front + back
        played = set(self.played)
        return tuple(
            o._replace(outcome="strike") if o.outcome == forbidden or o.cube in played else o
            for o in _duels(self.opponent, self.discard)
        )

    def best(self, safe: tuple[Option, ...]) -> tuple[Option, ...]:
        """A win if one is allowed, else whatever keeps the score."""
        wins = tuple(o for o in safe if o.outcome == "win")
        return wins or tuple(o for o in safe if o.outcome == "tie" or not self.loss_ends_game) or safe

    def _judge(self, half: Half, player: Cube, rules: Rules, deck: Deck) -> Outcome:
        verdict = judge(player, self.opponent, self.discard)
        won, lost = verdict.winner == "player", verdict.winner == "opponent"
        streak = self.streak + 1 if won else 0
        if half not in CORRECT_HALVES[verdict.winner]:
            return _strike(Miss("wrong_judgement", player, verdict), rules, deck)
        if rules.forbids_streak(streak):
            return _strike(Miss("streak", player, verdict), rules, deck)

        pile = (*self.pile, player) if won else (*self.pile, self.opponent) if lost else self.pile
        wins, losses = self.player_wins + won, self.opponent_wins + lost
        judged = events.Judged(half, verdict, wins, losses)
        if wins == rules.wins:
            final = Game(self.opponent, self.played, player, pile, wins, losses, streak)
            return Outcome(final, deck, (judged,), solved=True)
        if losses == OPPONENT_WINS:
            return _new_game((judged, events.NewGame("opponent_won")), rules, deck)

        drawn = deck.draw(self.played)
        if drawn is None or _leaves_nothing(drawn[0], self.played):
            return _new_game((judged, events.NewGame("deck_spent")), rules, deck)
        opponent, deck = drawn
        game = Game(opponent, (*self.played, opponent), None, pile, wins, losses, streak)
        return Outcome(game, deck, (judged, events.Dealt(opponent)))


def _strike(miss: Miss, rules: Rules, deck: Deck) -> Outcome:
    return _new_game((events.NewGame("strike"),), rules, deck)._replace(miss=miss)


def _new_game(why: tuple[events.RunEvent, ...], rules: Rules, deck: Deck) -> Outcome:
    dealt = Game.deal(rules, deck)
    return dealt._replace(events=why + dealt.events)


def _leaves_nothing(opponent: Cube, played: tuple[Cube, ...]) -> bool:
    return 1 + len(played) >= FEWEST_IN_REACH and within_reach(opponent) <= {opponent, *played}


_shared_option = cache(Option)


@cache
def _duels(opponent: Cube, discard: Color | None) -> tuple[Option, ...]:
    """How each message's round would end. Judging took most of the solver's time; all 720 fit in 2 MB."""
    return tuple(
        _shared_option(half, s, cube, PROSPECTS[judge(cube, opponent, discard).winner] if cube else "ignored")
        for half, s, cube in messages(opponent.number)
    )


MODULE = Game
