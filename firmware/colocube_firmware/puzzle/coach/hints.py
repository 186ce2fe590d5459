"""Hints in three steps, worded to be read to the team: a nudge, the way, the answer."""

from colocube_engine import FAVOURED, Game, Rules, judge
from colocube_engine.solver import Option, streak_threatens
from colocube_engine.words import Language, Words
from colocube_firmware.puzzle.coach.answer import NAMING_HINT, Occasion
from colocube_firmware.puzzle.coach.stakes import Stakes, loss_ends_game
from colocube_firmware.puzzle.coach.words import HALF, pile_sentence, say, sentences
from colocube_firmware.puzzle.manual import cards

_NUDGES = {
    "win": Words(
        "The cube you see is your opponent's. The button you press, and the seconds on the clock as you "
        "press it, choose your own cube. Look for one that beats it.",
        "いま見えているのは相手のキューブです。どちらのボタンを、タイマーが何秒のときに押すかで、"
        "自分のキューブが決まります。相手に勝てるキューブを探しましょう。",
    ),
    "streak": Words(
        "You are on a winning streak, and your opponent is getting suspicious. What does the manual "
        "say about wins in a row?",
        "連勝が続いて、相手が怪しみ始めています。連勝について、マニュアルには何と書いてありますか？",
    ),
    "no_win": Words(
        "No cube that wins is within reach this round. Look for a cube that costs you no strike.",
        "このラウンドで勝てるキューブは出せません。ミスにならないキューブを探しましょう。",
    ),
    "judge": Words(
        "The cube you see now is your own, and the clock's seconds no longer matter. Work out what both "
        "cubes are worth, then tell the prop who won.",
        "いま見えているのは自分のキューブです。もう秒数は関係ありません。両方のキューブの値を計算して、"
        "どちらが勝ったかをボタンで答えましょう。",
    ),
}
_MIND_THE_PILE = Words("Don't forget the discard pile.", "捨て札の山も忘れずに。")
_AVOID_A_WIN = Words("A win now would be a strike.", "ここで勝つとミスになります。")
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
_LAST_LOSS = Words(
    "That gives your opponent the game, but costs you no strike.",
    "このゲームは相手の勝ちになりますが、ミスにはなりません。",
)
_STREAK_RULE = Words(
    "Taking all your wins in a row is a strike. A tie or a loss has to come between them.",
    "すべて連勝で勝つとミスになります。勝ちの間に引き分けか負けが必要です。",
)
_TRAPPED = {
    False: Words(
        "This game can't be saved. Play the round out and take the strike, and a new game begins.",
        "このゲームはもう取り返せません。このラウンドを進めてミスを受けると、新しいゲームが始まります。",
    ),
    True: Words(
        "This game can't be saved, and the strike will end your run.",
        "このゲームはもう取り返せません。このミスでプレイは終了します。",
    ),
}
_LOOKUP = (
    Words(
        "Tell each other the cube's colour and its number. Your code book has an entry for every cube.",
        "キューブの色と数字を伝え合いましょう。コードブックには、すべてのキューブの答えが載っています。",
    ),
    Words(
        "The cube is {opponent}. Its entry gives a button and a digit. Press that button while the clock's "
        "last digit is that digit.",
        "キューブは{opponent}です。その欄にボタンと数字が書いてあります。タイマーの最後の桁がその数字の"
        "ときに、そのボタンを押します。",
    ),
    Words(
        "Press the {half} button while the last digit of the clock is {digit}.",
        "タイマーの最後の桁が{digit}のときに、{half}のボタンを押してください。",
    ),
)
_SIGNAL = (
    Words(
        "Look up the cube you see in your code book: it gives the cube to answer with. The button you press, "
        "and the seconds on the clock as you press it, name that cube.",
        "見えているキューブをコードブックで調べると、答えのキューブが分かります。どちらのボタンを、"
        "タイマーが何秒のときに押すかで、そのキューブを出します。",
    ),
    Words(
        "The book answers {opponent} with {player}. How far apart their numbers are gives the button and a "
        "range of seconds, and the colour picks one second of those.",
        "{opponent}の答えは{player}です。数値の差でボタンと秒の範囲が決まり、色でその中の1秒が決まります。",
    ),
    _PRESS,
)
_CARD = Words(
    "If you have clue cards, you need the one called “{name}”.",
    "手がかりカードで遊んでいるなら、「{name}」のカードが必要です。",
)
_CHANGE_OF_PLAN = Words("There is no time left for {cube}.", "{cube}はもう間に合いません。")
_NEEDS_TIME = Words("You will need more time on the clock for this.", "これには残り時間の追加が必要です。")


def hint_given(place: int, occasion: Occasion, language: Language) -> str:
    """The first, second or third hint (from 0), in the words that it had when it was given."""
    run, now, answer = occasion
    fatal = Stakes.of(run, now).ends_run is not None
    hint = hints(run.game, run.rules, answer.option, language, fatal)[place]
    if answer.named and answer.option and answer.named.cube != answer.option.cube:
        return sentences(language, say(_CHANGE_OF_PLAN, language, cube=answer.named.cube), hint)
    too_late = answer.kind == "too_late" and place + 1 >= NAMING_HINT
    return sentences(language, hint, _NEEDS_TIME[language] if too_late else "")


def hints(
    game: Game, rules: Rules, option: Option | None, language: Language, fatal: bool = False
) -> tuple[str, ...]:
    """`option` is the press to lead the team to, None if each is a strike. A `fatal` strike ends the run."""
    nudge, way, answer = _steps(game, rules, option, language, fatal)
    first, second = (say(_CARD, language, name=card.name) for card in _cards_needed(game, rules, option))
    return sentences(language, nudge, first), sentences(language, way, second), answer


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


def _steps(
    game: Game, rules: Rules, option: Option | None, language: Language, fatal: bool
) -> tuple[str, ...]:
    if option is None:
        return _NUDGES["streak"][language], _STREAK_RULE[language], _TRAPPED[fatal][language]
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
    reminder = _MIND_THE_PILE[language] if FAVOURED[game.discard] else ""
    if game.player:
        nudge = sentences(language, _NUDGES["judge"][language], reminder)
        return nudge, say(_VALUES, language, **facts).strip(), _JUDGEMENTS[verdict.winner][language]
    if rules.has_book:
        return tuple(say(phrase, language, **facts) for phrase in _SIGNAL)

    press = say(_PRESS, language, **facts)
    last_loss = _LAST_LOSS[language] if option.outcome == "lose" and loss_ends_game(game) else ""
    aim = sentences(language, say(_AIM, language, result=_RESULTS[verdict.winner], **facts), last_loss)
    if streak_threatens(game, rules):
        return _NUDGES["streak"][language], sentences(language, _AVOID_A_WIN[language], aim), press
    nudge = _NUDGES["win" if option.outcome == "win" else "no_win"][language]
    return sentences(language, nudge, reminder), aim, press
