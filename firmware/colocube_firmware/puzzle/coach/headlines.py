"""Each event of a run as one line of the timeline."""

from colocube_engine import Rules, events
from colocube_engine.words import Language, Words
from colocube_firmware.common.values import clock_text
from colocube_firmware.model.events import Event, HintGiven, Unlocked
from colocube_firmware.puzzle.coach.words import HALF, say

_STARTED = Words("The run starts with {time} on the clock.", "残り{time}でスタートしました。")
_DEALT = Words("The opponent plays {cube}.", "相手が{cube}を出しました。")
_IGNORED = Words("{half} at :{second:02} is ignored.", "{second:02}秒の{half}は無視されました。")
_NAMED = Words("{half} at :{second:02} names {cube}.", "{second:02}秒の{half}で{cube}を出しました。")
_JUDGED = {
    "player": Words(
        "The team wins the round and judges it right. Score {wins}–{losses}.",
        "チームの勝ち。判定も正解です（{wins}対{losses}）。",
    ),
    "opponent": Words(
        "The team loses the round and judges it right. Score {wins}–{losses}.",
        "相手の勝ち。判定は正解です（{wins}対{losses}）。",
    ),
    "tie": Words("The round is a tie. Score {wins}–{losses}.", "引き分けです（{wins}対{losses}）。"),
}
_STRIKES = {
    "played_cube": Words(
        "Strike {strikes}: {half} at :{second:02} names {cube}, which has been played.",
        "ミス{strikes}回目：{second:02}秒の{half}は、使用済みの{cube}でした。",
    ),
    "wrong_judgement": Words(
        "Strike {strikes}: they pressed {half}, but {truth}.",
        "ミス{strikes}回目：{half}を押しましたが、{truth}でした。",
    ),
    "wrong_press": Words(
        "Strike {strikes}: {half} at :{second:02} is not what the code book gives.",
        "ミス{strikes}回目：{second:02}秒の{half}は、コードブックの答えと違います。",
    ),
    "streak": Words(
        "Strike {strikes}: the team took all its wins in a row.",
        "ミス{strikes}回目：すべて連勝で勝ってしまいました。",
    ),
}
_TRUTHS = {
    "front": Words("the team had won", "チームの勝ち"),
    "back": Words("the opponent had won", "相手の勝ち"),
}
_NEW_GAMES = {
    "strike": Words(
        "A new game: score, pile and played cubes are cleared.",
        "新しいゲーム：スコア、捨て札の山、使用済みキューブが消えます。",
    ),
    "opponent_won": Words(
        "The opponent has three wins. A new game starts, with no strike.",
        "相手が3勝しました。ミスにはならず、新しいゲームが始まります。",
    ),
    "deck_spent": Words(
        "No cube is left within reach. A new game starts, with no strike.",
        "出せるキューブがなくなりました。ミスにはならず、新しいゲームが始まります。",
    ),
}
_SOLVED = {
    False: Words("Solved!", "解除成功！"),
    True: Words("Solved by the game master.", "ゲームマスターが解除にしました。"),
}
_FAILED = {
    "time": Words("Failed: time ran out.", "失敗：時間切れです。"),
    "strikes": Words("Failed: that was the last strike.", "失敗：ミスが上限に達しました。"),
    "operator": Words("Failed by the game master.", "ゲームマスターが失敗にしました。"),
    "abandoned": Words("The run was abandoned.", "プレイは放棄されました。"),
}
_PAUSED = {
    "operator": Words("Paused.", "一時停止しました。"),
    "power": Words("Paused after a restart.", "再起動したため一時停止しました。"),
    "display": Words("Paused, as the display is out.", "タイマーが表示できないため一時停止しました。"),
    "menu": Words("Paused for the prop's menu.", "本体のメニューを開いたため一時停止しました。"),
}
_MATCHED = Words(
    "{half} at :{second:02} is right for {cube}. That is {count} in a row.",
    "{second:02}秒の{half}は、{cube}の正解です（{count}回連続）。",
)
_FOLLOWED = Words("The countdown follows the room's clock.", "タイマーを部屋の時計に合わせています。")
_JUMPED = {
    True: Words(
        "The countdown gains {time} to keep with the room's clock.",
        "部屋の時計に合わせて、残り時間を{time}増やしました。",
    ),
    False: Words(
        "The countdown loses {time} to keep with the room's clock.",
        "部屋の時計に合わせて、残り時間を{time}減らしました。",
    ),
}
_UNLOCKED = Words("The game master unlocks the box.", "ゲームマスターが箱のロックを解除しました。")
_SHOWN = Words("The prop shows {cube}.", "{cube}が表示されました。")
_JUDGED_BY_THE_BOOK = Words(
    "{half} is the right judgement. That is {count} in a row.", "{half}で判定は正解です（{count}回連続）。"
)
_COUNT_AGAIN = Words("The count starts again, with a new cube.", "正解数は0に戻り、キューブが変わります。")
_REVIVED = Words("The game master gives the team another chance.", "ゲームマスターがプレイを復活させました。")
_RESUMED = Words("Resumed.", "再開しました。")
_ADDED = Words("{time} added to the clock.", "残り時間を{time}増やしました。")
_TAKEN = Words("{time} taken off the clock.", "残り時間を{time}減らしました。")
_TAKEN_BACK = Words("The last press is taken back.", "直前の操作を取り消しました。")
_STRIKES_SET = Words("Strikes set to {strikes}.", "ミスの回数を{strikes}にしました。")
_HINT = Words("Hint given, step {step} of 3.", "ヒントを出しました（3段階中{step}段階目）。")


