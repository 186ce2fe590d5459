"""An owner themes the prop on a phone, and the other pages follow."""

import pytest
from playwright.sync_api import expect

from colocube_firmware.common.words import LANGUAGES
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.owner.test_backups_page import phone
from tests.firmware.net.web.serving import served
from tests.firmware.net.web.test_theme import OPEN_PAGES
from tests.firmware.puzzle.manual.paper import longest_theme, theme
from tests.firmware.store.test_logo import HEIC, picture
from tests.sweeps import sampled

MARKUP = "<img src=x onerror=alert(1)>"


def save(page, label="Save"):
    page.get_by_role("button", name=label, exact=True).first.click()
    expect(page.locator(".saving .good")).to_be_visible()


@pytest.mark.sweep
def test_an_owner_starts_from_a_story_and_makes_it_their_own(browser, tmp_path):
    with served(tmp_path) as prop, phone(browser, f"{prop.url}/owner#theme") as page:
        page.get_by_role("button", name="The Wizard's Lock").click()
        page.fill("[name=title]", MARKUP)
        expect(page.locator(".screen h3")).to_have_text(MARKUP)
        assert prop.get("/theme").json()["title"] is None

        page.fill("[name=failure]", "Too long. " * 900)
        expect(page.locator("[name=failure]")).to_have_attribute("aria-invalid", "true")
        page.fill("[name=failure]", "Pasted\twith a tab")
        page.fill("[name=reveal]", "OPEN")
        page.get_by_role("button", name="Save", exact=True).first.click()
        expect(page.locator(".saving")).to_contain_text("Nothing was saved")
        expect(page.locator("[name=reveal]")).to_be_focused()
        expect(page.locator("[name=reveal] + .problem")).to_contain_text("letters of A C E F H J L P U")
        page.fill("[name=reveal]", "０４７２")
        story = page.input_value("[name=story]")
        page.fill("[name=story]", "The code is 0472.")
        expect(page.locator("main")).to_contain_text("Your text holds this code")
        page.fill("[name=story]", story)
        page.fill("[name=success]", "")
        page.select_option("#language", "ja")
        save(page, "保存")
        saved = prop.rig.snapshot.config.theme
        assert (saved.title, saved.reveal, saved.success, saved.idle_look) == (MARKUP, "0472", None, "stars")

        for data, said in [
            (picture()[:-30], "途中で切れています"),
            (HEIC, "JPEG か PNG"),
            (picture("BMP"), "ロゴを保存しました"),  # which only the browser can decode
        ]:
            page.set_input_files("#logo", {"name": "logo.png", "mimeType": "image/png", "buffer": data})
            expect(page.locator("main")).to_contain_text(said)
        expect(page.locator(".screen img")).to_have_js_property("naturalWidth", 40)
        page.select_option("[name=level]", "signal")
        for link in page.locator(".theme a").all():
            assert "&lt;img src=x" in prop.get(link.get_attribute("href")).text
        assert violations(page, iframes=False) == []


def test_an_edit_by_hand_is_replaced_only_if_the_owner_agrees(browser, tmp_path):
    with served(tmp_path) as prop, phone(browser, f"{prop.url}/owner#theme") as page:
        page.fill("[name=title]", "From the page")
        (tmp_path / "config.toml").write_text(theme(title="By hand"))
        page.evaluate("() => { window.confirm = (question) => ((window.asked = question), window.agrees) }")
        page.get_by_role("button", name="Save", exact=True).first.click()
        expect(page.locator(".saving")).to_contain_text("Nothing was saved")
        assert "edited by hand" in page.evaluate("asked")
        assert "By hand" in (tmp_path / "config.toml").read_text()
        page.evaluate("window.agrees = true")
        save(page)
        assert prop.rig.snapshot.config.theme.title == "From the page"


@sampled("language", LANGUAGES)
def test_each_starter_can_be_saved(browser, tmp_path, language):
    with (
        served(tmp_path) as prop,
        phone(browser, f"{prop.url}/static/common/login.html?lang={language}") as page,
    ):
        expect(page.locator("html")).to_have_attribute("lang", language)
        starters = page.evaluate("import('/static/owner/theme/starters.js').then((all) => all.starters())")
        assert len(starters) == 3
        for starter in starters:
            assert prop.request("PATCH", "/api/settings", {"theme": starter}).status == 200


def test_every_page_shows_the_owners_words_as_text_and_follows_a_change(browser, tmp_path):
    texts = {name: f"{name} {MARKUP}" for name in ("title", "story", "success", "failure")}
    toml = f"[web]\n{OPEN_PAGES}" + theme(**texts, accent="#000000")
    with served(tmp_path, toml) as prop, browser.new_context() as context:
        pages = [context.new_page() for _ in range(3)]

        def all_show(*names):
            for page in pages:
                for name in names:
                    expect(page.get_by_text(texts[name]).first).to_be_visible()
                assert not page.locator("img[src=x]").count()

        for page, path in zip(pages, ("spectator", "expert", "console"), strict=True):
            page.goto(f"{prop.url}/{path}")
        all_show("title", "story")
        accent = "getComputedStyle(document.body).getPropertyValue('--accent')"
        assert {page.evaluate(accent) for page in pages} == {prop.get("/theme").json()["accent"]}
        prop.command("start")
        prop.command("fail")
        all_show("failure")
        prop.command("solve")
        texts["success"] = "The lights are on."
        prop.request("PATCH", "/api/settings", {"theme": {"success": texts["success"]}})
        all_show("success")


def test_the_longest_theme_fits_the_tv(browser, tmp_path):
    toml = f"[web]\n{OPEN_PAGES}" + longest_theme("国")
    with served(tmp_path, toml) as prop, browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto(f"{prop.url}/spectator")
        expect(page.locator(".theme-story")).to_be_visible()
        for name, side in {"#lobby": "Height", "#title": "Width"}.items():
            assert page.eval_on_selector(name, f"(node) => node.scroll{side} <= node.client{side}")
