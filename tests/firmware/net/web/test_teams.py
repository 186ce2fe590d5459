"""Each team's own game: its language, and the words on the room's screen."""

import json

import aiohttp
import pytest

from colocube_firmware.config import parse_config
from colocube_firmware.model.command_text import read_command, read_short_command
from colocube_firmware.model.commands import Say
from colocube_firmware.model.levels import LEVELS, section_of
from colocube_firmware.puzzle.manual import pages
from tests.firmware.harness import best_move, eventually
from tests.firmware.net.web.console.driver import history
from tests.firmware.net.web.serving import served
from tests.sweeps import sampled

MARKUP = '<img src=x onerror="alert(1)"> {team} 100%'
OPEN = "[web]\nexpert = true\nspectator = true\n"
SECRET = OPEN + '[prop]\nlevel = "lookup"\n[book]\nseed = 41\npublic = false\n'


def state(prop):
    return prop.get("/api/state").json()


async def first_message(prop, path, **headers):
    async with aiohttp.ClientSession(headers=headers) as session, session.ws_connect(prop.url + path) as feed:
        return await feed.receive_json()


def test_the_language_and_the_message_outlast_a_power_cut_and_end_with_their_team(tmp_path):
    with served(tmp_path) as prop:
        assert prop.command("set_next", language="JA")["language"] == "ja"
    with served(tmp_path) as prop:
        prop.command("say", text=" Welcome,\nAnn ")
        assert prop.command("start")["next"] is None
    with served(tmp_path) as prop:
        assert (state(prop)["language"], state(prop)["message"]) == ("ja", "Welcome, Ann")
        assert prop.command("fail")["message"] is None
        assert prop.command("say", text="Well played")["message"] == "Well played"
        after = prop.command("reset")
        assert (after["language"], after["message"]) == ("en", None)
        eventually(lambda: history(prop.rig).run(1)[0]["language"] == "ja")
        prop.command("set_next", language="ja")
        assert prop.command("start", language="en")["language"] == "en"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("say", {"text": "x" * 201}),
        ("say", {"text": "a\x00"}),
        ("say", {"text": ["a"]}),
        ("say", {"text": "a", "secret": True}),
        ("set_next", {"language": "tlh"}),
    ],
)
def test_what_does_not_fit_is_refused_with_a_reason(open_prop, name, arguments):
    open_prop.command("say", text="x" * 200)
    answer = open_prop.post(f"/api/commands/{name}", arguments)
    assert (answer.status, answer.json()["reason"], state(open_prop)["message"]) == (
        400,
        "bad_input",
        "x" * 200,
    )


def test_room_software_says_it_in_its_own_spelling():
    assert read_command(json.dumps({"command": "say", "text": MARKUP})) == Say(MARKUP)
    assert read_short_command("say:Look up: 10:30") == Say("Look up: 10:30")
    assert read_short_command("say:_") == read_command("say") == Say("")


async def test_a_shown_hint_counts_once_and_a_secret_one_is_not_in_the_state(tmp_path):
    with served(tmp_path, SECRET) as prop:
        prop.command("start", language="ja")
        assert prop.post("/api/console/hints/1/show", {}).status == 409
        for _ in range(3):
            prop.command("hint")
        for _ in range(2):
            assert prop.post("/api/console/hints/3/show", {}).status == 200
        coach = (await first_message(prop, "/api/console?lang=en"))["coach"]
        screen = await first_message(prop, "/spectator/live?lang=en")
        assert (coach["says"]["why"].isascii(), coach["hints"][2].isascii()) == (True, False)
        assert (screen["language"], screen["said"]["text"]) == ("ja", coach["hints"][2])
        assert (state(prop)["hints"], state(prop)["message"]) == (3, None)
    with served(tmp_path, SECRET) as prop:
        assert (state(prop)["message"], prop.rig.snapshot.message.text) == (None, coach["hints"][2])


def test_a_shown_hint_goes_when_the_game_moves_on_and_the_game_masters_words_stay(tmp_path):
    with served(tmp_path, SECRET) as prop:
        prop.command("start")
        prop.command("hint")
        assert prop.post("/api/console/hints/1/show", {}).status == 200
        prop.command("add_time", seconds=60)
        assert prop.rig.snapshot.message
    with served(tmp_path, SECRET) as prop:
        prop.command("resume")
        assert prop.rig.snapshot.message
        best_move(prop.rig)
        assert (prop.rig.snapshot.message, state(prop)["player_wins"]) == (None, 1)
        prop.command("say", text="Look under the rug.")
        best_move(prop.rig)
        assert (state(prop)["message"], state(prop)["player_wins"]) == ("Look under the rug.", 2)


def test_a_tv_whose_page_is_off_asks_again_by_itself(tmp_path):
    with served(tmp_path) as prop:
        answer = prop.get("/spectator", headers={"Accept": "text/html"})
        assert (answer.status, answer.headers["Refresh"]) == (404, "10")


@pytest.mark.parametrize(
    ("configured", "accepts", "query", "expert", "screen"),
    [
        ("en", "tlh, ja-JP;q=0.9, en;q=0.8", "", "ja", "ja"),
        ("en", "ja", "?lang=en", "en", "en"),
        ("ja", "tlh", "?lang=tlh", "ja", "ja"),
        ("ja", "en-US", "", "en", "ja"),
    ],
)
async def test_an_open_page_starts_in_its_readers_language(
    tmp_path, configured, accepts, query, expert, screen
):
    headers = {"Accept-Language": accepts}
    with served(tmp_path, f'{OPEN}[prop]\nlanguage = "{configured}"') as prop:
        assert prop.get(f"/expert/tables{query}", headers=headers).json()["language"] == expert
        assert (await first_message(prop, f"/spectator/live{query}", **headers))["language"] == screen
        assert query or f'<html lang="{expert}"' in prop.get("/manual", headers=headers).text


@sampled("level", LEVELS)
def test_printed_pages_give_neither_the_time_nor_the_endings(level):
    def printed(time, ending):
        section = section_of(level)
        config = parse_config(
            f'[prop]\nlevel = "{level}"\n[{section}]\ntime = "{time}"\n'
            f'[theme]\nstory = "Once."\nsuccess = "{ending}"\nfailure = "{ending}"'
        )
        writers = (pages.manual_html, pages.cards_html, pages.sheet_html)
        return [
            *(write(config, "en", "a4", level) for write in writers),
            pages.sign_html(config, "en", "a4", None, None),
        ]

    assert printed("12:34", "The key is in the vase.") == printed("56:07", "It is over.")
