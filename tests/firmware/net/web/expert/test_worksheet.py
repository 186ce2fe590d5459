from urllib.parse import urlencode

import pytest

from colocube_engine import CUBES, Color, judge, named_cube
from colocube_engine.message import within_reach
from tests.firmware.harness import best_move
from tests.firmware.net.web.serving import served

TABLE = 'preset = "convention"\n[web]\ntoken = "hush-hush"'


@pytest.fixture
def server(tmp_path):
    with served(tmp_path, TABLE) as server:
        yield server


def check(server, **typed):
    return server.get(f"/expert/round?{urlencode(typed)}")


@pytest.mark.parametrize(("on", "off"), [("expert", "spectator"), ("spectator", "expert")])
def test_each_page_is_off_until_its_own_key_is_set(tmp_path, on, off):
    with served(tmp_path, f'[web]\ntoken = "hush-hush"\n{on} = true') as server:
        assert server.get(f"/{on}").status == 200
        for path in ("", "/tables", "/round", "/live"):
            answer = server.get(f"/{off}{path}")
            assert answer.status == 404
            assert f"web.{off} = true" in answer.json()["error"]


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
        paths = ("/expert", "/expert/tables", "/expert/round?opponent=B5&player=M7")
        return [server.get(path).text for path in paths]

    with served(tmp_path / "other", TABLE) as unplayed:
        before = everything(unplayed)
    server.command("start")
    while server.rig.snapshot.status == "running":
        assert everything(server) == before
        best_move(server.rig)
    assert everything(server) == before
