import subprocess
import sys

import pytest

from colocube_engine import book_mark
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.config import parse_config
from colocube_firmware.prop.settings import Reconfigure
from colocube_firmware.puzzle.manual import pages
from tests.firmware.harness import eventually
from tests.firmware.net.web.axe import violations
from tests.firmware.net.web.serving import BROWSER, TOKEN, WITH_TOKEN, served, sign_in
from tests.firmware.puzzle.manual.paper import manual

TOML = '[prop]\nlanguage = "ja"\n[game]\ntime = "9:30"\n[web]\ntoken = "hush-hush"'


@pytest.fixture
def server(tmp_path):
    with served(tmp_path, TOML) as server:
        yield server


def test_the_manual_needs_no_token_and_follows_the_config_and_the_query(server):
    answer = server.get("/manual?lang=&level=&paper=")
    assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
    assert answer.text == manual(TOML, "ja")
    assert server.get("/manual?lang=en&level=taster&paper=Letter").text == manual(
        TOML, "en", "letter", "taster"
    )


@pytest.mark.parametrize("level", ["lookup", "signal"])
def test_a_secret_book_needs_the_token_however_its_manual_is_asked_for(tmp_path, level):
    toml = f'{WITH_TOKEN}[prop]\nlevel = "{level}"\n[book]\nseed = 41'
    with served(tmp_path, toml) as server:
        book = manual(toml, level=level)
        for path in ("/manual", "/manual?level=", f"/manual?level={level.upper()}"):
            assert server.get(path).status == server.request("HEAD", path).status == 401
            answer = server.get(path, token=TOKEN)
            assert answer.text == book
            assert "frame-ancestors 'self'" in answer.headers["Content-Security-Policy"]
        assert server.get(f"/manual?level=full&level={level}").text != book
        assert 'name="token"' in server.get("/manual", headers=BROWSER).text
        assert server.get("/manual", headers=sign_in(server)).text == book
        assert server.get("/manual?level=full").status == 200


def test_with_no_token_the_book_is_as_open_as_the_console(open_prop):
    assert open_prop.get("/manual?level=lookup").text == manual(level="lookup")


def test_the_manual_follows_settings_that_change(guarded_prop):
    def opens_as(toml):
        guarded_prop.rig.command(Reconfigure(parse_config(toml)))
        eventually(lambda: guarded_prop.get("/manual?level=lookup").text == manual(toml, level="lookup"))

    opens_as(f"{WITH_TOKEN}[book]\npublic = true\nseed = 1")
    opens_as(f"{WITH_TOKEN}[book]\npublic = true\nseed = 2")
    guarded_prop.rig.command(Reconfigure(parse_config(WITH_TOKEN)))
    eventually(lambda: guarded_prop.get("/manual?level=lookup").status == 401)


def test_each_edition_is_written_once(server, monkeypatch):
    written = []
    monkeypatch.setattr(
        pages, "manual_html", lambda config, *edition, logo: written.append(edition) or "page"
    )
    for query in ("", "?lang=ja", "?lang=JA&other=1", "?lang=en"):
        assert server.get(f"/manual{query}").text == "page"
    assert written == [("ja", "a4", "full"), ("en", "a4", "full")]


@pytest.mark.parametrize("name", ["lang", "level", "paper"])
def test_an_unknown_choice_is_refused_by_name(server, name):
    answer = server.get(f"/manual?{name}=other")
    assert answer.status == 400
    assert answer.json()["error"].startswith(f'{name}: "other" is not allowed; use "')


def test_the_routes_load_without_jinja2():
    code = "import sys; import colocube_firmware.net.web.server; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.sweep
@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_reads_on_a_phone(server, browser, lang):
    with browser.new_page(viewport={"width": 360, "height": 700}) as page:
        page.goto(f"{server.url}/manual?lang={lang}&level=middle")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(page) == []


def test_a_run_that_outlasts_a_change_of_book_by_hand_is_shown_its_own(tmp_path):
    toml = "[prop]\nlevel = 'lookup'\n[web]\nexpert = true\n[book]\npublic = true\nseed = {}\n"

    def shown(prop):
        texts = [prop.get(path).text for path in ("/manual?level=lookup", "/expert/tables")]
        return [seed for text in texts for seed in (41, 42) if book_mark(seed) in text]

    with served(tmp_path, toml.format(41)) as prop:
        prop.command("start", level="lookup")
    with served(tmp_path, toml.format(42)) as prop:
        assert shown(prop) == [41, 41]
        prop.command("reset")
        assert shown(prop) == [42, 42]
