from collections import Counter

from colocube_firmware.config import load_config
from colocube_firmware.net.web.claim.code import TRIES_TOGETHER, TRIES_WITH_NEWCOMERS, Code
from tests.firmware.harness import eventually, hold_both
from tests.firmware.net.web.owner.installed import installed, leave_unclaimed
from tests.firmware.net.web.serving import BOTH_TOKENS, BROWSER, OWNER, TOKEN, cookie_from

CONVENTION = 'preset = "convention"\n' + BOTH_TOKENS


def code_on(prop):
    eventually(lambda: prop.rig.snapshot.activity == "unclaimed")
    prop.rig.advance(0.1)
    return prop.rig.display()


def guess(prop, code, source="127.0.0.1"):
    return prop.post("/api/claim", {"code": code}, source=source)


def test_an_unclaimed_prop_gives_nothing_away_and_its_code_is_only_on_the_display(tmp_path):
    leave_unclaimed(tmp_path)
    with installed(tmp_path, CONVENTION) as prop:
        code = code_on(prop)
        assert len(code) == 4
        for path in ("/", "/owner", "/console", "/manual", "/expert", "/spectator", "/nothing"):
            assert "Make this prop yours" in prop.get(path, headers=BROWSER).text
        for path in ("/manual", "/expert", "/spectator", "/api/scoreboard", "/api/state", "/api/system"):
            assert prop.get(path).status in (401, 403), path
            assert prop.get(path, token="wrong").status == 401, path
        assert prop.post("/api/login", {"token": OWNER}).status == 403
        assert prop.post("/api/claim", {"pass": "", "owner_token": "a-strangers"}).status == 403
        assert "Other names" in prop.get("/", headers=BROWSER | {"Host": "other.example"}).text

        assert prop.command("reset")["activity"] == "unclaimed"
        snapshot = prop.rig.snapshot
        assert (snapshot.frame.digits, snapshot.view) == (
            type(snapshot.frame.digits).text("CodE"),
            {"holds": 0},
        )
        prop.rig.press("front")
        assert (prop.rig.snapshot.status, prop.rig.display()) == ("idle", "IP")
        prop.rig.advance(60)
        assert prop.rig.display() == code
        assert not any(code in line.split() for line in prop.log)


def test_the_code_and_good_passwords_claim_it_once_and_for_good(tmp_path):
    leave_unclaimed(tmp_path)
    with installed(tmp_path) as prop:
        typed = " ".join(code_on(prop).lower().replace("0", "o"))
        given = guess(prop, typed).json()
        for bad in ({"owner_token": "short"}, {"owner_token": "with a space"}, {"owner_token": TOKEN}, {}):
            assert prop.post("/api/claim", given | bad).status == 400
        assert prop.post("/api/claim", given | {"owner_token": "mine-alone", "token": "1"}).status == 400
        claimed = prop.post("/api/claim", given | {"owner_token": "mine-alone", "token": ""})
        assert prop.get("/owner", headers=cookie_from(claimed)).status == 200
        assert prop.get("/owner", token=OWNER).status == 401
        assert prop.post("/api/claim", given | {"owner_token": "a-strangers"}).status == 409
        assert prop.post("/api/settings/undo?confirm=true", token="mine-alone").status == 409
        assert prop.rig.snapshot.activity == "idle"
    web = load_config(tmp_path / "config.toml").web
    assert (web.owner_token, web.token) == ("mine-alone", TOKEN)
    with installed(tmp_path) as prop:
        assert guess(prop, typed).status == 409


def test_strangers_share_their_tries_and_cannot_shut_the_owner_out(tmp_path):
    leave_unclaimed(tmp_path)
    with installed(tmp_path, CONVENTION) as prop:
        code = code_on(prop)

        def strangers():
            return Counter(guess(prop, "none", f"127.0.0.{n}").status for n in range(2, 8) for _ in range(6))

        assert strangers()[403] == TRIES_TOGETHER
        assert guess(prop, code).status == 429
        hold_both(prop.rig, 6)
        assert prop.rig.display() == code
        eventually(lambda: guess(prop, "none", "127.0.0.2").status == 403)
        assert strangers()[403] == TRIES_TOGETHER + 1  # the last two addresses get one try each
        assert guess(prop, code).status == 200


def test_endless_addresses_get_a_bounded_number_of_tries():
    code = Code()
    code.give_tries_back()
    tried = [code.is_right(str(n), "none") for n in range(5000) if code.may_try(str(n))]
    assert len(tried) == TRIES_WITH_NEWCOMERS
