"""Dice Uno, Koru's version."""

from math import gcd

from colocube_engine.dice.cup import Cup
from colocube_engine.dice.events import Roll
from colocube_engine.dice.game import BY_KORU, Game, Seats
from colocube_engine.dice.odds import all_alike, all_in_groups
from colocube_engine.dice.uno import VOCABULARY, Effects, Uno, Wild, multiples_hint, prime_factors
from colocube_engine.words import Words

DRAWS = {4: 2, 9: 2, 16: 2, 25: 2, 36: 2, 49: 2, 8: 3, 27: 3, 32: 4}
ENDS_INWARDS = ((1, 10), (2, 9), (3, 8), (4, 7), (5, 6))


class KoruUno(Uno):
    HIGHEST_SEAT = 10
    WILD_TOTALS = (1, 2)

    @staticmethod
    def fits(total: int, field: int) -> bool:
        # Any common factor above 2 has an odd prime or 4 in it.
        return gcd(total, field) > 2 or (total <= 2 and field % total == 0)

    @staticmethod
    def hint(field: int) -> Words:
        wilds = Words("a wild 1", "ワイルドの1") if field % 2 else Words("a wild 1 or 2", "ワイルドの1か2")
        if factors := [n for n in sorted((*prime_factors(field), 4)) if n > 2 and field % n == 0]:
            usual = multiples_hint(factors)
            return Words(f"{usual.en}, or {wilds.en}", f"{usual.ja}（{wilds.ja}も可）")
        return Words(f"needs {wilds.en}", f"{wilds.ja}を出す")

    @staticmethod
    def effects(roll: Roll, field: int) -> Effects:
        faces, total = roll.faces, roll.total
        return Effects(
            draws=DRAWS.get(total, 0),
            skip=len(set(faces)) == 6
            or (2 <= len(faces) <= 5 and all_alike(faces))
            or all_in_groups(faces, 2),
            reverse=field % total == 0,
            again=total == field,
            wild=Wild.ROLL if total in (1, 2, 32) else None,
        )

    @staticmethod
    def drawn_seat(seats: Seats, player: int, cup: Cup) -> int:
        for low, high in ENDS_INWARDS:
            if low not in seats and high not in seats:
                return low if cup.roll(player, 1, for_draw=True).total <= 3 else high
            if low not in seats or high not in seats:
                return high if low in seats else low
        total = cup.roll(player, 2, for_draw=True).total
        return total if total <= 10 else 1


GAME = Game(
    "uno-koru",
    "Uno1",
    Words("Dice Uno (Koru's)", "ダイスウノ（瑚瑠版）"),
    Words(
        "Spend seats 1 to 10 by rolling a total that shares an odd prime, or 4, with the field. Squares make "
        "the next player draw two, cubes three. 1, and 2 on an even field, are wild; 32 is wild draw four. "
        "A divisor of the field reverses, and the same number goes again. All pairs, all alike or all of 1-6 "
        "skips. Call Uno before your last seat. Out of seats wins.",
        "1～10の席を使い、場と共通の因数（3以上の素数か4）を持つ合計を出せば置けます。二乗はドロー2、"
        "三乗はドロー3。1と、場が偶数のときの2はワイルド、32はワイルドドロー4。場の約数はリターン、"
        "同じ数はもう一度。全部ペア、ゾロ目、1～6そろいはスキップ。最後の席の前にウノ宣言。"
        "席を使い切ればあがりです。",
    ),
    BY_KORU,
    KoruUno.opening,
    vocabulary=VOCABULARY,
)
