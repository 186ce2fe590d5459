from playwright.sync_api import expect

from tests.firmware.net.web.owner.first_visit import owner, tap
from tests.firmware.net.web.owner.installed import HOTSPOT, Helper, installed, leave_unclaimed
from tests.firmware.net.web.test_claim import code_on


def lose_the_answer(page, path):
    def deliver_and_hang_up(route):
        route.fetch()
        route.abort()

    page.route(f"**{path}", deliver_and_hang_up, times=1)


def test_a_careless_owner_claims_the_prop_changes_its_wifi_and_updates_it(browser, tmp_path):
    helper, asked = Helper(tmp_path), []
    leave_unclaimed(tmp_path)
    with installed(tmp_path) as prop, owner(browser, prop, "/") as page:
        main = page.locator("main")
        page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
        page.locator("#code").fill("none")
        tap(page, "Next")
        expect(main).to_contain_text("That is not the code")
        page.locator("#code").fill(code_on(prop).lower())
        tap(page, "Next")
        page.get_by_label("your own password").fill("mine-alone ")
        lose_the_answer(page, "/api/claim")
        tap(page, "Claim the prop")
        expect(main).to_contain_text("does not answer")
        page.context.clear_cookies()
        tap(page, "Claim the prop")
        expect(main).to_contain_text("What is the prop for?")

        page.get_by_role("link", name="System").click()
        page.get_by_label("The Wi-Fi's name").fill("<b>Hall")
        page.get_by_label("Its password").fill("wrong-one")
        lose_the_answer(page, "/api/system/wifi")
        tap(page, "Join this Wi-Fi")
        expect(main).to_contain_text("Join “<b>Hall” with this phone too")
        assert helper.take() == {"do": "wifi", "ssid": "<b>Hall", "password": "wrong-one"}
        assert HOTSPOT["password"] in asked[0]
        helper.go_on(state="failed", error="not_joined")
        expect(page.get_by_role("alert")).to_contain_text("could not join")

        release = {"name": "colocube-card.zip", "mimeType": "application/zip", "buffer": b"a release"}
        page.locator("input[type=file]").set_input_files(release)
        tap(page, "Upload the update")
        expect(main).to_contain_text("press either button")
        page.reload()
        expect(main).to_contain_text("press either button")
        prop.rig.press("front")
        assert (helper.take(), helper.upload.read_bytes()) == ({"do": "update"}, b"a release")
        helper.go_on(step="installing")
        expect(main).to_contain_text("Step 2 of 3")
        page.context.set_offline(True)
        expect(main).to_contain_text("comes back by itself")
        helper.tell(version="1.2.0-b", previous="1.1.0-a")
        helper.go_on(state="done")
        page.context.set_offline(False)
        tap(page, "Go back to the earlier version")
        assert helper.take() == {"do": "go_back"}
        assert "Go back to 1.1.0-a?" in asked[-1]
