"""Reading the manual's HTML as a player would."""

import json
import re
from html import unescape

from colocube_firmware.config import parse_config
from colocube_firmware.puzzle.manual.pages import manual_html

CONVENTION = 'preset = "convention"\n'


def manual(toml="", lang="en", paper="a4", level="full"):
    return manual_html(parse_config(toml), lang, paper, level)


def section(html, name):
    return re.search(rf'<section class="page {name}[ "].*?</section>', html, re.S)[0]


def words(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", html, flags=re.S)).split())


def table(html, name):
    """The text of each row's cells."""
    body = re.search(rf'<table class="{name}">.*?</table>', html, re.S)[0]
    rows = re.findall(r"<tr.*?</tr>", body, re.S)
    return [[words(cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row, re.S)] for row in rows]


def rounds(html):
    """What is written in the boxes of each worksheet round."""
    boxes = r'<span class="blank[^"]*"><b>(.*?)</b><small>'
    return [[words(box) for box in re.findall(boxes, part)] for part in html.split('<div class="round')[1:]]


class Reader:
    """An expert who knows only what is printed in the tables: on the quick card, or in signal's manual."""

    def __init__(self, card):
        heads, values = table(card, "colours")
        self.colours = {head[0]: int(value) for head, value in zip(heads, values, strict=True)}
        self.piles = {row[0][0]: row[1:] for row in table(card, "pile")[2:]} if 'class="pile"' in card else {}
        heads, *rows = table(card, "seconds")
        self.seconds = {
            (int(row[0]), letter): int(cell[1:])
            for row in rows
            for letter, cell in zip(heads[1:], row[1:], strict=True)
            if cell != "–"
        }

    def value(self, mine, theirs):
        a, b = self.colours[theirs[0]] - int(mine[1:]), int(theirs[1:]) - self.colours[mine[0]]
        while a <= 0:
            a += 8
        while b <= 0:
            b += 10
        return int(str(a * b)[-1]) or 10

    def favoured(self, pile):
        return tuple(map(int, re.findall(r"\d+", self.piles[pile][0])))

    def winner(self, ours, theirs, pile):
        values = self.value(ours, theirs), self.value(theirs, ours)
        us, them = ((value in self.favoured(pile), value) for value in values)
        return "tie" if us == them else "player" if us > them else "opponent"

    def press(self, ours, theirs):
        gap = int(ours[1:]) - int(theirs[1:])
        second = self.seconds.get((abs(gap), ours[0]))
        return None if second is None else ("back" if gap > 0 else "front", second)

    def choose(self, theirs, pile, played, to_win):
        number = int(theirs[1:])
        letters = [self.piles[pile][number], *self.colours]
        cubes = (f"{c}{n}" for c in letters for n in sorted(range(1, 11), key=lambda n: abs(n - number)))
        possible = (cube for cube in cubes if cube not in played and self.press(cube, theirs))
        return next(cube for cube in possible if (self.winner(cube, theirs, pile) == "player") == to_win)


def theme(**keys):
    return "[theme]\n" + "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items()
    )


def longest_theme(letter):
    """Each text at its limit, in lines that are just too long for one line of print."""
    story = "\n".join([letter * 74] * 8)
    return theme(title=letter * 60, story=story, success=letter * 80, failure=letter * 80, reveal="80417263")
