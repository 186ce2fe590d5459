"""Any game's events and views, put into English or Japanese."""

from collections.abc import Iterable, Sequence

from colocube_engine.dice import JOKER, Event, Kind, Language, Match, Place, Result, Roll, Words

_PIPS = ("・", "･･", "…", "::", ":･:", ":::")

_NOTES = {
    Kind.CALLS: Words("{name} calls {words}.", "{name}は{words}を宣言。"),
    Kind.SHOWS: Words("That is {words}.", "{words}！"),
    Kind.LAYS: Words("{name} lays down {words}.", "{name}は{words}を出しました。"),
    Kind.KEEPS: Words("{name} keeps {n} and rolls on.", "{name}は{n}点を残して続行。"),
    Kind.PASSES: Words("{name} passes.", "{name}はパス。"),
    Kind.LEADS: Words("{name} leads afresh.", "場が流れて{name}から。"),
    Kind.TAKES_BANK: Words("{name} takes the bank.", "次の親は{name}。"),
    Kind.WINS_POINTS: Words("{name} wins {n} point{s}.", "{name}に{n}点。"),
    Kind.LOSES_POINTS: Words("{name} loses {n} point{s}.", "{name}は{n}点を失いました。"),
    Kind.HOLDS: Words("{n} at risk.", "この番は{n}点。"),
    Kind.NO_SCORE: Words("Nothing scores.", "得点なし。"),
    Kind.REACHES: Words("{name} reaches {n}.", "{name}は{n}に到達。"),
    Kind.TIES: Words("A tie.", "同点。"),
    Kind.FALLS: Words("{name} is out.", "{name}は脱落。"),
    Kind.STARTS_OVER: Words("{name} plays off from one die.", "{name}は1個から決定戦へ。"),
    Kind.LAST_ROUND: Words("The others have one last turn to catch {name}.", "{name}以外はあと1回ずつ。"),
    Kind.COUNTS_AS: Words("That counts as {n}.", "{n}として数えます。"),
    Kind.PLACES: Words("{name} places {n}.", "{name}が{n}を場に置きました。"),
    Kind.SPENDS: Words("{name} spends seat {n}.", "{name}は{n}の席を消化。"),
    Kind.MISSES: Words("No good.", "出せません。"),
    Kind.VOID: Words("{name}'s {n} is void.", "{name}の{n}は無効。"),
    Kind.CLEARS: Words("{name} clears the field and leads.", "八切り！{name}から。"),
    Kind.REVOLUTION: Words("Revolution!", "革命！"),
    Kind.REVERSES: Words("Reverse!", "リターン！"),
    Kind.GOES_AGAIN: Words("{name} goes again.", "{name}がもう一度。"),
    Kind.SKIPPED: Words("{name} misses a turn.", "{name}はスキップ。"),
    Kind.WILD: Words("Wild: {name} sets a new field.", "ワイルド！{name}が場を決めます。"),
    Kind.GAINS_SEAT: Words("{name} gains seat {n}.", "{name}に{n}の席が増えました。"),
    Kind.FORGETS_CALL: Words(
        "{name} made no call, and starts again.", "{name}は宣言を忘れたのでやりなおし。"
    ),
    Kind.TIME_CALLED: Words("Time is called after {n} moves.", "{n}手で時間切れ。"),
}
_WINS = Words("{names} wins!", "{names}の勝ち！")
_WIN = Words("{names} win!", "{names}の勝ち！")
_DRAW = Words("A draw between {names}.", "{names}の引き分け。")
_COMMA = Words(", ", "、")
_SEATS = Words("seats {}", "席 {}")
_SCORE = Words("score {}", "{}点")
_OUT = Words("out", "脱落")
_FIELD = Words("field {}", "場 {}")
_MELDS = Words("melds {}", "出した組 {}")


def dice_text(faces: Iterable[int]) -> str:
    return "".join(f"[{_PIPS[face - 1]}]" for face in faces)


def roll_text(faces: Sequence[int], total: int) -> str:
    """The channel's own notation, in either language."""
    return f"{dice_text(faces) or f'[{total}]'} 計：{total}"


def listed(items: Iterable[str], language: Language) -> str:
    return _COMMA[language].join(items)


def sentence(event: Event, names: Sequence[str], language: Language) -> str:
    """The names go in as they are: escaping them is for whoever shows the sentence."""
    if isinstance(event, Roll):
        return f"{names[event.player]}: {roll_text(event.faces, event.total)}"
    if isinstance(event, Result):
        words = _DRAW if event.draw else _WINS if len(event.winners) == 1 else _WIN
        return words[language].format(names=listed((names[player] for player in event.winners), language))
    return _NOTES[event.kind][language].format(
        name=names[event.player],
        n=event.number,
        s="" if event.number == 1 else "s",
        words=event.words[language] if event.words else "",
    )


def place_text(place: Place, language: Language) -> str:
    parts = []
    if place.seats:
        parts.append(_SEATS[language].format(" ".join("x" if s == JOKER else str(s) for s in place.seats)))
    if place.score is not None:
        parts.append(_SCORE[language].format(place.score))
    if place.out:
        parts.append(_OUT[language])
    if place.remark:
        parts.append(place.remark[language])
    return listed(parts, language)


def field_text(match: Match, language: Language) -> str:
    """What lies in the middle of the table; empty if nothing does."""
    view = match.view()
    melds = " ".join("".join(map(str, meld.faces)) for meld in view.melds)
    parts = (
        view.field is not None and _FIELD[language].format(view.field),
        dice_text(view.dice),
        melds and _MELDS[language].format(melds),
        view.remark and view.remark[language],
    )
    return listed((part for part in parts if part), language)
