"""Draw docs/images/dice-pips.png from LED bytes: python -m tests.tools.dice_pictures"""

from colocube_firmware.dice.pips import dice_picture, pages, player_picture, tumble_picture, winner_picture
from colocube_firmware.render.canvas import Look
from tests.tools.contact_sheet import IMAGES, UNFOLDED, sheet, stack

TEN = (1, 2, 3, 4, 5, 6, 6, 5, 4, 3)


def pips(look):
    ten = pages(len(TEN), look)
    pictures = [
        ("turn", player_picture(0, look)),
        ("field 28", player_picture(1, look, 28)),
        ("tumbling", tumble_picture(3, 1, 2, look)),
        ("one die", dice_picture((5,), 3, look)),
        ("4 5 6", dice_picture((4, 5, 6), 4, look)),
        *((" ".join(map(str, TEN[dice])), dice_picture(TEN, 5, look, page)) for page, dice in enumerate(ten)),
        ("joker", dice_picture((), 0, look)),
        ("on the table", dice_picture((2, 2, 6), 1, look, lying=True)),
        ("winner", winner_picture(3, look)),
    ]
    return sheet(pictures, look, 5 if look.sides else len(pictures), UNFOLDED)


def main():
    stack(pips(Look(sides=True)), pips(Look(sides=False))).save(IMAGES / "dice-pips.png", optimize=True)


if __name__ == "__main__":
    main()
