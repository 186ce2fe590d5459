"""A team's language and the words on the room's screen, from the console."""

from playwright.sync_api import expect

from tests.firmware.net.web.console.driver import button, console
from tests.firmware.net.web.serving import served
from tests.firmware.net.web.test_teams import MARKUP, OPEN, state

COUNT_TONES = """window.tones = 0;
const make = AudioContext.prototype.createOscillator;
AudioContext.prototype.createOscillator = function () { tones++; return make.call(this); };"""


def test_the_console_sets_a_teams_language_and_writes_on_the_screen(browser, tmp_path):
    with (
        served(tmp_path, OPEN) as prop,
        console(browser, prop) as page,
        browser.new_page(viewport={"width": 1280, "height": 720}) as screen,
    ):
        screen.add_init_script(COUNT_TONES)
        screen.goto(f"{prop.url}/spectator")
        screen.click("#invitation h2")
        page.click("#plan")
        page.select_option("#next-language", "ja")
        expect(page.locator("#next-pages a").first).to_have_attribute(
            "href", "/manual?level=full&lang=ja&paper=letter"
        )
        page.click("#next-save")
        expect(screen.locator("html")).to_have_attribute("lang", "ja")

        page.fill("#screen-text", MARKUP)
        page.click("#screen-show")
        expect(screen.locator("#message")).to_have_text(MARKUP)
        assert screen.evaluate("tones") == 2

        prop.command("start")
        prop.command("hint")
        hint = page.locator("#hints [lang=ja]")
        hint.click()
        expect(screen.locator("#message")).to_have_text(hint.text_content())
        assert (state(prop)["hints"], state(prop)["message"]) == (1, hint.text_content())
        button(page, "Clear the screen").click()
        expect(screen.locator("#message")).to_be_empty()
