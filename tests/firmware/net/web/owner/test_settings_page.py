import re
import socket
from contextlib import closing

import pytest
from playwright.sync_api import expect

from colocube_firmware.config import load_config
from colocube_firmware.config.form import PAGES
from colocube_firmware.service.bad_config import repair_pages
from tests.firmware.harness import Sim, eventually
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, Served, served
from tests.patience import PATIENCE
from tests.ports import free_port

PHONE = {"width": 390, "height": 844}
FILE = f'# Room 2\n[game]\ntime = "10:00"  # short\n\n{BOTH_TOKENS}'


@pytest.fixture
def page(browser):
    with closing(browser.new_context(viewport=PHONE)) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


def sign_in(page, url):
    page.goto(url)
    page.get_by_label("Owner's password").fill(OWNER)
    page.get_by_role("button", name="Sign in").click()


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def lose_the_next_answer(page):
    """The request reaches the prop."""
    page.route("**/api/settings", lambda route: (route.fetch(), route.abort()), times=1)


def field(page, key):
    return page.locator(f'[data-key="{key}"]')


def test_an_owner_changes_errs_is_overtaken_confirms_and_undoes(page, tmp_path):
    file = tmp_path / "config.toml"
    with served(tmp_path, FILE) as prop:
        sign_in(page, f"{prop.url}/owner#settings/game")
        time = field(page, "game.time")
        time.get_by_label("Time limit").fill("soon")
        tap(page, "Save")
        expect(time).to_contain_text("use a time from 00:01 to 99:59")
        page.select_option("#language", "ja")
        tap(page, "保存")
        expect(time).to_contain_text("00:01〜99:59 の時間")
        page.select_option("#language", "en")

        time.get_by_label("Time limit").fill("20m")
        field(page, "game.strikes").get_by_role("combobox").select_option("Off")
        file.write_text(by_hand := FILE.replace("10:00", "12:00"))
        tap(page, "Save")
        expect(time).to_contain_text("changed elsewhere")
        assert file.read_text() == by_hand
        page.get_by_role("button", name="Save").evaluate("save => { save.click(); save.click(); }")
        eventually(lambda: prop.rig.snapshot.config.game.strikes is None)
        tap(page, "Undo the last change")
        expect(page.get_by_text("is undone")).to_be_visible()
        assert file.read_text() == by_hand

        page.goto(f"{prop.url}/owner#settings/access")
        field(page, "web.owner_token").get_by_role("button", name="Replace").click()
        page.keyboard.type("a-new-password\n")
        expect(page.get_by_role("dialog")).to_contain_text("Write the new password down")
        tap(page, "Go ahead")
        expect(page.get_by_text("Saved, and in force.")).to_be_visible()
        assert load_config(file).web.owner_token == "a-new-password"

        for name in PAGES:
            page.goto(f"{prop.url}/owner#settings/{name}")
            if name == "room":
                page.get_by_label("Start from a recipe").select_option("Node-Redscape")
                page.locator('[data-add="webhooks"]').click()
            expect(page.locator(".field").first).to_be_visible()
            page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
            if name == "room":
                assert violations(page) == []


def test_a_second_recipe_takes_the_place_of_the_first_and_keeps_what_was_typed(page, tmp_path):
    with served(tmp_path, FILE) as prop:
        sign_in(page, f"{prop.url}/owner#settings/room")
        recipe = page.get_by_label("Start from a recipe")
        recipe.select_option("Home Assistant")
        field(page, "mqtt.host").locator("input").fill("127.0.0.1")
        recipe.select_option("Houdini MC")
        page.get_by_role("link", name="All settings").click()
        page.get_by_role("link", name="Room software").click()
        expect(page.get_by_text("in place of 192.168.1.20")).to_be_visible()
        recipe.select_option("COGS")
        tap(page, "Save")
        expect(page.get_by_text("Saved, and in force.")).to_be_visible()
        config = prop.rig.snapshot.config
        assert (config.mqtt.host, config.mqtt.home_assistant, config.webhooks) == ("127.0.0.1", False, ())
        assert [rule.topic for rule in config.mqtt.send] == ["cube/result"]


def test_a_broken_config_is_put_right_on_a_phone_and_the_prop_starts(page, tmp_path):
    port = free_port()
    with Sim(tmp_path, FILE, port=port):
        eventually((tmp_path / "state/config-last-good.toml").exists)
    broken = FILE.replace('"10:00"', "15") + 'tokne = "old-secret"\n'
    with Sim(tmp_path, broken, "--wait-for-config", port=port, patient=True) as sim:
        page.goto(f"{sim.url}/console")
        sign_in(page, sim.url + page.get_by_role("link").get_attribute("href"))
        expect(page.locator(".card strong")).to_have_text(["game.time", "web.tokne"])
        assert violations(page) == []
        assert not any(secret in page.content() for secret in (OWNER, TOKEN, "old-secret"))
        tap(page, "Go back to the settings that last worked")
        page.get_by_role("link", name="Room software").click()
        assert (tmp_path / "config.toml").read_text() == FILE
        assert (tmp_path / "state/config-broken.toml").read_text() == broken

        # The same process has the room behind its Test buttons.
        page.get_by_label("Start from a recipe").select_option("Houdini MC")
        with socket.create_server(("127.0.0.1", 0)) as houdini:
            page.get_by_label("Address to call").fill(f"http://127.0.0.1:{houdini.getsockname()[1]}/{{type}}")
            page.locator('[data-test="webhooks"]').click()
            expect(page.get_by_role("dialog")).to_contain_text("really calls")
            tap(page, "Go ahead")
            houdini.settimeout(PATIENCE)
            with houdini.accept()[0] as call:
                assert call.recv(4096).startswith(b"GET /solved ")
                call.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            expect(page.get_by_text("took the call")).to_be_visible()
            tap(page, "Save")
            expect(page.get_by_text("Saved, and in force.")).to_be_visible()
        assert load_config(tmp_path / "config.toml").webhooks[0].events == ("solved", "failed", "strike")


