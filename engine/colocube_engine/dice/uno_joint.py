"""Dice Uno, the joint version."""

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Roll
from colocube_engine.dice.game import BY_BOTH, Game, Seats
from colocube_engine.dice.odds import all_in_groups
from colocube_engine.dice.uno import VOCABULARY, Effects, Uno, Wild, multiples_hint
from colocube_engine.words import Words


def _groups(total: int) -> set[int]:
    """Each named by its least member. A multiple of 12 is in two."""
    return {group for group in (3, 4) if total % group == 0} or {1 if total % 2 else 2}


class JointUno(Uno):
    HIGHEST_SEAT = 6

    @staticmethod
    def fits(total: int, field: int) -> bool:
        return bool(_groups(total) & _groups(field))

    @staticmethod
    def hint(field: int) -> Words:
        groups = _groups(field)
        if groups == {1}:
            return Words("needs an odd total that is no multiple of 3", "3の倍数でない奇数を出す")
        if groups == {2}:
            return Words("needs an even total that is no multiple of 3 or 4", "3や4の倍数でない偶数を出す")
        return multiples_hint(sorted(groups))

    @staticmethod
    def effects(roll: Roll, field: int) -> Effects:
        faces, total = roll.faces, roll.total
        alike = max(map(faces.count, faces))
        wild = alike == len(faces) >= 5 or len(set(faces)) == 6
        return Effects(
            draws=2 * all_in_groups(faces, 2) + 3 * all_in_groups(faces, 3) + 2 * (alike == 4) + 4 * wild,
            skip=total == field or alike == 4 or wild,
            reverse=field % total == 0 or total % field == 0,
            wild=Wild.CHOOSE if alike == 6 else Wild.ROLL if wild else None,
        )

    @staticmethod
    def drawn_seat(seats: Seats, player: int, cup: Cup) -> int:
        return cup.roll(player, 1, for_draw=True).total


GAME = Game(
    "uno-joint",
    "Uno2",
    Words("Dice Uno (joint)", "ダイスウノ（合作版）"),
    Words(
        "Spend seats 1 to 6 by rolling a total in the field's group: multiples of 3, multiples of 4, other "
        "even numbers, or the rest. All pairs makes the next player draw two, all threes three, four alike "
        "two with a skip. Five or six dice all alike, or 1-6, is wild draw four with a skip. The same "
        "number skips; a divisor or multiple reverses. Call Uno before your last seat. Out of seats wins.",
        "1～6の席を使い、場と同じ組（3の倍数、4の倍数、その他の偶数、それ以外）の合計を出せば置けます。"
        "全部ペアはドロー2、3個ずつはドロー3、4個同じはドロー2とスキップ。5個か6個のゾロ目と1～6そろいは"
        "ワイルドドロー4とスキップ。同じ数はスキップ、約数か倍数はリターン。最後の席の前にウノ宣言。"
        "席を使い切ればあがりです。",
    ),
    BY_BOTH,
    JointUno.opening,
    vocabulary=VOCABULARY,
)