def headline(event: Event, rules: Rules, language: Language) -> str:
    match event:
        case events.Dealt(cube) if rules.has_book:
            return say(_SHOWN, language, cube=cube)
        case events.Judged(half, _, count) if rules.has_book:
            return say(_JUDGED_BY_THE_BOOK, language, half=HALF[half], count=count)
        case events.NewGame() if rules.has_book:
            return _COUNT_AGAIN[language]
        case events.Started():
            return say(_STARTED, language, time=clock_text(rules.time))
        case events.Dealt(cube):
            return say(_DEALT, language, cube=cube)
        case events.Ignored(half, second):
            return say(_IGNORED, language, half=HALF[half], second=second)
        case events.Named(half, second, cube):
            return say(_NAMED, language, half=HALF[half], second=second, cube=cube)
        case events.Judged(_, verdict, wins, losses):
            return say(_JUDGED[verdict.winner], language, wins=wins, losses=losses)
        case events.Strike(cause, strikes, half, second, cube):
            return say(
                _STRIKES[cause],
                language,
                strikes=strikes,
                half=HALF[half],
                second=second,
                cube=cube,
                truth=_TRUTHS[half],
            )
        case events.NewGame(reason):
            return _NEW_GAMES[reason][language]
        case events.Solved(forced):
            return _SOLVED[forced][language]
        case events.Failed(failure):
            return _FAILED[failure][language]
        case events.Paused(why):
            return _PAUSED[why][language]
        case events.Matched(half, second, cube, count):
            return say(_MATCHED, language, half=HALF[half], second=second, cube=cube, count=count)
        case events.ClockFollowed(jump) if jump:
            return say(_JUMPED[jump > 0], language, time=clock_text(round(abs(jump))))
        case events.ClockFollowed():
            return _FOLLOWED[language]
        case events.Revived():
            return _REVIVED[language]
        case events.Resumed():
            return _RESUMED[language]
        case events.TimeAdded(seconds):
            return say((_ADDED if seconds >= 0 else _TAKEN), language, time=clock_text(round(abs(seconds))))
        case events.StrikesSet(strikes):
            return say(_STRIKES_SET, language, strikes=strikes)
        case events.TakenBack():
            return _TAKEN_BACK[language]
        case HintGiven(step):
            return say(_HINT, language, step=step)
        case Unlocked():
            return _UNLOCKED[language]
    raise TypeError(f"{event!r} is not part of a run")
