"""What the theme shows, and keeps back, on the routes that need no token."""

import asyncio

import aiohttp
import pytest

from colocube_firmware.net.web import server
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, served
from tests.firmware.puzzle.manual.paper import theme

CODE = "FJPU"
OPEN_PAGES = "expert = true\nspectator = true\n"
THEMED = (
    BOTH_TOKENS
    + OPEN_PAGES
    + theme(title="Core", story="One\nTwo", success="Up", failure="Down", accent="#2fe0b0", reveal=CODE)
)


def test_the_theme_needs_no_token_and_follows_the_settings(tmp_path):
    with served(tmp_path, THEMED) as prop:
        texts = {"title": "Core", "story": "One\nTwo", "success": None, "failure": None}
        assert prop.get("/theme").json() == {**texts, "accent": "#2fe0b0", "logo": None}
        assert prop.get("/theme/logo.png").status == 404
        assert "Core" in prop.get("/manual/cards").text
        prop.request("PATCH", "/api/settings", {"theme": {"title": "Lamp"}}, token=OWNER)
        assert prop.get("/theme").json()["title"] == "Lamp"
        assert "Lamp" in prop.get("/manual/cards").text


def test_an_ending_is_told_only_once_the_run_has_ended_that_way(tmp_path):
    with served(tmp_path, THEMED) as prop:
        for command, told in (("start", []), ("fail", ["Down"]), ("solve", ["Up"]), ("reset", [])):
            prop.command(command)
            assert [text for text in prop.get("/theme").json().values() if text in ("Up", "Down")] == told


@pytest.mark.parametrize("public", [False, True])
def test_cards_are_as_secret_as_the_book_and_the_sheet_is_always(tmp_path, public):
    with served(tmp_path, f"{THEMED}[book]\npublic = {str(public).lower()}") as prop:
        for level in ("lookup", "Signal", "full"):
            for slash in ("", "/"):
                cards, sheet = (f"/manual/{name}{slash}?level={level}" for name in ("cards", "sheet"))
                assert ("<article" in prop.get(cards).text) == (not slash and (public or level == "full"))
                assert "<table" not in prop.get(sheet).text
            assert "<article" in prop.get(f"/manual/cards?level={level}", token=TOKEN).text
            assert CODE in prop.get(f"/manual/sheet?level={level}", token=TOKEN).text
        assert f"{prop.url}/expert" in prop.get("/manual/sign", token=TOKEN).text


@pytest.mark.parametrize("sim", [False, True])
def test_no_open_route_has_the_code_while_the_display_shows_it(tmp_path, monkeypatch, sim):
    apps, application = [], server._application
    monkeypatch.setattr(server, "_application", lambda *given: apps.append(application(*given)) or apps[-1])

    async def answers(url, paths):
        found = {}
        async with aiohttp.ClientSession(url) as session:
            for path in paths:
                try:
                    async with session.ws_connect(path) as feed:
                        found[path] = await feed.receive_str()
                except aiohttp.WSServerHandshakeError:
                    async with session.get(path) as answer:
                        found[path] = (await answer.read()).decode(errors="replace")
        return found

    def everything(prop):
        paths = {route.resource.canonical for route in apps[-1].router.routes()}
        paths |= {
            f"{path}?level={level}" for path in paths if "manual" in path for level in ("lookup", "signal")
        }
        return asyncio.run(answers(prop.url, sorted(paths)))

    with served(tmp_path, THEMED + "[book]\npublic = true", sim=sim) as prop:
        prop.command("start")
        prop.command("solve")
        prop.rig.advance(10)
        assert prop.rig.display() == CODE
        segments = str(list(prop.rig.snapshot.frame.secret.segments)).replace(" ", "")
        found = everything(prop)
    assert '"solved"' in found["/spectator/live"]
    assert "Core" in found["/manual/cards?level=lookup"]
    assert [path for path, text in found.items() if CODE in text or segments in text.replace(" ", "")] == []
