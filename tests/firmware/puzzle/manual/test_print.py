from io import BytesIO
from itertools import product

import pytest
from pypdf import PdfReader

from colocube_engine.words import LANGUAGES
from colocube_firmware.config import parse_config
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.puzzle.manual import PAPERS
from colocube_firmware.puzzle.manual.codes import Wifi
from colocube_firmware.puzzle.manual.pages import sign_html
from tests.firmware.puzzle.manual.paper import CONVENTION, manual

POINTS = {"a4": (595.3, 841.9), "letter": (612, 792)}
WORDIEST = (
    CONVENTION
    + """
[prop]
dice = true
[game]
aids = true
strikes = 99
speeds = [0.5, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]
"""
)


def printed(browser, html, paper):
    with browser.new_page() as page:
        page.set_content(html)
        pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    for sheet in pages:
        assert (sheet.mediabox.width, sheet.mediabox.height) == pytest.approx(POINTS[paper], abs=1)
    return ["".join(sheet.extract_text().split()) for sheet in pages]


@pytest.mark.parametrize(
    ("lang", "paper", "level"),
    [*product(LANGUAGES, ["letter"], LEVELS), *product(LANGUAGES, ["a4"], ["full"])],
)
def test_each_part_fills_one_sheet_so_the_quick_card_is_page_5(browser, lang, paper, level):
    pages = printed(browser, manual(WORDIEST, lang, paper, level), paper)
    assert len(pages) == 6
    assert {"en": "Quickcard", "ja": "カード"}[lang] in pages[4]
    assert ":59" in pages[4]
    assert "_Play_" in pages[4]


@pytest.mark.parametrize(("lang", "paper"), list(product(LANGUAGES, PAPERS)))
def test_the_fullest_sign_is_one_sheet(browser, lang, paper):
    html = sign_html(
        parse_config(WORDIEST), lang, paper, f"http://{'a' * 60}.local/expert", Wifi("W" * 32, "w" * 63)
    )
    (page,) = printed(browser, html, paper)
    assert "GAMEPROP" in page
