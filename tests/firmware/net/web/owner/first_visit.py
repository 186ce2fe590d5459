"""An owner on the first visit's page, who sees the screen and the cube's LEDs and nothing else."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from colocube_hardware.layout import FACES
from tests.firmware.harness import eventually
from tests.firmware.net.web.console.driver import PHONE
from tests.firmware.prop.builder import matching

# A colour's strong channels, as the eye takes them from the screen.
READ_PICTURES = """pictures => pictures.map(picture => [...picture.children].flatMap(
    led => getComputedStyle(led).fill.match(/\\d+/g).map(level => Number(level > 200))))"""


@contextmanager
def owner(browser, prop, path="/owner", **settings):
    """An error in the page's scripts fails the test."""
    with closing(browser.new_context(viewport=PHONE, **settings)) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(prop.url + path)
        yield page
        assert not errors


def tap(page, name):
    page.locator("main").get_by_role("button", name=name).click()


def tap_picture(page, place):
    button = page.locator(".pictures button").nth(place).element_handle()
    button.click()
    button.wait_for_element_state("hidden")


def tap_what_matches(page, prop):
    """False once there is nothing more to choose."""
    expect(page.locator(".pictures")).to_be_visible()
    if not (offered := page.locator(".pictures button svg").evaluate_all(READ_PICTURES)):
        return False
    prop.rig.advance(1.1)
    told = "".join(page.locator(".question b").all_inner_texts())
    face = next((face for face in FACES if face in told), None)
    tap_picture(page, matching(prop.rig.board, face, map(bytes, offered)))
    return True


def pass_the_selftest(page, prop):
    rig = prop.rig
    for half in ("front", "back"):
        eventually(lambda half=half: rig.advance(0.5) or rig.snapshot.view["step"] == f"{half} button")
        expect(page.locator("main")).to_contain_text(f"Press the {half} button")
        rig.press(half)
    expect(page.locator("main")).to_contain_text("Every part answered.")
    rig.advance(10)
