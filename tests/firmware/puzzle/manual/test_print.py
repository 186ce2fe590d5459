from io import BytesIO

import pytest
from pypdf import PdfReader

from colocube_engine import book_mark
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.config import parse_config
from colocube_firmware.puzzle.manual.codes import Wifi
from colocube_firmware.puzzle.manual.pages import cards_html, sheet_html, sign_html
from tests.firmware.puzzle.manual.paper import CONVENTION, longest_theme, manual
from tests.sweeps import sampled

POINTS = {"a4": (595.3, 841.9), "letter": (612, 792)}
WORDIEST = (
    CONVENTION
    + """
[prop]
dice = true
sleeps = true
offer = ["lookup", "signal", "full", "taster", "middle"]
[book]
seed = 41
[game]
aids = true
strikes = "off"
strike_time = "11:30"
strike_lockout = "1:45"
speeds = [0.5, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]
"""
)


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_page() as page:
        yield page


def printed(tab, html, paper):
    tab.set_content(html)
    pages = PdfReader(BytesIO(tab.pdf(prefer_css_page_size=True))).pages
    for sheet in pages:
        assert (sheet.mediabox.width, sheet.mediabox.height) == pytest.approx(POINTS[paper], abs=1)
    return pages


def text(sheet):
    return "".join(sheet.extract_text().split())


# Letter is the shorter paper and A4 the narrower.
@sampled(
    ("lang", "paper", "level"),
    [("en", "letter", "full"), ("ja", "letter", "full"), ("en", "a4", "taster"), ("ja", "letter", "middle")],
)
def test_each_part_fills_one_sheet_so_the_quick_card_is_page_5(tab, lang, paper, level):
    pages = printed(tab, manual(WORDIEST, lang, paper, level), paper)
    assert len(pages) == 6
    card = text(pages[4])
    assert {"en": "Quickcard", "ja": "カード"}[lang] in card
    assert ":59" in card
    assert "_Play_" in card


@sampled("lang", LANGUAGES, keep=["de"])
@pytest.mark.parametrize(("level", "sheets"), [("lookup", 1), ("signal", 2)])
def test_a_book_level_keeps_to_its_sheets_and_each_has_the_mark(tab, lang, level, sheets):
    assert len(printed(tab, manual(WORDIEST, lang, "a4", level), "a4")) == sheets
    pages = printed(tab, manual(WORDIEST, lang, "letter", level), "letter")
    assert [book_mark(41) in text(sheet) for sheet in pages] == [True] * sheets


@pytest.mark.parametrize("level", ["lookup", "signal"])
def test_the_book_fits_a_phone(tab, level):
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.set_content(manual(WORDIEST, level=level))
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    assert tab.evaluate(
        "[...document.querySelectorAll('.book td')].every(c => c.scrollWidth <= c.clientWidth)"
    )


@pytest.mark.parametrize(("lang", "paper"), [("en", "letter"), ("ja", "letter"), ("en", "a4")])
def test_the_fullest_sign_is_one_sheet(tab, lang, paper):
    html = sign_html(
        parse_config(WORDIEST), lang, paper, f"http://{'a' * 60}.local/expert", Wifi("W" * 32, "w" * 63)
    )
    (page,) = printed(tab, html, paper)
    assert "GAMEPROP" in text(page)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("lang", "paper", "letter"),
    [
        ("en", "letter", "W"),
        ("ja", "letter", "国"),
        ("en", "a4", "国"),
        ("de", "letter", "W"),
        ("es", "letter", "W"),
    ],
)
def test_the_longest_theme_adds_no_sheet(tab, lang, paper, letter):
    toml = WORDIEST + longest_theme(letter)
    for level, sheets in {"lookup": 1, "signal": 2, "decolored": 2, "full": 6}.items():
        pages = printed(tab, manual(toml, lang, paper, level), paper)
        assert len(pages) == sheets
        first = text(pages[0])
        assert first.count(letter) >= 60 + 8 * 74
        assert "_Play_" in first
    config, wifi = parse_config(toml), Wifi("W" * 32, "w" * 63)
    assert (
        len(printed(tab, sign_html(config, lang, paper, f"http://{'a' * 60}.local/expert", wifi), paper)) == 1
    )
    assert len(printed(tab, sheet_html(config, lang, paper, "signal"), paper)) == 1


@sampled(
    ("lang", "paper", "letter"),
    [("en", "a4", "W"), ("ja", "letter", "国"), ("de", "letter", "W"), ("es", "letter", "W")],
    keep=[("ja", "letter", "国")],
)
@pytest.mark.parametrize(("level", "sheets"), [("lookup", 3), ("signal", 4), ("decolored", 3), ("full", 4)])
def test_nothing_runs_over_a_cut_line(tab, lang, paper, letter, level, sheets):
    tab.set_viewport_size({"width": 1000, "height": 800})
    html = cards_html(parse_config(WORDIEST + longest_theme(letter)), lang, paper, level)
    assert len(printed(tab, html, paper)) == sheets
    spilling = """[...document.querySelectorAll('.face-up')].filter((card) =>
        card.scrollWidth > card.clientWidth
        || card.getBoundingClientRect().bottom - card.lastElementChild.getBoundingClientRect().bottom < 10
    ).map((card) => card.parentNode.dataset.card)"""
    assert tab.evaluate(spilling) == []
