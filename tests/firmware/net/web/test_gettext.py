"""The pages' side of the catalogues, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from colocube_firmware.net.web.files import KITS
from tests.tools.words import SOURCE, source_entries

MADE_UP = {
    "language": "xx",
    "languages": {"en": "English", "ja": "日本語", "xx": "Xish"},
    "plural": [0 if n == 1 else 1 if n % 100 == 2 else 2 for n in range(200)],
    "messages": {
        "Run {number}": "{number}. nur",
        "Learn": "Nrael",
        "Controls": "Slortnoc",
        "Runs": "Snur",
        "tab\u0004Runs": "Tsap",
        "{n} die": ["eid", "{n} eidd", "{n} ecid"],
    },
}
SCRIPTS = [*SOURCE.rglob("*.js"), *KITS.rglob("*.js")]
CALL = re.compile(r"""\b(?:_\(|ngettext\(|pgettext\(\s*"([^"]*)",)\s*(["'])((?:\\.|(?!\2).)*)\2""")


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        page.route("**/words/xx.json", lambda route: route.fulfill(json=MADE_UP))
        yield page


def said(page, call):
    return page.evaluate(f"import('/static/common/gettext.js').then(({{ _, ngettext }}) => {call})")


def test_a_third_language_needs_only_its_catalogue(page, open_prop):
    page.goto(f"{open_prop.url}/console?lang=xx")
    expect(page.get_by_role("tab")).to_have_text(["Live", "Prop", "Tsap", "Scores"])
    expect(page.locator("#controls")).to_have_attribute("aria-label", "Slortnoc")
    expect(page.locator("#language option")).to_have_text(["English", "日本語", "Xish"])
    expect(page.locator("html")).to_have_attribute("lang", "xx")
    assert said(page, "_('Run {number}', { number: '{number}<b>' })") == "{number}<b>. nur"

    dice = "[0, 1, 2, 201, 302].map((n) => ngettext('{n} die', '{n} dice', n, { n }))"
    assert said(page, dice) == ["0 ecid", "eid", "2 eidd", "201 ecid", "302 eidd"]
    page.select_option("#language", "en")
    expect(page.get_by_role("tab")).to_have_text(["Live", "Prop", "Runs", "Scores"])
    assert said(page, dice) == ["0 dice", "1 die", "2 dice", "201 dice", "302 dice"]


def test_an_unknown_language_is_passed_over_and_a_lost_catalogue_is_asked_for_again(page, open_prop):
    page.route("**/words/ja.json", lambda route: route.abort())
    page.goto(f"{open_prop.url}/console?lang=klingon")
    page.select_option("#language", "ja")
    expect(page.locator("#status")).to_have_text("Ready")
    page.unroute("**/words/ja.json")
    expect(page.locator("#status")).to_have_text("待機中")


@pytest.mark.parametrize(
    ("locale", "language", "refusal"),
    [("ja-JP", "ja", "パスワードが違います。"), ("fi", "en", "That is not the password.")],
)
def test_signing_in_is_in_the_browsers_language(browser, guarded_prop, locale, language, refusal):
    with browser.new_page(locale=locale) as page:
        page.goto(f"{guarded_prop.url}/console")
        expect(page.locator("html")).to_have_attribute("lang", language)
        page.fill("#token", "wrong")
        page.get_by_role("button").click()
        expect(page.get_by_role("alert")).to_have_text(refusal)


def test_babel_finds_every_text_in_the_scripts():
    """Its reader of JavaScript is no parser, and a call that it missed would stay English."""
    calls = [call for path in SCRIPTS for call in CALL.findall(path.read_text())]
    texts = {
        (context, text.encode("latin-1", "backslashreplace").decode("unicode_escape"))
        for context, _, text in calls
    }
    assert len(texts) > 400
    assert texts - {(entry.msgctxt or "", entry.msgid) for entry in source_entries().values()} == set()


def test_no_script_hides_the_translator_behind_an_unused_argument():
    scripts = {path: path.read_text() for path in SCRIPTS}
    assert [
        path for path, text in scripts.items() if "import { _" in text and re.search(r"\(_[,)]", text)
    ] == []
