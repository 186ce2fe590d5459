import json
from urllib.parse import urlencode

import pytest

from colocube_engine import CUBES, Color, judge, lookup_book, named_cube, signal_book
from colocube_engine.message import within_reach
from colocube_firmware.config import parse_config
from colocube_firmware.net.web.expert.lessons import lessons
from colocube_firmware.prop.settings import Reconfigure
from tests.firmware.harness import best_move, eventually
from tests.firmware.net.web.serving import served

TABLE = 'preset = "convention"\n[web]\ntoken = "hush-hush"'


@pytest.fixture
def server(tmp_path):
    with served(tmp_path, TABLE) as server:
        yield server


def check(server, **typed):
    return server.get(f"/expert/check/uncolored?{urlencode(typed)}")


@pytest.mark.parametrize(("on", "off"), [("expert", "spectator"), ("spectator", "expert")])
def test_each_page_is_off_until_its_own_key_is_set(tmp_path, on, off):
    with served(tmp_path, f'[web]\ntoken = "hush-hush"\n{on} = true') as server:
        assert server.get(f"/{on}").status == 200
        for path in ("", "/tables", "/check/uncolored", "/live"):
            answer = server.get(f"/{off}{path}")
            assert answer.status == 404
            assert f"“Open the {off}" in answer.json()["error"]


def test_the_worksheet_answers_as_the_engine_does(server):
    for index, opponent in enumerate(CUBES):
        player, pile = CUBES[index * 37 % 80], (None, *Color)[index % 9]
        answer = check(server, opponent=opponent, player=player, pile=pile.letter if pile else "").json()
        verdict = judge(player, opponent, pile)
        assert answer["verdict"]["winner"] == verdict.winner
        for side, value in (("player", verdict.player_value), ("opponent", verdict.opponent_value)):
            first, second, product = (answer[side][name] for name in ("first", "second", "product"))
            assert (first["wrapped"] - first["theirs"] + first["mine"]) % 8 == 0
            assert (second["wrapped"] - second["theirs"] + second["mine"]) % 10 == 0
            assert (product % 10 or 10) == answer[side]["value"] == value
        named = {named_cube(opponent, **press) for press in answer["presses"]}
        assert named == {player} & within_reach(opponent)


def test_cubes_may_be_typed_in_any_case_and_width(server):
    plain = check(server, opponent="B5", player="K10", pile="R").json()
    assert check(server, opponent=" b 5", player="ｋ１０\u3000", pile="ｒ").json() == plain
    assert plain["verdict"]["discard"] == "red"


@pytest.mark.parametrize(
    ("name", "text"), [("opponent", ""), ("opponent", "B11"), ("player", "B" * 2000), ("pile", "RG")]
)
def test_a_mistake_names_its_field(server, name, text):
    answer = check(server, **{"opponent": "B5", "player": "M7", name: text})
    assert answer.status == 400
    assert answer.json()["error"].startswith(f"{name}: ")
    assert len(answer.text) < 200


def test_nothing_it_is_sent_changes_with_the_live_game(server, tmp_path):
    def everything(server):
        paths = ("/expert", "/expert/tables", "/expert/check/uncolored?opponent=B5&player=M7")
        return [server.get(path).text for path in paths]

    with served(tmp_path / "other", TABLE) as unplayed:
        before = everything(unplayed)
    server.command("start")
    while server.rig.snapshot.status == "running":
        assert everything(server) == before
        best_move(server.rig)
    assert everything(server) == before


def tables_of(seed, public):
    book = f"[book]\nseed = {seed}\npublic = {json.dumps(public)}"
    return lessons(parse_config(f'[prop]\nlevels = true\noffer = ["lookup", "signal"]\n{book}'))


def book_facts(told, level):
    return told["lessons"][level][level]["script"]["facts"]


def test_the_tables_are_the_same_whatever_the_secret_book():
    assert tables_of(0, public=False) == tables_of(918273645, public=False)
    assert book_facts(tables_of(0, public=False), "lookup")["book"] is None


def test_a_public_book_is_sent_and_taught_without_its_seed():
    told = tables_of(918273645, public=True)
    assert "918273645" not in json.dumps(told)
    lookup, signal = (book_facts(told, level) for level in ("lookup", "signal"))
    for cube in CUBES:
        assert tuple(lookup["book"]["entries"][str(cube)].values()) == lookup_book(918273645)[cube]
        assert signal["book"]["entries"][str(cube)] == str(signal_book(918273645)[cube])
    for facts in (lookup, signal):
        assert facts["entries"].items() <= facts["book"]["entries"].items()


def test_the_tables_follow_settings_that_change(server):
    assert server.get("/expert/tables").json()["public"]
    server.rig.command(Reconfigure(parse_config(f"{TABLE}\n[book]\npublic = false")))
    eventually(lambda: server.get("/expert/tables").json()["public"] is False)
