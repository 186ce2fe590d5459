"""Behind a real nginx that hides its port, and in other websites' frames."""

import os
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
import segno
import trustme
from playwright.sync_api import expect

from tests.firmware.harness import eventually
from tests.firmware.net.web.serving import BROWSER, TOKEN, UPGRADE, WITH_TOKEN, Served, served, sign_in
from tests.ports import free_port, listening

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
OPEN_PAGES = WITH_TOKEN + "spectator = true\nexpert = true"
CONFIG = """
daemon off; master_process off; pid pid; events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {{
        listen 127.0.0.1:{plain};
        listen 127.0.0.1:{tls} ssl;
        ssl_certificate cert.pem; ssl_certificate_key cert.pem;
        location / {{
            proxy_pass {prop};
            proxy_http_version 1.1;
            proxy_set_header Host $host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection "upgrade";
        }}
    }}
    server {{
        listen 127.0.0.1:{room};
        default_type text/html;
        return 200 '<iframe src="{prop}/spectator"></iframe>
            <iframe src="{prop}/console?token={token}"></iframe>';
    }}
}}
"""


@contextmanager
def nginx(folder, prop):
    """Yields its ports: the prop's over plain HTTP and TLS, and one for a website of the room's own."""
    if not NGINX:
        pytest.skip("needs nginx")
    ports = {name: free_port() for name in ("plain", "tls", "room")}
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "cert.pem")
    (folder / "nginx.conf").write_text(CONFIG.format(prop=prop.url, token=TOKEN, **ports))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: listening(ports["room"]))
            yield ports
        finally:
            process.terminate()


def test_behind_nginx_only_its_own_origin_gives_commands(tmp_path, guarded_prop, monkeypatch):
    encoded, make_qr = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda text, **how: encoded.append(text) or make_qr(text, **how))
    with nginx(tmp_path, guarded_prop) as ports:
        proxy = Served(None, f"http://127.0.0.1:{ports['plain']}", [])
        cookie, neighbour = sign_in(proxy), f"http://127.0.0.1:{ports['room']}"

        def mute(origin, body=None, **headers):
            return proxy.post(
                "/api/commands/mute", body, headers=cookie | headers | {"Origin": origin}
            ).status

        assert mute(neighbour, **{"Sec-Fetch-Site": "same-site"}) == 403
        assert mute(f"http://other.example:{proxy.port}") == 403
        assert mute(proxy.url) == mute(proxy.url, {}) == 200
        proxy.socket("/api/console", cookie | {"Origin": proxy.url}).close()
        for other in (neighbour, "http://127.0.0.1", f"{proxy.url}.other.example", "null", ""):
            assert (other, mute(other), mute(other, {})) == (other, 403, 403)
            assert proxy.get("/api/console", headers=cookie | UPGRADE | {"Origin": other}).status == 403
        for method in ("OPTIONS", "POST"):  # all that a browser lets the neighbour send
            assert proxy.request(method, "/api/origin", headers={"Origin": neighbour}).status == 403
        proxy.get("/api/qr.svg", headers=cookie | {"Referer": f"{proxy.url}/console"})
        assert encoded[0].startswith(f"{proxy.url}/console?token=")


def test_only_the_open_pages_may_be_framed(tmp_path):
    with served(tmp_path, OPEN_PAGES) as prop:

        def framed(path, **options):
            return "frame-ancestors" not in prop.get(path, **options).headers["Content-Security-Policy"]

        assert all(map(framed, ("/spectator", "/expert", "/manual")))
        assert not any(framed(path, token=TOKEN) for path in ("/", "/console", "/static/console/index.html"))
        assert not framed("/console", headers=BROWSER)


@pytest.mark.sweep
def test_a_browser_runs_the_console_through_nginx_and_frames_only_the_spectators_page(tmp_path, browser):
    with (
        served(tmp_path, OPEN_PAGES) as prop,
        nginx(tmp_path, prop) as ports,
        closing(browser.new_context(ignore_https_errors=True)) as context,
    ):
        page, other_tab = context.new_page(), context.new_page()
        page.goto(f"http://127.0.0.1:{ports['room']}/")
        expect(page.frame_locator("iframe >> nth=0").locator("#invitation h2")).to_be_visible()
        assert page.frames[1].url.endswith("/spectator")
        assert page.frames[2].url.startswith("chrome-error:")

        page.goto(f"https://127.0.0.1:{ports['tls']}/console#/prop")
        page.fill("#token", TOKEN)
        page.keyboard.press("Enter")
        page.locator("#mute").click()
        eventually(lambda: prop.get("/api/state", token=TOKEN).json()["muted"])
        other_tab.goto(f"http://127.0.0.1:{ports['plain']}/console")
        other_tab.wait_for_selector("body[data-status=idle]")
        page.locator("#sign-out").click()
        other_tab.wait_for_selector("#token")
