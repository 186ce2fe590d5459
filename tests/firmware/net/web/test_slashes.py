from urllib.request import urlopen

from tests.firmware.net.web.serving import served


def test_every_page_opens_with_a_slash_at_the_end_and_keeps_its_query(tmp_path):
    with served(tmp_path, 'preset = "convention"') as prop:
        for path in ("/expert", "/spectator", "/manual", "/console", "/owner"):
            with urlopen(f"{prop.url}{path}/?lang=ja&level=lookup") as answer:
                assert (answer.status, answer.url) == (200, f"{prop.url}{path}?lang=ja&level=lookup")
        assert prop.get("/nothing/").status == 404


def test_a_slash_is_no_way_round_the_token(guarded_prop):
    answer = guarded_prop.get("/manual/?level=lookup")
    assert (answer.status, answer.headers["Location"]) == (308, "/manual?level=lookup")
