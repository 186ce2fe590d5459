"""The backup page and the help page, on a phone."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from colocube_firmware.prop.requests import Report
from tests.firmware.net.web.serving import served
from tests.firmware.store.backups import Card, card, members


@contextmanager
def phone(browser, url):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert not errors


def download(page, label):
    with page.expect_download() as saving:
        page.get_by_role("button", name=label, exact=True).click()
    return Path(saving.value.path()).read_bytes()


def restore(page, data):
    page.set_input_files("[type=file]", {"name": "mine.zip", "mimeType": "application/zip", "buffer": data})
    page.get_by_role("button", name="Restore", exact=True).click()


def test_an_owner_backs_up_restores_and_can_go_back(browser, tmp_path):
    with served(tmp_path) as prop, phone(browser, f"{prop.url}/owner#backups") as page:
        main = page.locator("main")
        expect(main).to_contain_text("A backup holds secrets")
        prop.command("solve")
        backup = download(page, "Download a backup")
        prop.command("start")
        restore(page, backup)
        expect(main).to_contain_text("A run is under way")
        prop.command("fail")
        restore(page, backup[:-50])
        expect(main).to_contain_text("cut short")
        restore(page, backup)
        expect(main).to_contain_text("Runs in its history: 1.")
        restore(page, download(page, "Download"))
        expect(main).to_contain_text("Runs in its history: 2.")
        assert len(Card(tmp_path).runs()) == 2


def test_an_owner_who_restores_a_simulators_backup_hears_what_the_prop_has_kept(browser, tmp_path):
    backup = card(tmp_path / "simulator", 'preset = "convention"').backup()
    ours = "[book]\nseed = 7\n[lock]\npin = 22\n[buttons]\nfront = 23\n"
    with served(tmp_path, ours) as prop, phone(browser, f"{prop.url}/owner#backups") as page:
        restore(page, backup)
        for kept in ("own lock wiring was kept", "own wiring was kept", "keeps its own", "keeps it secret"):
            expect(page.locator("main")).to_contain_text(kept)
        page.get_by_role("link", name="Open the game's settings").click()
        expect(page.get_by_label("Anyone may see the book")).not_to_be_checked()
        page.goto(f"{prop.url}/owner")
        expect(page).to_have_url(f"{prop.url}/owner#settings")


def test_the_help_page_follows_faults_and_the_self_test(browser, tmp_path):
    with served(tmp_path) as prop, phone(browser, f"{prop.url}/owner#support") as page:
        main = page.locator("main")
        expect(main).to_contain_text("The prop reports no fault.")
        expect(main).to_contain_text("Model: the virtual board")
        prop.rig.post(Report("power", "The supply is <b>low</b>.", 0))
        expect(main).to_contain_text("E-06 Power supplyThe supply is <b>low</b>.What to do: Use the official")
        page.get_by_role("button", name="Start the self-test").click()
        expect(main).to_contain_text("Step 1 of")
        prop.rig.press("front")
        expect(main).to_contain_text("Step 2 of")
        while prop.rig.snapshot.activity == "selftest" and not prop.rig.snapshot.view["done"]:
            prop.rig.advance(1)
        expect(main).to_contain_text("Something needs fixing.")
        prop.rig.advance(10)
        expect(page.get_by_role("button", name="Start the self-test")).to_be_visible()
        expect(main).to_contain_text("The front button was not pressed")
        assert "faults.txt" in members(download(page, "Download the support file"))
        page.select_option("#language", "ja")
        expect(main).to_contain_text("対処：Raspberry Piの純正電源")
