"""Reading the manual's HTML as a player would."""

import re
from html import unescape

from colocube_firmware.config import parse_config
from colocube_firmware.puzzle.manual.pages import manual_html

CONVENTION = 'preset = "convention"\n'


def manual(toml="", lang="en", paper="a4", level="full"):
    return manual_html(parse_config(toml), lang, paper, level)


def section(html, name):
    return re.search(rf'<section class="page {name}".*?</section>', html, re.S)[0]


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
    return [[words(box) for box in re.findall(boxes, part)] for part in html.split('<div class="round">')[1:]]