def test_the_last_good_file_is_for_the_owner_alone_and_without_it_there_are_no_pages(tmp_path, capsys):
    (file := tmp_path / "config.toml").write_text("[web\n")
    prop = Served(None, f"http://127.0.0.1:{free_port()}", [])
    with repair_pages(file, tmp_path, False, prop.port), pytest.raises(ConnectionRefusedError):
        prop.get("/owner")
    (tmp_path / "config-last-good.toml").write_text(FILE)
    with repair_pages(file, tmp_path, False, prop.port):
        eventually(lambda: "console is at" in capsys.readouterr().err)
        tries = [prop.post("/api/settings/last-good", token=token).status for token in (None, TOKEN, OWNER)]
        assert (tries, prop.get("/api/state", token=TOKEN).status) == ([401, 403, 200], 503)
    assert (file.read_text(), (tmp_path / "config-broken.toml").read_text()) == (FILE, "[web\n")


@pytest.mark.sweep
def test_an_owner_composes_a_bomb_and_its_offer_though_the_answer_is_lost(page, tmp_path):
    offer = '[prop]\nlevel = "lookup"\nlevels = true\noffer = ["bomb", "echo"]\n'
    with served(tmp_path, FILE + offer) as prop:
        sign_in(page, f"{prop.url}/owner#settings/game")
        expect(page.locator(".field").first).to_have_attribute("data-key", "lookup.time")
        odds, modules = page.locator(".odds:visible"), field(page, "bomb.modules")
        expect(odds).to_contain_text("typically in 16:")
        page.get_by_role("button", name="Remove Decolored").dblclick()
        expect(modules.locator("li span")).to_have_text(["1. Varicolored", "2. Uncolored Cube"])
        tap(page, "Remove Uncolored Cube")
        expect(page.get_by_role("button", name="Remove Varicolored")).to_be_disabled()
        modules.get_by_role("combobox").select_option("Echo")
        modules.get_by_role("button", name="Move Echo up").click()
        expect(odds).to_contain_text(re.compile("typically in 0?[34]:"))
        assert violations(page) == []

        page.evaluate("location.hash = 'settings/prop.offer'")
        expect(field(page, "prop.offer").locator("option", has_text="Bomb")).to_have_count(0)
        tap(page, "Move Bomb down")
        lose_the_next_answer(page)
        tap(page, "Save")
        expect(page.get_by_text("Saved, and in force.")).to_be_visible()
        config = prop.rig.snapshot.config
        assert (config.bomb.modules, config.prop.offer) == (("echo", "varicolored"), ("echo", "bomb"))

        page.evaluate("location.hash = 'theme'")
        page.fill("[name=title]", "My own")
        page.fill("[name=reveal]", "4721")
        expect(page.get_by_role("link", name="The manual")).to_be_hidden()
        held = []
        page.route("**/api/settings", lambda route: held.append(route), times=1)
        tap(page, "Save your changes, to print them")
        expect(page.get_by_text("Waiting for the prop…")).to_be_visible()
        late = held[0].request.post_data_json
        held[0].abort()
        expect(page.locator(".saving")).to_contain_text("may have been made")
        prop.request("PATCH", "/api/settings", late, token=OWNER)
        expect(page.get_by_role("link", name="The manual")).to_be_visible()
        expect(page.locator("[name=reveal]")).to_have_value("4721")
        tap(page, "The Wizard's Lock")  # Playwright says no to the question
        expect(page.locator("[name=title]")).to_have_value("My own")


def test_staff_are_turned_away_and_the_owner_removes_a_hook_follows_a_key_and_signs_out(page, tmp_path):
    hooks = "".join(f'[[webhooks]]\nurl = "http://me:pw@127.0.0.1:{port}/secret"\n' for port in (7, 8, 9))
    with served(tmp_path, FILE + hooks) as prop:
        page.goto(f"{prop.url}/owner#settings/room")
        page.get_by_label("Owner's password").fill(TOKEN)
        tap(page, "Sign in")
        expect(page.get_by_text("You gave the game master's password.")).to_be_visible()
        page.get_by_label("Owner's password").fill(OWNER)
        tap(page, "Sign in")

        entries = page.locator(".entry > summary")
        expect(entries).to_contain_text(["· 127.0.0.1:7 ·", "· 127.0.0.1:8 ·", "· 127.0.0.1:9 ·"])
        for entry in entries.all():
            entry.click()
        page.get_by_role("button", name="Remove this one").first.dblclick()
        expect(entries).to_contain_text([":8", ":9"])
        tap(page, "Discard")

        page.evaluate("location.hash = 'support'")
        tap(page, "Start the self-test")
        link = page.locator('a[href="/owner#settings/cube.chain"]')
        expect(link).to_contain_text("›")
        page.goto(prop.url + link.get_attribute("href"))
        expect(field(page, "cube.chain")).to_be_in_viewport()

        tap(page, "Sign out")
        expect(page.get_by_label("Owner's password")).to_be_visible()
        expect(page.get_by_text("You gave the game master's password.")).to_be_hidden()
