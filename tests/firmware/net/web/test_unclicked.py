from colocube_firmware.net.web.access import WRONG_TOKENS
from tests.firmware.net.web.serving import BROWSER, TOKEN, sign_in

UNCLICKED = [
    {"Sec-Purpose": "prefetch"},
    {"Sec-Purpose": "prefetch;prerender"},
    {"sec-purpose": "Prefetch; anonymous-client-ip"},
    {"Purpose": "prefetch"},
    {"X-Purpose": "preview"},
    {"X-Moz": "prefetch"},
    {"User-Agent": "Slackbot-LinkExpanding 1.0"},
    {"User-Agent": "Mozilla/5.0 (compatible; Discordbot/2.0)"},
    {"User-Agent": "facebookexternalhit/1.1;line-poker/1.0"},
    {"User-Agent": "WhatsApp/2.23.20.0"},
]


def test_a_request_that_nobody_clicked_runs_nothing(guarded_prop):
    cookie = sign_in(guarded_prop)
    for headers in UNCLICKED:
        for answer in (
            guarded_prop.get(f"/hook/solve?token={TOKEN}", headers=headers),
            guarded_prop.post("/api/commands/solve", headers=headers | cookie),
            guarded_prop.get(f"/console?token={TOKEN}", headers=headers | BROWSER),
        ):
            assert (headers, answer.status, answer.headers["Set-Cookie"]) == (headers, 403, None)
            assert answer.headers["Cache-Control"] == "no-store"
        assert guarded_prop.get("/status", headers=headers).text == "not_triggered"


def test_typing_a_token_slowly_does_not_lock_out_the_click_that_follows(guarded_prop):
    for length in range(WRONG_TOKENS + 2):
        guarded_prop.get(f"/hook/solve?token={TOKEN[:length]}", headers=UNCLICKED[0])
    bot = {"User-Agent": "DiscordBot (https://bot.example, 1.0)"}
    assert guarded_prop.get(f"/hook/solve?token={TOKEN}", headers=bot).text == "ok"
    assert guarded_prop.get("/status").text == "triggered"
