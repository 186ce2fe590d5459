"""Hints in three steps, worded to be read to the team: a nudge, the way, the answer."""

from functools import lru_cache

from colocube_engine import FAVOURED, Game, Rules, judge
from colocube_engine.solver import Option, streak_threatens
from colocube_engine.words import Language, Words
from colocube_firmware.puzzle.coach.words import HALF, pile_sentence, say

_NUDGES = {
    "win": Words(
        "The cube you see is your opponent's. The button you press, and the seconds on the clock as you "
        "press it, choose your own cube. Look for one that is worth more.",
        "いま見えているのは相手のキューブです。どちらのボタンを、タイマーが何秒のときに押すかで、"
        "自分のキューブが決まります。相手に勝てるキューブを探しましょう。",
    ),
    "streak": Words(
        "You have won every round so far, and your opponent is getting suspicious. What does the manual "
        "say about wins in a row?",
        "連勝が続いて、相手が怪しみ始めています。連勝について、マニュアルには何と書いてありますか？",
    ),
    "no_win": Words(
        "No cube that wins is within reach this round. Look for a safe way to get to the next one.",
        "このラウンドで勝てるキューブは出せません。ミスをせずに次のラウンドへ進む方法を探しましょう。",
    ),
    "judge": Words(
        "The cube you see now is your own, and the clock's seconds no longer matter. Work out what both "
        "cubes are worth, then tell the prop who won.",
        "いま見えているのは自分のキューブです。もう秒数は関係ありません。両方のキューブの値を計算して、"
        "どちらが勝ったかをボタンで答えましょう。",
    ),
}
_MIND_THE_PILE = Words(" Don't forget the discard pile.", "捨て札の山も忘れずに。")
_AVOID_A_WIN = Words("A win now would be a strike. ", "ここで勝つとミスになります。")
_AIM = Words(
    "{pile} Aim for {player}: against {opponent} it {result}, {ours} to {theirs}. Now find the button and "
    "the second that name it.",
    "{pile}{player}を狙いましょう。{opponent}に{ours}対{theirs}で{result}。"
    "そのキューブになるボタンと秒数を考えてください。",
)
_RESULTS = {
    "player": Words("wins", "勝ちます"),
    "opponent": Words("loses", "負けます"),
    "tie": Words("ties", "引き分けます"),
}
_PRESS = Words(
    "Press the {half} button while the last two digits of the clock read {second:02}. You will see {player}.",
    "タイマーの下2桁が{second:02}のときに、{half}のボタンを押してください。{player}が表示されます。",
)
_VALUES = Words(
    "Your {player} is worth {ours}, and your opponent's {opponent} is worth {theirs}. {pile}",
    "自分の{player}の値は{ours}、相手の{opponent}の値は{theirs}です。{pile}",
)
_JUDGEMENTS = {
    "player": Words(
        "You won this round. Press the BACK button.", "このラウンドは勝ちです。後面のボタンを押してください。"
    ),
    "opponent": Words(
        "Your opponent won this round. Press the FRONT button.",
        "このラウンドは相手の勝ちです。前面のボタンを押してください。",
    ),
    "tie": Words(
        "This round is a tie. Press either button.",
        "このラウンドは引き分けです。どちらかのボタンを押してください。",
    ),
}
_TRAPPED = (
    _NUDGES["streak"],
    Words(
        "Taking every win in a row is a strike. In the next game, tie or lose one round between your wins.",
        "すべて連勝で勝つとミスになります。次のゲームでは、勝ちの間に引き分けか負けを1回はさみましょう。",
    ),
    Words(
        "This game can't be saved. Play the round out and take the strike, and a new game begins.",
        "このゲームはもう取り返せません。このラウンドを進めてミスを受けると、新しいゲームが始まります。",
    ),
)


@lru_cache(maxsize=4)
def hints(game: Game, rules: Rules, option: Option | None, language: Language) -> tuple[str, ...]:
    """`option` is the press to lead the team to; None if every press is a strike."""
    if option is None or option.cube is None:
        return tuple(phrase[language] for phrase in _TRAPPED)
    verdict = judge(option.cube, game.opponent, game.discard)
    facts = {
        "player": verdict.player,
        "opponent": verdict.opponent,
        "ours": verdict.player_value,
        "theirs": verdict.opponent_value,
        "pile": pile_sentence(game.discard, language),
    }
    reminder = _MIND_THE_PILE[language] if FAVOURED[game.discard] else ""
    if game.player:
        nudge = _NUDGES["judge"][language] + reminder
        return nudge, say(_VALUES, language, **facts), _JUDGEMENTS[verdict.winner][language]

    aim = say(_AIM, language, result=_RESULTS[verdict.winner], **facts)
    press = say(_PRESS, language, half=HALF[option.half], second=option.second, **facts)
    if streak_threatens(game, rules):
        return _NUDGES["streak"][language], _AVOID_A_WIN[language] + aim, press
    return _NUDGES["win" if option.outcome == "win" else "no_win"][language] + reminder, aim, press
